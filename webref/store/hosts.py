"""What one run tells the next about hosts: which were silent, and which pages did not get their turn."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from webref.store.schema import Digest, Time, chunks, digest, metadata, upsert

silent_hosts = sa.Table(
    "silent_hosts",
    metadata,
    sa.Column("digest", Digest, primary_key=True),
    sa.Column("since", Time, nullable=False),
    sa.Column("until", Time, nullable=False),
)

waiting_pages = sa.Table(
    "waiting_pages",
    metadata,
    sa.Column("digest", Digest, primary_key=True),
    sa.Column("since", Time, nullable=False),
    sa.Column("left_at", Time, nullable=False),
)

# Longer than the gap between monthly runs. By then nobody asks for it any more.
_KEPT_FOR = timedelta(days=60)


class Silence(NamedTuple):
    since: datetime
    until: datetime  # when it is next tried


def silences(connection: sa.Connection) -> dict[str, Silence]:
    return {row.digest: Silence(row.since, row.until) for row in connection.execute(sa.select(silent_hosts))}


def save_silences(
    connection: sa.Connection, found: Mapping[str, Silence], ended: Collection[str], now: datetime
) -> None:
    rows = [{"digest": host, **silence._asdict()} for host, silence in found.items()]
    upsert(connection, silent_hosts, rows, ["digest"])
    _forget(connection, silent_hosts.c.until, ended, now)


def waiting_digest(spider: str, account_id: int | None, is_replay: bool, key: object) -> str:
    """A replay takes nobody's turn. A watched site is known by its id, with no account."""
    return digest(f"{spider} {account_id} {is_replay} {key}")


def is_site_waiting(connection: sa.Connection, site_id: int) -> bool:
    own = waiting_pages.c.digest == waiting_digest("watch", None, False, site_id)
    return connection.execute(sa.select(waiting_pages).where(own)).first() is not None


def waiting_since(connection: sa.Connection) -> dict[str, datetime]:
    return {row.digest: row.since for row in connection.execute(sa.select(waiting_pages))}


def save_waiting(
    connection: sa.Connection, left: Collection[str], done: Collection[str], now: datetime
) -> None:
    """A page that is left again keeps its place."""
    rows = [{"digest": page, "since": now, "left_at": now} for page in left]
    upsert(connection, waiting_pages, rows, ["digest"], update=["left_at"])
    _forget(connection, waiting_pages.c.left_at, done, now)


def _forget(
    connection: sa.Connection, last: sa.Column[datetime], digests: Collection[str], now: datetime
) -> None:
    table = last.table
    for some in chunks(sorted(digests)):
        connection.execute(table.delete().where(table.c.digest.in_(some)))
    connection.execute(table.delete().where(last < now - _KEPT_FOR))
