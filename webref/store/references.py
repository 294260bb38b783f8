"""Each account's targets, and what pages say about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from webref.items import Reference, StageName
from webref.store.accounts import owner_column
from webref.store.schema import (
    Digest,
    Id,
    Selection,
    Text,
    Time,
    chunks,
    digest,
    metadata,
    upsert,
    url_digest,
)
from webref.text.folding import letters
from webref.urls import ListedUrl, Scope, as_url, host_of, url_key
from webref.wrappers import unwrap

targets = sa.Table(
    "targets",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("url_digest", Digest, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.UniqueConstraint("account_id", "url_digest"),
)

references = sa.Table(
    "page_references",  # REFERENCES is a reserved word
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("target_digest", Digest, nullable=False),
    sa.Column("url_digest", Digest, nullable=False, index=True),
    sa.Column("passage_digest", Digest),
    sa.Column("host", Text, nullable=False),
    sa.Column("url", Text, nullable=False),
    sa.Column("target", Text, nullable=False),
    sa.Column("anchor_text", Text),
    sa.Column("passage", Text),
    sa.Column("pattern", Text),
    sa.Column("passage_type", Text),
    sa.Column("polarity", Text),
    sa.Column("same_site", sa.Boolean, nullable=False),
    sa.Column("source", Text, nullable=False),
    sa.Column("title", Text),
    sa.Column("publisher", Text),
    sa.Column("publisher_kind", Text),
    sa.Column("author", Text),
    sa.Column("subject", Text),
    sa.Column("href", Text),
    sa.Column("state", Text, nullable=False),
    sa.Column("fetched_at", Time, nullable=False),
    sa.Column("errors", sa.JSON, nullable=False),
    # The columns of Finding, and the URL that led to the target.
    sa.Column("origin", Text),
    sa.Column("scope", Text),
    sa.Column("rendered", sa.Boolean),
    sa.Column("reading", Digest),
    sa.Column("link_url", Text),
    sa.UniqueConstraint("target_digest", "url_digest"),
    sa.Index(None, "target_digest", "id"),
)

reference_events = sa.Table(
    "reference_events",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column(
        "reference_id", Id, sa.ForeignKey(references.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("kind", Text, nullable=False),  # new, reworded or lost
    sa.Column("at", Time, nullable=False, index=True),
    sa.Column("passage", Text),  # of a lost reference: its last
    sa.Column("old_passage", Text),
)

_FIELDS = [field.name for field in fields(Reference)]
_PASSAGE_FIELDS = ("anchor_text", "passage", "pattern", "passage_type", "polarity", "href")
_WITHOUT_TEXT = dict.fromkeys(("anchor_text", "passage", "title", "subject"))
_KEY = ("target_digest", "url_digest")
# The state of a row that this transaction has just inserted. No other ever sees it.
_CLAIMED = "claimed"
_Key = tuple[str, str]
_Row = dict[str, Any]

Origin = Literal["listed", "found", "service"]


class Finding(Reference):
    """A reference, with what a later run must know of how it was found. None of that reaches a feed."""

    origin: Origin = "found"  # a page from the user, a page met on the way, or text in a service's reply
    scope: Scope = "page"
    rendered: bool = False
    reading: str | None = None  # a digest of all that the passage depends on, the page aside
    link_url: str | None = None
    is_reread: bool = False  # the stored passage is still on the page: only our reading differs


@dataclass(frozen=True, slots=True)
class ReferenceEvent:
    id: int
    kind: Literal["new", "reworded", "lost"]
    target: str
    target_digest: str
    url: str
    at: datetime
    passage: str | None
    old_passage: str | None


def add_targets(connection: sa.Connection, account_id: int, urls: Iterable[ListedUrl]) -> None:
    rows = [{"account_id": account_id, "url_digest": digest(url.key), "url": url.given} for url in urls]
    upsert(connection, targets, rows, key=("account_id", "url_digest"), update=())


def target_digests(account_id: int) -> sa.Select[str]:
    """An account sees the references to these."""
    return sa.select(targets.c.url_digest).where(targets.c.account_id == account_id)


def stored_targets(connection: sa.Connection, account_id: int) -> list[ListedUrl]:
    query = sa.select(targets.c.url).where(targets.c.account_id == account_id).order_by(targets.c.id)
    return [ListedUrl(given, as_url(given)) for given in connection.scalars(query)]


def save_references(
    connection: sa.Connection, items: Sequence[Reference], store_text: bool
) -> list[ReferenceEvent]:
    """Store the references, set each one's `state`, and return the events that this call wrote.

    An item that comes with the state "lost" marks the stored reference so, and gets its fields.
    """
    keyed = [((url_digest(as_url(item.target)), url_digest(as_url(item.url))), item) for item in items]
    # Insert, then lock: of two runs that find one reference at once, the second waits and sees the first's.
    claims = [_row(key, item) | {"state": _CLAIMED} for key, item in keyed if item.state != "lost"]
    upsert(connection, references, [_kept(row, store_text) for row in claims], key=_KEY, update=())
    rows = _locked(connection, {key for key, _ in keyed})
    written, events = {}, []
    for key, item in keyed:
        if key not in rows:
            continue
        old = rows[key]
        if (new := _merge(old, item)) is None:
            continue
        written[key] = rows[key] = _kept(new, store_text)
        if item.state != "unchanged":
            events.append(_event(rows[key], _kept(old, store_text)))
    upsert(connection, references, list(written.values()), key=_KEY, update=set(references.c.keys()) - {"id"})
    return _insert_events(connection, events)


def _row(key: _Key, item: Reference) -> _Row:
    how = item if isinstance(item, Finding) else Finding
    return {name: getattr(item, name) for name in _FIELDS} | {
        "target_digest": key[0],
        "url_digest": key[1],
        "passage_digest": None if _passage_failed(item) else digest(letters(item.passage or "")),
        "host": host_of(as_url(item.url)),
        "origin": how.origin,
        "scope": how.scope,
        "rendered": how.rendered,
        "reading": how.reading,
        "link_url": item.private.link.url if item.private.link else how.link_url,
    }


def _passage_failed(item: Reference) -> bool:
    return StageName.PASSAGES in item.private.failed


def _kept(row: _Row, store_text: bool) -> _Row:
    return row if store_text else row | _WITHOUT_TEXT


def _merge(old: _Row, item: Reference) -> _Row | None:
    """The row as it is to be, or None where the item tells nothing new. Sets the item's state."""
    is_stale = item.fetched_at < old["fetched_at"]
    if item.state == "lost":
        for name in set(_FIELDS) - {"url", "target", "state", "fetched_at", "errors"}:
            setattr(item, name, old[name])
        if is_stale or old["state"] == "lost":
            return None
        return old | {"state": "lost", "fetched_at": item.fetched_at}
    item.state = "unchanged"
    if is_stale:
        return None
    new = old | _row((old["target_digest"], old["url_digest"]), item)
    if _passage_failed(item):
        new |= {name: old[name] for name in (*_PASSAGE_FIELDS, "passage_digest", "reading")}
    is_comparable = old["passage_digest"] and not (isinstance(item, Finding) and item.is_reread)
    if old["state"] in (_CLAIMED, "lost"):
        item.state = "new"
    elif is_comparable and new["passage_digest"] != old["passage_digest"]:
        item.state = "reworded"
    return new | {"state": item.state}


