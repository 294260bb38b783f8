"""Spreads a page's few labelled snippets or ranges over its paragraphs."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate, islice
from typing import NamedTuple

from evaluation.cases import PoolCase
from evaluation.comparing import letters
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.paragraphs import Paragraph, Paragraphs
from webref.page.regions import Region, declared_region

# A page's inferred content weighs as much as this many snippets, and so does its inferred furniture.
_INFERRED, _RANGED = 4, 8
# A short furniture snippet, such as "Home", may have been meant of another place on the page.
_FURNITURE_WEIGHT = 0.7
_MOST_PLACES = 8
# An article's title is within this many paragraphs of its first sentence.
_TITLE_REACH = 15


class ParagraphLabel(NamedTuple):
    is_content: bool
    region: Region | None  # None: furniture of some kind
    weight: float


class PageLetters:
    """Finds a label's text among a page's paragraphs."""

    def __init__(self, page: Page) -> None:
        self.paragraphs = page.derived(Paragraphs).all
        self.texts = [letters(page.text[start:end]) for start, end, _ in self.paragraphs]
        self._starts = [0, *accumulate(map(len, self.texts))]
        self._all = "".join(self.texts)

    def places(self, text: str | None, most: int = _MOST_PLACES) -> list[range]:
        wanted, found, at = letters(text), list[range](), -1
        while wanted and len(found) < most and (at := self._all.find(wanted, at + 1)) >= 0:
            found.append(
                range(bisect_right(self._starts, at) - 1, bisect_right(self._starts, at + len(wanted) - 1))
            )
        return found

    def regions(self, case: PoolCase) -> dict[int, Region]:
        """By paragraph, for a page that is labelled in ranges."""
        found: dict[int, Region] = {}
        for kind, first_line, last_line, near_start, near_end in case.regions:
            firsts, lasts = (
                [place[0] for place in self.places(line, 200)] for line in (first_line, last_line)
            )
            if firsts and lasts:
                first = min(firsts, key=lambda index: abs(self.paragraphs[index].start - near_start))
                last = min(lasts, key=lambda index: abs(self.paragraphs[index].end - near_end))
                found |= dict.fromkeys(range(first, last + 1), Region(kind))
        return found


def paragraph_labels(case: PoolCase, page: Page) -> dict[int, ParagraphLabel]:
    found = PageLetters(page)
    content = {index for places in map(found.places, case.content) if len(places) == 1 for index in places[0]}
    furniture = {
        index
        for snippet in filter(None, case.furniture)
        for place in found.places(snippet)
        for index in place
        # Not where its words only happen to be in a sentence.
        if len(snippet) > 30 or len(found.texts[index]) < 2 * len(snippet) + 20
    } - content
    regions: dict[int, Region | None] = {**found.regions(case)}
    if case.regions:
        furniture -= {index for index, region in regions.items() if region is Region.MAIN}
    elif content:
        regions = _inferred(page, min(content), max(content), furniture)
    counts, total = (
        Counter(region is Region.MAIN for region in regions.values()),
        _RANGED if case.regions else _INFERRED,
    )
    labels = {
        index: ParagraphLabel(
            is_content := region is Region.MAIN, region, min(0.5, total / counts[is_content])
        )
        for index, region in regions.items()
    }
    for index in furniture:
        region = regions.get(index)
        labels[index] = ParagraphLabel(False, None if region is Region.MAIN else region, _FURNITURE_WEIGHT)
    return dict(sorted((labels | dict.fromkeys(content, ParagraphLabel(True, Region.MAIN, 1))).items()))


def _inferred(page: Page, first: int, last: int, furniture: set[int]) -> dict[int, Region | None]:
    """What lies between the content's snippets is content. A box beside them with furniture is not."""
    paragraphs, landmarks = page.derived(Paragraphs).all, page.derived(Landmarks)
    start, end = paragraphs[first].start, paragraphs[last].end
    around = (
        box
        for box in _boxes(paragraphs[first])
        if box.end >= end and box.end - box.start > paragraphs[first].end - start
    )
    body = next(around, page.elements[0])
    beside = {
        box
        for index in furniture
        for box in _boxes(paragraphs[index])
        if box.end <= body.start or box.start >= body.end
    }
    regions: dict[int, Region | None] = {}
    for index, paragraph in enumerate(paragraphs):
        declared = declared_region(landmarks.of(paragraph.block) & ~Landmark.WEATHER)
        if first <= index <= last:
            if not declared:
                regions[index] = Region.MAIN
        elif paragraph.block.tag == "h1":
            if 0 < first - index < _TITLE_REACH and paragraph.end - paragraph.start > _TITLE_REACH:
                regions[index] = Region.MAIN
        elif declared or not beside.isdisjoint(_boxes(paragraph)):
            regions[index] = declared
    return regions


def _boxes(paragraph: Paragraph) -> list[Element]:
    return [paragraph.block, *islice(paragraph.block.ancestors(), 40)]
