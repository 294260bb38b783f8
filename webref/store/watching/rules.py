"""A site's rules, and the changes that they are made from."""

from collections.abc import Callable, Sequence
from dataclasses import fields

import sqlalchemy as sa

from webref.analysis.changes import BlockChange
from webref.store.watching.listing import StoredSite
from webref.store.watching.tables import changes, sites
from webref.watching.rules import Rule

_CHANGE = sa.select(*changes.c[*(field.name for field in fields(BlockChange))])
# Enough to follow a line that changes hourly through a month.
_LATER_EDITS = 1000


def rules_of(connection: sa.Connection, stored: StoredSite, *, lock: bool = False) -> list[Rule]:
    query = sa.select(sites.c.rules).where(sites.c.id == stored.id)
    return [Rule(**rule) for rule in connection.scalar(query.with_for_update() if lock else query) or ()]


def edit_rules(
    connection: sa.Connection, stored: StoredSite, edit: Callable[[list[Rule]], Sequence[Rule]]
) -> None:
    """A visit under way would save the old rules, so it is overtaken. The site stays due."""
    rules = [vars(rule) for rule in edit(rules_of(connection, stored, lock=True))]
    update = sites.update().where(sites.c.id == stored.id)
    connection.execute(update.values(rules=rules, revision=sites.c.revision + 1))


def change_and_later_edits(
    connection: sa.Connection, stored: StoredSite, change_id: int
) -> list[BlockChange]:
    """Empty if the site has no such change."""
    own = _CHANGE.where(changes.c.site_id == stored.id)
    later = own.where(changes.c.id > change_id, changes.c.kind == "edited").order_by(changes.c.id)
    rows = [*connection.execute(own.where(changes.c.id == change_id)).mappings()]
    rows += connection.execute(later.limit(_LATER_EDITS)).mappings() if rows else ()
    return [BlockChange(**row) for row in rows]
