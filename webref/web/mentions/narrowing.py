"""Which of a target's mentions are wanted. A figure is the length of such a list, and links to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import urlencode

from fastapi import Depends, Query

from webref.errors import InputError
from webref.output.options import DateBasis
from webref.references.standing import Standing
from webref.report.overview.build import Mentions
from webref.report.overview.model import Entry
from webref.report.overview.period import Period
from webref.report.overview.rankings import by_publisher
from webref.store.searching import MENTION_COLUMNS, finder
from webref.vocabulary import PassageType, Polarity, PublisherKind
from webref.web.mentions.records import Studied
from webref.web.queries import Day, Search

FACETS = ("polarity", "passage_type", "publisher_kind", "publisher")
_UNKNOWN = "unknown"
_PUBLISHERS_SHOWN = 8
# Each is named in the address of the "other" row.
_MAX_LEFT_OUT = 24


@dataclass(frozen=True)
class Days:
    since: Day | None = None
    until: Day | None = None
    by: Annotated[DateBasis, Query(description="What the days are compared with.")] = "published"

    @property
    def period(self) -> Period:
        if self.since and self.until and self.since > self.until:
            raise InputError("the period ends before it starts")
        return Period(self.since, self.until, self.by)


@dataclass(frozen=True)
class Narrowing(Days):
    q: Search = ""
    polarity: Polarity | None = None
    passage_type: Literal[PassageType, "unknown"] | None = None
    publisher_kind: Literal[PublisherKind, "unknown"] | None = None
    publisher: Annotated[str | None, Query(description="As the report names it.")] = None
    not_publisher: Annotated[Sequence[str], Query()] = ()
    site: Annotated[str | None, Query(description="A registered domain.")] = None
    standing: Annotated[Standing, Query(description="Only `said` is in the report's main figures.")] = "said"
    undated: Annotated[bool, Query(description="Only those with no date, whatever the days.")] = False

    def query(self, **changed: Any) -> str:
        """For an address. A name that is no field is passed on."""
        own = {one.name: one.default for one in fields(self)}
        values = {name: getattr(self, name) for name in own} | changed
        given = {name: value for name, value in values.items() if value and value != own.get(name)}
        return urlencode(given, doseq=True)

    def in_month(self, month: date) -> Self:
        last = (month + timedelta(days=31)).replace(day=1) - timedelta(days=1)
        return replace(self, since=max(month, self.since or month), until=min(last, self.until or last))

    def before(self, month: date) -> Self:
        return replace(self, until=month - timedelta(days=1))


class Share(NamedTuple):
    value: str | None  # None for all the rest
    number: int
    query: str


class Chosen:
    """The mentions that a narrowing leaves, the latest first. Raises InputError."""

    def __init__(self, studied: Studied, narrowing: Narrowing) -> None:
        self._narrowing = narrowing
        mentions = Mentions(studied.record, narrowing.period, studied.today)
        dated = (
            [one for one in mentions.listed if not mentions.day(one)] if narrowing.undated else mentions.held
        )
        among = [one for one in dated if one.standing == narrowing.standing]
        publishers = {entry.id: publisher for publisher, group in by_publisher(among) for entry in group}
        self._valued: list[tuple[Entry, dict[str, str]]] = []
        is_found = finder(narrowing.q, *MENTION_COLUMNS)
        for entry in among:
            if narrowing.site not in (None, entry.site) or not is_found(studied.rows[entry.id]):
                continue
            who = publishers[entry.id]
            values = (entry.polarity, entry.passage_type or _UNKNOWN, who.kind or _UNKNOWN, who.name)
            self._valued.append((entry, dict(zip(FACETS, values, strict=True))))
        self.entries = [entry for entry, values in self._valued if self._fits(values)]

    def _fits(self, values: dict[str, str], but_for: str | None = None) -> bool:
        wanted = (name for name in FACETS if name != but_for)
        is_kept = values["publisher"] not in self._narrowing.not_publisher
        return is_kept and all(getattr(self._narrowing, name) in (None, values[name]) for name in wanted)

    def shares(self, facet: str) -> list[Share]:
        """What each value of the facet would leave, with the rest of the narrowing as it is."""
        narrowing = self._narrowing
        counts = Counter(values[facet] for _, values in self._valued if self._fits(values, but_for=facet))
        ranked = sorted(counts, key=lambda value: (value != "negative", -counts[value], value))
        is_cut = facet == "publisher" and len(narrowing.not_publisher) < _MAX_LEFT_OUT
        shown = ranked[:_PUBLISHERS_SHOWN] if is_cut else ranked
        shares = [Share(value, counts[value], narrowing.query(**{facet: value})) for value in shown]
        if rest := sum(counts[value] for value in ranked[len(shown) :]):
            others = narrowing.query(publisher=None, not_publisher=[*narrowing.not_publisher, *shown])
            shares.append(Share(None, rest, others))
        return shares


ChosenDays = Annotated[Days, Depends()]
Narrowed = Annotated[Narrowing, Depends()]
