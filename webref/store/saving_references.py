"""Saves references and their events, each in a row that its account may write."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from webref.items import Mark, Reference, StageName
from webref.references.corrections import corrected
from webref.references.edits import Edit
from webref.references.followed import target_key
from webref.references.marks import first_marks, mentions_of, next_marks, with_phrases
from webref.references.phrases import letters_digest
from webref.references.states import KnownReference, decide
from webref.store.corrections import Applicable, lock_corrections, refresh_overlays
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
from webref.vocabulary import EventKind, ReferenceState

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
    kind: EventKind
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
    if not items:
        return [], []
    lock_corrections(connection, to_change=False)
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
    states, written = [], {}
    events: list[_Row] = []
    for key, item in keyed:
        old = rows.get(key, {"state": _CLAIMED})
        before = None if old["state"] == _CLAIMED else KnownReference(reference_of(old), wording_in(old))
        item.found_at = (before and before.reference.found_at) or item.fetched_at
        state, known = decide(before, item)
        states.append(state)
        item.private.marks = _marks(item, before, known)
        if known:
            marks = _marks_to_keep(item, before, known, store_text)
            row = written[key] = rows[key] = _row(key, known, store_text) | {"id": old["id"], "marks": marks}
            if state == "unchanged":
                row["changed_at"] = old["changed_at"]
            else:
                events += (row | event for event in _events(known, marks, before, store_text))
    upsert(connection, references, list(written.values()), key=_KEY, update=_UPDATED)
    refresh_overlays(connection, rows.values())
    return states, _insert_events(connection, events)


def as_corrected(
    connection: sa.Connection, items: Sequence[Reference], account_id: int
) -> list[Reference | None]:
    """Items that have just been saved, as their account sees them. None for a hidden one."""
    pages = [
        dict(zip(_KEY, _own_key(item, account_id), strict=True), host=host_of(as_url(item.url)))
        for item in items
    ]
    applicable = Applicable(connection, pages)
    found = (applicable.to(page).get(account_id) for page in pages)
    return [corrected(item, its) if its else item for item, its in zip(items, found, strict=True)]


def _marks(item: Reference, before: KnownReference | None, known: KnownReference | None) -> Sequence[Mark]:
    if before and item.state == "lost":
        return before.reference.private.marks
    if before is None or StageName.PASSAGES in item.private.failed:
        return first_marks(item)
    return next_marks(before.reference, item, {edit.new for edit in known.edits if edit.new} if known else ())


def _marks_to_keep(
    item: Reference, before: KnownReference | None, known: KnownReference, store_text: bool
) -> Sequence[Mark]:
    """Where no passage was read, the last ones are kept, and so are their marks."""
    is_kept = before and StageName.PASSAGES in item.private.failed
    marks = before.reference.private.marks if before and is_kept else item.private.marks
    return marks if store_text else with_phrases(marks, known.reference)


def _events(
    known: KnownReference, marks: Sequence[Mark], before: KnownReference | None, store_text: bool
) -> Iterator[_Row]:
    for old, new in known.edits or [Edit(None, known.reference.passage)]:
        # Of a passage that was taken out, the mention is the one that led until now.
        among = before.reference.private.marks if before and known.edits and new is None else marks
        words = letters_digest(new)
        named = (mark for mark in among if known.edits and new and words.startswith(mark["digest"]))
        mark = next(named, None) or next(mark for mark in among if mark["leads"])
        is_taken_out = bool(known.edits) and new is None
        pairs = () if is_taken_out else zip(mentions_of(known.reference), marks, strict=False)
        said = next((mention for mention, its in pairs if its is mark), None)
        yield {
            "mention": mark["id"],
            "passage_type": said and said["passage_type"],
            "polarity": said and said["polarity"],
            "wording": said and mark["wordings"][mark["id"]],
            "old_passage": old if store_text else None,
            "passage": new if store_text else None,
        }


def _own_key(item: Reference, account_id: int) -> _Key:
    return digest(target_key(item.private.target_kind, item.target)), url_digest(as_url(item.url)), account_id


def _keys(connection: sa.Connection, items: Sequence[Reference], account_id: int) -> list[_Key]:
    """A reference that was once an account's own stays so, wherever that account finds it next."""
    own = [_own_key(item, account_id) for item in items]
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
        | {
            name: row[name]
            for name in ("passage", "old_passage", "mention", "passage_type", "polarity", "wording")
        }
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
