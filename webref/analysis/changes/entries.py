"""Gathers the blocks that came or went as one card, entry or section."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webref.analysis.changes.differences import Difference, Relation, Sighting
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.visit_pair import VisitPair
from webref.page.landmarks import Landmark
from webref.page.structure import Record, RecordKind, records_at

# In characters. A longer section is told paragraph by paragraph.
_LONGEST = 1500
_HASHTAGS = re.compile(r"(?:[#＃][^#＃\s]++\s*+)+")


class Entry(NamedTuple):
    title: Sighting
    lines: list[Sighting]  # what else it says
    labels: list[Sighting]  # its date and tags
    record: Record | None  # of one that came


def entries(news: Sequence[Difference], visits: VisitPair) -> dict[Sighting, Entry]:
    """The entry of each block that is told as part of one."""
    found: dict[Sighting, Entry] = {}
    departed = [each.latest for each in news if each.new is None]
    for blocks, record in (*_arrived(news, visits), *((run, None) for run in _departed(departed))):
        if len(blocks) > 1 and (entry := _entry(blocks, record, visits)):
            found |= dict.fromkeys(blocks, entry)
    return found


def _arrived(news: Sequence[Difference], visits: VisitPair) -> Iterator[tuple[list[Sighting], Record]]:
    """The widest records that hold nothing old but labels, and no list of further entries."""
    fresh = {each.latest for each in news if each.old is None}
    # The date or tag of a new entry may be taken for an edit of one that has dropped off.
    fresh |= {
        each.latest for each in news if each.relation is Relation.EDITED and _is_label(each.latest, visits)
    }
    strange = {each.latest for each in visits.of(Relation.ARRIVED)} | fresh
    places = [(each.page, each.block.start) for each in visits.new if each.block]
    covered = (-1, 0)
    for new in sorted(fresh, key=lambda each: each.index):
        assert new.block
        if places[new.index] < covered or new.is_row or new.is_picture:
            continue
        for record in reversed(records_at(new.block.page, new.block.start)):
            if record.end - record.start > _LONGEST or (new.page, record.start) < covered:
                continue
            first, last = (bisect_left(places, (new.page, edge)) for edge in (record.start, record.end))
            inside = visits.new[first:last]
            is_new = all(each in strange or each.is_value or _is_label(each, visits) for each in inside)
            is_new = is_new and any(each in strange and record.title in (each.text or "") for each in inside)
            if is_new and not _holds_entries(record, inside):
                covered = (new.page, record.end)
                # A date may stand above the heading, with no box round the two.
                above = [each for each in visits.new[first - 1 : first] if each.is_date and each.entry < 0]
                yield [each for each in above + inside if each in fresh or each.is_value], record
                break


def _holds_entries(record: Record, blocks: list[Sighting]) -> bool:
    """Several headlines or rows are several pieces of news, whatever box they come in."""
    headlines = {each.hrefs[:1] for each in blocks if each.has(Flag.HEADLINE)}
    is_list = record.kind in (RecordKind.SECTION, RecordKind.CARD) and sum(each.is_row for each in blocks) > 0
    return is_list or len(headlines) > 1 or sum(each.record.block_type == "heading" for each in blocks) > 2


def _departed(blocks: list[Sighting]) -> Iterator[list[Sighting]]:
    """The blocks of one card, or a heading with what followed it."""
    run: list[Sighting] = []
    for old in blocks:
        if not (run and _continues(run, old)):
            yield run
            run = []
        run += [] if old.is_row else [old]
    yield run


def _continues(run: list[Sighting], old: Sighting) -> bool:
    first, last = run[0], run[-1]
    if old.page != first.page or (
        old.has(Flag.HEADLINE)
        and any(each.has(Flag.HEADLINE) and each.hrefs[:1] != old.hrefs[:1] for each in run)
    ):
        return False
    if old.entry == first.entry >= 0:
        return True
    if old.record.block_type == "heading":
        belongs = len(run) == 1 and first.is_date
    else:
        belongs = any(each.record.block_type == "heading" for each in run[:2]) and not (
            first.is_date and old.is_date
        )
    return belongs and old.index == last.index + 1 and sum(each.features.size for each in run) < _LONGEST


def _entry(blocks: list[Sighting], record: Record | None, visits: VisitPair) -> Entry | None:
    named = [each for each in blocks if record and record.has_title and record.title in (each.text or "")]
    said = [each for each in blocks if each in named[:1] or not _is_label(each, visits)]
    titles = [each for each in said if _is_title(each)]
    if not titles:
        titles = [each for each in said if each.hrefs]
    # Where one link holds the whole card, its first line may be the date and the category.
    undated = {each.hrefs for each in said if each.hrefs and not each.features.moments}
    choices = (
        each
        for each in named + titles + said
        if not (each.features.moments and each.hrefs in undated and each.record.block_type != "heading")
    )
    if not (title := next(choices, None)):
        return None
    labels = [each for each in blocks if each not in said and _is_telling(each)]
    return Entry(title, [each for each in said if each is not title], labels, record)


def _is_title(block: Sighting) -> bool:
    return block.record.block_type == "heading" or block.has(Flag.HEADLINE)


def _is_label(block: Sighting, visits: VisitPair) -> bool:
    """A date, a tag, or a few words that other entries have too."""
    if block.is_picture or block.has(Flag.ONLY_VOLATILE) or block.is_date:
        return True
    if _HASHTAGS.fullmatch(block.text or ""):
        return True
    if not block.is_short or block.is_value:
        return False
    is_tag = block.standing and block.standing.landmarks & Landmark.TRAIL
    is_common = max(visits.old_keys[block.key], visits.new_counts[block.key]) > 1
    return bool(is_tag) or (is_common and not block.has(Flag.HEADLINE))


def _is_telling(label: Sighting) -> bool:
    return not label.is_picture and not label.has(Flag.ONLY_VOLATILE)
