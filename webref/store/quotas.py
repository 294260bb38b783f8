"""What the operator lets each account keep. Whatever adds such a thing does so through this module."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from datetime import timedelta
from typing import Literal, get_args

import sqlalchemy as sa

from webref.errors import InputError
from webref.store.accounts import lock_account, owner_column
from webref.store.schema import metadata, upsert
from webref.watching.intervals import format_interval

Counted = Literal["sites", "targets", "pages", "filters", "destinations"]
COUNTED: tuple[Counted, ...] = get_args(Counted)

# The web page translates these.
REFUSALS = {
    "sites": "this account's quota of sites is {limit}, and this would make {n}",
    "targets": "this account's quota of targets and brands is {limit}, and this would make {n}",
    "pages": "this account's quota of uploaded pages is {limit}, and this would make {n}",
    "filters": "this account's quota of filters is {limit}, and this would make {n}",
    "destinations": "this account's quota of alert destinations is {limit}, and this would make {n}",
    "interval": "this account's shortest interval is {limit}",
}

quotas = sa.Table(
    "quotas",
    metadata,
    owner_column(),
    *(sa.Column(name, sa.BigInteger) for name in (*COUNTED, "interval_seconds")),
    sa.PrimaryKeyConstraint("account_id"),
)


@dataclass(frozen=True)
class Quota:
    """None is no limit."""

    sites: int | None = None
    targets: int | None = None  # with names and brands
    pages: int | None = None  # uploaded, of all its targets
    filters: int | None = None
    destinations: int | None = None
    interval_seconds: int | None = None  # the shortest, of sites and targets


def quota_of(connection: sa.Connection, account_id: int) -> Quota:
    query = sa.select(*(quotas.c[each.name] for each in fields(Quota)))
    return Quota(*connection.execute(query.where(quotas.c.account_id == account_id)).first() or ())


def set_quota(connection: sa.Connection, account_id: int, quota: Quota) -> None:
    """What the account has beyond it stays."""
    upsert(connection, quotas, [asdict(quota) | {"account_id": account_id}], ["account_id"])


@contextmanager
def within_quota(
    connection: sa.Connection, account_id: int, what: Counted, rows: sa.FromClause, owner: sa.Column[int]
) -> Iterator[None]:
    """Round a write. Raises InputError, which undoes its transaction, if it takes `rows` past the quota."""
    limit = getattr(quota_of(connection, account_id), what)
    if limit is None:
        yield
        return
    lock_account(connection, account_id)
    count = sa.select(sa.func.count()).select_from(rows).where(owner == account_id)
    before = connection.execute(count).scalar_one()
    yield
    if (after := connection.execute(count).scalar_one()) > max(limit, before):
        raise InputError(REFUSALS[what].format(limit=f"{limit:,}", n=f"{after:,}"))


def check_intervals(connection: sa.Connection, account_id: int, chosen: Iterable[timedelta]) -> None:
    """Of those that are newly asked for. A default or an older one is stretched when it is used."""
    if seconds := quota_of(connection, account_id).interval_seconds:
        shortest = timedelta(seconds=seconds)
        if any(interval < shortest for interval in chosen):
            raise InputError(REFUSALS["interval"].format(limit=format_interval(shortest)))


def shortest_interval(owner: sa.Column[int]) -> sa.Label[int]:
    """In seconds, as a column beside rows that have an `owner`."""
    query = sa.select(quotas.c.interval_seconds).where(quotas.c.account_id == owner)
    return sa.func.coalesce(query.scalar_subquery(), 0).label("shortest_interval")
