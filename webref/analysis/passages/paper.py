"""The baseline: the tag patterns of Itabashi (2002), section 3.2.1, tried in the paper's order."""

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import Geometry
from webref.page import CELL_TAGS, Element, Link, Page, Spot
from webref.text.folding import fold

_NAVIGATION = re.compile(
    r"(?:トップへ|ホームへ?|ホームページへ|戻る|もどる|topへ?|homeへ?|home ?pageへ)$"
    r"|^(?:ホームページ|back|home ?page)$"
)
_SHORT_SYMBOLS = re.compile(r"(?:[a-z]|[\W_]){0,5}")
# The paper's share of a row's or column's cells that must hold links.
_LINKED_SHARE = 0.7
# A bullet or a number may stand between a list tag and the link that it introduces.
_MAX_BULLET = 3


def paper_extent(page: Page, link: Spot) -> Extent:
    if isinstance(link, Link) and _NAVIGATION.search(fold(link.anchor_text)):
        return Extent("navigation")
    if link.element.hidden:
        return Extent("hidden")
    for pattern in (_list, _definition, _line_series, _table, _nearby):
        for extent in pattern(page, link):
            if _is_valid(page.text[extent.start : extent.end], link):
                return extent
    return Extent("invalid")


def _is_valid(text: str, link: Spot) -> bool:
    url = link.url if isinstance(link, Link) else ""
    text = fold(text).strip()
    return not _SHORT_SYMBOLS.fullmatch(text) and text not in fold(unquote(url))


def _opened_by(page: Page, link: Spot, *tags: str) -> Element | None:
    block = link.element.block
    return block if block.tag in tags and link.start - block.start <= _MAX_BULLET else None


def _list(page: Page, link: Spot) -> Iterator[Extent]:
    if item := _opened_by(page, link, "li"):
        inner = next((element for element in item.descendants() if element.tag == "li"), None)
        yield Extent("list", item.start, inner.start if inner else item.end)


def _definition(page: Page, link: Spot) -> Iterator[Extent]:
    entry = _opened_by(page, link, "dt", "dd")
    if entry is None or entry.parent is None:
        return
    # Whichever of the two tags the list starts with opens each pair.
    opener = next(child.tag for child in entry.parent.children if child.tag in ("dt", "dd"))
    if entry.tag == opener:
        rest = takewhile(lambda sibling: sibling.tag != opener, entry.siblings(1))
        yield Extent("dl", entry.start, max((sibling.end for sibling in rest), default=entry.end))
    else:
        before = next(entry.siblings(-1), entry)
        yield Extent("dl", before.start if before.tag == opener else entry.start, entry.end)


def _line_series(page: Page, link: Spot) -> Iterator[Extent]:
    """Three or more of `anchor text <br>` in a row, where the text and the `<br>` may be missing."""
    geometry = page.derived(Geometry)
    anchors, place = geometry.anchors, geometry.anchor_place(link.element)
    if place is None:
        return

    def leads_to_next(first: int) -> bool:
        if not 0 <= first < len(anchors) - 1:
            return False
        one, other = anchors[first], anchors[first + 1]
        return (
            one.block is other.block and other.start - geometry.line_at(one.end)[1] <= len("\n") + _MAX_BULLET
        )

    if any(leads_to_next(first) and leads_to_next(first + 1) for first in range(place - 2, place + 1)):
        end = geometry.line_at(link.end)[1]
        yield Extent(
            "br", link.start, min([end, *(anchor.start for anchor in anchors[place + 1 : place + 2])])
        )


class _Grid:
    """A table's cells, and which of its rows and columns are lists of links."""

    def __init__(self, page: Page, body: Element) -> None:
        has_anchor = page.derived(Geometry).has_anchor
        self.rows = [[cell for cell in row.children if cell.tag in CELL_TAGS] for row in body.children]
        self.places = {cell: (y, x) for y, row in enumerate(self.rows) for x, cell in enumerate(row)}
        self.columns: dict[int, list[Element]] = {}
        for cell, (_, x) in self.places.items():
            self.columns.setdefault(x, []).append(cell)
        self.linked = {cell for cell in self.places if has_anchor(cell)}
        self.link_rows = {y for y, row in enumerate(self.rows) if self._mostly_links(row)}
        self.link_columns = {x for x, column in self.columns.items() if self._mostly_links(column)}
        self.alternating = {x for x, column in self.columns.items() if self._alternates(column)}

    def _mostly_links(self, cells: list[Element]) -> bool:
        return len(cells) > 1 and sum(cell in self.linked for cell in cells) / len(cells) >= _LINKED_SHARE

    def _alternates(self, cells: list[Element]) -> bool:
        linked = [cell in self.linked for cell in cells]
        from_first = linked[linked.index(True) :] if any(linked) else []
        return len(from_first) > 2 and all(from_first[::2]) and not any(from_first[1::2])


def _table(page: Page, link: Spot) -> Iterator[Extent]:
    cell = link.element.block
    if cell.tag not in CELL_TAGS or cell.parent is None or cell.parent.parent is None:
        return
    grid = page.derived(_Grid, cell.parent.parent)
    y, x = grid.places[cell]
    # Two cells each way: the second is reached when the first holds only a symbol.
    right = grid.rows[y][x + 1 : x + 3]
    below = [row[x] for row in grid.rows[y + 1 : y + 3] if x < len(row)]
    for pattern, applies, cells in (
        ("table_right", x in grid.link_columns, right),
        ("table_below", y in grid.link_rows, below),
        ("table_alternating", x in grid.alternating, below),
    ):
        for other in cells if applies else ():
            if other in grid.linked and _is_valid(page.text_of(other), link):
                break
            yield Extent(pattern, other.start, other.end)


def _nearby(page: Page, link: Spot) -> Iterator[Extent]:
    """Out to the nearest tag that is not inline, passing one `<br>` each way."""
    geometry = page.derived(Geometry)
    block = link.element.block
    first, last = geometry.paragraph_at(link.start)[0], geometry.paragraph_at(link.end)[1]
    start = geometry.line_at(max(geometry.line_at(link.start)[0] - 1, first))[0]
    end = geometry.line_at(min(geometry.line_at(link.end)[1] + 1, last))[1]
    yield Extent("other", max(start, block.start), min(end, block.end))
