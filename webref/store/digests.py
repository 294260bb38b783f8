"""What a digest reads. Every query is confined to a span of time, by an index."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from webref.store.references import reference_events, references, visible_to
from webref.store.schema import chunks
from webref.store.targets import targets
from webref.store.watching.tables import changes


class Window(NamedTuple):
    """One account's rows from `since` up to, but not at, `before`."""

    account_id: int
    since: datetime
    before: datetime


class Tally(NamedTuple):
    links: int = 0
    paragraphs: int = 0

    @property
    def total(self) -> int:
        return self.links + self.paragraphs


class NewBlock(NamedTuple):
    """A block that was added to a watched page, or edited; for filters and removals, also a removed one."""

    id: int
    site_id: int
    visit_id: int
    at: datetime
    kind: str
    block_type: str
    link: str | None
    gone_at: datetime | None
    context: str | None
    text: str | None
    old_text: str | None


def _in(window: Window) -> sa.ColumnElement[bool]:
    return sa.and_(
        changes.c.account_id == window.account_id, changes.c.at >= window.since, changes.c.at < window.before
    )


def _new_in(window: Window) -> sa.ColumnElement[bool]:
    return _in(window) & (changes.c.kind != "removed")


def _blocks(max_length: int | None) -> sa.Select[*tuple[Any, ...]]:
    texts = changes.c["text", "old_text"]
    # An edit may lie anywhere in its text.
    is_edit = changes.c.kind == "edited"
    cut = [
        text if max_length is None else sa.case((is_edit, text), else_=sa.func.substr(text, 1, max_length))
        for text in texts
    ]
    return sa.select(*changes.c[*NewBlock._fields[:-2]], *cut).order_by(changes.c.id)


def count_new_blocks(connection: sa.Connection, window: Window) -> dict[int, Tally]:
    """By site id."""
    query = sa.select(changes.c.site_id, sa.func.count(changes.c.link), sa.func.count())
    rows = connection.execute(query.where(_new_in(window)).group_by(changes.c.site_id))
    return {site_id: Tally(links, total - links) for site_id, links, total in rows}


def sample_new_blocks(
    connection: sa.Connection, window: Window, site_ids: Collection[int], limit: int, max_length: int
) -> list[NewBlock]:
    """At most `limit` blocks, in the order stored. The sites take turns, each from its latest visit's top."""
    return _read(connection, _in_turns(connection, _new_in(window), site_ids)[:limit], max_length)


def sample_removals(
    connection: sa.Connection, window: Window, site_ids: Collection[int], limit: int, max_length: int
) -> tuple[int, list[NewBlock]]:
    """How many blocks were removed, and a sample like that of the new ones."""
    ids = _in_turns(connection, _in(window) & (changes.c.kind == "removed"), site_ids)
    return len(ids), _read(connection, ids[:limit], max_length)


def _in_turns(
    connection: sa.Connection, which: sa.ColumnElement[bool], site_ids: Collection[int]
) -> list[int]:
    turn = sa.func.row_number().over(
        partition_by=changes.c.site_id, order_by=(changes.c.at.desc(), changes.c.id)
    )
    # Naming the sites in SQL would make SQLite prefer their index, and there may be too many to name.
    ranked = sa.select(changes.c.id, changes.c.site_id).where(which).order_by(turn, changes.c.id)
    return [block_id for block_id, site_id in connection.execute(ranked) if site_id in site_ids]


def _read(connection: sa.Connection, ids: Collection[int], max_length: int) -> list[NewBlock]:
    return [
        NewBlock(*row)
        for chunk in chunks(sorted(ids))
        for row in connection.execute(_blocks(max_length).where(changes.c.id.in_(chunk)))
    ]


def all_blocks(connection: sa.Connection, window: Window) -> Iterator[NewBlock]:
    """Removed ones too, with their whole text, the latest visit first."""
    query = _blocks(None).where(_in(window)).order_by(None).order_by(changes.c.at.desc(), changes.c.id)
    return (NewBlock(*row) for row in connection.execute(query.execution_options(yield_per=1000)))


def reference_news(
    connection: sa.Connection, window: Window, kind: str, limit: int
) -> tuple[int, Sequence[sa.Row[*tuple[Any, ...]]]]:
    """How many references to the account's targets were `new` or `lost`, and the latest of them."""
    events = reference_events.c
    query = (
        sa.select(
            *references.c["url", "title", "publisher", "polarity"],
            targets.c.url.label("target"),
            targets.c.kind.label("target_kind"),
            *events["at", "passage"],
        )
        .select_from(reference_events.join(references))
        .join(targets, targets.c.url_digest == references.c.target_digest)
        .where(targets.c.account_id == window.account_id, visible_to(window.account_id), events.kind == kind)
        .where(events.at >= window.since, events.at < window.before)
    )
    count = connection.execute(query.with_only_columns(sa.func.count())).scalar_one()
    return count, connection.execute(query.order_by(events.at.desc(), events.id).limit(limit)).all()


def referring_pages(
    connection: sa.Connection, account_id: int, url_digests: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Pairs of URL digests: one of those given, and a page on another site that still links to it."""
    query = sa.select(references.c.target_digest, references.c.url_digest).where(
        references.c.state != "lost", ~references.c.same_site, visible_to(account_id)
    )
    for chunk in chunks(url_digests):
        yield from connection.execute(query.where(references.c.target_digest.in_(chunk)))
