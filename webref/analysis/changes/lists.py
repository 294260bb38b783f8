"""Lists that take in new entries at one end, and drop old ones at the other."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile

from webref.analysis.changes.differences import Difference, Relation, Sighting
from webref.analysis.changes.masking import Flag

# An entry has up to this many blocks, so its neighbour's counterpart is within that reach.
LONGEST_ENTRY = 8
# With fewer entries, all of them new, one text has taken another's place.
_SHORTEST_RENEWED = 3


class Lists:
    """A list is a row of links or dated lines with the same tags round them, under the same heading."""

    def __init__(self, old: list[Sighting], new: list[Sighting], differences: list[Difference]) -> None:
        self._arrived = {each.latest for each in differences if each.relation is Relation.ARRIVED}
        self._departed = {each.latest for each in differences if each.relation is Relation.DEPARTED}
        self._old, self._new = old, new
        self._queued: set[int] = set()  # indexes in the new visit
        self._scrolled: set[int] = set()  # and in the old
        if self._arrived:
            self._follow()

    def has_joined(self, new: Sighting) -> bool:
        """It is in an entry that came in at the head of a list, and pushed the others down."""
        return new.index in self._queued and new in self._arrived

    def is_dated(self, new: Sighting) -> bool:
        """It or the line beside it bears a date."""
        return any(each.features.moments for each in self._new[max(new.index - 1, 0) : new.index + 2])

    def has_scrolled_off(self, old: Sighting) -> bool:
        return old.index in self._scrolled

    def _follow(self) -> None:
        grown = [entries for entries in _lists(self._new) if not self._arrived.isdisjoint(entries)]
        by_entry = {(each.key, each.path): entries for entries in grown for each in entries}
        by_place = {(entries[0].path, entries[0].page, len(entries)): entries for entries in grown}
        for entries in grown:
            head = [*takewhile(self._arrived.__contains__, entries)]
            if len(head) < len(entries) and any(
                each.has(Flag.HEADLINE) or each.features.moments for each in head
            ):
                self._queued.update(range(head[0].index - LONGEST_ENTRY, entries[len(head)].index))
        for entries in _lists(self._old):
            first = entries[0]
            stayed = (by_entry.get((each.key, each.path)) for each in entries if each not in self._departed)
            if self._departed.issuperset(entries) and len(entries) >= _SHORTEST_RENEWED:
                self._scroll(entries if (first.path, first.page, len(entries)) in by_place else [])
            elif now := next(filter(None, stayed), None):
                self._scroll(self._pushed_out(entries, now))
                self._scroll(self._pushed_out(entries[::-1], now[::-1]))

    def _pushed_out(self, before: list[Sighting], now: list[Sighting]) -> list[Sighting]:
        """The last entries, if they have gone and at least as many came in further up."""
        tail = [*takewhile(self._departed.__contains__, reversed(before))]
        in_their_place = [*takewhile(self._arrived.__contains__, reversed(now))]
        gained = sum(each in self._arrived for each in now) - len(in_their_place)
        return tail if len(tail) <= gained else []

    def _scroll(self, entries: list[Sighting]) -> None:
        """With each entry go its other lines. A thing for sale does not scroll off: it is withdrawn."""
        for lead in entries:
            near = self._old[max(lead.index - LONGEST_ENTRY, 0) : lead.index + LONGEST_ENTRY]
            lines = [each for each in near if each.entry == lead.entry >= 0]
            if not lines or _are_stories([each for each in lines if each.path == lead.path]):
                lines = [lead]
            if lead.entry < 0 and lead.record.block_type == "heading":
                following = self._old[lead.index + 1 : lead.index + LONGEST_ENTRY]
                lines += takewhile(lambda each: each.record.block_type != "heading", following)
                lines += (each for each in near if each.index == lead.index - 1 and each.is_date)
            if not any(
                each.is_value and each.has(Flag.PRICE) and not each.has(Flag.HEADLINE) for each in lines
            ):
                self._scrolled.update(each.index for each in lines)


def _lists(sightings: list[Sighting]) -> Iterator[list[Sighting]]:
    rows: defaultdict[object, list[list[Sighting]]] = defaultdict(list)
    headings: dict[int, str | None] = {}  # by path
    for each in sightings:
        if not each.is_picture:
            # The context of a price or a state is its item, and not its heading.
            headings[each.path] = headings.get(each.path, each.context) if each.is_value else each.context
            found = rows[each.page, each.path, headings[each.path]]
            if not found or each.index - found[-1][-1].index > 2 * LONGEST_ENTRY:
                found.append([])
            found[-1].append(each)
    for row in (row for found in rows.values() for row in found if len(row) > 1):
        entries = [each for each in row if _is_entry(each) or _titles_entry(each, sightings)]
        # Prose has a link or a date here and there.
        if 2 * sum(each.features.size for each in entries) >= sum(each.features.size for each in row):
            leads = []
            for lines in (list(group) for _, group in groupby(entries, lambda each: each.entry)):
                leads += lines if _are_stories(lines) else [max(lines, key=lambda each: each.features.size)]
            if len({each.hrefs or each.features.moments or each.key for each in leads}) > 1:
                yield leads


def _are_stories(lines: list[Sighting]) -> bool:
    """As opposed to the lines of one card. A box of several stories may look like a card too."""
    links, dates = {each.hrefs for each in lines}, {each.features.moments for each in lines}
    return lines[0].entry < 0 or len(links - {()}) > 1 or len(dates - {()}) > 1


def _titles_entry(heading: Sighting, sightings: list[Sighting]) -> bool:
    """A heading with a date above it, or a date or a "Read more" soon after."""
    if heading.record.block_type != "heading":
        return False
    following = sightings[heading.index + 1 : heading.index + LONGEST_ENTRY // 2]
    own = takewhile(lambda each: each.record.block_type != "heading", following)
    is_dated_above = heading.index > 0 and sightings[heading.index - 1].is_date
    return is_dated_above or any(each.is_date or (each.hrefs and each.is_short) for each in own)


def _is_entry(sighting: Sighting) -> bool:
    if sighting.has(Flag.WORDLESS) or sighting.is_value:
        return bool(sighting.features.moments)
    return bool(
        sighting.features.moments or (sighting.hrefs and sighting.record.block_type in ("link", "heading"))
    )
