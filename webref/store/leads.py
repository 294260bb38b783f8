"""For the pages that feeds and watched sites bring to a run of `references`."""

from datetime import datetime

import sqlalchemy as sa

from webref.store.runs import runs
from webref.store.watching.tables import changes


def news_links(connection: sa.Connection, account_id: int, since: datetime) -> list[str]:
    """Where the news of the account's watched sites leads, newest first."""
    query = (
        sa.select(changes.c.link)
        .where(changes.c.account_id == account_id, changes.c.at >= since, changes.c.link.is_not(None))
        .where(changes.c.kind != "removed", changes.c.block_type.not_in(("image", "media")))
        .order_by(changes.c.at.desc(), changes.c.id)
    )
    return list(dict.fromkeys(connection.scalars(query)))


def mask_argument(connection: sa.Connection, run_id: int, secret: str, mask: str) -> None:
    """Take out of a run's record what has turned out to be a feed's address."""
    given = connection.execute(sa.select(runs.c.arguments).where(runs.c.id == run_id)).scalar_one()
    masked = {name: str(value).replace(secret, mask) for name, value in given.items()}
    connection.execute(runs.update().where(runs.c.id == run_id).values(arguments=masked))
