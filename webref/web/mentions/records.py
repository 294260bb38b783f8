"""A target as the report reads it. That takes all of its rows, so it is remembered while they stand."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import TypeVar, get_args

from webref.references.followed import Followed, target_key
from webref.references.mentions import MentionRow, mention_rows
from webref.report.overview.build import build_overview, developments
from webref.report.overview.entries import Record, ReferringPage, local_day, referring_pages
from webref.report.overview.model import Development, Overview
from webref.report.overview.period import Period
from webref.report.overview.reading import Reader
from webref.store.target_states import events_after, record_stamp
from webref.store.targets import stored_targets, target_ids
from webref.vocabulary import EventKind
from webref.web.context import RequestContext, found

T = TypeVar("T")


@dataclass(frozen=True)
class Studied:
    id: int
    record: Record
    today: date
    stamp: object = field(repr=False)

    @property
    def target(self) -> Followed:
        return self.record.target

    @property
    def pages(self) -> dict[str, ReferringPage]:
        return referring_pages(self.record, self.today)

    @cached_property
    def rows(self) -> dict[str, MentionRow]:
        return {row.id: row for page in self.record.references for row in mention_rows(page)}

    @property
    def newest_event(self) -> int:
        return max((event.id for event in self.record.events), default=0)


def followed_of(context: RequestContext, target_id: int) -> Followed:
    return found(context.read(stored_targets, target_id=target_id) or None)[0]


def study(context: RequestContext, target_id: int) -> Studied:
    target, today = followed_of(context, target_id), local_day(datetime.now(UTC))
    stamp = (context.read(record_stamp, target), target.given, target.definition, target.competitors, today)

    def read() -> Record:
        with context.store.read() as connection:
            return Reader(connection, context.owner, context.owner).record(target)

    return remembered(context, ("record", target_id), stamp, lambda: Studied(target_id, read(), today, stamp))


def competitors_of(context: RequestContext, studied: Studied) -> list[Studied]:
    keys = [target_key("brand", name) for name in studied.target.competitors]
    ids = context.read(target_ids, keys)
    return [study(context, ids[key]) for key in keys if key in ids]


def overview_of(context: RequestContext, studied: Studied, rivals: list[Studied], period: Period) -> Overview:
    def build() -> Overview:
        return build_overview(studied.record, [one.record for one in rivals], period, studied.today)

    stamp = (period, [one.stamp for one in (studied, *rivals)])
    return remembered(context, ("overview", studied.id), stamp, build)


def news_of(context: RequestContext, studied: Studied, after: int) -> dict[str, list[Development]]:
    """By kind, what has happened since the event `after`. Complaints come first."""
    record = studied.record
    if after:
        unseen = context.read(events_after, studied.target, after)
        record = replace(record, events=[event for event in record.events if event.id in unseen])
    return {
        kind: sorted(
            developments(record, studied.pages, Period(by="found"), kind),
            key=lambda one: one.mention.polarity != "negative",
        )
        for kind in get_args(EventKind)
    }


def remembered(context: RequestContext, key: object, stamp: object, make: Callable[[], T]) -> T:
    """One value for each key, so that a target's older states do not crowd out other targets."""
    cache = context.state.overviews
    known: tuple[object, T] | None = cache.get((context.owner, key))
    if known is None or known[0] != stamp:
        known = stamp, make()
        cache.put((context.owner, key), known)
    return known[1]
