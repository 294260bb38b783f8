"""Lists read a page at a time, newest first, at a cost that does not grow with the store."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from webref.errors import InputError
from webref.store.search_index import SearchIndex

Row = sa.Row[*tuple[Any, ...]]

# Testing rows stops here, after a few tenths of a second. The next page goes on, and a total says "at least".
MAX_ROWS_SCANNED = 25_000
_BATCH = 200
_CURSOR = re.compile(r"(\d{1,18})(?:_(-?\d{1,16}))?", re.ASCII)
_BAD_CURSOR = "after: not a cursor that this list gave"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Total(NamedTuple):
    rows: int
    is_whole: bool = True  # or else there may be more


@dataclass(frozen=True, slots=True)
class Slice:
    rows: list[Any]
    next: str | None  # the cursor of the following page
    is_cut_short: bool = False  # the scan reached its limit before the page was full
    total: Total | None = None  # of all pages


@dataclass(frozen=True)
class Listing:
    """A query that an index serves in the order of (`time`, `id`), and the tests that no index serves."""

    query: sa.Select[Any]
    id: sa.ColumnElement[int]
    time: sa.ColumnElement[datetime] | None = None
    weight: int = 1  # how much of a scan's limit each row takes
    tests: tuple[Callable[[Row], object], ...] = ()
    index: SearchIndex | None = None

    def where(self, *conditions: sa.ColumnElement[bool]) -> Self:
        return replace(self, query=self.query.where(*conditions))

    def keeping(self, test: Callable[[Row], object]) -> Self:
        return replace(self, tests=(*self.tests, test))

    def page(self, connection: sa.Connection, cursor: str | None, size: int) -> Slice:
        limit = MAX_ROWS_SCANNED // self.weight
        query = self._ordered().limit(limit if self.tests else size + 1)
        if cursor:
            query = query.where(self._older_than(cursor))
        rows: list[Row] = []
        with connection.execute(query.execution_options(yield_per=_BATCH)) as result:
            for scanned, row in enumerate(result, 1):
                if self._passes(row):
                    if len(rows) == size:
                        return Slice(rows, self.cursor_of(rows[-1]))
                    rows.append(row)
                if scanned == limit:
                    return Slice(rows, self.cursor_of(row), is_cut_short=True)
        return Slice(rows, None)

    def all(self, connection: sa.Connection) -> Iterator[Row]:
        return filter(self._passes, connection.execute(self._ordered().execution_options(yield_per=_BATCH)))

    def total(self, connection: sa.Connection) -> Total:
        counts, is_whole = self.counts(connection)
        return Total(counts.total(), is_whole)

    def counts(self, connection: sa.Connection, *names: str) -> tuple[Counter[tuple[Any, ...]], bool]:
        """The rows by their values in these columns, and whether all were counted."""
        if self.tests:
            rows, is_whole = self.newest(connection)
            return Counter(tuple(getattr(row, name) for name in names) for row in rows), is_whole
        columns = [self.query.selected_columns[name] for name in names]
        query = self.query.with_only_columns(*columns, sa.func.count(self.id)).group_by(*columns)
        return Counter({tuple(row[:-1]): row[-1] for row in connection.execute(query)}), True

    def newest(self, connection: sa.Connection) -> tuple[list[Row], bool]:
        """The rows that one scan finds, and whether they are all."""
        limit = MAX_ROWS_SCANNED // self.weight
        rows = connection.execute(self._ordered().limit(limit + 1)).all()
        return list(filter(self._passes, rows[:limit])), len(rows) <= limit

    def get(self, connection: sa.Connection, row_id: int) -> Row | None:
        return connection.execute(self.query.where(self.id == row_id)).first()

    def _passes(self, row: Row) -> bool:
        return all(test(row) for test in self.tests)

    def _ordered(self) -> sa.Select[Any]:
        return self.query.order_by(*(key.desc() for key in (self.time, self.id) if key is not None))

    def cursor_of(self, row: Row) -> str:
        row_id = getattr(row, self.id.name)
        if self.time is None:
            return str(row_id)
        return f"{row_id}_{(getattr(row, self.time.name) - _EPOCH) // _TICK}"

    def _older_than(self, cursor: str) -> sa.ColumnElement[bool]:
        row_id, time = read_cursor(cursor)
        if self.time is None or time is None:
            return self.id < row_id
        return (self.time <= time) & ((self.time < time) | (self.id < row_id))


@dataclass(frozen=True)
class Parts:
    """A list of what a listing's rows hold, as references hold mentions. A page may end within a row."""

    listing: Listing
    parts_of: Callable[[Mapping[Any, Any]], Sequence[object]]
    tests: tuple[Callable[[Any], object], ...] = ()  # of each part
    # Adds to the parts that are shown what their own rows cannot tell.
    completed: Callable[[sa.Connection, Iterable[Any]], Iterable[Any]] = lambda _, parts: parts

    @property
    def index(self) -> SearchIndex | None:
        return self.listing.index

    def where(self, *conditions: sa.ColumnElement[bool]) -> Self:
        return replace(self, listing=self.listing.where(*conditions))

    def keeping(self, test: Callable[[Any], object]) -> Self:
        return replace(self, tests=(*self.tests, test))

    def total(self, connection: sa.Connection) -> Total:
        rows, is_whole = self.listing.newest(connection)
        return Total(sum(len(self._of(row)) for row in rows), is_whole)

    def page(self, connection: sa.Connection, cursor: str | None, size: int) -> Slice:
        after, dot, shown = (cursor or "").partition(".")
        if dot and not (after and _CURSOR.fullmatch(shown) and shown.isdecimal()):
            raise InputError(_BAD_CURSOR)
        begun = self.listing.get(connection, read_cursor(after)[0]) if dot else None
        rest = self.listing.keeping(self._of).page(connection, after, size)
        found: list[object] = []
        for row in filter(None, (begun, *rest.rows)):
            start = int(shown) if row is begun else 0
            parts, room = self._of(row)[start:], size - len(found)
            found += parts[:room]
            if len(parts) > room:
                rest = Slice([], f"{self.listing.cursor_of(row)}.{start + room}")
                break
        return Slice(list(self.completed(connection, found)), rest.next, rest.is_cut_short)

    def all(self, connection: sa.Connection) -> Iterator[Any]:
        parts = (part for row in self.listing.all(connection) for part in self._of(row))
        return iter(self.completed(connection, parts))

    def _of(self, row: Row) -> Sequence[object]:
        return [part for part in self.parts_of(row._mapping) if all(test(part) for test in self.tests)]


def read_cursor(cursor: str) -> tuple[int, datetime | None]:
    """The id and time of the last row before the page."""
    match = _CURSOR.fullmatch(cursor)
    if match is None:
        raise InputError(_BAD_CURSOR)
    return int(match[1]), _EPOCH + int(match[2]) * _TICK if match[2] else None
