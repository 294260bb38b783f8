"""Splits a page into blocks of one topic each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from webref.analysis.changes.noise_patterns import AVAILABILITY, LINK_COUNT, PRICE
from webref.analysis.changes.results import BlockType
from webref.page import HEADING_TAGS, Element, Page, limits
from webref.page.structure import NOT_A_DESTINATION, is_data_row, typed_entries
from webref.text.folding import fold

_MEDIA_TAGS = frozenset({"img", "video", "audio", "embed", "iframe"})
_CONTROL_TAGS = frozenset({"select", "input"})
_TELLING_TAGS = _MEDIA_TAGS | _CONTROL_TAGS | {"a", "tr"}

# Headlines followed by a date and a source are about half link text; prose is under a fifth.
_HIGH_LINK_SHARE = 0.3
# With less text than a caption or two, a page's pictures are what it shows.
LEAST_TEXT = 40
# In bytes. "Temporarily out of stock" is a badge; a longer description is a banner's.
_LONGEST_BADGE = 30

_LINE = re.compile(r"[^\n]+")
_SEPARATORS = re.compile(r"[\s|｜/／\\,、，.:：;·・•\-–—_<>＜＞«»‹›()（）\[\]【】]*")
_PLAYER = re.compile(r"embed|player|video", re.I)


@dataclass(slots=True)
class Block:
    text: str
    block_type: BlockType
    hrefs: tuple[str, ...]  # as written; the one that stands for the block is first
    holder: Element  # the nearest block-level element
    start: int  # in page.text, where a picture or a control's label takes no room
    end: int
    page: Page
    is_picture: bool = False


def split(page: Page) -> list[Block]:
    """The page's blocks in reading order."""
    splitter = _Splitter(page)
    blocks = list(splitter.text_blocks())
    if others := [*splitter.pictures(), *splitter.offers()]:
        blocks = sorted(others + blocks, key=attrgetter("start"))
    return blocks


def split_feed(page: Page) -> list[Block]:
    """One block for each entry of a page that was made from a feed."""
    blocks = []
    for entry in page.css("body > article"):
        hrefs = (inner.get("href") for inner in entry.descendants() if inner.tag == "a")
        link = tuple(filter(None, hrefs))[:1]
        if text := page.text_of(entry).replace("\n\n", "\n"):
            blocks.append(Block(text, "link", link, entry, entry.start, entry.end, page))
    return blocks


