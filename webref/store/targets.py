"""What each account follows: URLs, names and brands."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from webref.references.followed import DEFAULT_INTERVAL, Followed
from webref.store.accounts import owner_column
from webref.store.quotas import check_intervals, shortest_interval, within_quota
from webref.store.schema import Digest, Id, Text, Time, chunks, digest, metadata, upsert
from webref.urls import ListedUrl
from webref.vocabulary import TargetKind

targets = sa.Table(
    "targets",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url_digest", Digest, nullable=False),  # of Followed.key
    sa.Column("url", Text, nullable=False),  # or the name
    sa.Column("kind", Text, nullable=False, server_default="url"),
    sa.Column("scope", Text, nullable=False, server_default="page"),
    sa.Column("sources", Text),
    sa.Column("lists", sa.JSON, nullable=False, server_default="{}"),  # by the names in _LISTS
    sa.Column("interval_seconds", sa.BigInteger),
    sa.Column("followed_at", Time),  # when the last scheduled run began
    sa.UniqueConstraint("account_id", "url_digest"),
    sqlite_autoincrement=True,
)

WITH_SCHEDULE = sa.select(targets, shortest_interval(targets.c.account_id))
_LISTS = ("aliases", "urls", "near", "not_near", "competitors", "feeds")
_KEY = ("account_id", "url_digest")
# A daily target is due at tomorrow's run, though that may start a moment sooner in its minute.
_EARLY = timedelta(minutes=2)


def add_targets(connection: sa.Connection, account_id: int, urls: Iterable[ListedUrl]) -> None:
    """Those that are stored already stay as they are."""
    _save(connection, account_id, map(Followed.of_url, urls), ())


def save_targets(connection: sa.Connection, account_id: int, followed: Iterable[Followed]) -> None:
    """Add or replace. A stored one keeps its first spelling."""
    _save(connection, account_id, followed, ("scope", "sources", "lists", "interval_seconds"))


def _save(
    connection: sa.Connection, account_id: int, followed: Iterable[Followed], changed: Sequence[str]
) -> None:
    followed = list(followed)
    if own := [one for one in followed if one.interval != DEFAULT_INTERVAL]:
        stored = {one.key: one.interval for one in stored_targets(connection, account_id)}
        check_intervals(
            connection, account_id, (one.interval for one in own if stored.get(one.key) != one.interval)
        )
    with within_quota(connection, account_id, "targets", targets, targets.c.account_id):
        upsert(connection, targets, [_row(account_id, one) for one in followed], _KEY, update=changed)


def target_digests(account_id: int) -> sa.Select[str]:
    return sa.select(targets.c.url_digest).where(targets.c.account_id == account_id)


def target_ids(connection: sa.Connection, account_id: int, keys: Iterable[str]) -> dict[str, int]:
    """By key, of those that are stored."""
    by_digest = {digest(key): key for key in keys}
    query = sa.select(*targets.c["url_digest", "id"]).where(targets.c.account_id == account_id)
    return {
        by_digest[row.url_digest]: row.id
        for chunk in chunks(by_digest)
        for row in connection.execute(query.where(targets.c.url_digest.in_(chunk)))
    }


def stored_targets(
    connection: sa.Connection,
    account_id: int,
    *kinds: TargetKind,
    due_at: datetime | None = None,
    target_id: int | None = None,
) -> list[Followed]:
    """Of these kinds, or of all, in the order in which they were added."""
    query = WITH_SCHEDULE.where(targets.c.account_id == account_id).order_by(targets.c.id)
    if kinds:
        query = query.where(targets.c.kind.in_(kinds))
    if target_id is not None:
        query = query.where(targets.c.id == target_id)
    return [_followed(row) for row in connection.execute(query) if due_at is None or _is_due(row, due_at)]


def mark_followed(
    connection: sa.Connection, account_id: int, followed: Iterable[Followed], at: datetime | None
) -> None:
    """None makes them due."""
    update = targets.update().where(targets.c.account_id == account_id).values(followed_at=at)
    for chunk in chunks(digest(one.key) for one in followed):
        connection.execute(update.where(targets.c.url_digest.in_(chunk)))


def make_due_again(connection: sa.Connection, account_id: int, since: datetime) -> None:
    """Those that a crawl took at `since` or later, and did not live to give back."""
    taken = (targets.c.account_id == account_id, targets.c.followed_at >= since)
    connection.execute(targets.update().where(*taken).values(followed_at=None))


def due_time(row: sa.Row[*tuple[Any, ...]]) -> datetime | None:
    """Of a row of `WITH_SCHEDULE`. None: at once."""
    interval = max(_interval(row), timedelta(seconds=row.shortest_interval))
    return row.followed_at + interval - _EARLY if row.followed_at else None


def accounts_with_due_targets(connection: sa.Connection, now: datetime) -> set[int]:
    alike = targets.c["account_id", "interval_seconds"]
    query = sa.select(
        *alike,
        sa.func.min(targets.c.followed_at).label("followed_at"),
        shortest_interval(targets.c.account_id),
    )
    rows = connection.execute(query.group_by(*alike, targets.c.followed_at.is_(None)))
    return {row.account_id for row in rows if _is_due(row, now)}


def _is_due(row: sa.Row[*tuple[Any, ...]], now: datetime) -> bool:
    return (due_time(row) or now) <= now


def _interval(row: sa.Row[*tuple[Any, ...]]) -> timedelta:
    return timedelta(seconds=row.interval_seconds) if row.interval_seconds else DEFAULT_INTERVAL


def _row(account_id: int, target: Followed) -> dict[str, Any]:
    return {
        "account_id": account_id,
        "url_digest": digest(target.key),
        "url": target.given,
        "kind": target.kind,
        "scope": target.scope,
        "sources": target.sources,
        "lists": {name: getattr(target, name) for name in _LISTS},
        "interval_seconds": round(target.interval.total_seconds()),
    }


def _followed(row: sa.Row[Any]) -> Followed:
    lists = {name: tuple(row.lists.get(name, ())) for name in _LISTS}
    if row.kind == "url":
        lists["urls"] = (row.url,)
    return Followed(
        kind=row.kind, given=row.url, scope=row.scope, sources=row.sources, interval=_interval(row), **lists
    )
