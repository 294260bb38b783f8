"""Hits over time, by site and by keyword. Each figure is the length of a list of changes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import sqlalchemy as sa

from webref.digest.period import window
from webref.filters import Filter
from webref.store.changes import ChangeQuery
from webref.store.digests import count_new_blocks
from webref.store.lists import site_names
from webref.store.paging import Row
from webref.store.tallies import account_stamp, stretch_stamp
from webref.web.context import RequestContext

# A hit is new text that any of them matches. With none it is all new text, stored or not.
Wanted = tuple[Filter, ...]


@dataclass(frozen=True)
class Hits:
    days: list[Counter[int]]  # by site id

    def over_time(self, site_id: int) -> list[int]:
        return [day[site_id] for day in self.days]

    @cached_property
    def by_site(self) -> Counter[int]:
        return sum(self.days, Counter())


@dataclass(frozen=True)
class Statistics:
    context: RequestContext
    until: date
    length: int
    keywords: Sequence[Wanted] = ((),)
    site_ids: Collection[int] = ()  # with none, all

    @cached_property
    def days(self) -> list[date]:
        return [self.until - timedelta(days=back) for back in reversed(range(self.length))]

    @cached_property
    def sites(self) -> dict[int, Row]:
        return self.context.read(site_names)

    @property
    def any_keyword(self) -> Wanted:
        """Counts a change once, though several keywords match it."""
        return sum(self.keywords, ()) if all(self.keywords) else ()

    def hits(self, wanted: Wanted) -> Hits:
        """A day is counted once, and again only when its changes differ."""
        cache, keys = (
            self.context.state.tallies,
            {day: (stamp, wanted) for day, stamp in self._stamps.items()},
        )
        known: dict[date, Counter[int]] = {day: cache.get(key) for day, key in keys.items()}
        if unknown := [day for day, counts in known.items() if counts is None]:
            counted = self.context.read(_count, wanted, unknown)
            for day in unknown:
                known[day] = counted.get(day, Counter())
                cache.put(keys[day], known[day])
        return Hits([self._of_chosen_sites(counts) for counts in known.values()])

    def _of_chosen_sites(self, counts: Counter[int]) -> Counter[int]:
        kept = counts.keys() & (self.site_ids or self.sites.keys())
        return Counter({site: counts[site] for site in sorted(kept)})

    @cached_property
    def _stamps(self) -> dict[date, object]:
        cache, owner, stamps = self.context.state.tallies, self.context.owner, {}
        with self.context.store.read() as connection:
            version = account_stamp(connection, owner)
            for day in self.days:
                stretch = window(owner, day, day)
                stamps[day] = cache.get((stretch, version)) or (stretch, stretch_stamp(connection, stretch))
                cache.put((stretch, version), stamps[day])
        return stamps


def _count(
    connection: sa.Connection, owner: int, wanted: Wanted, days: Sequence[date]
) -> dict[date, Counter[int]]:
    if wanted:
        return ChangeQuery(owner, filters=wanted, since=days[0], until=days[-1]).hits_by_day(connection)
    tallies = {day: count_new_blocks(connection, window(owner, day, day)) for day in days}
    return {day: Counter({site: one.total for site, one in its.items()}) for day, its in tallies.items()}
