"""Splits a page's main content into text, heading, figure, table and link sections."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from webref.page import HEADING_TAGS, Element, Page
from webref.page.headings import LONGEST_HEADING
from webref.page.regions import Regions

Kind = Literal["text", "heading", "figure", "table", "link"]

_CONTROL_TAGS = ("button", "label", "nav")
_CONTAINERS = frozenset("ul ol dl div p td table center section header form".split())
# Nothing inside these starts a section, and highlighted code has thousands of elements.
_PLAIN_TAGS = ("pre", "code")
# Link lists with a few words about each link stay above this; prose stays far below.
_LINK_SHARE = 0.6
_MIN_LINKS = 3
_MAX_EMPHASISED_HEADING = 40
# Cells longer than this on average lay out a page rather than hold data.
_MAX_MEAN_CELL = 120
# Smaller images are icons.
_MIN_IMAGE_WIDTH = 100
# Less is a date, a byline or a button.
_MIN_TEXT = 12


@dataclass(slots=True)
class Section:
    """A heading belongs to what follows it, and is a section of its own only where nothing does."""

    kind: Kind
    heading: str | None
    start: int
    parts: list[str] = field(default_factory=list)
    label: str | None = None  # a caption or alt text

    @property
    def text(self) -> str:
        return "\n".join(self.parts)


class _Piece(NamedTuple):
    kind: Kind | Literal["furniture"]
    element: Element


@dataclass(frozen=True, slots=True)
class Division:
    sections: list[Section]
    headings: list[Element]  # of the main content


def divide(page: Page) -> Division:
    builder, position, headings = _Builder(), 0, []
    for kind, element in _Splitter(page).pieces():
        builder.add_text(page.text[position : element.start], position)
        position = max(position, element.end)
        if kind == "heading":
            headings.append(element)
            builder.open_heading(one_line(page.text_of(element)), element.start)
        elif kind != "furniture":
            builder.add(kind, element.start, page.text_of(element), _label(page, element))
    builder.add_text(page.text[position:], position)
    builder.open_heading(None, len(page.text))
    return Division(builder.sections, headings)


def one_line(text: str) -> str:
    """Without the marks that link to a heading."""
    return " ".join(text.split()).strip("¶#§\u200b ")


class _Builder:
    def __init__(self) -> None:
        self.sections: list[Section] = []
        self.heading: str | None = None
        self.heading_start = 0
        self.under_heading: dict[Kind, Section] = {}

    def open_heading(self, heading: str | None, start: int) -> None:
        if self.heading and not self.under_heading:
            self.sections.append(Section("heading", self.heading, self.heading_start))
        self.heading, self.heading_start, self.under_heading = heading, start, {}

    def add_text(self, text: str, start: int) -> None:
        lines = [line for line in text.split("\n") if line.strip()]
        if sum(map(len, lines)) >= _MIN_TEXT:
            self.add("text", start, "\n".join(lines), None)

    def add(self, kind: Kind, start: int, text: str, label: str | None) -> None:
        """Text that a figure or table interrupts is still one section."""
        if not text and not label:
            return
        section = self.under_heading.get(kind) if kind in ("text", "link") else None
        if section is None:
            # Pictures and links further down are asides, which the heading does not describe.
            heading = None if self.under_heading and kind in ("figure", "link") else self.heading
            section = self.under_heading[kind] = Section(kind, heading, start, label=label)
            self.sections.append(section)
        section.parts.append(text or label or "")


class _Splitter:
    def __init__(self, page: Page) -> None:
        self.page = page
        links = [link for link in page.find("a") if link.end > link.start and link.get("href")]
        self.link_starts = [link.start for link in links]
        self.linked_before = [0, *accumulate(link.end - link.start for link in links)]
        self.holds_heading = _with_ancestors(page.find(*HEADING_TAGS))
        regions = page.derived(Regions)
        self.holds_content = _with_ancestors(
            [each.block for each in regions.paragraphs if regions.is_content(each.start)] + page.find("h1")
        )
        self.holds_table = _with_ancestors([t.parent for t in page.find("table") if t.parent])
        self.holds_image = _with_ancestors(page.find("img", "map"))

    def pieces(self) -> Iterator[_Piece]:
        """The outermost elements that are not running text, in document order."""
        stack = self.page.elements[0].children[::-1]
        while stack:
            element = stack.pop()
            if element.hidden or (element.start == element.end and element not in self.holds_image):
                continue
            if element.block is element and element.end > element.start and element not in self.holds_content:
                yield _Piece("furniture", element)
            elif kind := self._kind(element):
                yield _Piece(kind, element)
            elif element.tag not in _PLAIN_TAGS or element in self.holds_heading:
                stack += element.children[::-1]

    def _kind(self, element: Element) -> Kind | Literal["furniture"] | None:
        tag, length = element.tag, element.end - element.start
        if tag in HEADING_TAGS:
            return "heading" if 0 < length <= LONGEST_HEADING else None
        if tag in ("b", "strong", "big", "font"):
            return "heading" if self._is_emphasised_line(element) else None
        if tag == "img":
            return "figure" if _is_picture(element) else None
        if tag == "figure":
            return None if element in self.holds_table or _is_linked(element) else "figure"
        if tag == "map":
            return "link"
        if tag in _CONTROL_TAGS and element not in self.holds_heading:
            return "furniture"
        if tag in _CONTAINERS and element not in self.holds_heading and self._is_links(element):
            return "link"
        return "table" if tag == "table" and self._is_data(element) else None

    def _is_links(self, element: Element) -> bool:
        first, last = bisect_left(self.link_starts, element.start), bisect_left(self.link_starts, element.end)
        linked = self.linked_before[last] - self.linked_before[first]
        return last - first >= _MIN_LINKS and linked > _LINK_SHARE * (element.end - element.start)

    def _is_data(self, table: Element) -> bool:
        if table in self.holds_table or table in self.holds_heading:
            return False
        tags = [inner.tag for inner in table.descendants()]
        cells = tags.count("td") + tags.count("th")
        return cells > tags.count("tr") > 1 and table.end - table.start < _MAX_MEAN_CELL * cells

    def _is_emphasised_line(self, element: Element) -> bool:
        """Older pages set a heading as a line of bold or large type."""
        if not 1 < element.end - element.start <= _MAX_EMPHASISED_HEADING:
            return False
        if element.tag == "font" and element.get("size") not in ("4", "5", "6", "7", "+1", "+2", "+3", "+4"):
            return False
        text = self.page.text
        around = text[element.start - 1 : element.start] + text[element.end : element.end + 1]
        return not around.strip("\n") and text[element.end - 1] not in "。.!"


def _with_ancestors(elements: list[Element]) -> set[Element]:
    found = set(elements)
    for element in elements:
        for ancestor in element.ancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _is_picture(image: Element) -> bool:
    """Described, and neither an icon, a logo nor a button."""
    width, alt = image.get("width")[:5], image.get("alt")
    if len(alt.strip()) < 2 or (width.isdecimal() and int(width) < _MIN_IMAGE_WIDTH):
        return False
    return not _is_linked(image) and not re.search(
        "logo|icon|avatar|ロゴ", f"{alt} {image.get('src')[-60:]}".lower()
    )


def _is_linked(element: Element) -> bool:
    """A picture in a link is the thumbnail of another page."""
    return any(outer.tag == "a" for outer in islice(element.ancestors(), 4))


def _label(page: Page, element: Element) -> str | None:
    inside = [element, *element.descendants()] if element.tag in ("img", "figure", "table", "map") else []
    captions = [page.text_of(inner) for inner in inside if inner.tag in ("caption", "figcaption")]
    if element.tag == "table":
        captions.append(element.get("summary"))
    elif element.tag == "map":
        captions.append(" / ".join(filter(None, (inner.get("alt") for inner in inside))))
    else:
        captions += (inner.get("alt") for inner in inside if inner.tag == "img")
    return next(filter(None, map(one_line, captions)), None)
