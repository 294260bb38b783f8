"""Decides who is told what, and queues it in the transaction that saves the news."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from webref.filters import Filter
from webref.store.alerts import Destination, Notice, list_destinations, queue
from webref.store.filters import list_filters
from webref.store.references import ReferenceEvent, target_digests
from webref.store.watching import SavedChange, SavedVisit
from webref.text.folding import fold, printable

# More than any message has room for.
_MAX_LINES = 200
_MAX_TEXT = 300
_MARKS = {"added": "+", "edited": "~", "removed": "-"}


def queue_alerts(
    connection: sa.Connection,
    visits: Sequence[SavedVisit],
    events: Sequence[ReferenceEvent],
    *,
    store_text: bool,
) -> None:
    """The outbox is on disk too: where the store keeps no text, an alert quotes none."""
    news = [visit for visit in visits if visit.changes or visit.just_broke or visit.just_recovered]
    if not news and not events:
        return
    for destination in list_destinations(connection):
        filters = [
            one
            for one in list_filters(connection, destination.account_id)
            if one.label in destination.filters
        ]
        writer = _NoticeWriter(destination, filters, store_text)
        notices = [notice for visit in news for notice in writer.of_visit(visit)]
        if events:
            own = target_digests(destination.account_id)
            followed = set(connection.scalars(own))
            notices += writer.of_references([event for event in events if event.target_digest in followed])
        queue(connection, ((destination, notice) for notice in notices))


class _NoticeWriter:
    def __init__(self, destination: Destination, filters: Sequence[Filter], store_text: bool) -> None:
        self.destination = destination
        self.filters = filters
        self.store_text = store_text

    def of_visit(self, visit: SavedVisit) -> Iterator[Notice]:
        if visit.account_id != self.destination.account_id:
            return
        name = shortened(visit.title or visit.url)

        def notice(heading: str, lines: list[str]) -> Notice:
            path = f"/sites/{visit.site_id}"
            return Notice(
                at=visit.at,
                heading=heading,
                url=visit.url,
                lines=lines[:_MAX_LINES],
                total=len(lines),
                path=path,
            )

        if visit.just_broke:
            yield notice(f"Watch broken: {name}", [shortened(visit.reason or "the visit failed")])
        if visit.just_recovered:
            yield notice(f"Watch recovered: {name}", [])
        lines = [
            prefix + self._change_line(change)
            for change in visit.changes
            if _is_triggered(visit.trigger, change)
            and (prefix := self._labels(visit.url, change.text, change.old_text)) is not None
        ]
        if lines:
            yield notice(f"{counted(len(lines), 'change')} on {name}", lines)

    def of_references(self, events: Sequence[ReferenceEvent]) -> Iterator[Notice]:
        by_target: defaultdict[str, list[str]] = defaultdict(list)
        for event in events:
            if (prefix := self._labels(event.url, event.passage, event.old_passage)) is not None:
                passage = shortened(event.passage or "") if self.store_text else ""
                by_target[event.target].append(
                    prefix + " ".join(filter(None, (f"{event.kind}:", passage, event.url)))
                )
        for target, lines in by_target.items():
            heading = f"{counted(len(lines), 'reference')} to {shortened(target)}"
            yield Notice(
                at=events[-1].at,
                heading=heading,
                url="",
                lines=lines[:_MAX_LINES],
                total=len(lines),
                path="/targets",
            )

    def _labels(self, url: str, text: str | None, old_text: str | None) -> str | None:
        """The start of a line that names the filters hit, or None if the destination does not want it."""
        labels = "".join(
            f"[{one.label}] " for one in self.filters if one.hit(url, text, old_text) is not None
        )
        return labels or (None if self.destination.filters else "")

    def _change_line(self, change: SavedChange) -> str:
        texts = [shortened(text) for text in (change.old_text, change.text) if text and self.store_text]
        said = " → ".join(texts) or f"{change.block_type} {change.kind}"
        return " ".join(filter(None, (_MARKS[change.kind], said, change.link)))


def _is_triggered(words: Sequence[str], change: SavedChange) -> bool:
    return not words or any(fold(word) in fold(change.text or change.old_text or "") for word in words)


def shortened(text: str, length: int = _MAX_TEXT) -> str:
    """On one line, so that a page cannot write a mail header or fake an entry."""
    line = " ".join(printable(text[: length * 2]).split())
    return line if len(line) <= length else line[: length - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
