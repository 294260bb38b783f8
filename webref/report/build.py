"""Sorts the references to one target into what a reader wants to see. Pure: rows in, report out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from webref.errors import InputError
from webref.items import Reference
from webref.output.links import href
from webref.report.duplicates import group_alike
from webref.text.folding import letters
from webref.urls import host_of
from webref.vocabulary import PassageType, Polarity

DEFAULT_ORDER: tuple[PassageType, ...] = get_args(PassageType)
# Past a sentence or two, a longer passage is no more telling.
_ENOUGH = 80


@dataclass(frozen=True, slots=True)
class Referrer:
    """One referring page."""

    url: str
    title: str | None
    publisher: str | None
    author: str | None
    same_site: bool
    fetched_at: datetime

    @property
    def link(self) -> str | None:
        return href(self.url)

    @property
    def name(self) -> str:
        """Who speaks: the author and the publisher, or failing those the host."""
        names = dict.fromkeys(filter(None, (self.author, self.publisher or host_of(self.link or ""))))
        return ", ".join(names) or "unknown"


@dataclass(frozen=True, slots=True)
class Statement:
    """A passage, and every page that says nearly the same. The first source has this wording."""

    passage: str | None  # None for a lost link that had none
    polarity: Polarity
    count: int
    sources: list[Referrer]


@dataclass(frozen=True, slots=True)
class Section:
    type: PassageType
    statements: list[Statement]


@dataclass(frozen=True, slots=True)
class Report:
    target: str
    pages: int  # that link to the target now
    polarities: dict[Polarity, int]  # of those with a passage
    sections: list[Section]
    without_passage: list[Referrer]
    lost: list[Statement]
    sources: list[str]  # that found the pages


def parse_order(text: str) -> tuple[PassageType, ...]:
    """Types named with commas between them. Those left out follow in the default order."""
    by_name = {str(kind): kind for kind in DEFAULT_ORDER}
    names = text.replace(",", " ").replace("-", "_").lower().split()
    if unknown := [name for name in names if name not in by_name]:
        raise InputError(f"unknown passage type '{unknown[0]}': the types are {', '.join(DEFAULT_ORDER)}")
    return tuple(dict.fromkeys((*(by_name[name] for name in names), *DEFAULT_ORDER)))


def build_report(
    target: str, references: Iterable[Reference], order: Sequence[PassageType] = DEFAULT_ORDER
) -> Report:
    # Other sites first, so that the target's own site never leads a group that others share.
    rows = sorted(references, key=lambda row: (row.same_site, row.url))
    live = [row for row in rows if row.state != "lost"]
    speaking = [row for row in live if row.passage]
    by_type = {
        kind: [row for row in speaking if (row.passage_type or "description") == kind] for kind in order
    }
    return Report(
        target=target,
        pages=len(live),
        polarities={side: sum(_polarity(row) == side for row in speaking) for side in get_args(Polarity)},
        sections=[Section(kind, _statements(found)) for kind, found in by_type.items() if found],
        without_passage=[_referrer(row) for row in live if not row.passage],
        lost=[_statement([row]) for row in rows if row.state == "lost"],
        sources=sorted({row.source for row in rows}),
    )


def _statements(rows: list[Reference]) -> list[Statement]:
    by_polarity: defaultdict[Polarity, list[Reference]] = defaultdict(list)
    for row in rows:
        by_polarity[_polarity(row)].append(row)
    groups = [
        [side[index] for index in group]
        for side in by_polarity.values()
        for group in group_alike([_own_words(row) or row.passage or "" for row in side])
    ]
    return [_statement(group) for group in sorted(groups, key=_rank)]


def _own_words(row: Reference) -> str:
    """The passage without its anchor text: a long shared title must not make two remarks alike."""
    words = (row.passage or "").replace(row.anchor_text or "", "", 1)
    return words if letters(words) else ""


def _rank(group: list[Reference]) -> tuple[bool, bool, int, int]:
    """Other sites before the target's own, remarks before bare titles, then by how many sites say it."""
    hosts = {host_of(_referrer(row).link or "") for row in group if not row.same_site}
    words = _own_words(group[0])
    return not hosts, not words, -len(hosts), -min(len(words), _ENOUGH)


def _statement(group: list[Reference]) -> Statement:
    return Statement(group[0].passage, _polarity(group[0]), len(group), [_referrer(row) for row in group])


def _polarity(row: Reference) -> Polarity:
    return row.polarity or "neutral"


def _referrer(row: Reference) -> Referrer:
    return Referrer(row.url, row.title, row.publisher, row.author, row.same_site, row.fetched_at)
