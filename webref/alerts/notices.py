"""Decides who is told what, and queues it in the transaction that saves the news."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from webref.alerts.messages import SUMMARY_MARK, published_note
from webref.analysis.changes import BlockChange, Change
from webref.config import Config
from webref.filters import Dated, Filter, Hit
from webref.output.changes import as_line, as_model_written, in_short, joined
from webref.output.reasons import worded
from webref.output.translation import translator
from webref.references.mentions import EventRow, MentionRow, mention_rows
from webref.store.alerts import Destination, Notice, list_destinations, queue
from webref.store.filters import list_filters
from webref.store.mentions import event_of, page_conditions
from webref.store.references import reference_of
from webref.store.saving_references import ReferenceEvent
from webref.store.schema import Selection, chunks
from webref.store.views import seen_events
from webref.store.watching.saving import SavedVisit
from webref.text.cleaning import shortened
from webref.text.differences import deleted_words
from webref.text.folding import fold
from webref.vocabulary import TargetKind
from webref.watching.naming import name_of

# More than any message has room for.
_MAX_LINES = 200
_MARKS = {"added": "+", "edited": "~", "removed": "-"}


class _News(NamedTuple):
    event: EventRow
    mentions: Sequence[MentionRow]  # all on its page


def queue_alerts(
    connection: sa.Connection, visits: Sequence[SavedVisit], events: Sequence[ReferenceEvent], config: Config
) -> None:
    """The outbox is on disk too: where the store keeps no text, an alert quotes none."""
    news = [visit for visit in visits if visit.is_news]
    if not news and not events:
        return
    for destination in list_destinations(connection):
        filters = [
            one
            for one in list_filters(connection, destination.account_id)
            if one.label in destination.filters
        ]
        writer = _NoticeWriter(destination, filters, config)
        notices = [notice for visit in news for notice in writer.of_visit(visit)]
        if events:
            notices += writer.of_references(_seen_by(connection, destination.account_id, events))
        queue(connection, ((destination, notice) for notice in notices))


def _seen_by(connection: sa.Connection, account_id: int, events: Sequence[ReferenceEvent]) -> list[_News]:
    seen = seen_events(account_id)
    query = sa.select(seen).where(*page_conditions(seen, Selection(account_id=account_id)))
    rows = (
        row
        for ids in chunks(event.id for event in events)
        for row in connection.execute(
            query.where(seen.c.event_id.in_(ids)).order_by(seen.c.event_id)
        ).mappings()
    )
    return [_News(event_of(row), mention_rows(reference_of(row))) for row in rows]


class _NoticeWriter:
    def __init__(self, destination: Destination, filters: Sequence[Filter], config: Config) -> None:
        self.destination = destination
        self.filters = filters
        self.store_text = config.store_text
        self.say = translator(config.alert_lang)

    def of_visit(self, visit: SavedVisit) -> Iterator[Notice]:
        item, watched = visit.item, visit.after
        if watched.account_id != self.destination.account_id:
            return
        say, name = self.say, shortened(watched.site.title or name_of(item.url, watched.title))
        notice = partial(_notice, item.fetched_at, item.url, f"/sites/{watched.id}")
        if visit.just_broke:
            yield notice(
                say("Watch broken: {name}", name=name),
                [shortened(worded(item.reason, say) or say("the visit failed"))],
            )
        if visit.just_recovered:
            yield notice(say("Watch recovered: {name}", name=name), [])
        if visit.just_lost:
            yield notice(say("Selector lost: {name}", name=name), [*map(shortened, visit.just_lost)])
        if visit.just_found:
            yield notice(say("Selector found: {name}", name=name), [*map(shortened, visit.just_found)])
        if lines := list(self._change_lines(item.url, visit.outcome.changes, watched.site.trigger)):
            # It speaks of all the changes, so it goes only to those who want them all.
            is_whole = self.store_text and len(lines) == len(visit.outcome.changes)
            yield notice(
                say.ngettext("{n} change on {name}", "{n} changes on {name}", len(lines), name=name),
                lines,
                as_model_written(item.model_summary, say) if is_whole else None,
            )

    def of_references(self, news: Sequence[_News]) -> Iterator[Notice]:
        say = self.say
        by_target: defaultdict[tuple[str, TargetKind], list[str]] = defaultdict(list)
        for one in news:
            if line := next(self._reference_lines(*one), None):
                by_target[one.event.target, one.event.target_kind].append(line)
        for (target, kind), lines in by_target.items():
            count, name = len(lines), shortened(target)
            if kind == "url":
                heading = say.ngettext(
                    "{n} reference to {target}", "{n} references to {target}", count, target=name
                )
            else:
                heading = say.ngettext(
                    "{n} mention of {target}", "{n} mentions of {target}", count, target=name
                )
            yield _notice(news[-1].event.at, "", "/targets", heading, lines)

    def _reference_lines(self, event: EventRow, mentions: Sequence[MentionRow]) -> Iterator[str]:
        """The ways to tell it that are wanted. Any mention on a new page may be the reason to."""
        say, days = self.say, self.destination.published_within
        told: Sequence[EventRow | MentionRow] = [event, *mentions] if event.kind == "new" else [event]
        for one in told:
            dated = Dated(one.published_at, event.at.astimezone().date())
            # That an old page is reworded or lost is news today.
            if days and event.kind == "new" and one.published_at and not dated.is_within(days):
                continue
            change = Change(kind="edited", text=one.passage, old_text=event.old_passage)
            if wanted := self._wanted(event.url, change, dated):
                prefix, hit = wanted
                short = in_short(change, hit=hit)
                passage = short.text or (short.old_text and say("Removed: {text}", text=short.old_text))
                notes = [published_note(one.published_at, say)]
                if short.text and short.old_text:
                    notes.append(say("before: {text}", text=short.old_text))
                said = (passage, f"({'; '.join(notes)})") if self.store_text else (f"({notes[0]})",)
                kind = say.pgettext("code", event.kind)
                yield prefix + " ".join(filter(None, (f"{kind}:", *said, event.url)))

    def _wanted(self, url: str, change: Change, dated: Dated | None = None) -> tuple[str, Hit] | None:
        """The start of a line that names the filters hit, and their keywords. None if it is not wanted."""
        texts = change.text, change.old_text, change.context
        hits = {one.label: hit for one in self.filters if (hit := one.hit(url, *texts, dated))}
        if self.destination.filters and not hits:
            return None
        terms = tuple(term for hit in hits.values() for term in hit.terms)
        return "".join(f"[{label}] " for label in hits), Hit(terms)

    def _change_lines(
        self, url: str, changes: Sequence[BlockChange], trigger: Sequence[str]
    ) -> Iterator[str]:
        # Removals first: what a full message leaves out of the rest can still be read on the page.
        for change in sorted(changes, key=lambda change: change.kind != "removed"):
            triggers = _triggers_in(change, trigger)
            if (triggers or not trigger) and (wanted := self._wanted(url, change)):
                labels, hit = wanted
                said = self._said(change, Hit(hit.terms + Hit.of_words(triggers).terms))
                yield labels + " ".join(filter(None, (_MARKS[change.kind], said, change.link)))

    def _said(self, change: BlockChange, hit: Hit) -> str:
        say = self.say
        if not (self.store_text and (change.text or change.old_text)):
            block, kind = say.pgettext("block", change.block_type), say.pgettext("code", change.kind)
            said = say("{block} {kind}", block=block, kind=kind)
            return joined(in_short(change).context if self.store_text else None, None, said)
        said = as_line(change, say, hit=hit)
        # In chat, the mark alone would pass for a bullet.
        return say("Removed: {text}", text=said) if change.kind == "removed" else said


def _notice(
    at: datetime, url: str, path: str, heading: str, lines: list[str], summary: str | None = None
) -> Notice:
    kept = ([SUMMARY_MARK + summary] if summary else []) + lines[:_MAX_LINES]
    return Notice(at=at, heading=heading, url=url, lines=kept, total=len(lines), path=path)


def _triggers_in(change: Change, words: Sequence[str]) -> list[str]:
    if not words:
        return []
    deleted = deleted_words(change.old_text, change.text) if change.text and change.old_text else []
    texts = [fold(text) for text in (change.text or change.old_text, change.context, *deleted) if text]
    return [word for word in words if any(fold(word) in text for text in texts)]
