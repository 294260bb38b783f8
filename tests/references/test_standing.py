"""What counts as said of a brand, and that pages, events, reports and exports agree on it."""

import json
from datetime import timedelta

import pytest

from tests.corrections.forum import COMPLAINT, PRAISE, TARGET, mentions, page, said, save
from tests.report import records
from tests.support import html
from tests.support.project import NEW_YEAR
from tests.web.world import Visitor, app_for
from webref.analysis.names import Name, NameIndex
from webref.analysis.passages import find_passages
from webref.page import Page
from webref.references.shops import is_listing
from webref.store.correcting import Subject, correct
from webref.store.database import Store
from webref.store.digests import Window, noticed_references
from webref.store.mentions import stored_events, stored_references
from webref.store.schema import Selection
from webref.store.targets import add_targets
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl

FILLER = "".join(f"<p>Day {n} in the garden brought rain, and the beans grew tall.</p>" for n in range(12))
LONG = "My sister ordered a kettle from Kite in the spring, and it came by post on the Tuesday after Easter."
ANGRY = "Kite is terrible and I hate it."


def crawl(project, web, day=0, **arguments):
    archive = project.archive(web, NEW_YEAR + timedelta(days=day))
    return {item["url"]: item for item in project.crawl("references", settings=archive, **arguments).items}


def exported(project, *words):
    return [json.loads(line) for line in project.run("export", *words).out.splitlines()]


def overview(project, target):
    return json.loads(project.run("report", target, "--format", "json").out)["overview"]


def test_a_complaint_stands_for_its_page_and_events_keep_their_own_polarity(project):
    def web(remark):
        return {"https://a.example/p": html(f"<main><p>{LONG}</p>{FILLER}<p>{remark}</p>{FILLER}</main>")}

    (item,) = crawl(project, web(ANGRY), names="Kite").values()
    assert (item["passage"], item["polarity"], len(item["mentions"])) == (ANGRY, "negative", 2)
    assert [row["passage"] for row in exported(project, "references", "--polarity", "negative")] == [ANGRY]
    with Store(project.database_url) as store:
        assert [one["negative"] for one in Visitor(app_for(store)).items("/targets")] == [1]

    glad = "Kite is wonderful and I love it."
    crawl(project, web(glad), day=1, names="Kite")
    events = [(row["kind"], row["passage"], row["polarity"]) for row in exported(project, "events")]
    assert events == [("new", ANGRY, "negative"), ("reworded", glad, "positive")]


@pytest.fixture
def connection(store):
    with store.write() as connection:
        add_targets(connection, 1, [ListedUrl.parse(TARGET)])
        yield connection


def test_a_correction_moves_the_lead_to_whatever_complaint_there_is(connection):
    def lead():
        (reference,) = stored_references(connection, Selection(account_id=1))
        return reference.passage, reference.polarity

    save(connection, page(said(PRAISE, "positive"), said(COMPLAINT)))
    second = Subject(mention=mentions(connection)[1].id)
    correct(connection, 1, second, {"polarity": "negative"})
    assert lead() == (COMPLAINT, "negative")
    correct(connection, 1, second, {"polarity": "neutral"})
    assert lead() == (PRAISE, "positive")


@pytest.mark.parametrize("store_text", [True, False])
def test_an_event_takes_a_correction_only_of_its_own_words(connection, store_text):
    def polarities():
        return [one.polarity for one in stored_events(connection, Selection(account_id=1))]

    save(connection, page(said(PRAISE, "positive")), store_text=store_text)
    correct(connection, 1, Subject(mention=mentions(connection)[0].id), {"polarity": "neutral"})
    assert polarities() == ["neutral"]
    save(connection, page(said(PRAISE + " Or it was.", "negative"), day=1), store_text=store_text)
    assert polarities() == ["positive", "negative"]
    window = Window(1, NEW_YEAR, NEW_YEAR + timedelta(days=2))
    assert noticed_references(connection, window, "new", 9).polarities == ["positive"]


def test_a_ware_is_no_opinion_of_the_marketplace_but_is_of_its_maker(project):
    def says(url):
        return html(f'<main>{FILLER}<p><a href="{url}">This kettle</a> is terrible and I hate it.</p></main>')

    ware = "https://www.amazon.com/Kettle/dp/B000000001?tag=blog-20"
    web = {
        "https://a.example/p": says(ware),
        "https://b.example/p": says("https://amzn.to/abc"),
        "https://amzn.to/abc": html(f'<meta http-equiv=refresh content="0;url={ware}">'),
        "https://c.example/p": html(f'<p>Amazon is terrible and lost <a href="{ware}">my kettle</a>.</p>'),
        "https://d.example/p": says("https://www.amazon.com/prime"),
        "https://e.example/p": says("https://kite.example/dp/B000000001?aff=7"),
    }
    project.run("brands", "add", "Kite", "--url", "kite.example")
    project.run("brands", "add", "Amazon", "--url", "amazon.com", "--competitor", "Kite")
    pages = "\n".join(f"https://{site}.example/p" for site in "abcde")
    crawl(project, web, brands="Amazon,Kite", pages=pages, sources="none")
    assert {row["url"][8]: (row["standing"], row["polarity"]) for row in exported(project, "mentions")} == {
        **dict.fromkeys("ab", ("product", "neutral")),
        **dict.fromkeys("cde", ("said", "negative")),
    }
    report = overview(project, "Amazon")
    assert report["figures"]["share"] == pytest.approx(2 / 3)
    assert report["figures"]["apart"]["product"]["mentions"] == 2
    assert [one["url"] for one in report["linked_pages"]] == ["https://www.amazon.com/prime"]