class _Splitter:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = page.text
        self.runs = page.runs
        self.run_starts = [run.start for run in self.runs]
        telling = [element for element in page.elements if element.tag in _TELLING_TAGS]
        self.hrefs = {
            link: href for link in telling if link.tag == "a" and (href := link.node.attrs.get("href"))
        }
        limits.refuse_over(limits.MAX_LINKS, len(self.hrefs), "links")
        self.links = [link for link in self.hrefs if link.end > link.start]
        self.link_starts = [link.start for link in self.links]
        self.rows = {row.start: row for row in telling if row.tag == "tr" and is_data_row(page, row)}
        self.media = [each for each in telling if each.tag in _MEDIA_TAGS and not each.hidden]
        self.controls = [each for each in telling if each.tag in _CONTROL_TAGS and not each.hidden]

    def text_blocks(self) -> Iterator[Block]:
        text, start, length = self.text, 0, len(self.text)
        limits.refuse_over(limits.MAX_BLOCKS, text.count("\n\n"), "blocks")
        while start < length:
            row = self.rows.get(start)
            end = text.find("\n\n", row.end if row else start)
            end = length if end < 0 else end
            links = self._links_in(start, end)
            if row and not self._is_strip(start, end, links):
                cells = "\t".join(text[cell.start : cell.end] for cell in row.children).replace("\n\n", "\n")
                yield Block(cells.strip(), "row", self._hrefs(links), row, start, end, self.page)
            elif len(links) > 1 or text.find("\n", start, end) >= 0:
                yield from self._parts(start, end, links)
            else:
                yield self._block(start, end, links)
            start = end + 2

    def _parts(self, start: int, end: int, links: list[Element]) -> Iterator[Block]:
        lines = [line.span() for line in _LINE.finditer(self.text, start, end)]
        if len(lines) > 1 and _link_length(links, start, end) < _HIGH_LINK_SHARE * (end - start):
            lines = typed_entries(self.text, lines[0][0], lines[-1][1])
        for line_start, line_end in lines:
            inside = self._links_in(line_start, line_end)
            if self._is_strip(line_start, line_end, inside):
                for link in inside:
                    yield self._block(max(link.start, line_start), min(link.end, line_end), [link])
            else:
                yield self._block(line_start, line_end, inside)

    def _is_strip(self, start: int, end: int, links: list[Element]) -> bool:
        """The share of link text is as high as it can be: nothing but separators lies between the links."""
        if len(links) < 2:
            return False
        edges = [start, *(edge for link in links for edge in (link.start, link.end)), end]
        between = "".join(self.text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True))
        return _SEPARATORS.fullmatch(between) is not None

    def _links_in(self, start: int, end: int) -> list[Element]:
        first = bisect_left(self.link_starts, start)
        if first and self.links[first - 1].end > start:
            first -= 1  # one link round a whole card
        return self.links[first : bisect_left(self.link_starts, end, first)]

    def _block(self, start: int, end: int, links: list[Element]) -> Block:
        text = self.text[start:end]
        holder = self.runs[bisect_right(self.run_starts, start) - 1].element.block
        block_type: BlockType = "paragraph"
        if holder.tag in HEADING_TAGS:
            block_type = "heading"
        elif "\t" in text:
            block_type = "row"
        elif links and _link_length(links, start, end) >= _HIGH_LINK_SHARE * (end - start):
            block_type = "link"
        return Block(text, block_type, self._hrefs(links) if links else (), holder, start, end, self.page)

    def _hrefs(self, links: list[Element]) -> tuple[str, ...]:
        if len(links) == 1:
            href = self.hrefs[links[0]]
            return () if href.startswith(NOT_A_DESTINATION) else (href,)
        longest_first = (self.hrefs[link] for link in sorted(links, key=lambda link: link.start - link.end))
        return tuple(href for href in longest_first if not href.startswith(NOT_A_DESTINATION))

    def pictures(self) -> Iterator[Block]:
        is_pictorial = len(self.text) < LEAST_TEXT
        for element in self.media:
            attributes = element.node.attrs
            description = attributes.get("alt") or attributes.get("title") or ""
            # Beside text, a nameless image is decoration, and its file changes for no reason.
            if element.tag == "img" and not (description or is_pictorial):
                continue
            if element.tag == "img" and _is_badge(description):
                yield self._label(element, description, "image")
            elif source := _source(element):
                link = next((each for each in islice(element.ancestors(), 3) if each in self.hrefs), None)
                hrefs = (*self._hrefs([link] if link else []), source)
                text = " ".join(description.split()) or source.rstrip("/").rpartition("/")[2]
                block_type: BlockType = "image" if element.tag == "img" else "media"
                holder, place = element.block, element.start
                yield Block(text, block_type, hrefs, holder, place, place, self.page, is_picture=True)

    def offers(self) -> Iterator[Block]:
        """The options and buttons that give a price or say whether a thing can be had."""
        for control in self.controls:
            for label in control_labels(control):
                text = fold(label)
                is_filter = LINK_COUNT.search(text)  # "In stock (23)"
                if not is_filter and (AVAILABILITY.search(text) or PRICE.search(text)):
                    yield self._label(control, label, "paragraph")

    def _label(self, element: Element, text: str, block_type: BlockType) -> Block:
        holder, place = element.block, element.start
        return Block(" ".join(text.split()), block_type, (), holder, place, place, self.page)


def _is_badge(description: str) -> bool:
    is_short = len(description.encode(errors="replace")) <= _LONGEST_BADGE
    return is_short and AVAILABILITY.search(fold(description)) is not None


def control_labels(control: Element) -> list[str]:
    if control.tag == "select":
        return [option.text() for option in control.node.css("option")]
    is_button = control.get("type").lower() in ("submit", "button", "image")
    return [control.get("alt") or control.get("value")] if is_button else []


def _source(element: Element) -> str | None:
    """The file's address without its query, which on pictures is a size or a cache buster."""
    source = element.get("data-src") or element.get("src")
    if not source and (inner := element.node.css_first("source[src]")):
        source = inner.attrs["src"] or ""
    is_beacon = element.get("width") in ("0", "1")
    if is_beacon or source.startswith("data:") or (element.tag == "iframe" and not _PLAYER.search(source)):
        return None
    return source.partition("?")[0]


def _link_length(links: list[Element], start: int, end: int) -> int:
    length = 0
    for link in links:
        length += min(link.end, end) - max(link.start, start)
    return length
