"""Selects references, single mentions and events from an account's view, for commands and the web alike."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from webref.items import Reference
from webref.references.corrections import OF_THE_WORDS
from webref.references.mentions import EventRow, MentionRow, mention_named, mention_rows
from webref.references.phrases import letters_digest
from webref.store.references import reference_of
from webref.store.repeats import with_repeats
from webref.store.schema import Selection, digest, url_digest
from webref.store.targets import target_digests
from webref.store.views import seen_events, seen_references
from webref.urls import as_url, url_key
from webref.wrappers import unwrap

_Row = Mapping[Any, Any]
Stored = Callable[[sa.Connection, Selection], Iterator[Reference | MentionRow | EventRow]]
_Conditions = Iterator[sa.ColumnElement[bool]]


def stored_references(connection: sa.Connection, selection: Selection) -> Iterator[Reference]:
    """In the order in which they were stored. A date or polarity is that of the most telling mention."""
    seen = seen_references(selection.account_id)
    return map(reference_of, _rows(connection, seen.c.id, *reference_conditions(seen, selection)))


def stored_mentions(connection: sa.Connection, selection: Selection) -> Iterator[MentionRow]:
    """Each is selected by its own date and polarity."""
    seen = seen_references(selection.account_id)
    rows = _rows(connection, seen.c.id, *page_conditions(seen, selection))
    mentions = (one for row in rows for one in mentions_in(row, selection))
    return with_repeats(connection, mentions, selection.account_id)


def stored_events(connection: sa.Connection, selection: Selection) -> Iterator[EventRow]:
    """Unless it goes by publication, the selection's time is that of the event."""
    seen = seen_events(selection.account_id)
    for row in _rows(connection, seen.c.event_id, *event_conditions(seen, selection)):
        yield from events_in(row, selection)


def corrected_references(connection: sa.Connection, account_id: int | None) -> Iterator[Reference]:
    seen = seen_references(account_id)
    wanted = page_conditions(seen, Selection(account_id=account_id))
    return map(
        reference_of, _rows(connection, seen.c.id, sa.cast(seen.c.corrected, sa.Text) != "[]", *wanted)
    )


def count_undated(
    connection: sa.Connection,
    selection: Selection,
    stored: Stored,
) -> int:
    """How many of what `stored` gives are left out only for having no date of publication."""
    if not selection.leaves_out_undated:
        return 0
    return sum(one.published_at is None for one in stored(connection, replace(selection, with_undated=True)))


def references_to(connection: sa.Connection, url: str, account_id: int | None = None) -> list[Reference]:
    """Those of the target `url`; if it has none, those of wider targets whose link leads to it."""
    if own := list(stored_references(connection, Selection(target=url, account_id=account_id))):
        return own
    key, seen = url_key(as_url(url)), seen_references(account_id)
    rows = _rows(
        connection,
        seen.c.id,
        seen.c.scope != "page",
        *page_conditions(seen, Selection(account_id=account_id)),
    )
    return [reference_of(row) for row in rows if url_key(unwrap(row["link_url"] or "")) == key]


def page_conditions(seen: sa.Subquery, selection: Selection) -> _Conditions:
    """The part of a selection that all of a page's mentions share."""
    if selection.target_key:
        yield seen.c.target_digest == digest(selection.target_key)
    elif selection.target:
        yield seen.c.target_digest == url_digest(as_url(selection.target))
    elif selection.account_id:
        yield seen.c.target_digest.in_(target_digests(selection.account_id))
    yield from replace(selection, since=None, before=None).conditions(seen.c.host, seen.c.fetched_at)


def reference_conditions(seen: sa.Subquery, selection: Selection) -> _Conditions:
    yield from page_conditions(seen, selection)
    if selection.polarity:
        yield seen.c.polarity == selection.polarity
    if selection.date != "published":
        yield from _between(seen.c[f"{selection.date}_at"], selection)
        return
    day = sa.func.substr(seen.c.published_at, 1, len("2026-01-01"))
    is_let_in = day.is_(None) if selection.with_undated else sa.false()
    if selection.since:
        yield (day >= _day(selection.since)) | is_let_in
    if selection.before:
        yield (day < _day(selection.before)) | is_let_in


def event_conditions(seen: sa.Subquery, selection: Selection) -> _Conditions:
    yield from page_conditions(seen, selection)
    if selection.kind:
        yield seen.c.kind == selection.kind
    if selection.date != "published":
        yield from _between(seen.c.at, selection)


def mentions_in(row: _Row, selection: Selection) -> list[MentionRow]:
    """Those that the selection wants, of a row that meets `page_conditions`."""
    return [
        one
        for one in mention_rows(reference_of(row))
        if _is_wanted(one, one.found_at if selection.date == "found" else one.fetched_at, selection)
    ]


def events_in(row: _Row, selection: Selection) -> list[EventRow]:
    event = event_of(row)
    return [event] if _is_wanted(event, event.at, selection) else []


def event_of(row: _Row) -> EventRow:
    """Of a row of `seen_events`."""
    reference = reference_of(row)
    now = mention_named(reference, row["mention"])
    if now is None and row["kind"] != "reworded" and row["said"] == reference.passage:
        now = next(one for one in mention_rows(reference) if one.most_telling)
    # While the words stand, so does a correction of them, or a better model's opinion.
    judged = now if now and _still_stands(row, reference, now) else None
    return EventRow(
        **{name: row[name] for name in ("kind", "at", "target", "url", "title", "old_passage")},
        **{name: row[name] for name in ("publisher", "source", "target_kind")},
        id=row["event_id"],
        passage=row["said"],
        mention=now.id if now else None,
        passage_type=judged.passage_type if judged else row["said_type"],
        polarity=judged.polarity if judged else row["said_polarity"],
        published_at=(now or reference).published_at,
        corrected=[name for name in (now or reference).corrected if judged or name not in OF_THE_WORDS],
    )


def _still_stands(event: _Row, reference: Reference, now: MentionRow) -> bool:
    """Whether the author has left the event's words as they were, though we may take more or fewer."""
    if event["said"] and event["said"] == now.passage:
        return True
    then = event["said_wording"] or letters_digest(event["said"])
    wordings = (mark["wordings"].get(event["mention"]) for mark in reference.private.marks)
    return any(wording and then.startswith(wording) for wording in wordings)


def _is_wanted(one: MentionRow | EventRow, at: datetime, selection: Selection) -> bool:
    since, before = selection.since, selection.before
    if selection.polarity not in (None, one.polarity):
        return False
    if selection.date != "published":
        return (not since or at >= since) and (not before or at < before)
    if one.published_at is None:
        return not selection.leaves_out_undated
    # A day is a prefix of its times, and so sorts before them.
    return (not since or one.published_at >= _day(since)) and (not before or one.published_at < _day(before))


def _between(time: sa.ColumnElement[Any], selection: Selection) -> _Conditions:
    return replace(selection, site=None).conditions(time, time)


def _day(start: datetime) -> str:
    """A date of publication counts as the page gives it, whatever its zone."""
    return start.astimezone().date().isoformat()


def _rows(
    connection: sa.Connection, order: sa.ColumnElement[Any], *conditions: sa.ColumnElement[bool]
) -> Iterator[_Row]:
    query = sa.select(order.table).where(*conditions).order_by(order)
    return iter(connection.execute(query.execution_options(yield_per=500)).mappings())
