"""Under a mistyped name, a run of what is stored would find nothing to do for ever."""

import sys

import sqlalchemy as sa

from webref.store.database import Store
from webref.store.targets import targets
from webref.store.watching.tables import sites


def tell_if_empty(store: Store) -> None:
    """Not in the log, so that cron mails it. It is no failure: a store may be named before it is filled."""
    with store.read() as connection:
        if any(connection.execute(sa.select(table.c.id).limit(1)).first() for table in (sites, targets)):
            return
    print(
        f"The store {store.name} has no sites or targets. If you meant another, check WEBREF_DATABASE_URL.",
        file=sys.stderr,
    )
