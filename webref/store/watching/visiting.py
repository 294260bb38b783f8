"""What a run reads: little for each site when it starts, and the rest once the site has replied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from webref.store.accounts import LOCAL_ACCOUNT, accounts
from webref.store.quotas import shortest_interval
from webref.store.schema import chunks
from webref.store.watching.listing import site_of, state_of
from webref.store.watching.tables import site_memories, sites
from webref.watching import Site, SiteReading, WatchedSite
from webref.watching.rules import Rule
from webref.watching.session import BrowserSession

_APPOINTMENTS = sa.select(
    *sites.c["id", "revision", "url", "options", "reading"], accounts.c.name.label("account")
).join(accounts)
_SITES = (
    sa.select(sites, site_memories.c.memory, shortest_interval(sites.c.account_id))
    .outerjoin(site_memories)
    .where(sites.c.id.in_(sa.bindparam("ids", expanding=True)))
)


@dataclass(frozen=True, slots=True)
class Appointment:
    """Enough to ask for a site's page."""

    id: int
    revision: int
    site: Site
    reading: SiteReading | None
    is_operators: bool  # of the local account


def is_due(now: datetime) -> sa.ColumnElement[bool]:
    return ~sites.c.paused & (sites.c.due_at.is_(None) | (sites.c.due_at <= now))


def due_now(connection: sa.Connection, now: datetime) -> list[int]:
    """The ids of every account's due sites, the longest overdue row."""
    query = sa.select(sites.c.id).where(is_due(now))
    return list(connection.scalars(query.order_by(sites.c.due_at.nulls_first(), sites.c.id)))


def postpone(connection: sa.Connection, until: Mapping[tuple[int, int], datetime]) -> None:
    """By a site's id and revision, so that one which was visited or edited meanwhile is left as it is."""
    for (site_id, revision), at in sorted(until.items()):
        is_same = (sites.c.id == site_id) & (sites.c.revision == revision)
        connection.execute(sites.update().where(is_same, is_due(at)).values(due_at=at))


def appointments(connection: sa.Connection, site_ids: Sequence[int]) -> list[Appointment]:
    """In the given order, without the sites that have been deleted."""
    found = []
    for ids in chunks(site_ids):
        rows = {row.id: row for row in connection.execute(_APPOINTMENTS.where(sites.c.id.in_(ids)))}
        for row in filter(None, map(rows.get, ids)):
            reading = SiteReading(**row.reading) if row.reading else None
            found.append(
                Appointment(row.id, row.revision, site_of(row), reading, row.account == LOCAL_ACCOUNT)
            )
    return found


def load_sites(connection: sa.Connection, site_ids: Sequence[int]) -> list[WatchedSite | None]:
    """None for one that has been deleted."""
    rows = {row.id: row for ids in chunks(site_ids) for row in connection.execute(_SITES, {"ids": ids}).all()}
    return [_watched(rows[site_id]) if site_id in rows else None for site_id in site_ids]


def _watched(row: sa.Row[*tuple[Any, ...]]) -> WatchedSite:
    site, shortest = site_of(row), timedelta(seconds=row.shortest_interval)
    return WatchedSite(
        id=row.id,
        account_id=row.account_id,
        revision=row.revision,
        site=site if site.interval >= shortest else site.model_copy(update={"interval": shortest}),
        title=row.title,
        state=state_of(row),
        reading=SiteReading(**row.reading) if row.reading else None,
        memory=row.memory,
        noisy_visits=row.noisy_visits,
        failure_listed=row.failure_listed,
        session=BrowserSession(**row.session) if row.session else None,
        rules=[Rule(**rule) for rule in row.rules or ()],
    )
