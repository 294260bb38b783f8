"""What all tables share: column types that behave alike on SQLite and PostgreSQL."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from webref.inputs.dates import day_start
from webref.text.cleaning import storable
from webref.urls import url_key
from webref.vocabulary import DateKind, EventKind, Polarity

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# Under every database's limit on the parameters of one statement.
_CHUNK = 500
_Day = date  # in Selection, `date` is a field


class Text(sa.TypeDecorator[str]):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else storable(value)


class Time(sa.TypeDecorator[datetime]):
    """Aware in Python, UTC without a zone in the database."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


# SQLite numbers rows by itself only in a column declared INTEGER, which has 64 bits there.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Digest = sa.String(32)


def digest(text: str) -> str:
    """Stands for a text in an index: PostgreSQL indexes no value over 2,700 bytes."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def url_digest(url: str) -> str:
    return digest(url_key(url))


def chunks(values: Iterable[Any]) -> Iterator[list[Any]]:
    listed = list(values)
    return (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))


def upsert(
    connection: sa.Connection,
    table: sa.Table,
    rows: Sequence[Mapping[str, Any]],
    key: Sequence[str],
    update: Iterable[str] | None = None,
) -> None:
    """Insert rows. Where `key` exists, overwrite the `update` columns: by default all that are given."""
    if not rows:
        return
    insert = (postgresql if connection.dialect.name == "postgresql" else sqlite).insert(table)
    changed = {
        name: insert.excluded[name] for name in (rows[0] if update is None else update) if name not in key
    }
    statement = (
        insert.on_conflict_do_update(index_elements=key, set_=changed)
        if changed
        else insert.on_conflict_do_nothing(index_elements=key)
    )
    # One order for all writers, so that two of them cannot deadlock.
    unique = {tuple(row[name] for name in key): row for row in rows}
    connection.execute(statement, [unique[values] for values in sorted(unique)])


@dataclass(frozen=True)
class Selection:
    """Which stored rows are wanted. `since` is included and `before` is not."""

    target: str | None = None
    site: str | None = None  # a host, with its subdomains
    since: datetime | None = None
    before: datetime | None = None
    account_id: int | None = None
    target_key: str | None = None  # of a name or brand, in place of `target`
    # Of references, mentions and events only.
    polarity: Polarity | None = None
    date: DateKind = "fetched"  # what `since` and `before` are compared with
    with_undated: bool = False
    kind: EventKind | None = None

    @property
    def leaves_out_undated(self) -> bool:
        return self.date == "published" and bool(self.since or self.before) and not self.with_undated

    def of_days(self, first: _Day | None, last: _Day | None) -> Self:
        """Both are included."""
        before = day_start(last + timedelta(days=1)) if last else None
        return replace(self, since=day_start(first) if first else None, before=before)

    def conditions(
        self, host: sa.ColumnElement[str], time: sa.ColumnElement[datetime]
    ) -> Iterator[sa.ColumnElement[bool]]:
        if self.site:
            site = self.site.removeprefix("www.")
            yield (host == site) | host.endswith("." + site, autoescape=True)
        if self.since:
            yield time >= self.since
        if self.before:
            yield time < self.before
