"""Decides who is told what, and queues it in the transaction that saves the news."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from webref.analysis.changes import BlockChange
from webref.config import Config
from webref.filters import Filter
from webref.output.translation import translator
from webref.store.alerts import Destination, Notice, list_destinations, queue
from webref.store.filters import list_filters
from webref.store.references import ReferenceEvent, target_digests
from webref.store.watching.saving import SavedVisit
from webref.text.cleaning import shortened
from webref.text.folding import fold

# More than any message has room for.
_MAX_LINES = 200
_MARKS = {"added": "+", "edited": "~", "removed": "-"}


def queue_alerts(
    connection: sa.Connection, visits: Sequence[SavedVisit], events: Sequence[ReferenceEvent], config: Config
) -> None:
    """The outbox is on disk too: where the store keeps no text, an alert quotes none."""
    news = [visit for visit in visits if visit.outcome.changes or visit.just_broke or visit.just_recovered]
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
            own = target_digests(destination.account_id)
            followed = set(connection.scalars(own))
            notices += writer.of_references([event for event in events if event.target_digest in followed])
        queue(connection, ((destination, notice) for notice in notices))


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
        say, name = self.say, shortened(watched.title or item.url)
        notice = partial(_notice, item.fetched_at, item.url, f"/sites/{watched.id}")
        if visit.just_broke:
            yield notice(
                say("Watch broken: {name}", name=name), [shortened(item.reason or say("the visit failed"))]
            )
        if visit.just_recovered:
            yield notice(say("Watch recovered: {name}", name=name), [])
        lines = [
            prefix + self._change_line(change)
            for change in visit.outcome.changes
            if _is_triggered(watched.site.trigger, change)
            and (prefix := self._labels(item.url, change.text, change.old_text)) is not None
        ]
        if lines:
            yield notice(
                say.ngettext("{n} change on {name}", "{n} changes on {name}", len(lines), name=name), lines
            )

    def of_references(self, events: Sequence[ReferenceEvent]) -> Iterator[Notice]:
        by_target: defaultdict[str, list[str]] = defaultdict(list)
        for event in events:
            if (prefix := self._labels(event.url, event.passage, event.old_passage)) is not None:
                passage = shortened(event.passage or "") if self.store_text else ""
                kind = self.say.pgettext("code", event.kind)
                by_target[event.target].append(
                    prefix + " ".join(filter(None, (f"{kind}:", passage, event.url)))
                )
        for target, lines in by_target.items():
            heading = self.say.ngettext(
                "{n} reference to {target}",
                "{n} references to {target}",
                len(lines),
                target=shortened(target),
            )
            yield _notice(events[-1].at, "", "/targets", heading, lines)

    def _labels(self, url: str, text: str | None, old_text: str | None) -> str | None:
        """The start of a line that names the filters hit, or None if the destination does not want it."""
        labels = "".join(
            f"[{one.label}] " for one in self.filters if one.hit(url, text, old_text) is not None
        )
        return labels or (None if self.destination.filters else "")

    def _change_line(self, change: BlockChange) -> str:
        texts = [shortened(text) for text in (change.old_text, change.text) if text and self.store_text]
        block, kind = self.say.pgettext("block", change.block_type), self.say.pgettext("code", change.kind)
        said = " → ".join(texts) or self.say("{block} {kind}", block=block, kind=kind)
        return " ".join(filter(None, (_MARKS[change.kind], said, change.link)))


def _notice(at: datetime, url: str, path: str, heading: str, lines: list[str]) -> Notice:
    return Notice(at=at, heading=heading, url=url, lines=lines[:_MAX_LINES], total=len(lines), path=path)


def _is_triggered(words: Sequence[str], change: BlockChange) -> bool:
    return not words or any(fold(word) in fold(change.text or change.old_text or "") for word in words)
