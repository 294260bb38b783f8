"""When each page was read for a question, whether or not it held a reference."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from webref.references.rechecks import READINGS_ARE_KEPT_FOR, Reading
from webref.store.accounts import owner_column
from webref.store.schema import Digest, Id, Time, metadata, upsert

page_readings = sa.Table(
    "page_readings",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("question", Digest, nullable=False),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("first_at", Time, nullable=False),
    sa.Column("at", Time, nullable=False),
    sa.UniqueConstraint("account_id", "question", "url_digest"),
)


def earlier_readings(connection: sa.Connection, account_id: int, question: str) -> dict[str, Reading]:
    """By URL digest."""
    query = sa.select(*page_readings.c["url_digest", "first_at", "at"]).where(
        page_readings.c.account_id == account_id, page_readings.c.question == question
    )
    return {url: Reading(first_at, at) for url, first_at, at in connection.execute(query)}


def save_readings(
    connection: sa.Connection, account_id: int, read: Iterable[tuple[str, str]], at: datetime
) -> None:
    """`read` has questions and URL digests. Old readings are forgotten."""
    rows = [
        {"account_id": account_id, "question": question, "url_digest": url, "first_at": at, "at": at}
        for question, url in read
    ]
    upsert(connection, page_readings, rows, key=("account_id", "question", "url_digest"), update=["at"])
    is_old = page_readings.c.at < at - READINGS_ARE_KEPT_FOR
    connection.execute(page_readings.delete().where(page_readings.c.account_id == account_id, is_old))
