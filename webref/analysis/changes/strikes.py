"""Text that is struck out, or restored, and otherwise stays as it was."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from webref.analysis.changes.differences import Difference, Relation, Sighting
from webref.analysis.changes.fingerprints import STRUCK
from webref.analysis.changes.results import BlockChange
from webref.analysis.changes.telling import of_block
from webref.analysis.changes.visit_pair import VisitPair
from webref.page import Page


def struck_keys(sightings: list[Sighting]) -> set[bytes]:
    return {each.key for each in sightings if each.is_content and _is_struck(each)}


def restruck(before: set[bytes], now: set[bytes], visits: VisitPair) -> Iterator[BlockChange]:
    for new in {each.key: each for each in visits.new if each.is_content}.values():
        if new.key in visits.old_keys and (new.key in before) != (new.key in now):
            texts = new.text, f"{new.text} (struck out)"
            change = of_block(Difference(Relation.EDITED, new, new))
            yield replace(change, text=texts[new.key in now], old_text=texts[new.key in before])


def _is_struck(sighting: Sighting) -> bool:
    block = sighting.block
    assert block
    starts, ends = block.page.derived(_struck_ranges)
    place = bisect_right(starts, block.end - 1)
    return place > 0 and ends[place - 1] > block.start


def _struck_ranges(page: Page) -> tuple[list[int], list[int]]:
    struck = [each for each in page.css(STRUCK) if each.end > each.start]
    return [each.start for each in struck], list(accumulate((each.end for each in struck), max))
