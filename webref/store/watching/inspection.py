"""What the store knows of a site's past."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from datetime import datetime
from itertools import groupby

import sqlalchemy as sa

from webref.analysis.changes import BlockHistory, Change, HeldBack, block_history
from webref.items import Visit
from webref.store.schema import Selection
from webref.store.watching.listing import StoredSite, ids_at
from webref.store.watching.tables import changes, held_back, site_memories, sites, visits

_CHANGE_FIELDS = [field.name for field in fields(Change)]


def change_of(row: object) -> Change:
    return Change(**{name: getattr(row, name) for name in _CHANGE_FIELDS})


def site_blocks(connection: sa.Connection, stored: StoredSite) -> list[BlockHistory]:
    """The history of each block. Raises PageError if the stored memory is damaged."""
    memory = connection.scalar(sa.select(site_memories.c.memory).where(site_memories.c.site_id == stored.id))
    return block_history(memory, stored.state.read_at) if memory and stored.state.read_at else []


def held_back_on(connection: sa.Connection, stored: StoredSite) -> list[tuple[datetime, HeldBack]]:
    """What the last few visits took for noise, the newest first."""
    query = sa.select(held_back).where(held_back.c.site_id == stored.id).order_by(held_back.c.at.desc())
    return [
        (row.at, HeldBack(kind=kind, reason=reason, text=text, old_text=old_text))
        for row in connection.execute(query)
        for kind, reason, text, old_text in row.differences
    ]


def summaries_at(connection: sa.Connection, site_id: int, times: Collection[datetime]) -> dict[datetime, str]:
    """What the reader wrote of the site's visits at these times."""
    query = sa.select(visits.c.at, visits.c.model_summary).where(
        visits.c.site_id == site_id, visits.c.status == "changed", visits.c.at.in_(times)
    )
    return {at: summary for at, summary in connection.execute(query) if summary}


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
