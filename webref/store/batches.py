"""Which due sites a server has given to which crawl, so that a slow crawl holds up no other site."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from webref.store.schema import Id, Text, Time, metadata, upsert
from webref.store.watching.tables import sites
from webref.store.watching.visiting import is_due

batched_sites = sa.Table(
    "batched_sites",
    metadata,
    sa.Column("site_id", Id, sa.ForeignKey(sites.c.id, ondelete="CASCADE"), primary_key=True),
    # A visit or an edit raises the site's revision, and so frees it while the crawl goes on.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("batch", Text, nullable=False),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("misses", sa.Integer, nullable=False),  # crawls in a row that ended without visiting it
    sa.Column("held_until", Time),  # None while the crawl runs
)

_IS_UNVISITED = sa.and_(batched_sites.c.site_id == sites.c.id, batched_sites.c.revision == sites.c.revision)


class DueSite(NamedTuple):
    id: int
    revision: int
    misses: int
    wait: timedelta | None  # from the last visit until it fell due; None if it is new or edited


def unbatched_sites(connection: sa.Connection, now: datetime) -> list[DueSite]:
    query = (
        sa.select(*sites.c["id", "revision", "visited_at", "due_at"], batched_sites.c.misses)
        .outerjoin_from(sites, batched_sites, _IS_UNVISITED)
        .where(is_due(now), batched_sites.c.site_id.is_(None) | (batched_sites.c.held_until <= now))
        .order_by(sites.c.due_at.nulls_first(), sites.c.id)
    )
    return [
        DueSite(
            row.id,
            row.revision,
            row.misses or 0,
            row.due_at and row.visited_at and row.due_at - row.visited_at,
        )
        for row in connection.execute(query)
    ]


def make_batch(connection: sa.Connection, batch: str, due: Sequence[DueSite]) -> None:
    rows: list[dict[str, object]] = [
        {"site_id": site.id, "revision": site.revision, "misses": site.misses}
        | {"batch": batch, "place": place, "held_until": None}
        for place, site in enumerate(due)
    ]
    upsert(connection, batched_sites, rows, ["site_id"])


def sites_of_batch(connection: sa.Connection, batch: str) -> list[int]:
    """Without those that have been visited, edited or paused since."""
    query = sa.select(sites.c.id).where(_IS_UNVISITED, _is_in(batch), ~sites.c.paused)
    return list(connection.scalars(query.order_by(batched_sites.c.place)))


def drop_visited(connection: sa.Connection, batch: str) -> int:
    """Returns how many of the batch were visited."""
    is_visited = ~sa.exists().where(_IS_UNVISITED).correlate(batched_sites)
    return connection.execute(batched_sites.delete().where(_is_in(batch), is_visited)).rowcount


def free_batch(connection: sa.Connection, batch: str) -> None:
    connection.execute(batched_sites.delete().where(_is_in(batch)))


def hold_batch(connection: sa.Connection, batch: str, until: Callable[[int], datetime]) -> int:
    """Count a miss for each site, and hold it until `until(misses)`. Returns how many there are."""
    missed = connection.execute(sa.select(*batched_sites.c["site_id", "misses"]).where(_is_in(batch))).all()
    if rows := [{"id": site_id, "misses": n + 1, "held_until": until(n + 1)} for site_id, n in missed]:
        connection.execute(batched_sites.update().where(batched_sites.c.site_id == sa.bindparam("id")), rows)
    return len(missed)


def _is_in(batch: str) -> sa.ColumnElement[bool]:
    return sa.and_(batched_sites.c.batch == batch, batched_sites.c.held_until.is_(None))
