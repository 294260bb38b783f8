"""The pages of a backlink export, kept with their target until a run has read them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

import sqlalchemy as sa

from webref.errors import InputError
from webref.references.followed import Followed
from webref.store.paging import Listing, Row
from webref.store.quotas import within_quota
from webref.store.schema import Digest, Id, Text, Time, chunks, digest, metadata, upsert
from webref.store.targets import targets
from webref.urls import ListedUrl

MAX_PAGES = 100_000
PageState = Literal["waiting", "read", "skipped"]

target_pages = sa.Table(
    "target_pages",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("target_id", Id, sa.ForeignKey(targets.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("question", Digest),  # for which it need not be read again
    sa.Column("failures", sa.Integer, nullable=False),  # passing ones, in a row
    sa.Column("reason", Text),  # why it was last skipped
    sa.Column("tried_at", Time),
    sa.UniqueConstraint("target_id", "url_digest"),
)

_STATE = sa.case(
    (target_pages.c.reason.is_not(None), "skipped"),
    (target_pages.c.tried_at.is_not(None), "read"),
    else_="waiting",
)


class Attempt(NamedTuple):
    page_id: int
    question: str | None  # None: try again in the next run
    failures: int
    reason: str | None


def page_digests(connection: sa.Connection, target_id: int) -> set[str]:
    query = sa.select(target_pages.c.url_digest).where(target_pages.c.target_id == target_id)
    return set(connection.scalars(query))


def count_new_pages(connection: sa.Connection, target_id: int, urls: Sequence[ListedUrl]) -> int:
    """Raises InputError where they would take the target past its limit."""
    stored = page_digests(connection, target_id)
    new = len({digest(url.key) for url in urls} - stored)
    if len(stored) + new > MAX_PAGES:
        raise InputError("a target keeps 100,000 uploaded pages at most; remove the earlier ones first")
    return new


def add_pages(connection: sa.Connection, target_id: int, urls: Sequence[ListedUrl]) -> None:
    """One that is stored already waits to be read again. The target falls due. Raises InputError."""
    count_new_pages(connection, target_id, urls)
    unread = {"question": None, "failures": 0, "reason": None, "tried_at": None}
    rows = [
        {"target_id": target_id, "url_digest": digest(url.key), "url": url.given} | unread for url in urls
    ]
    owner = connection.execute(sa.select(targets.c.account_id).where(targets.c.id == target_id)).scalar_one()
    with within_quota(connection, owner, "pages", target_pages.join(targets), targets.c.account_id):
        upsert(connection, target_pages, rows, key=("target_id", "url_digest"), update=unread)
    connection.execute(targets.update().where(targets.c.id == target_id).values(followed_at=None))


def remove_pages(connection: sa.Connection, target_id: int) -> None:
    connection.execute(target_pages.delete().where(target_pages.c.target_id == target_id))


def page_list(target_id: int, state: PageState | None = None) -> Listing:
    query = sa.select(*target_pages.c["id", "url", "reason", "tried_at"], _STATE.label("state"))
    listing = Listing(query.where(target_pages.c.target_id == target_id), target_pages.c.id)
    return listing.where(query.selected_columns.state == state) if state else listing


def page_counts(connection: sa.Connection, target_id: int) -> dict[str, int]:
    """By state."""
    pages = page_list(target_id).query.subquery()
    rows = connection.execute(sa.select(pages.c.state, sa.func.count()).group_by(pages.c.state))
    return {state: count for state, count in rows}  # noqa: C416


def pages_to_read(
    connection: sa.Connection, account_id: int, target: Followed, question: str | None
) -> list[Row]:
    """Those that have not been read for this question. With none, all."""
    query = (
        sa.select(*target_pages.c["id", "url", "failures"])
        .join(targets)
        .where(targets.c.account_id == account_id, targets.c.url_digest == digest(target.key))
    )
    query = query.where(target_pages.c.question.is_distinct_from(question)) if question else query
    return list(connection.execute(query.order_by(target_pages.c.id)))


def save_attempts(connection: sa.Connection, attempts: Iterable[Attempt], at: datetime) -> None:
    update = target_pages.update().where(target_pages.c.id == sa.bindparam("page_id"))
    for chunk in chunks(sorted(attempts, key=lambda one: one.page_id)):
        connection.execute(update, [one._asdict() | {"tried_at": at} for one in chunk])
