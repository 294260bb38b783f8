"""Who is mailed which digest or brand report, and how far the sending has got."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import sqlalchemy as sa

from webref.errors import InputError
from webref.references.followed import Followed
from webref.store.accounts import LOCAL_ACCOUNT, accounts, owner_column
from webref.store.schema import Id, Text, Time, digest, metadata
from webref.store.targets import targets

Every = Literal["day", "week", "month"]

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url", Text, nullable=False),
    sa.Column("recipients", sa.JSON, nullable=False),
    sa.Column("target_id", Id, sa.ForeignKey(targets.c.id, ondelete="CASCADE")),
    sa.Column("category", Text),
    sa.Column("every", Text, nullable=False),
    sa.Column("hour", sa.Integer, nullable=False),
    sa.Column("zone", Text),
    sa.Column("language", Text, nullable=False),
    sa.Column("since", sa.Date, nullable=False),
    sa.Column("until", sa.Date),
    sa.Column("reached", sa.JSON, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due_at", Time, nullable=False),
    sa.Column("sending_until", Time),
    sa.Column("is_asked_for", sa.Boolean, nullable=False),
    sa.Column("sent_at", Time),
    sa.Column("error", Text),
    sqlite_autoincrement=True,
)


@dataclass(frozen=True, kw_only=True)
class Subscription:
    id: int
    account_id: int
    is_operators: bool
    url: str  # of the mail server, with its password: never shown
    recipients: Sequence[str]
    target_id: int | None  # of a report; None for the digest
    brand: str | None  # that target's name
    category: str | None  # of a digest
    every: Every
    hour: int
    zone: str | None  # None: the machine's
    language: str
    since: date  # the first day that has not been mailed
    until: date | None  # the last day of a mail that has been tried, and is still owed
    reached: Sequence[str]  # the recipients who have that mail
    attempts: int  # at it
    due_at: datetime
    sending_until: datetime | None  # the lease of the run that is sending it
    is_asked_for: bool  # a copy is wanted now, apart from the schedule
    sent_at: datetime | None
    error: str | None  # of the last attempt


_SUBSCRIPTIONS = (
    sa.select(
        subscriptions, (accounts.c.name == LOCAL_ACCOUNT).label("is_operators"), targets.c.url.label("brand")
    )
    .join_from(subscriptions, accounts)
    .outerjoin(targets, targets.c.id == subscriptions.c.target_id)
    .order_by(subscriptions.c.id)
)


def _where(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Subscription]:
    return [Subscription(**row) for row in connection.execute(_SUBSCRIPTIONS.where(*conditions)).mappings()]


def list_subscriptions(connection: sa.Connection, account_id: int) -> list[Subscription]:
    return _where(connection, subscriptions.c.account_id == account_id)


def find_subscription(connection: sa.Connection, account_id: int, subscription_id: int) -> Subscription:
    for subscription in list_subscriptions(connection, account_id):
        if subscription.id == subscription_id:
            return subscription
    raise InputError(f"there is no mail subscription {subscription_id}")


def target_id_of(connection: sa.Connection, account_id: int, target: Followed) -> int:
    its = (targets.c.account_id == account_id, targets.c.url_digest == digest(target.key))
    found: int = connection.execute(sa.select(targets.c.id).where(*its)).scalar_one()
    return found


def insert_subscription(connection: sa.Connection, **values: object) -> int:
    insert = subscriptions.insert().values(reached=[], attempts=0, is_asked_for=False, **values)
    inserted: int = connection.execute(insert.returning(subscriptions.c.id)).scalar_one()
    return inserted


def update_subscription(connection: sa.Connection, subscription_id: int, **values: object) -> None:
    connection.execute(subscriptions.update().where(subscriptions.c.id == subscription_id).values(**values))


def delete_subscription(connection: sa.Connection, account_id: int, subscription_id: int) -> None:
    found = find_subscription(connection, account_id, subscription_id)
    connection.execute(subscriptions.delete().where(subscriptions.c.id == found.id))


def _is_due(now: datetime) -> sa.ColumnElement[bool]:
    is_free = subscriptions.c.sending_until.is_(None) | (subscriptions.c.sending_until <= now)
    return is_free & (subscriptions.c.is_asked_for | (subscriptions.c.due_at <= now))


def due_subscriptions(connection: sa.Connection, now: datetime) -> list[int]:
    """The ids of every account's, the longest overdue first."""
    query = sa.select(subscriptions.c.id).where(_is_due(now)).order_by(subscriptions.c.due_at)
    return list(connection.scalars(query))


def claim_subscription(
    connection: sa.Connection, subscription_id: int, now: datetime, until: datetime
) -> Subscription | None:
    """Take it if it is still due, so that no other run sends it before `until`."""
    its = subscriptions.c.id == subscription_id
    claimed = connection.execute(subscriptions.update().where(its, _is_due(now)).values(sending_until=until))
    return _where(connection, its)[0] if claimed.rowcount else None


def update_claimed(connection: sa.Connection, claimed: Subscription, **values: object) -> bool:
    """False, with nothing done, if it has been removed, or taken by another run after the lease."""
    still = (subscriptions.c.id == claimed.id, subscriptions.c.sending_until == claimed.sending_until)
    return bool(connection.execute(subscriptions.update().where(*still).values(**values)).rowcount)
