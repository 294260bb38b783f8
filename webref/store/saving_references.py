"""Saves references and their events, each in a row that its account may write."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from webref.items import Reference
from webref.references.edits import Edit
from webref.references.followed import target_key
from webref.references.states import KnownReference, decide
from webref.store.references import (
    CONTEXT,
    FIELDS,
    SHARED,
    reference_events,
    reference_of,
    references,
    wording_in,
)
from webref.store.schema import chunks, digest, upsert, url_digest
from webref.urls import as_url, host_of
from webref.vocabulary import ReferenceState

_TEXT_OF_A_MENTION = dict.fromkeys(("anchor_text", "passage"))
_WITHOUT_TEXT = _TEXT_OF_A_MENTION | dict.fromkeys(("title", "subject"))
_KEY = ("target_digest", "url_digest", "audience")
_UPDATED = set(references.c.keys()) - {"id"}
# The state of a row that this transaction has just inserted. No other ever sees it.
_CLAIMED = "claimed"
_Key = tuple[str, str, int]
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
    reference_id: int


def save_references(
    connection: sa.Connection, items: Sequence[Reference], store_text: bool, account_id: int = SHARED
) -> tuple[list[ReferenceState], list[ReferenceEvent]]:
    """Returns the state of each item, and the events that this call wrote. `account_id` found the items."""
    keyed = list(zip(_keys(connection, items, account_id), items, strict=True))
    _copy_shared(connection, {key for key, _ in keyed if key[2] != SHARED})
    # Insert, then lock: of two runs that find one reference at once, the second waits and sees the first's.
    claims = [
        _row(key, KnownReference(item, None), store_text) | {"state": _CLAIMED}
        for key, item in keyed
        if item.state != "lost"
    ]
    upsert(connection, references, claims, key=_KEY, update=())
    rows = _rows(connection, {key for key, _ in keyed}, lock=True)
    states, written, events = [], {}, []
    for key, item in keyed:
        old = rows.get(key, {"state": _CLAIMED})
        known = None if old["state"] == _CLAIMED else KnownReference(reference_of(old), wording_in(old))
        state, known = decide(known, item)
        states.append(state)
        if known:
            row = written[key] = rows[key] = _row(key, known, store_text) | {"id": old["id"]}
            if state == "unchanged":
                row["changed_at"] = old["changed_at"]
                continue
            for edit in known.edits or [Edit(None, row["passage"])]:
                old_words, new_words = edit if store_text else (None, None)
                events.append(row | {"old_passage": old_words, "passage": new_words})
    upsert(connection, references, list(written.values()), key=_KEY, update=_UPDATED)
    return states, _insert_events(connection, events)


def _keys(connection: sa.Connection, items: Sequence[Reference], account_id: int) -> list[_Key]:
    """A reference that was once an account's own stays so, wherever that account finds it next."""
    own = [
        (digest(target_key(item.private.target_kind, item.target)), url_digest(as_url(item.url)), account_id)
        for item in items
    ]
    if account_id == SHARED and any(item.private.is_own for item in items):
        raise ValueError("an account's own reference needs its account")
    kept = {key for key, item in zip(own, items, strict=True) if item.private.is_own}
    kept.update(_rows(connection, set(own) - kept) if account_id != SHARED else ())
    return [key if key in kept else (key[0], key[1], SHARED) for key in own]


def _copy_shared(connection: sa.Connection, own: set[_Key]) -> None:
    """An own row starts from the shared one that it hides, so that nothing is told twice or forgotten."""
    shared = _rows(connection, {(target, url, SHARED) for target, url, _ in own})
    hiding = {key for key in own if (key[0], key[1], SHARED) in shared}
    columns = [column for column in reference_events.c if column.name not in ("id", "reference_id")]
    for key in sorted(hiding - _rows(connection, hiding).keys()):
        row = shared[key[0], key[1], SHARED]
        copy = {name: row[name] for name in _UPDATED} | {"audience": key[2], "account_id": key[2]}
        upsert(connection, references, [copy], key=_KEY, update=())
        copy_id = _rows(connection, [key], lock=True)[key]["id"]
        # Another run may have made the copy meanwhile.
        is_bare = ~sa.exists().where(reference_events.alias().c.reference_id == copy_id)
        past = sa.select(sa.literal(copy_id), *columns).where(reference_events.c.reference_id == row["id"])
        names = ["reference_id", *(column.name for column in columns)]
        past = past.where(is_bare).order_by(reference_events.c.id)
        connection.execute(reference_events.insert().from_select(names, past))


def _row(key: _Key, known: KnownReference, store_text: bool) -> _Row:
    item, wording = known.reference, known.wording
    row = {
        **dict(zip(_KEY, key, strict=True)),
        **{name: getattr(item, name) for name in FIELDS},
        **{name: getattr(item.private, name) for name in CONTEXT},
        "account_id": key[2] or None,
        "host": host_of(as_url(item.url)),
        "passage_digest": wording and wording.digest,
        "surroundings": wording and wording.surroundings,
        "changed_at": item.fetched_at,
    }
    if not store_text:
        row |= _WITHOUT_TEXT | {"mentions": [{**mention, **_TEXT_OF_A_MENTION} for mention in item.mentions]}
    return row


def _insert_events(connection: sa.Connection, rows: Sequence[_Row]) -> list[ReferenceEvent]:
    if not rows:
        return []
    values = [
        {"reference_id": row["id"], "kind": row["state"], "at": row["fetched_at"]}
        | {name: row[name] for name in ("passage", "old_passage")}
        for row in rows
    ]
    insert = reference_events.insert().returning(reference_events.c.id, sort_by_parameter_order=True)
    columns = ("state", "target", "target_digest", "url", "fetched_at", "passage", "old_passage", "id")
    return [
        ReferenceEvent(event_id, *(row[name] for name in columns))
        for event_id, row in zip(connection.scalars(insert, values), rows, strict=True)
    ]


def _rows(connection: sa.Connection, keys: Iterable[_Key], *, lock: bool = False) -> dict[_Key, _Row]:
    key = references.c[*_KEY]
    # One order for all writers, so that two of them cannot deadlock.
    query = sa.select(references).order_by(*key)
    query = query.with_for_update() if lock else query
    return {
        (row["target_digest"], row["url_digest"], row["audience"]): dict(row)
        for chunk in chunks(sorted(keys))
        # The first condition is for SQLite, which would scan the table for a list of tuples.
        for row in connection.execute(
            query.where(references.c.url_digest.in_({url for _, url, _ in chunk}), sa.tuple_(*key).in_(chunk))
        ).mappings()
    }
