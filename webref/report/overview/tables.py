"""An overview's figures as tables with headings, which every format but JSON shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from webref.output.translation import Translator
from webref.report.overview.model import Counts, Figures, Overview
from webref.vocabulary import PublisherKind

# Nobody can read a Japanese path as it is sent.
_ESCAPED_LETTERS = re.compile(r"(?:%[89A-F][0-9A-F])+", re.IGNORECASE)


class Address(NamedTuple):
    url: str


class YearMonth(NamedTuple):
    first_day: date


# A float is a share.
Value = str | int | float | date | Address | YearMonth | None


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Value]]
    footer: Sequence[Sequence[Value]] = ()

    @property
    def numeric(self) -> list[bool]:
        """For each column."""
        rows = (*self.rows, *self.footer)
        return [any(isinstance(row[at], int | float) for row in rows) for at in range(len(self.headers))]


def shown(value: Value) -> str:
    match value:
        case Address(url):
            return _ESCAPED_LETTERS.sub(_decoded, url)
        case YearMonth(day):
            return f"{day:%Y-%m}"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.0%}"
    return "–" if value is None else str(value)


def _decoded(escapes: re.Match[str]) -> str:
    letters = unquote(escapes[0])
    return letters if letters.isprintable() and "\ufffd" not in letters else escapes[0]


class Tables:
    def __init__(self, overview: Overview, say: Translator) -> None:
        self._overview, self._say = overview, say
        # Complaints come first, to lie on a chart's axis, where they can be compared.
        self.sides = {
            "negative": say.pgettext("column", "Negative"),
            "neutral": say.pgettext("column", "Neutral"),
            "positive": say.pgettext("column", "Positive"),
        }
        self.standings = {
            "said": say("Remarks on other sites"),
            "title": say("Bare titles and names in lists"),
            "furniture": say("Menus, credits and links without words"),
            "product": say("Links to products that it only sells"),
            "repeat": say("Repeated from another page of the site"),
            "own": say("On its own sites"),
        }
        self._mentions, self._sites = say.pgettext("column", "Mentions"), say.pgettext("column", "Sites")
        self._pages = say.pgettext("column", "Pages")
        self._tone = [self._mentions, *self.sides.values()]

    def kind(self, kind: PublisherKind | None) -> str:
        return self._say.pgettext("code", kind) if kind else self._say("not known")

    def months(self) -> Table:
        say, figures = self._say, self._overview.figures

        def numbers(counts: Counts) -> list[Value]:
            return [*_tone(counts), counts.sites, counts.negative_sites, counts.positive_sites]

        return Table(
            [say("Month"), *self._tone, self._sites, say("Critical sites"), say("Favourable sites")],
            [[YearMonth(one.month), *numbers(one.counts)] for one in figures.months],
            [[label, *numbers(counts)] for label, [counts] in self._rest([figures])],
        )

    def competitors(self) -> Table:
        say = self._say
        headers = [say("Brand"), *self._tone, self._sites, say("Share of voice"), say("Share negative")]
        rows: list[list[Value]] = []
        for one in self._compared():
            negative = one.total.negative / one.total.mentions if one.total.mentions else None
            rows.append([one.name, *_tone(one.total), one.total.sites, one.share, negative])
        return Table(headers, rows)

    def competitors_by_month(self) -> Table:
        compared = self._compared()
        return Table(
            [self._say("Month"), *(one.name for one in compared)],
            [
                [YearMonth(months[0].month), *(month.counts.mentions for month in months)]
                for months in zip(*(one.months for one in compared), strict=True)
            ],
            [[label, *(one.mentions for one in counts)] for label, counts in self._rest(compared)],
        )

    def linked_pages(self, limit: int | None = None) -> Table:
        say = self._say
        return Table(
            [say("Page"), self._sites, self._pages, self.sides["negative"], self.sides["positive"]],
            [
                [
                    Address(one.url),
                    one.counts.sites,
                    one.counts.pages,
                    one.counts.negative,
                    one.counts.positive,
                ]
                for one in self._overview.linked_pages[:limit]
            ],
        )

    def publishers(self, limit: int | None = None) -> Table:
        say = self._say
        return Table(
            [say("Publisher"), say("Kind"), say("Site"), self._pages, *self._tone],
            [
                [one.name, self.kind(one.kind), one.site, one.counts.pages, *_tone(one.counts)]
                for one in self._overview.publishers[:limit]
            ],
        )

    def kinds(self) -> Table:
        return Table(
            [self._say("Kind of publisher"), self._sites, *self._tone],
            [[self.kind(one.kind), one.counts.sites, *_tone(one.counts)] for one in self._overview.kinds],
        )

    def counted_apart(self) -> Table:
        figures = self._overview.figures
        return Table(
            [self._say("Counted as"), self._say.pgettext("column", "Count"), self._pages, self._sites],
            [
                [self.standings[standing], counts.mentions, counts.pages, counts.sites]
                for standing, counts in (("said", figures.total), *figures.apart.items())
                # Few targets are marketplaces.
                if counts.mentions or standing != "product"
            ],
        )

    def _compared(self) -> list[Figures]:
        return [self._overview.figures, *self._overview.competitors]

    def _rest(self, compared: Sequence[Figures]) -> list[tuple[str, list[Counts]]]:
        """The rows under the months. Those above the total add up to it."""
        say, period = self._say, self._overview.period
        rows = []
        if any(one.earlier.mentions for one in compared):
            rows.append((say("Earlier months"), [one.earlier for one in compared]))
        total, undated = (say("Total"), [one.total for one in compared]), [one.undated for one in compared]
        if period.by == "found":
            return [*rows, total]
        if period.holds(None):
            return [*rows, (say("Undated"), undated), total]
        return [*rows, total, (say("Undated, not in the total"), undated)]


def _tone(counts: Counts) -> list[int]:
    return [counts.mentions, counts.negative, counts.neutral, counts.positive]
