"""The records that a page is built of: cards, list entries, rows, pairs, headed texts and typed entries."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice, pairwise, takewhile

from webref.page.headings import LONGEST_HEADING, Headings
from webref.page.model import Page
from webref.page.names import name_words
from webref.page.outline import HEADING_TAGS, Element
from webref.page.paragraphs import Paragraphs

NOT_A_DESTINATION = ("#", "javascript:", "mailto:", "tel:", "data:")
# Grid frameworks wrap a card's title in half a dozen boxes.
_MOST_WRAPPERS = 10
# Advertisements and rules may stand between two cards.
_NEIGHBOURS = 3
# A card holds a name and a few paragraphs. Past this a box is a part of the page's layout.
_LONGEST_CARD = 1500
_MOST_ELEMENTS = 200
_LONGEST_ROW = 600
_LINE_BREAKS_PER_CELL = 4
_MOST_DEFINITIONS = 20
_TITLE_WORDS = frozenset({"title", "ttl", "name", "headline"})
_LINE = re.compile(r"[^\n]+")
_CELL_OR_LINE = re.compile(r"[^\n\t]+")
# A bullet or a date: "・", "- ", "2026/1", "【令和8年1".
_ENTRY_START = re.compile(r"[・●○◆◇■□▼▶★☆•※]|[-*] |[\[(（【]?(?:令和|平成)?\d{1,4}[./年月-] ?\d")


class RecordKind(StrEnum):
    CARD = auto()  # one of several boxes of the same build
    LIST_ENTRY = auto()
    ROW = auto()
    PAIR = auto()  # a term with its definitions
    SECTION = auto()  # a heading with its text
    TYPED_ENTRY = auto()  # set apart by line breaks alone


@dataclass(frozen=True)
class Record:
    """One item among others: `page.text[start:end]`."""

    page: Page
    kind: RecordKind
    start: int
    end: int

    @property
    def title(self) -> str:
        return self.page.text[slice(*self._title_range)][:LONGEST_HEADING]

    @property
    def has_title(self) -> bool:
        """Whether the markup says which line is the title."""
        return self._title is not None

    @property
    def link(self) -> Element | None:
        """The title's, or the only one."""
        start, end = self._title_range
        links = list(filter(_leads_away, self._elements))
        links = [link for link in links if link.start < end and start < link.end] or links
        return links[0] if len({link.get("href") for link in links}) == 1 else None

    @cached_property
    def _elements(self) -> list[Element]:
        first = bisect_left(self.page.elements, self.start, key=lambda element: element.start)
        return [each for each in self.page.elements[first : first + _MOST_ELEMENTS] if each.end <= self.end]

    @cached_property
    def _title(self) -> Element | None:
        """A heading, else what is named a title, else the longest link."""
        is_led_by_title = self.kind in (RecordKind.ROW, RecordKind.PAIR, RecordKind.SECTION)
        texts = [] if is_led_by_title else [each for each in self._elements if each.end > each.start]
        return (
            next((each for each in texts if each.tag in HEADING_TAGS), None)
            or next((each for each in texts if not _TITLE_WORDS.isdisjoint(name_words(each.names))), None)
            or max(filter(_leads_away, texts), key=lambda link: link.end - link.start, default=None)
        )

    @cached_property
    def _title_range(self) -> tuple[int, int]:
        title = self._title or self
        line = _CELL_OR_LINE.search(self.page.text, title.start, title.end)
        return line.span() if line else (self.start, self.start)


def records_at(page: Page, offset: int) -> list[Record]:
    """The records that hold a position, innermost first."""
    if not page.text:
        return []
    start, end, block = page.derived(Paragraphs).at(offset)
    boxes = (block, *islice(block.ancestors(), _MOST_WRAPPERS))
    records = [record for box in boxes if (record := page.derived(_record_of, box))]
    if len(entries := page.derived(_line_entries, start, end)) > 1:
        place = bisect_right(entries, offset, key=lambda entry: entry[0])
        records.append(Record(page, RecordKind.TYPED_ENTRY, *entries[place - 1]))
    for section in page.derived(Headings).sections_at(offset):
        # A card's heading is its title, and not a section in it.
        if not any(each.start <= section.heading.start and each.end == section.end for each in records):
            records.append(Record(page, RecordKind.SECTION, section.heading.start, section.end))
    return sorted(records, key=lambda record: record.end - record.start)


