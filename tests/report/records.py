"""Stores made-up mentions of brands, without a crawl."""

from datetime import date

from tests.digest.newsroom import noon
from webref.items import Mention, Reference
from webref.references.followed import Followed
from webref.report.overview.build import build_overview
from webref.report.overview.period import Period
from webref.report.overview.reading import Reader
from webref.store.accounts import account_id
from webref.store.brands import save_brand
from webref.store.saving_references import save_references

TODAY = date(2026, 6, 15)


def said(passage, polarity="neutral", published=None, pattern="sentence", href=None):
    kind = "description" if polarity == "neutral" else "content_opinion"
    fields = {"anchor_text": None, "author": None, "polarity_confidence": None, "pattern": pattern}
    return Mention(
        passage=passage, passage_type=kind, polarity=polarity, href=href, published_at=published, **fields
    )


class Clippings:
    def __init__(self, store):
        self.store = store
        with store.read() as connection:
            self.account = account_id(connection)

    def brand(self, name, *competitors):
        fields = {
            "aliases": (name,),
            "urls": ("kite.example",) * (name == "Kite"),
            "competitors": competitors,
        }
        with self.store.write() as connection:
            save_brand(connection, self.account, Followed(kind="brand", given=name, **fields))

    def page(self, place, *mentions, brand="Kite", on=TODAY, **fields):
        """The first mention is the most telling."""
        usual = {"same_site": False, "source": "pages", **(mentions[0] if mentions else {})}
        url = f"https://{place}"
        item = Reference(
            url=url, target=brand, fetched_at=noon(on), mentions=list(mentions), **usual | fields
        )
        item.private.target_kind, item.private.is_own = "brand", True
        with self.store.write() as connection:
            save_references(connection, [item], True, self.account)

    def overview(self, name="Kite", **period):
        with self.store.read() as connection:
            reader = Reader(connection, self.account, self.account)
            record = reader.find(name)
            others = [reader.find(other) for other in record.target.competitors]
        return build_overview(record, others, Period(**period), TODAY)


def half_a_year(store):
    """Kite has six remarks on four sites, of which one is ancient and one undated. Mihon has two."""
    clippings = Clippings(store)
    clippings.brand("Mihon")
    clippings.brand("Kite", "Mihon")
    shop, page = "https://kite.example/shop", clippings.page
    page(
        "alder.example/1",
        said("Kite's string snapped.", "negative", "2026-03-31T23:30:00-08:00", href=shop),
        said("Kite mended it for nothing.", "positive", "2026-05-02"),
        said("Photo: Kite", published="2026-03-31", pattern="credit", href="https://kite.example/"),
        publisher="Alder Ltd.",
        publisher_kind="company",
    )
    page(
        "www.alder.example/2",
        said("Kite has a new shop.", published="2026-03-01", href=shop + "?utm_source=a#b"),
    )
    page("birch.example/", said("カイトの対応は最悪だ。", "negative"), on=date(2026, 4, 10), source="gdelt")
    page(
        "cedar.example/",
        said("Kite opened today.", published="1997-01-01"),
        publisher="杉",
        publisher_kind="media",
    )
    page("dune.example/", said("Kite flies well.", "positive", "2026-05-20"))
    page("elm.example/", said("Kite shop", published="2026-05-01", pattern="title", href=shop))
    page("kite.example/news", said("Kite is the best.", "positive", "2026-05-01", href=shop), same_site=True)
    page("gone.example/", said("Kite is awful.", "negative", "2026-05-01"), on=date(2026, 5, 3))
    page("gone.example/", state="lost", on=date(2026, 6, 1))
    page("alder.example/3", said("Mihon is slow.", "negative", "2026-02-02"), brand="Mihon")
    page("fir.example/", said("Mihon sells string.", published="2026-05-05"), brand="Mihon")
    return clippings
