"""What the store knows of a site's past."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from datetime import datetime
from itertools import groupby
from typing import get_args

import sqlalchemy as sa

from webref.analysis.changes import BlockHistory, Change, HeldBack, Noise, block_history
from webref.items import Visit
from webref.store.paging import Row
from webref.store.schema import Selection
from webref.store.watching.listing import StoredSite, ids_at
from webref.store.watching.tables import changes, held_back, site_memories, sites, visits
from webref.vocabulary import VisitStatus
from webref.watching.selectors import parts_of
from webref.watching.snapshots import nothing_matches

_CHANGE_FIELDS = [field.name for field in fields(Change)]


def change_of(row: object) -> Change:
    return Change(**{name: getattr(row, name) for name in _CHANGE_FIELDS})


def site_blocks(connection: sa.Connection, stored: StoredSite) -> list[BlockHistory]:
    """The history of each block. Raises PageError if the stored memory is damaged."""
    memory = connection.scalar(sa.select(site_memories.c.memory).where(site_memories.c.site_id == stored.id))
    return block_history(memory, stored.state.read_at) if memory and stored.state.read_at else []


def held_back_on(connection: sa.Connection, stored: StoredSite) -> list[tuple[datetime, HeldBack]]:
    return [
        (at, HeldBack(kind=each.kind, reason=each.reason, text=each.text, old_text=each.old_text))
        for at, each in noise_on(connection, stored)
    ]


def noise_on(connection: sa.Connection, stored: StoredSite) -> list[tuple[datetime, Noise]]:
    """What the last few visits took for noise, the newest first. The first release stored no place."""
    query = sa.select(held_back).where(held_back.c.site_id == stored.id).order_by(held_back.c.at.desc())
    return [
        (row.at, Noise(kind=kind, reason=reason, text=text, old_text=old_text, place="".join(place)))
        for row in connection.execute(query)
        for kind, reason, text, old_text, *place in row.differences
    ]


def summaries_at(connection: sa.Connection, site_id: int, times: Collection[datetime]) -> dict[datetime, str]:
    """What the reader wrote of the site's visits at these times."""
    query = sa.select(visits.c.at, visits.c.model_summary).where(
        visits.c.site_id == site_id, visits.c.status == "changed", visits.c.at.in_(times)
    )
    return {at: summary for at, summary in connection.execute(query) if summary}


def unmatched_selectors(connection: sa.Connection, stored: StoredSite) -> list[str]:
    """Those of the site's selectors that matched nothing when it was last read."""
    reading = connection.scalar(sa.select(sites.c.reading).where(sites.c.id == stored.id)) or {}
    include = parts_of(stored.site.include)
    if (
        include
        and stored.state.failures
        and nothing_matches(stored.site.include) in (stored.state.reason or "")
    ):
        return include
    lost = [each for each in include if each in reading.get("lost", ())]
    return lost + [each for each in stored.site.drop if each in reading.get("idle", ())]


def site_events(
    connection: sa.Connection, stored: StoredSite, since: datetime | None, before: datetime | None, limit: int
) -> list[Row]:
    """Baselines and the turns of trouble, the newest first, each with the status and reason before it."""
    earlier = visits.alias()
    last = sa.select(sa.func.max(earlier.c.id)).where(
        earlier.c.site_id == stored.id, earlier.c.id < visits.c.id
    )
    previous = visits.alias()
    query = (
        sa.select(visits, previous.c.status.label("last_status"), previous.c.reason.label("last_reason"))
        .add_columns(previous.c.is_slowed.label("was_slowed"))
        .outerjoin_from(visits, previous, previous.c.id == last.correlate(visits).scalar_subquery())
        .where(visits.c.site_id == stored.id, visits.c.status.in_(get_args(VisitStatus)))
        .where((visits.c.status != "changed") | visits.c.reason.is_not(None) | previous.c.reason.is_not(None))
    )
    if since:
        query = query.where(visits.c.at >= since)
    if before:
        query = query.where(visits.c.at < before)
    return list(connection.execute(query.order_by(visits.c.at.desc(), visits.c.id.desc()).limit(limit)))


def stored_visits(connection: sa.Connection, selection: Selection) -> Iterator[Visit]:
    """The baselines, the visits with changes, and those at which trouble began or ended."""
    query = (
        sa.select(visits, *sites.c["url", "title", "category"], *changes.c[*_CHANGE_FIELDS])
        .select_from(visits.join(sites).outerjoin(changes, changes.c.visit_id == visits.c.id))
        .where(*selection.conditions(sites.c.host, visits.c.at))
        .order_by(visits.c.id, changes.c.id)
    )
    if selection.account_id:
        query = query.where(sites.c.account_id == selection.account_id)
    if selection.target:
        query = query.where(sites.c.id.in_(ids_at(connection, selection.account_id, selection.target)))
    for _, group in groupby(connection.execute(query.execution_options(yield_per=500)), lambda row: row.id):
        first, *_ = rows = list(group)
        yield Visit(
            url=first.url,
            title=first.title,
            category=first.category,
            status=first.status,
            reason=first.reason,
            fetched_at=first.at,
            changes=[change_of(row) for row in rows if row.kind],
            model_summary=first.model_summary,
        )
