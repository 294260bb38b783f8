"""Look-ups by offset and by element, built once for a page so that each link costs little."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from webref.page import Element, Page
from webref.page.paragraphs import Paragraphs

# Further up than this, an element says nothing about a link, and unclosed tags nest thousands deep.
_MAX_CLIMB = 25


def ancestors(element: Element) -> Iterator[Element]:
    return islice(element.ancestors(), _MAX_CLIMB)


def quotation_around(element: Element) -> Element | None:
    return next((up for up in (element, *islice(element.ancestors(), 2)) if up.tag == "blockquote"), None)


class Geometry:
    """Get it with `page.derived(Geometry)`."""

    def __init__(self, page: Page) -> None:
        self.text = page.text
        self.anchors = [a for a in page.find("a") if a.get("href") and not a.hidden]
        self._anchor_starts = [anchor.start for anchor in self.anchors]
        self._lines = [line.span() for line in re.finditer(r"[^\n\t]+", self.text)] or [(0, 0)]
        self._paragraphs = page.derived(Paragraphs)

    def line_at(self, offset: int) -> tuple[int, int]:
        return self._lines[max(0, bisect_right(self._lines, offset, key=lambda line: line[0]) - 1)]

    def paragraph_at(self, offset: int) -> tuple[int, int]:
        return self._paragraphs.at(offset)[:2] if self._paragraphs.all else (0, 0)

    def anchor_range(self, start: int, end: int) -> range:
        """The places in `anchors` of those that start in `text[start:end]`."""
        return range(bisect_left(self._anchor_starts, start), bisect_left(self._anchor_starts, end))

    def anchor_place(self, element: Element) -> int | None:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place if place < len(self.anchors) and self.anchors[place] is element else None

    def has_anchor(self, element: Element) -> bool:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place < len(self.anchors) and element in ancestors(self.anchors[place])
