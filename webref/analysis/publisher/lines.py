"""The few lines of a page that could name its publisher, and where each stands."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from webref.analysis.publisher.lexicon import JAPANESE_FORM, LATIN_FORM
from webref.analysis.publisher.names import BREAK, MAX_NAME
from webref.page import Box, Element, Page, Run
from webref.page.names import name_words
from webref.page.regions import Region, Regions
from webref.text.scripts import HIRAGANA

Cell = tuple[int, int]

# A cue deep in a paragraph is read with this much on each side.
_REACH = 160
# A page's own notices come first or last; a word found more often than this is part of a list.
_HITS_AT_EACH_END = 4
# Deep enough to get from a footer's text to the footer.
_ANCESTORS = 12
_LINE = re.compile(r"[^\n\t]+")
_NO_NAME = re.compile(rf"[\n\t。、|｜]|[{HIRAGANA}]| (?!(?:of|for|and|the) )[a-z]+,? ")
_BREAK_AT_FORM = re.compile(rf"(?<=[社人㈱)）]){BREAK}|{BREAK}(?=,?\s?{LATIN_FORM}|{JAPANESE_FORM}|[®™])")
_FORM_AT_END = re.compile(rf"(?:^|\W)(?:{JAPANESE_FORM})$")
# Trained models know the regions by these names.
_ZONES = {
    Region.MAIN: "story",
    Region.COMMENTS: "story",
    Region.MENU: "menu",
    Region.HEADER: "header",
    Region.FOOTER: "footer",
    Region.SIDE: "aside",
    Region.PROMOTION: "overlay",
    Region.CONSENT: "overlay",
    Region.HIDDEN: "hidden",
}
# What class names call the boxes that hold a publisher's name.
_NAME_BOX = re.compile(
    "(?P<logo>logo|brand|(?:site|blog) ?(?:title|name))|(?P<notice>copy|credit|legal|address)"
    "|(?P<profile>profile|author|about|bio|vcard|h card)"
)


class Line(NamedTuple):
    """A line of text, a table cell or an image's alt text. `text` has BREAK round links."""

    text: str
    start: int
    end: int
    element: Element

    @property
    def plain(self) -> str:
        return " ".join(self.text.split())

    @property
    def holders(self) -> tuple[Element, ...]:
        """Its element and the nearest round that: enough to reach a link, or a form round its table."""
        return self.element, *islice(self.element.ancestors(), 4)

    @property
    def is_link(self) -> bool:
        return any(holder.tag == "a" for holder in self.holders)


