"""Each account's targets, and what pages say about them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from webref.items import Reference
from webref.references.rewording import Wording
from webref.references.states import KnownReference, decide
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
from webref.urls import ListedUrl, as_url, host_of, url_key
from webref.vocabulary import ReferenceState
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
    # Of ReferenceContext
    sa.Column("origin", Text),
    sa.Column("scope", Text),
    sa.Column("rendered", sa.Boolean),
    sa.Column("link_url", Text),
    sa.Column("surroundings", sa.LargeBinary),  # with passage_digest, a Wording
    sa.Column("mentions", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("published_at", Text),
    sa.Column("polarity_confidence", sa.Float),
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
_CONTEXT = ("origin", "scope", "rendered", "link_url")
_WITHOUT_TEXT = dict.fromkeys(("anchor_text", "passage", "title", "subject")) | {"mentions": []}
_KEY = ("target_digest", "url_digest")
# The state of a row that this transaction has just inserted. No other ever sees it.
_CLAIMED = "claimed"
_Key = tuple[str, str]
_Row = dict[str, Any]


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
) -> tuple[list[ReferenceState], list[ReferenceEvent]]:
    """Returns the state of each item, and the events that this call wrote."""
    keyed = [((url_digest(as_url(item.target)), url_digest(as_url(item.url))), item) for item in items]
    # Insert, then lock: of two runs that find one reference at once, the second waits and sees the first's.
    claims = [
        _row(key, KnownReference(item, None), store_text) | {"state": _CLAIMED}
        for key, item in keyed
        if item.state != "lost"
    ]
    upsert(connection, references, claims, key=_KEY, update=())
    rows = _locked(connection, {key for key, _ in keyed})
    states, written, events = [], {}, []
    for key, item in keyed:
        old = rows.get(key, {"state": _CLAIMED})
        state, known = decide(None if old["state"] == _CLAIMED else _known(old), item)
        states.append(state)
        if known:
            written[key] = rows[key] = _row(key, known, store_text) | {"id": old["id"]}
            if state != "unchanged":
                old_passage = old["passage"] if state == "reworded" and store_text else None
                events.append(rows[key] | {"old_passage": old_passage})
    upsert(connection, references, list(written.values()), key=_KEY, update=set(references.c.keys()) - {"id"})
    return states, _insert_events(connection, events)


def _row(key: _Key, known: KnownReference, store_text: bool) -> _Row:
    item, wording = known.reference, known.wording
    return {
        **dict(zip(_KEY, key, strict=True)),
        **{name: getattr(item, name) for name in _FIELDS},
        **{name: getattr(item.private, name) for name in _CONTEXT},
        **({} if store_text else _WITHOUT_TEXT),
        "host": host_of(as_url(item.url)),
        "passage_digest": wording and wording.digest,
        "surroundings": wording and wording.surroundings,
    }


def _reference(row: Mapping[Any, Any]) -> Reference:
    reference = Reference(**{name: row[name] for name in _FIELDS})
    for name in filter(row.get, _CONTEXT):
        setattr(reference.private, name, row[name])
    return reference


def _known(row: _Row) -> KnownReference:
    wording = Wording(row["passage_digest"], row["surroundings"]) if row["passage_digest"] else None
    return KnownReference(_reference(row), wording)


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


def earlier_references(connection: sa.Connection, urls: Iterable[ListedUrl]) -> Iterator[Reference]:
    """The stored references to these targets, each with `target` spelled as it is here."""
    given = {digest(url.key): url.given for url in urls}
    query = sa.select(*references.c[*_FIELDS, *_CONTEXT, "target_digest"]).order_by(references.c.id)
    for chunk in chunks(given):
        for row in connection.execute(query.where(references.c.target_digest.in_(chunk))).mappings():
            yield _reference({**row, "target": given[row["target_digest"]]})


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
    return list(map(_reference, leading))
