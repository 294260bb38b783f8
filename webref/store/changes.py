"""Which changes are wanted. Lists, their downloads and the figures that link to them all ask through this."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from webref.filters import Filter
from webref.filters.terms import Lookup, joined, lookup_for
from webref.inputs.dates import day_start
from webref.store.paging import Listing, Row
from webref.store.search_index import CHANGE_COLUMNS, SearchIndex
from webref.store.searching import matching
from webref.store.watching.tables import changes, sites
from webref.vocabulary import ChangeKind

# `new` is added or edited, which is what statistics count.
WantedKind = ChangeKind | Literal["new"]

INDEX = SearchIndex("changes", changes.c.id)
_COLUMNS = (
    *changes.c["id", "site_id", "at", "kind", "text", "old_text", "link", "gone_at", "context"],
    *sites.c["url", "title", "category"],
)


@dataclass(frozen=True)
class ChangeQuery:
    account_id: int
    search: str = ""
    filters: tuple[Filter, ...] = ()  # a hit of any of them
    site_ids: tuple[int, ...] = ()
    not_site_ids: tuple[int, ...] = ()
    category: str | None = None  # with its sub-categories
    kind: WantedKind | None = None
    since: date | None = None
    until: date | None = None  # included

    def listing(self) -> Listing:
        query = sa.select(*_COLUMNS).join_from(changes, sites).where(self._owned(), *self._conditions())
        listing = Listing(query, changes.c.id, changes.c.at, index=INDEX)
        if self.filters:
            listing = listing.where(may_hit(self.filters)).keeping(self._is_hit)
        return matching(listing, self.search, *CHANGE_COLUMNS)

    def hits_by_day(self, connection: sa.Connection) -> dict[date, Counter[int]]:
        """How many rows of the kind `new` the listing has, by day and site id."""
        counts: dict[date, Counter[int]] = {}
        for at, site_id, number in self._hits(connection):
            counts.setdefault(at.astimezone().date(), Counter())[site_id] += number
        return counts

    def _hits(self, connection: sa.Connection) -> Iterator[tuple[datetime, int, int]]:
        lookup = _lookup(self.filters)
        is_decided = lookup and lookup.is_exact and not any(one.site for one in self.filters)
        if lookup and is_decided:
            # The index knows an addition's words, but not which of an edit's are new.
            added = replace(self, kind="added", filters=()).listing().where(INDEX.finds(lookup))
            counts, _ = added.counts(connection, "at", "site_id")
            yield from ((at, site_id, number) for (at, site_id), number in counts.items())
        for row in replace(self, kind="edited" if is_decided else "new").listing().all(connection):
            yield row.at, row.site_id, 1

    def _owned(self) -> sa.ColumnElement[bool]:
        """Worded so that the database has one index to choose."""
        is_own = changes.c.account_id == self.account_id
        if len(self.site_ids) == 1:
            return sites.c.account_id == self.account_id
        return is_own

    def _conditions(self) -> list[sa.ColumnElement[bool]]:
        conditions: list[sa.ColumnElement[bool]] = []
        if self.site_ids:
            conditions.append(changes.c.site_id.in_(self.site_ids))
        if self.not_site_ids:
            conditions.append(changes.c.site_id.not_in(self.not_site_ids))
        if self.category:
            conditions.append(in_category(self.category))
        if self.kind:
            conditions.append(
                changes.c.kind != "removed" if self.kind == "new" else changes.c.kind == self.kind
            )
        if self.since:
            conditions.append(changes.c.at >= day_start(self.since))
        if self.until:
            conditions.append(changes.c.at < day_start(self.until + timedelta(days=1)))
        return conditions

    def _is_hit(self, row: Row) -> bool:
        return any(one.hit(row.url, row.text, row.old_text, row.context) for one in self.filters)


def may_hit(filters: Sequence[Filter]) -> sa.ColumnElement[bool]:
    """True of every change that is a hit of one of them, and of few others."""
    return INDEX.finds(lookup) if (lookup := _lookup(filters)) else sa.true()


def _lookup(filters: Sequence[Filter]) -> Lookup | None:
    return joined("or", [lookup_for(one.parsed) for one in filters])


def in_category(category: str) -> sa.ColumnElement[bool]:
    """Of sites, with sub-categories. LIKE would be blind to case on one database only."""
    parent = f"{category}/"
    return (sites.c.category == category) | (sa.func.substr(sites.c.category, 1, len(parent)) == parent)
