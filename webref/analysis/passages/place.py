"""A link or a name in its surroundings: the pieces that hold it, and the boxes and heading round those."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from webref.analysis.passages import cues
from webref.analysis.passages.extent import MAX_PASSAGE, Range
from webref.analysis.passages.geometry import Geometry, ancestors, count_between
from webref.analysis.passages.pieces import Piece, Pieces
from webref.analysis.passages.traits import Traits, terms_of, traits_of
from webref.page import HEADING_TAGS, Element, Link, Page, Spot
from webref.page.structure import twins
from webref.text.folding import letters
from webref.text.written_urls import WRITTEN_URL

# A long sentence, and more than any title.
VICINITY = 200
_NAME_START = 12


class Referent:
    """One target, as a page refers to it."""

    def __init__(self, spots: Sequence[Spot], title: str | None) -> None:
        self.title_terms = terms_of((title or "")[:VICINITY])
        # By URL, since links to two pages of one site are rivals. A name has "", and all the links.
        self.link_starts: defaultdict[str, list[int]] = defaultdict(list)
        for spot in sorted(spots, key=lambda spot: spot.start):
            if isinstance(spot, Link) and spot.end > spot.start:
                self.link_starts[spot.url].append(spot.start)
                self.link_starts[""].append(spot.start)


class Box(NamedTuple):
    """The elements round a spot that all have the same text."""

    start: int
    end: int
    tags: frozenset[str]
    is_card: bool
    is_preview: bool


def _heading_starts(page: Page) -> list[int]:
    return [heading.start for heading in page.find(*HEADING_TAGS) if heading.end > heading.start]


def _kind_of_box(page: Page, box: Element) -> tuple[bool, bool]:
    is_card = box.block is box and box.tag != "p" and ("card" in box.get("class") or any(twins(box)))
    return is_card, bool(cues.PREVIEW.search(box.get("class")))


class Place:
    def __init__(self, page: Page, spot: Spot, referent: Referent) -> None:
        self.page, self.spot, self.referent = page, spot, referent
        self.url = spot.url if isinstance(spot, Link) else ""
        self.geometry, self.pieces = page.derived(Geometry), page.derived(Pieces)
        self.heading_starts = page.derived(_heading_starts)
        self.anchor = page.text[spot.start : min(spot.end, spot.start + MAX_PASSAGE)]
        # The first and last pieces that hold the spot. A picture on a line of its own is in none.
        self.own = self._own()
        self.start, self.end = (self.own[0].start, self.own[1].end) if self.own else (spot.start, spot.start)
        self.before = page.text[max(self.start, spot.start - VICINITY) : spot.start]
        self.after = page.text[spot.end : min(self.end, spot.end + VICINITY)]

    def _own(self) -> tuple[Piece, Piece] | None:
        spot, block = self.spot, self.spot.element.block
        if not self.page.text:
            return None
        first = self.pieces.at(spot.start)
        if spot.end > spot.start:
            return first, self.pieces.at(spot.end - 1)
        return (first, first) if first.block is block and spot.start < first.end else None

    def outward(self, way: int) -> Iterator[Piece]:
        """The pieces after the spot's own (way 1) or before them (way -1), nearest first."""
        piece: Piece | None = self.own[way > 0] if self.own else self.pieces.at(self.start)
        if piece and not self.own and (piece.start >= self.start) == (way > 0):
            yield piece
        while piece and (piece := self.pieces.beside(piece, way)):
            yield piece

    def span(self, opening: Piece | None, closing: Piece | None) -> Range | None:
        """Of the spot's own pieces with those out to these two. A button at the end is left out."""
        pieces = [] if self._is_button and not closing else list(self.own or ())
        for far, way in ((opening, -1), (closing, 1)):
            pieces += [far, next(self.outward(way))] if far else []
        return (min(each.start for each in pieces), max(each.end for each in pieces)) if pieces else None

    @cached_property
    def _is_button(self) -> bool:
        is_alone = bool(self.url) and not cues.text_weight(self.before + self.after)
        return is_alone and bool(cues.EMPTY_ANCHOR.fullmatch(self.anchor)) and bool(self.anchor)

    def traits(self, piece: Piece) -> Traits:
        return self.page.derived(traits_of, piece)

    def rivals_in(self, start: int, end: int) -> int:
        """How many links in the range lead somewhere other than the target."""
        own = count_between(self.referent.link_starts[self.url], start, end)
        return max(0, count_between(self.geometry.link_starts, start, end) - own)

    def count_name(self, start: int, end: int) -> int:
        """How often the range repeats the anchor text, or the start of a long one."""
        name = self.anchor[:_NAME_START].lower()
        return self.page.text[max(start, 0) : end].lower().count(name) if self.name else 0

    def section_at(self, offset: int) -> Range:
        """From the heading at or before the offset to the next, whatever their ranks."""
        starts = self.heading_starts
        place = bisect_right(starts, offset)
        return starts[place - 1] if place else 0, starts[place] if place < len(starts) else len(
            self.page.text
        )

    @cached_property
    def heading(self) -> Piece | None:
        start = self.section_at(self.spot.start)[0]
        return self.pieces.at(start) if self.heading_starts and self.heading_starts[0] <= start else None

    @cached_property
    def boxes(self) -> list[Box]:
        """Innermost first."""
        boxes: list[Box] = []
        for element in (self.spot.element, *ancestors(self.spot.element)):
            is_card, is_preview = self.page.derived(_kind_of_box, element)
            box = Box(element.start, element.end, frozenset({element.tag}), is_card, is_preview)
            if boxes and boxes[-1][:2] == box[:2]:
                inner = boxes.pop()
                is_card, is_preview = is_card or inner.is_card, is_preview or inner.is_preview
                box = Box(box.start, box.end, box.tags | inner.tags, is_card, is_preview)
            boxes.append(box)
            if box.end - box.start > 2 * MAX_PASSAGE:
                break
        return boxes

    @cached_property
    def is_nameless(self) -> bool:
        """The anchor is an address, a picture or a word like "here"."""
        return cues.is_address(self.anchor) or bool(cues.EMPTY_ANCHOR.fullmatch(self.anchor))

    @cached_property
    def name(self) -> str:
        return "" if self.is_nameless else letters(self.anchor[:VICINITY])

    @cached_property
    def keywords(self) -> frozenset[str]:
        """The words of the anchor text, which start a lexical chain."""
        return terms_of(WRITTEN_URL.sub(" ", self.spot.anchor_text[:VICINITY]))

    @cached_property
    def url_terms(self) -> frozenset[str]:
        return terms_of(unquote(self.url[:VICINITY]))