def record_round(page: Page, element: Element, length: int) -> Record | None:
    """The innermost card, list entry or pair that holds more than a text of this length in the element."""
    box: Element | None = element
    for _ in range(1 + _MOST_WRAPPERS):
        if box is None or box.end - box.start > _LONGEST_CARD:
            break
        if box.end - box.start > length or box.tag in ("dt", "dd"):
            record = page.derived(_record_of, box)
            if record and record.end - record.start > length:
                return record
        box = box.parent
    return None


def _record_of(page: Page, box: Element) -> Record | None:
    if box.tag == "tr":
        return Record(page, RecordKind.ROW, box.start, box.end) if is_data_row(page, box) else None
    if box.tag in ("dt", "dd"):
        before = (box, *islice(box.siblings(-1), _MOST_DEFINITIONS))
        term = next((each for each in before if each.tag != "dd"), box)
        definitions = takewhile(lambda each: each.tag == "dd", islice(term.siblings(1), _MOST_DEFINITIONS))
        end = max([box.end, *(each.end for each in definitions)])
        return Record(page, RecordKind.PAIR, term.start, end) if term.tag == "dt" else None
    if box.end - box.start > _LONGEST_CARD:
        return None
    if box.tag == "li":
        return Record(page, RecordKind.LIST_ENTRY, box.start, box.end)
    is_card = box.tag not in ("p", "td", "ul", "ol", "dl") and "\n\n" in page.text_of(box) and any(twins(box))
    return Record(page, RecordKind.CARD, box.start, box.end) if is_card else None


def _leads_away(element: Element) -> bool:
    return element.tag == "a" and not (element.get("href") or "#").startswith(NOT_A_DESTINATION)


def twins(box: Element) -> Iterator[Element]:
    """The near siblings that have the same tag and first class name."""
    near = (other for step in (-1, 1) for other in islice(box.siblings(step), _NEIGHBOURS))
    alike = (other for other in near if other.tag == box.tag and other.end > other.start)
    return (other for other in alike if _first_class(other) == _first_class(box))


def _first_class(element: Element) -> list[str]:
    return element.get("class").split()[:1]


def is_data_row(page: Page, row: Element) -> bool:
    """As opposed to a row that lays out a page or a card."""
    if len(row.children) < 2 or not 0 < row.end - row.start <= _LONGEST_ROW:
        return False
    if page.text.count("\n", row.start, row.end) > _LINE_BREAKS_PER_CELL * len(row.children):
        return False
    return not any(inner.tag == "table" or inner.tag in HEADING_TAGS for inner in row.descendants())


def typed_entries(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Wrapped prose stays whole. A list typed with bullets or dates is cut before each of them."""
    starts = [
        line.start() for line in _LINE.finditer(text, start, end) if _ENTRY_START.match(text, line.start())
    ]
    return _cut(start, end, starts)


def _line_entries(page: Page, start: int, end: int) -> list[tuple[int, int]]:
    """Typed entries, or else one for each line that opens with a link."""
    if len(entries := typed_entries(page.text, start, end)) > 1:
        return entries
    runs = page.runs_between(start, end)
    heads = (run for run in runs if run.start == start or page.text[run.start - 1] == "\n")
    linked = (
        run for run in heads if any(map(_leads_away, (run.element, *islice(run.element.ancestors(), 2))))
    )
    return _cut(start, end, [run.start for run in linked])


def _cut(start: int, end: int, starts: list[int]) -> list[tuple[int, int]]:
    cuts = sorted({start, *(starts if len(starts) > 1 else ()), end + 1})
    return [(first, following - 1) for first, following in pairwise(cuts)]
