"""Turns the differences that are news into the changes that people read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from webref.analysis.changes.context import context_of, headings_at
from webref.analysis.changes.differences import Difference, Sighting
from webref.analysis.changes.entries import Entry, entries
from webref.analysis.changes.markup import item_href
from webref.analysis.changes.results import BlockChange
from webref.analysis.changes.visit_pair import VisitPair
from webref.urls import resolve
from webref.vocabulary import ChangeKind

# With fewer, the other lines are the rest of the sentence, or its label.
_LEAST_KEPT_LINES = 3


def as_changes(news: Sequence[Difference], visits: VisitPair) -> Iterator[tuple[Sighting, BlockChange]]:
    """Each with the block that stands for it."""
    entry_of = entries(news, visits)
    told: set[Sighting] = set()
    for difference in news:
        if (entry := entry_of.get(difference.latest)) is None:
            yield difference.latest, _changed_lines(of_block(difference))
        elif entry.title not in told:
            told.add(entry.title)
            yield entry.title, _of_entry(entry, is_new=difference.new is not None)


def of_block(difference: Difference) -> BlockChange:
    latest, new = difference.latest, difference.new
    return BlockChange(
        kind=difference.kind,
        text=difference.text,
        old_text=difference.old_text,
        link=_link(difference) or _item_link(latest),
        context=context_of(new.block, difference.old_text) if new and new.block else latest.context,
        block_type=latest.record.block_type,
        fingerprint=latest.record.name.hex(),
    )


def _changed_lines(change: BlockChange) -> BlockChange:
    """Of a block of many lines, such as a list set out with line breaks, only those that differ."""
    new, old = ((text or "").split("\n") for text in (change.text, change.old_text))
    came, went = ([*(Counter(one) - Counter(other)).elements()] for one, other in ((new, old), (old, new)))
    if change.block_type == "row" or len(new) - len(came) < _LEAST_KEPT_LINES or not (came or went):
        return change
    kind: ChangeKind = "edited" if came and went else "added" if came else "removed"
    return replace(change, kind=kind, text="\n".join(came) or None, old_text="\n".join(went) or None)


def _of_entry(entry: Entry, is_new: bool) -> BlockChange:
    title = entry.title
    text = "\n".join(each.text for each in (title, *entry.lines) if each.text) or None
    linked = next((each for each in (title, *entry.lines, *entry.labels) if each.hrefs), None)
    record = entry.record
    href = linked.hrefs[0] if linked else record and record.link and record.link.get("href")
    headings = headings_at(record.page, record.start) if record else title.context
    labels = ", ".join(each.text for each in entry.labels if each.text)
    return BlockChange(
        kind="added" if is_new else "removed",
        text=text if is_new else None,
        old_text=None if is_new else text,
        link=resolve(title.base_url, href) if href else None,
        context=f"{headings} ({labels})" if headings and labels else headings or labels or None,
        block_type=title.record.block_type,
        fingerprint=title.record.name.hex(),
    )


def _link(difference: Difference) -> str | None:
    """Of an edited block's links, the one that is new."""
    old, block = difference.old, difference.latest
    earlier = set(old.hrefs if old and not block.is_picture else ())
    hrefs = [href for href in block.hrefs if href not in earlier] or block.hrefs
    return resolve(block.base_url, hrefs[0]) if hrefs else None


def _item_link(value: Sighting) -> str | None:
    """A price or a state takes its item's link."""
    href = item_href(value.block) if value.block and value.is_value else None
    return resolve(value.base_url, href) if href else None
