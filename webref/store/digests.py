"""What a digest reads. Every query of changes or events is confined to a span of time, by an index."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from webref.store.mentions import event_of, reference_conditions
from webref.store.schema import Selection, chunks
from webref.store.targets import targets
from webref.store.views import seen_events, seen_references
from webref.store.watching.tables import changes
from webref.vocabulary import Polarity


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


class News(NamedTuple):
    total: int
    latest: Sequence[sa.Row[*tuple[Any, ...]]]
    polarities: Sequence[Polarity | None]  # of each one's passage, which its author may have changed since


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
    connection: sa.Connection, window: Window, sizes: Mapping[int, int], limit: int, max_length: int
) -> list[NewBlock]:
    """At most `limit` blocks, in the order stored, of the sites whose numbers of new blocks are given."""
    return _read(connection, _in_turns(connection, _new_in(window), sizes, limit), max_length)


def sample_removals(
    connection: sa.Connection, window: Window, site_ids: Collection[int], limit: int, max_length: int
) -> tuple[int, list[NewBlock]]:
    """How many blocks were removed, and a sample like that of the new ones."""
    removed = _in(window) & (changes.c.kind == "removed")
    counts = sa.select(changes.c.site_id, sa.func.count()).where(removed).group_by(changes.c.site_id)
    sizes = {site_id: size for site_id, size in connection.execute(counts) if site_id in site_ids}
    return sum(sizes.values()), _read(connection, _in_turns(connection, removed, sizes, limit), max_length)


def _in_turns(
    connection: sa.Connection, which: sa.ColumnElement[bool], sizes: Mapping[int, int], limit: int
) -> list[int]:
    """The sites take turns, each from its latest visit's top. Reading ends when each has had its share."""
    left = _shares(sizes, limit)
    ids: list[int] = []
    # Naming the sites in SQL would make SQLite prefer their index, and there may be too many to name.
    query = (
        sa.select(changes.c.id, changes.c.site_id).where(which).order_by(changes.c.at.desc(), changes.c.id)
    )
    wanted = left.total()
    with connection.execute(query.execution_options(yield_per=500)) as rows:
        for block_id, site_id in rows:
            if len(ids) == wanted:
                break
            if left[site_id]:
                left[site_id] -= 1
                ids.append(block_id)
    return ids


def _shares(sizes: Mapping[int, int], limit: int) -> Counter[int]:
    """Busy sites get what quiet ones leave."""
    shares: Counter[int] = Counter()
    for place, site_id in enumerate(sorted(sizes, key=lambda one: (sizes[one], -one))):
        shares[site_id] = min(sizes[site_id], limit // (len(sizes) - place))
        limit -= shares[site_id]
    return shares


def _read(connection: sa.Connection, ids: Collection[int], max_length: int) -> list[NewBlock]:
    return [
        NewBlock(*row)
        for chunk in chunks(sorted(ids))
        for row in connection.execute(_blocks(max_length).where(changes.c.id.in_(chunk)))
    ]


def all_blocks(
    connection: sa.Connection, window: Window, which: sa.ColumnElement[bool]
) -> Iterator[NewBlock]:
    """Removed ones too, with their whole text, the latest visit first."""
    query = _blocks(None).where(_in(window), which).order_by(None).order_by(changes.c.at.desc(), changes.c.id)
    return (NewBlock(*row) for row in connection.execute(query.execution_options(yield_per=1000)))


def noticed_references(connection: sa.Connection, window: Window, kind: str, limit: int) -> News:
    """The references to the account's targets that were found (`new`), `reworded` or `lost` in the window."""
    seen = seen_events(window.account_id)
    query = _of_targets(seen, window, seen.c.at, seen.c.said).where(*_noticed(seen, window, kind))
    news = _news(
        connection,
        query.add_columns(*seen.c["event_id", "old_passage"]),
        limit,
        seen.c.at.desc(),
        seen.c.event_id,
    )
    told = {
        row["event_id"]: event_of(row).polarity
        for ids in chunks(row.event_id for row in news.latest)
        for row in connection.execute(sa.select(seen).where(seen.c.event_id.in_(ids))).mappings()
    }
    return news._replace(polarities=[told.get(row.event_id) for row in news.latest])


def published_references(connection: sa.Connection, window: Window, limit: int) -> News:
    """Those that were published in the window, whenever they were found, and are still there."""
    seen = seen_references(window.account_id)
    selection = Selection(since=window.since, before=window.before, date="published")
    query = _of_targets(seen, window, seen.c.found_at, seen.c.passage)
    query = query.where(seen.c.state != "lost", *reference_conditions(seen, selection))
    return _news(connection, query, limit, seen.c.published_at.desc(), seen.c.id)


def count_undated_finds(connection: sa.Connection, window: Window) -> int:
    seen = seen_events(window.account_id)
    query = _of_targets(seen, window, seen.c.at, seen.c.said).where(*_noticed(seen, window, "new"))
    query = query.where(seen.c.published_at.is_(None), seen.c.state != "lost")
    return connection.execute(query.with_only_columns(sa.func.count(seen.c.id.distinct()))).scalar_one()


def _noticed(seen: sa.Subquery, window: Window, kind: str) -> list[sa.ColumnElement[bool]]:
    return [seen.c.kind == kind, seen.c.at >= window.since, seen.c.at < window.before]


def _of_targets(
    seen: sa.Subquery, window: Window, at: sa.ColumnElement[Any], passage: sa.ColumnElement[Any]
) -> sa.Select[*tuple[Any, ...]]:
    columns = seen.c["url", "title", "publisher", "polarity", "published_at", "source", "target_kind"]
    return (
        sa.select(*columns, targets.c.url.label("target"), at.label("at"), passage.label("passage"))
        .join_from(seen, targets, targets.c.url_digest == seen.c.target_digest)
        .where(targets.c.account_id == window.account_id)
    )


def _news(
    connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], limit: int, *order: sa.ColumnElement[Any]
) -> News:
    total = connection.execute(query.with_only_columns(sa.func.count())).scalar_one()
    rows = connection.execute(query.order_by(*order).limit(limit)).all() if total else []
    return News(total, rows, [row.polarity for row in rows])


def referring_pages(
    connection: sa.Connection, account_id: int, url_digests: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Pairs of URL digests: one of those given, and a page on another site that still links to it."""
    seen = seen_references(account_id).c
    query = sa.select(seen.target_digest, seen.url_digest).where(seen.state != "lost", ~seen.same_site)
    for chunk in chunks(url_digests):
        yield from connection.execute(query.where(seen.target_digest.in_(chunk)))
