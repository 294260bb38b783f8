"""Look-ups by offset and by element, built once for a page so that each link costs little."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from webref.page import Element, Page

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
        self._line_breaks = _Breaks(self.text, r"\n+|\t")
        self._block_breaks = _Breaks(self.text, r"\n\n+|\t")

    def line_at(self, offset: int) -> tuple[int, int]:
        return self._line_breaks.around(offset)

    def paragraph_at(self, offset: int) -> tuple[int, int]:
        """The lines around an offset, up to a block's edge, a cell's edge or a blank line."""
        return self._block_breaks.around(offset)

    def anchor_range(self, start: int, end: int) -> range:
        """The places in `anchors` of those that start in `text[start:end]`."""
        return range(bisect_left(self._anchor_starts, start), bisect_left(self._anchor_starts, end))

    def anchor_place(self, element: Element) -> int | None:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place if place < len(self.anchors) and self.anchors[place] is element else None

    def has_anchor(self, element: Element) -> bool:
        place = bisect_left(self.anchors, element.index, key=lambda anchor: anchor.index)
        return place < len(self.anchors) and element in ancestors(self.anchors[place])


class _Breaks:
    def __init__(self, text: str, pattern: str) -> None:
        gaps = [match.span() for match in re.finditer(pattern, text)]
        self._starts = [0, *(end for _, end in gaps)]
        self._ends = [*(start for start, _ in gaps), len(text)]

    def around(self, offset: int) -> tuple[int, int]:
        place = bisect_right(self._starts, offset) - 1
        return self._starts[place], self._ends[place]
