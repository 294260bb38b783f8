"""What the formats for people say alike."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import TypeVar

from babel.dates import format_date

from webref.digest.model import (
    ArchivalPage,
    CategoryActivity,
    Day,
    Digest,
    Item,
    Mention,
    Ranked,
    SiteActivity,
)
from webref.output.changes import address_note
from webref.output.citations import citations
from webref.output.days import day_in_words
from webref.output.translation import Translator

T = TypeVar("T")

# Past this a list is no longer a selection.
_WORTH_READING = 10
_MONTH_LENGTHS = range(28, 32)


def worth_reading(digest: Digest) -> list[Ranked]:
    return [entry for entry in digest.ranking if not entry.in_top_story][:_WORTH_READING]


def by_site(day: Day) -> list[list[Item]]:
    return [list(items) for _, items in groupby(day.items, lambda item: item.site)]


class Phrases:
    """What the outline and the newspaper both say of one digest."""

    def __init__(self, digest: Digest, say: Translator) -> None:
        self._digest = digest
        self._say = say
        news = digest.references
        # A rewording comes first, since it outdates what a new page is quoted as saying.
        self.reference_lists = (
            ("reworded", news.reworded_count, news.reworded),
            ("new", news.new_count, news.new),
            ("lost", news.lost_count, news.lost),
        )
        self._mentions = [mention for *_, mentions in self.reference_lists for mention in mentions]
        is_named = any(mention.target_kind != "url" for mention in self._mentions)
        self.citations = citations({mention.source or "" for mention in self._mentions}, say)
        # By the names of the digest's fields and values.
        self.names = {
            "top_stories": say("Top stories"),
            "hot_words": say("Hot words"),
            "filters": say("Your filters"),
            "removals": say("Removed"),
            "ranking": say("Worth reading"),
            "references": say("Mentions and references") if is_named else say("References to your targets"),
            "active_sites": say("Most active sites"),
            "active_categories": say("Most active categories"),
            "archival_pages": say("Archival pages"),
            "days": say("New by day"),
            "person": say("People"),
            "organisation": say("Organisations"),
            "place": say("Places"),
            "product": say("Products"),
            "other": say("Topics"),
            "new": say("New"),
            "lost": say("Lost"),
            "reworded": say("Reworded"),
            "positive": say("positive"),
            "negative": say("negative"),
            "freshness": say.pgettext("score", "fresh"),
            "popularity": say.pgettext("score", "popular"),
            "urgency": say.pgettext("score", "urgent"),
        }

    def in_order(self, sections: dict[str, T]) -> dict[str, T]:
        first = {"removals": sections["removals"]} if self._digest.leads_with_removals else {}
        return first | sections

    def title(self) -> str:
        say, days = self._say, self._digest.length
        if days in _MONTH_LENGTHS:
            return say("The Monthly Digest")
        usual = {1: say("The Daily Digest"), 7: say("The Weekly Digest")}
        return usual.get(days) or say("The {n}-Day Digest", n=days)

    def period(self) -> str:
        return " – ".join(map(self.day, sorted({self._digest.since, self._digest.until})))

    def day(self, day: date) -> str:
        return format_date(day, self._say.pgettext("date pattern", "EEEE d MMMM y"), self._say.language)

    def short_day(self, day: date) -> str:
        return format_date(day, self._say.pgettext("date pattern", "d MMM"), self._say.language)

    def notes(self, *, on_web_page: bool = False) -> Iterator[str]:
        """What the reader must know to read this digest rightly."""
        digest, say = self._digest, self._say
        if not digest.links + digest.paragraphs:
            if digest.watched_sites and not digest.removal_count:
                yield say("Nothing was new on your sites in this period.")
            # The web page has a link for this, and its reader may have no command line.
            elif not (digest.watched_sites or on_web_page or self._has_references()):
                yield say("No site is watched yet. Start with: scrapy crawl watch -a sites=URL")
        elif not digest.has_text:
            yield say("Page text is not stored, so this digest shows links and counts.")
        if digest.is_sampled:
            yield say(
                "There was too much to read whole. "
                "Totals and filters cover everything; the rest is from a sample."
            )
        if digest.hot_words and not digest.history_days:
            yield say(
                "There are no earlier days to compare with, so the hot words are simply the frequent ones."
            )

    def totals(self) -> list[str]:
        digest, say = self._digest, self._say
        if self._has_references() and not digest.watched_sites:
            return [say.ngettext("{n} new page", "{n} new pages", digest.references.new_count)]
        watched = say.ngettext("{n} site watched", "{n} sites watched", digest.watched_sites)
        return [watched, *self.new_text(digest)]

    def _has_references(self) -> bool:
        return bool(self._mentions or self._digest.references.undated_count)

    def basis(self) -> str:
        if self._digest.references.by == "found":
            return self._say("By the day found")
        if self._digest.watched_sites:
            return self._say("References by date of publication, changes by the day found")
        return self._say("By date of publication")

    def undated(self) -> str | None:
        count = self._digest.references.undated_count
        return (
            self._say("Found in this period, but left out for having no date: {n:,}", n=count)
            if count
            else None
        )

    def dates(self, mention: Mention) -> list[str]:
        """That it was published long ago matters most where it was found today."""
        say, published = self._say, mention.published_at
        written = (
            say("published {day}", day=day_in_words(date.fromisoformat(published[:10]), say))
            if published
            else None
        )
        noticed = say("noticed {day}", day=day_in_words(mention.at, say)) if self._digest.length > 1 else None
        return [text for text in (written, noticed) if text]

    def about(self, mention: Mention) -> str:
        """A name is spoken of, and a URL is linked to."""
        is_link = mention.target_kind == "url"
        return f"→ {mention.target}" if is_link else self._say("about {name}", name=mention.target)

    def new_text(self, counted: Digest | Day | SiteActivity | CategoryActivity) -> list[str]:
        return [
            self._say.ngettext("{n} new link", "{n} new links", counted.links),
            self._say.ngettext("{n} new paragraph", "{n} new paragraphs", counted.paragraphs),
        ]

    def activity(self, one: SiteActivity | CategoryActivity) -> list[str]:
        hot = self._say("{n:,} with a hot word", n=one.hot_articles)
        texts = (*self.new_text(one), self.hits(one.filter_hits), hot)
        counts = (one.links, one.paragraphs, one.filter_hits, one.hot_articles)
        return [text for text, count in zip(texts, counts, strict=True) if count]

    def archival(self, page: ArchivalPage) -> list[str]:
        return [
            self._say.ngettext("linked from {n} page", "linked from {n} pages", page.linked_by),
            self._say("unchanged since {day}", day=page.unchanged_since.date()),
        ]

    def context(self, item: Item) -> str:
        """Not where it repeats the site's name, which stands beside every item."""
        return item.context if item.context and item.context != item.site_name else ""

    def kind(self, item: Item) -> str | None:
        """Nothing for an addition, which is the usual."""
        note = address_note(item.text, item.old_text, item.link, self._say)
        return None if item.kind == "added" else note or self._say.pgettext("code", item.kind)

    def sites(self, count: int) -> str:
        return self._say.ngettext("{n} site", "{n} sites", count)

    def articles(self, count: int) -> str:
        return self._say.ngettext("{n} article", "{n} articles", count)

    def hits(self, count: int) -> str:
        return self._say.ngettext("{n} hit", "{n} hits", count)

    def usually(self, count: float) -> str:
        return self._say("usually {n}", n=f"{count:,.0f}" if count >= 10 else f"{count:g}")
