"""Where alerts go, and the outbox in which they wait."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta

import sqlalchemy as sa

from webref.errors import InputError
from webref.store.accounts import LOCAL_ACCOUNT, accounts, owner_column
from webref.store.schema import Id, Text, Time, chunks, metadata

destinations = sa.Table(
    "destinations",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url", Text, nullable=False),
    sa.Column("shown_url", Text, nullable=False),  # without its secrets
    sa.Column("every_hours", sa.Integer, nullable=False),  # 0: at once
    sa.Column("filters", sa.JSON, nullable=False),  # labels; with none, everything is sent
    sa.Column("due_at", Time, nullable=False),  # nothing is sent before: gathering, backing off or sending
    sa.Column("sent_at", Time),
    sa.Column("error", Text),  # of the last attempt
    sa.Column("published_within", sa.Integer),  # days; a page that is older when found is not told
    sa.Column("name", Text),
    sqlite_autoincrement=True,
)

# A row is deleted once it is sent.
outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("destination_id", Id, sa.ForeignKey(destinations.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("at", Time, nullable=False),
    sa.Column("heading", Text, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("lines", sa.JSON, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),  # lines, before they were cut
    sa.Column("path", Text, nullable=False),  # of the web page that shows them all
    sa.Column("attempts", sa.Integer, nullable=False, default=0),
    sa.Index(None, "destination_id", "attempts"),
)

MAX_ATTEMPTS = 12
# A crawl sends its own alerts within a minute.
_LEFT_BEHIND = timedelta(minutes=2)


@dataclass(frozen=True, kw_only=True)
class Notice:
    """What one visit or one target has to tell."""

    at: datetime
    heading: str
    url: str
    lines: Sequence[str]
    total: int
    path: str


@dataclass(frozen=True, kw_only=True)
class Destination:
    id: int
    account_id: int
    is_operators: bool  # only the operator's own may reach this machine or its network
    url: str
    shown_url: str
    every_hours: int
    filters: Sequence[str]
    due_at: datetime
    sent_at: datetime | None
    error: str | None
    published_within: int | None
    name: str | None
    waiting: int
    given_up: int


def _count(condition: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
    return (
        sa.select(sa.func.count())
        .where(outbox.c.destination_id == destinations.c.id, condition)
        .scalar_subquery()
    )


_IS_WAITING = outbox.c.attempts < MAX_ATTEMPTS
_DESTINATIONS = (
    sa.select(
        destinations,
        (accounts.c.name == LOCAL_ACCOUNT).label("is_operators"),
        _count(_IS_WAITING).label("waiting"),
        _count(~_IS_WAITING).label("given_up"),
    )
    .select_from(destinations.join(accounts))
    .order_by(destinations.c.id)
)


def list_destinations(connection: sa.Connection, account_id: int | None = None) -> list[Destination]:
    """One account's destinations, or everybody's."""
    query = _DESTINATIONS.where(destinations.c.account_id == account_id) if account_id else _DESTINATIONS
    return [Destination(**row) for row in connection.execute(query).mappings()]


def has_overdue_alerts(connection: sa.Connection, now: datetime) -> bool:
    overdue = (_IS_WAITING, destinations.c.due_at <= now, outbox.c.at <= now - _LEFT_BEHIND)
    return connection.scalar(sa.select(outbox.c.id).join(destinations).where(*overdue).limit(1)) is not None


def find_destination(connection: sa.Connection, account_id: int, destination_id: int) -> Destination:
    for destination in list_destinations(connection, account_id):
        if destination.id == destination_id:
            return destination
    raise InputError(f"there is no alert destination {destination_id}")


def delete_destination(connection: sa.Connection, account_id: int, destination_id: int) -> None:
    found = find_destination(connection, account_id, destination_id)
    connection.execute(destinations.delete().where(destinations.c.id == found.id))


def retry_destination(connection: sa.Connection, account_id: int, destination_id: int, now: datetime) -> None:
    """Give the alerts that were given up a new round of attempts."""
    found = find_destination(connection, account_id, destination_id)
    connection.execute(outbox.update().where(outbox.c.destination_id == found.id).values(attempts=0))
    if found.error:
        update_destination(connection, found.id, due_at=now)


def update_destination(connection: sa.Connection, destination_id: int, **values: object) -> None:
    connection.execute(destinations.update().where(destinations.c.id == destination_id).values(**values))


def queue(connection: sa.Connection, notices: Iterable[tuple[Destination, Notice]]) -> None:
    if rows := [{"destination_id": destination.id, **vars(notice)} for destination, notice in notices]:
        connection.execute(outbox.insert(), rows)


def claim(connection: sa.Connection, destination_id: int, now: datetime, lease: timedelta) -> bool:
    """Take a due destination, so that no other run sends to it until `lease` has passed."""
    due = destinations.update().where(destinations.c.id == destination_id, destinations.c.due_at <= now)
    return bool(connection.execute(due.values(due_at=now + lease)).rowcount)


def waiting_notices(connection: sa.Connection, destination_id: int) -> tuple[dict[int, Notice], int]:
    """The notices by their row, oldest first, and the most attempts that any has had."""
    query = (
        sa.select(outbox).where(outbox.c.destination_id == destination_id, _IS_WAITING).order_by(outbox.c.id)
    )
    rows = connection.execute(query).mappings().all()
    notices = {row["id"]: Notice(**{field.name: row[field.name] for field in fields(Notice)}) for row in rows}
    return notices, max((row["attempts"] for row in rows), default=0)


def settle(connection: sa.Connection, notice_ids: Iterable[int], *, sent: bool) -> None:
    statement = outbox.delete() if sent else outbox.update().values(attempts=outbox.c.attempts + 1)
    for chunk in chunks(notice_ids):
        connection.execute(statement.where(outbox.c.id.in_(chunk)))