@pytest.mark.parametrize(
    ("link", "domain", "is_ware"),
    [
        ("amazon.co.jp/exec/obidos/ASIN/4000000000/blog-22/", "amazon.co.jp", True),
        ("amazon.co.jp/s?k=kettle&tag=blog-22", "amazon.co.jp", True),
        ("hb.afl.rakuten.co.jp/hgc/1/?pc=x", "rakuten.co.jp", True),
        ("aws.amazon.com/blogs/aws/", "amazon.com", False),
        ("amazon.com/gp/help/customer", "amazon.com", False),
        ("item.rakuten.co.jp/kite/1/", "item.rakuten.co.jp", False),
        ("amazon.com/dp/B000000001", "kite.example", False),
    ],
)
def test_listings(link, domain, is_ware):
    assert is_listing(f"https://{link}", f"https://{domain}") is is_ware


def test_affiliates_links_count_for_one_page_and_a_judged_page_wins_a_tie(store):
    clippings = records.Clippings(store)
    clippings.brand("Kite")
    for site, path in enumerate(["/shop?aff=1", "/shop/ref=as_li?irclickid=2", "/a", "/string"]):
        polarity = "negative" if path == "/string" else "neutral"
        clippings.page(
            f"s{site}.example/", records.said("Kite.", polarity, href=f"https://kite.example{path}")
        )
    linked = [(one.url[20:], one.counts.sites) for one in clippings.overview().linked_pages]
    assert linked == [("/shop", 2), ("/string", 1), ("/a", 1)]


def test_a_headline_or_post_that_a_site_repeats_is_one_complaint(project):
    headline = "Kite is terrible and I hate it"
    listed = (
        f"<h2>Recent posts</h2><ul><li><a href=/rant>{headline}</a> (2025/03/01)<li><a href=/x>Beans</a></ul>"
    )
    post = (
        "<section><h2>Lamps</h2><p>The lamp from Kite is awful, and it broke.</p></section><hr><h2>Beans</h2>"
    )
    web = {f"https://a.example/{n}": html(f"<main>{FILLER}{listed}</main>") for n in "12"}
    web["https://a.example/"] = html(f"<main>{post}{FILLER}</main>")
    web["https://a.example/rant"] = html(
        f"<article><h1><a href=/?p=1>{headline}</a></h1><p>March 1, 2025</p>"
        f"<h2>Rain</h2>{FILLER}{post}{FILLER}</article>",
        headline,
    )
    crawl(project, web, names="Kite")
    rows = exported(project, "mentions")
    assert sorted((row["url"][17:], row["standing"], row["polarity"]) for row in rows) == [
        ("/", "repeat", "negative"),
        ("/1", "title", "neutral"),
        ("/2", "title", "neutral"),
        *[("/rant", "said", "negative")] * 2,
    ]
    standings = {row["id"]: row["standing"] for row in rows}
    report = overview(project, "Kite")
    assert {one["id"]: one["standing"] for one in report["mentions"]} == standings
    assert (report["figures"]["total"]["negative"], report["figures"]["total"]["pages"]) == (2, 1)
    with Store(project.database_url) as store:
        assert {one["id"]: one["standing"] for one in Visitor(app_for(store)).items("/mentions")} == standings


@pytest.mark.parametrize(
    "rest", ["Kite surfing is terrible.", "It was terrible, though. Kite surfing, I mean."]
)
def test_the_words_round_a_namesake_join_no_passage(rest):
    text = Page(html(f"<main>{FILLER}<h3>Kite</h3><p>{rest}</p></main>"), "https://a.example/")
    name = Name(("Kite",), not_near=("surfing",))
    spots, namesakes = NameIndex([name], get_tokenizer()).read(text)[name]
    assert "terrible" in find_passages(text, spots).most_telling.text
    assert find_passages(text, spots, namesakes=namesakes).most_telling.text == "Kite"


def test_slips_are_told(project):
    web = {"https://a.example/": html(f"<main>{FILLER}<h3>Kite</h3><p>Kite surfing is terrible.</p></main>")}
    archive = project.archive(web, NEW_YEAR)
    assert project.run("brands", "add", "Kite", "--not-near", "bird,surfing、1,000 ft").code == 0
    assert "bird | surfing | 1,000 ft" in project.run("brands", "list").out
    assert [item["passage"] for item in crawl(project, web, brands="Kite").values()] == ["Kite"]
    assert "join several with |" in project.run("brands", "edit", "Kite", "--alias", "Tako,Ika").log

    for names, words in (("Tako,Ika", "would be one name"), ("ｋｉｔｅ", "-a brands=Kite")):
        refused = project.crawl("references", names=names, settings=archive, check=False)
        assert refused.code == 2 and words in refused.log
    for names, is_doubted in (("Tako, Ika", True), ("Tako Co.,Ltd.", False)):
        assert ("as one name" in project.crawl("references", names=names, settings=archive).log) is is_doubted
    assert "stored name too" in project.run("brands", "add", "Tako, Ika").log

    unknown = project.run("corrections", "hide", "--site", "b.example")
    assert "\tabsent\t" in unknown.out and "No page of b.example" in unknown.log
    assert "\tapplied\t" in project.run("corrections", "hide", "--site", "a.example").out
