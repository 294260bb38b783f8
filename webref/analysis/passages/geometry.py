"""Look-ups by offset and by element, built once for a page so that each spot costs little."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from webref.analysis.passages.extent import MAX_PASSAGE, Range
from webref.page import Element, Page
from webref.page.paragraphs import Paragraphs
from webref.page.structure import NOT_A_DESTINATION

# Further up than this, an element says nothing about a link, and unclosed tags nest thousands deep.
_MAX_CLIMB = 25


def ancestors(element: Element) -> Iterator[Element]:
    return islice(element.ancestors(), _MAX_CLIMB)


def around(element: Element, *tags: str, reach: int = 3) -> Element | None:
    """The element or a near ancestor, if it has one of these tags."""
    return next((up for up in (element, *islice(element.ancestors(), reach)) if up.tag in tags), None)


def count_between(offsets: list[int], start: int, end: int) -> int:
    return max(0, bisect_left(offsets, end) - bisect_left(offsets, start))


class Geometry:
    """Get it with `page.derived(Geometry)`."""

    def __init__(self, page: Page) -> None:
        self.text = page.text
        self.anchors = [a for a in page.find("a") if a.get("href") and not a.hidden]
        self._anchor_starts = [anchor.start for anchor in self.anchors]
        # Those that have words and lead off the page.
        self._outward = [
            a for a in self.anchors if a.end > a.start and not a.get("href").startswith(NOT_A_DESTINATION)
        ]
        self.link_starts = [anchor.start for anchor in self._outward]
        self.rules = [rule.start for rule in page.find("hr")]
        self._lines = [line.span() for line in re.finditer(r"[^\n\t]+", self.text)] or [(0, 0)]
        self._paragraphs = page.derived(Paragraphs)

    def line_at(self, offset: int) -> Range:
        return self._lines[max(0, bisect_right(self._lines, offset, key=lambda line: line[0]) - 1)]

    def paragraph_at(self, offset: int) -> Range:
        return self._paragraphs.at(offset)[:2] if self._paragraphs.all else (0, 0)

    def links_in(self, start: int, end: int) -> list[Element]:
        """The outward links that reach into the range."""
        first = bisect_left(self.link_starts, start)
        first -= bool(first) and self._outward[first - 1].end > start
        return self._outward[first : bisect_left(self.link_starts, end)]

    def unlinked(self, start: int, end: int) -> str:
        """The text of the range, or as much as a passage can hold, with NUL in place of each link."""
        parts, end = [], min(end, start + MAX_PASSAGE)
        for link in self.links_in(start, end):
            parts.append(self.text[start : link.start])
            start = link.end
        return "\0".join([*parts, self.text[start:end]])

    def anchors_in(self, start: int, end: int) -> list[Element]:
        return self.anchors[bisect_left(self._anchor_starts, start) : bisect_left(self._anchor_starts, end)]

    def anchor_place(self, element: Element) -> int | None:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place if place < len(self.anchors) and self.anchors[place] is element else None

    def has_anchor(self, element: Element) -> bool:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place < len(self.anchors) and element in ancestors(self.anchors[place])
