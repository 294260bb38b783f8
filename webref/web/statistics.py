"""Hits over time, by site and by keyword. A hit is new text that a filter matches."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from webref.digest.period import window
from webref.filters import Filter
from webref.store.digests import Window
from webref.store.lists import site_names
from webref.store.paging import Row
from webref.store.tallies import account_stamp, new_texts, stretch_stamp
from webref.web.cache import LruCache
from webref.web.context import RequestContext

# Stands for all new text, and so also counts where no text is stored.
HitFilter = Filter | None


@dataclass(frozen=True)
class Statistics:
    days: list[date]
    keywords: Sequence[HitFilter]
    sites: dict[int, Row]
    hits: dict[HitFilter, list[Counter[int]]]  # for each day, by site id

    def over_time(self, keyword: HitFilter, site_id: int | None = None) -> list[int]:
        return [day.total() if site_id is None else day[site_id] for day in self.hits[keyword]]

    def by_site(self, keyword: HitFilter) -> Counter[int]:
        total: Counter[int] = Counter()
        for day in self.hits[keyword]:
            total.update(day)
        return total


def count_hits(
    context: RequestContext,
    until: date,
    length: int,
    keywords: Sequence[HitFilter],
    site_ids: Collection[int],
) -> Statistics:
    days = [until - timedelta(days=back) for back in reversed(range(length))]
    windows = [window(context.owner, day, day) for day in days]
    with context.store.read() as connection:
        version = account_stamp(connection, context.owner)
        counted = [_count_day(connection, context.state.tallies, day, version, keywords) for day in windows]
        sites = site_names(connection, context.owner)
    hits = {keyword: [_only(day[keyword], site_ids) for day in counted] for keyword in keywords}
    return Statistics(days, keywords, sites, hits)


def _only(counts: Counter[int], site_ids: Collection[int]) -> Counter[int]:
    return Counter({site: counts[site] for site in site_ids if site in counts}) if site_ids else counts


def _count_day(
    connection: sa.Connection, cache: LruCache, day: Window, version: Hashable, keywords: Sequence[HitFilter]
) -> dict[HitFilter, Counter[int]]:
    """A day's text is read once, and again only when its changes or the filter differ."""
    stamp = cache.get((day, version)) or stretch_stamp(connection, day)
    cache.put((day, version), stamp)
    known = {keyword: cache.get((day, stamp, keyword)) for keyword in keywords}
    fresh: dict[HitFilter, Counter[int]] = {one: Counter() for one in keywords if known[one] is None}
    for site_id, url, *texts in new_texts(connection, day) if fresh else ():
        for keyword, counts in fresh.items():
            if keyword is None or keyword.hit(url, *texts):
                counts[site_id] += 1
    for keyword, counts in fresh.items():
        cache.put((day, stamp, keyword), counts)
    return known | fresh