def lower_case(text: str) -> str:
    """With every offset kept: İ is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower()


class PageLines:
    """A page read as lines on a grid. Only the lines asked for are built."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = page.text
        self.lower = lower_case(self.text)
        # Classes on an element this long, such as "has-sidebar", describe the page and not a place in it.
        self._wrapper_length = max(1000, 0.8 * len(self.text))
        self._lines: dict[tuple[int, int], Line] = {}
        self._zones: dict[Element, frozenset[str]] = {}

    def offsets_of(self, word: str) -> list[int]:
        """The first and last few places of a lower-case word."""
        found: list[int] = []
        position = -1
        while len(found) < _HITS_AT_EACH_END:
            if (position := self.lower.find(word, position + 1)) < 0:
                return found
            found.append(position)
        end = len(self.lower)
        while len(found) < 2 * _HITS_AT_EACH_END and (end := self.lower.rfind(word, position + 1, end)) >= 0:
            found.append(end)
        return found

    def lines_with(self, words: Iterable[str]) -> list[Line]:
        """A word that begins with a newline is found only at the start of a line."""
        offsets = {offset + word.startswith("\n") for word in words for offset in self.offsets_of(word)}
        return list(dict.fromkeys(map(self.line_at, sorted(offsets))))

    def line_at(self, offset: int) -> Line:
        floor, ceiling = max(0, offset - _REACH), min(len(self.text), offset + _REACH)
        # A long line is cut where no word or name is.
        earliest = max(0, floor - MAX_NAME)
        gaps = _NO_NAME.finditer(self.text, earliest, floor + 1)
        floor = max((gap.end() for gap in gaps if gap.end() <= floor), default=earliest)
        gap = _NO_NAME.search(self.text, ceiling, ceiling + MAX_NAME)
        ceiling = gap.start() if gap else ceiling
        start = max(floor - 1, self.text.rfind("\n", floor, offset), self.text.rfind("\t", floor, offset)) + 1
        rest = _LINE.match(self.text, offset, ceiling)
        return self._line(start, rest.end() if rest else offset)

    def lines(self, start: int = 0, end: int | None = None) -> Iterator[Line]:
        for match in _LINE.finditer(self.text, max(0, start), len(self.text) if end is None else end):
            yield self.line_at(match.start())

    def after(self, line: Line) -> Line | None:
        return next(self.lines(line.end + 1), None)

    def before(self, line: Line) -> Line | None:
        floor = max(0, line.start - 3)
        kept = self.text[floor : line.start].rstrip()
        return self.line_at(floor + len(kept) - 1) if kept else None

    def first_lines(self, count: int) -> list[Line]:
        return list(islice(self.lines(), count))

    def last_lines(self, count: int) -> list[Line]:
        starts = [
            match.start() for match in _LINE.finditer(self.text, max(0, len(self.text) - count * _REACH))
        ]
        return [self.line_at(start) for start in starts[: -count - 1 : -1]]

    @cached_property
    def alts(self) -> list[Line]:
        """Alt texts of the first and last images, where logos stand."""
        images = [image for image in self.page.find("img") if not image.hidden]
        ends = dict.fromkeys(images[:_HITS_AT_EACH_END] + images[-_HITS_AT_EACH_END:])
        return [
            Line(alt[:_REACH], image.start, image.start, image)
            for image in ends
            if (alt := image.get("alt").strip())
        ]

    def _line(self, start: int, end: int) -> Line:
        if (start, end) not in self._lines:
            runs = self.page.runs_between(start, end)
            element = runs[0].element if runs else self.page.elements[0]
            self._lines[start, end] = Line(self._marked(runs, start, end), start, end, element)
        return self._lines[start, end]

    def _marked(self, runs: list[Run], start: int, end: int) -> str:
        pieces, previous = [], None
        for run in runs:
            if previous:
                abuts = previous.end == run.start
                link = _link_of(previous) is not _link_of(run)
                pieces.append(
                    BREAK if link or (abuts and previous.element is not run.element) else "" if abuts else " "
                )
            pieces.append(self.text[max(start, run.start) : min(end, run.end)])
            previous = run
        text = "".join(pieces)
        return _BREAK_AT_FORM.sub(_keep_form_with_name, text) if BREAK in text else text

    def zones(self, element: Element) -> frozenset[str]:
        """The element's region, and whether it is in a logo, a notice or a profile."""
        found = {_ZONES[self.page.derived(Regions).of(element)]}
        for holder in (element, *islice(element.ancestors(), _ANCESTORS)):
            if holder.tag == "body" or holder.end - holder.start > self._wrapper_length:
                break
            if holder not in self._zones:
                label = " ".join((holder.tag, *name_words(holder.names)))
                self._zones[holder] = frozenset(str(match.lastgroup) for match in _NAME_BOX.finditer(label))
            found |= self._zones[holder]
        return frozenset(found)

    @cached_property
    def _box_by_start(self) -> dict[int, Box | None]:
        return {run.start: box for run, box in zip(self.page.runs, self.page.boxes, strict=True)}

    def box(self, line: Line) -> Box | None:
        if not self.page.layout:
            return None
        if line.element.tag == "img":
            return self.page.image_boxes.get(line.element)
        runs = self.page.runs_between(line.start, line.end)
        return self._box_by_start[runs[0].start] if runs else None

    def cell(self, line: Line, grid: int) -> Cell:
        return self._cell(self.box(line), line.start, grid)

    def run_cells(self, grid: int) -> Iterable[tuple[Run, Cell]]:
        runs = self.page.runs
        boxes = self.page.boxes if self.page.layout else [None] * len(runs)
        return ((run, self._cell(box, run.start, grid)) for run, box in zip(runs, boxes, strict=True))

    def _cell(self, box: Box | None, offset: int, grid: int) -> Cell:
        if box and self.page.layout:
            return self.page.layout.cell(box, grid)
        # Document order says how far down a text is, and nothing of left and right.
        return grid // 2, offset * grid // (len(self.text) + 1)


def _link_of(run: Run) -> Element | None:
    element = run.element
    if element.tag == "a":
        return element
    return element.parent if element.parent and element.parent.tag == "a" else None


def _keep_form_with_name(match: re.Match[str]) -> str:
    """A link often covers a name without its legal form; a form that starts a new name stays apart."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _FORM_AT_END.search(before[-16:]) or after.startswith((",", "®", "™")):
        return ""
    if after[:1].isascii() and re.match(LATIN_FORM, after):
        return " "
    return "" if re.fullmatch(rf"(?:{JAPANESE_FORM})(?:\W.*)?", after) else BREAK