def _event(new: _Row, old: _Row) -> _Row:
    return new | {"old_passage": old["passage"] if new["state"] == "reworded" else None}


def _insert_events(connection: sa.Connection, rows: Sequence[_Row]) -> list[ReferenceEvent]:
    if not rows:
        return []
    values = [
        {"reference_id": row["id"], "kind": row["state"], "at": row["fetched_at"]}
        | {name: row[name] for name in ("passage", "old_passage")}
        for row in rows
    ]
    insert = reference_events.insert().returning(reference_events.c.id, sort_by_parameter_order=True)
    columns = ("state", "target", "target_digest", "url", "fetched_at", "passage", "old_passage")
    return [
        ReferenceEvent(event_id, *(row[name] for name in columns))
        for event_id, row in zip(connection.scalars(insert, values), rows, strict=True)
    ]


def _locked(connection: sa.Connection, keys: Iterable[_Key]) -> dict[_Key, _Row]:
    key = references.c[*_KEY]
    # One order for all writers, so that two of them cannot deadlock.
    query = sa.select(references).order_by(*key).with_for_update()
    return {
        (row["target_digest"], row["url_digest"]): dict(row)
        for chunk in chunks(sorted(keys))
        for row in connection.execute(query.where(sa.tuple_(*key).in_(chunk))).mappings()
    }


def findings_for(connection: sa.Connection, urls: Iterable[ListedUrl]) -> Iterator[Finding]:
    """The stored references to these targets, each with `target` spelled as it is here."""
    given = {digest(url.key): url.given for url in urls}
    for chunk in chunks(given):
        query = sa.select(references).where(references.c.target_digest.in_(chunk)).order_by(references.c.id)
        for row in connection.execute(query).mappings():
            finding = Finding(**{name: row[name] for name in _FIELDS})
            finding.target = given[row["target_digest"]]
            for name in ("origin", "scope", "rendered", "reading", "link_url"):
                setattr(finding, name, row[name] or getattr(Finding, name))
            yield finding


def stored_references(connection: sa.Connection, selection: Selection) -> Iterator[Reference]:
    query = sa.select(*references.c[*_FIELDS]).where(
        *selection.conditions(references.c.host, references.c.fetched_at)
    )
    if selection.account_id:
        own = target_digests(selection.account_id)
        query = query.where(references.c.target_digest.in_(own))
    if selection.target:
        query = query.where(references.c.target_digest == url_digest(as_url(selection.target)))
    for row in connection.execute(
        query.order_by(references.c.id).execution_options(yield_per=500)
    ).mappings():
        yield Reference(**row)


def references_to(connection: sa.Connection, url: str) -> list[Reference]:
    """Those of the target `url`; if it has none, those of wider targets whose link leads to it."""
    if own := list(stored_references(connection, Selection(target=url))):
        return own
    query = sa.select(*references.c[*_FIELDS, "link_url"]).where(references.c.scope != "page")
    rows = connection.execute(query.order_by(references.c.id).execution_options(yield_per=500)).mappings()
    key = url_key(as_url(url))
    leading = (row for row in rows if url_key(unwrap(row["link_url"] or "")) == key)
    return [Reference(**{name: row[name] for name in _FIELDS}) for row in leading]
