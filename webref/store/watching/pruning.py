"""Forgets what is older than a given time. Baselines, sites and the latest references stay."""

from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from webref.analysis.changes import forget_before
from webref.errors import PageError
from webref.store.database import Store
from webref.store.references import reference_events
from webref.store.runs import runs
from webref.store.schema import chunks
from webref.store.search_index import drop_deleted_terms
from webref.store.watching.tables import changes, held_back, site_memories, visits

# Rows to a transaction, so that a crawl never waits long for the store.
_BATCH = 2000


def prune(store: Store, cutoff: datetime) -> dict[str, int]:
    """Returns how many of each kind of record went. A run's skipped pages go with it."""
    counts = {
        "changes": _delete(store, changes.c.at, cutoff),
        "visits": _delete(store, visits.c.at, cutoff),
        "runs": _delete(store, runs.c.started_at, cutoff),
        "reference events": _delete(store, reference_events.c.at, cutoff),
    }
    with store.write() as connection:
        connection.execute(held_back.delete().where(held_back.c.at < cutoff))
        site_ids = connection.scalars(sa.select(site_memories.c.site_id)).all()
    for ids in chunks(site_ids):
        with store.write() as connection:
            for site_id in ids:
                _forget_blocks(connection, site_id, cutoff)
    with store.write() as connection:
        drop_deleted_terms(connection)
    return counts


def _delete(store: Store, time: sa.Column[datetime], cutoff: datetime) -> int:
    table = time.table
    batch = table.delete().where(table.c.id.in_(sa.select(table.c.id).where(time < cutoff).limit(_BATCH)))
    total = 0
    while True:
        with store.write() as connection:
            deleted = connection.execute(batch).rowcount
        if not deleted:
            return total
        total += deleted


def _forget_blocks(connection: sa.Connection, site_id: int, cutoff: datetime) -> None:
    own = site_memories.c.site_id == site_id
    memory = connection.scalar(sa.select(site_memories.c.memory).where(own))
    # A damaged memory is for the site's next visit to report.
    with suppress(PageError):
        if memory and (smaller := forget_before(memory, cutoff)) != memory:
            # Unless a visit has just replaced it.
            connection.execute(
                site_memories.update().where(own, site_memories.c.memory == memory).values(memory=smaller)
            )


def shrink(store: Store) -> None:
    """SQLite keeps the room of deleted rows until it is told otherwise. PostgreSQL sees to that itself."""
    if store.path:
        with store.read() as connection:
            store.when_unlocked(lambda: connection.exec_driver_sql("VACUUM"))
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
