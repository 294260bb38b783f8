"""Counts, and stamps that tell cheaply whether a remembered count still holds."""

from datetime import UTC, datetime

import sqlalchemy as sa

from webref.store.corrections import corrections
from webref.store.digests import Window
from webref.store.paging import Row
from webref.store.references import reference_events
from webref.store.targets import target_digests
from webref.store.watching.tables import changes, sites

_BETWEEN = (
    (changes.c.account_id == sa.bindparam("account_id"))
    & (changes.c.at >= sa.bindparam("since"))
    & (changes.c.at < sa.bindparam("before"))
)
_STAMP = sa.select(sa.func.count(), sa.func.max(changes.c.id)).where(_BETWEEN)


def stretch_stamp(connection: sa.Connection, window: Window) -> Row:
    """Differs whenever the stretch has gained or lost a change. Read from an index alone."""
    return connection.execute(_STAMP, window._asdict()).one()


def last_change_at(connection: sa.Connection, account_id: int) -> datetime | None:
    query = sa.select(changes.c.at).where(changes.c.account_id == account_id)
    latest: datetime | None = connection.scalar(query.order_by(changes.c.at.desc()).limit(1))
    return latest


def watch_counts(connection: sa.Connection, account_id: int) -> dict[str, int]:
    conditions = {
        "failing": sites.c.failures > 0,
        "due": ~sites.c.paused & (sites.c.due_at.is_(None) | (sites.c.due_at <= datetime.now(UTC))),
        "paused": sites.c.paused,
    }
    counts = (sa.func.count(sa.case((test, 1))).label(name) for name, test in conditions.items())
    query = sa.select(sa.func.count().label("sites"), *counts).where(sites.c.account_id == account_id)
    return dict(connection.execute(query).mappings().one())


def account_stamp(connection: sa.Connection, account_id: int) -> tuple[object, ...]:
    """Differs after any visit, edit, reference, correction or prune that alters what the account sees."""
    of_sites = sa.select(sa.func.count(), sa.func.max(sites.c.id), sa.func.sum(sites.c.revision))
    of_corrections = sa.select(sa.func.count(), sa.func.max(corrections.c.id))
    own_targets = target_digests(account_id)
    return (
        *connection.execute(of_sites.where(sites.c.account_id == account_id)).one(),
        connection.scalar(sa.select(sa.func.min(changes.c.at)).where(changes.c.account_id == account_id)),
        connection.scalar(sa.select(sa.func.max(changes.c.id))),
        connection.scalar(sa.select(sa.func.max(reference_events.c.id))),
        connection.scalar(sa.select(sa.func.min(reference_events.c.id))),
        *connection.execute(of_corrections.where(corrections.c.account_id == account_id)).one(),
        hash(frozenset(connection.scalars(own_targets))),
    )
