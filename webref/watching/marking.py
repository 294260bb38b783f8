"""A site's pages as a visit reads them, with what its options make of each piece of text."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Literal

from webref.analysis.changes import CompareOptions
from webref.analysis.changes.blocks import Block, split, split_feed
from webref.analysis.changes.masking import TICKING, MaskedText
from webref.analysis.changes.placement import Placement, Placements
from webref.bounded.allowances import Task, bounded
from webref.bounded.patterns import BoundedPattern
from webref.page import HEADING_TAGS, Element, Page, Run
from webref.page.decoding import DocumentKind
from webref.text.folding import fold
from webref.watching.model import Site
from webref.watching.picking import Choice
from webref.watching.selectors import markup_of, match_count, narrow, parts_of

Mark = Literal["watched", "noise", "ignored", "out"]

MAX_PIECES = 10_000
# Browsers flatten what is nested 512 deep, and nobody can point at so many boxes.
_DEEPEST = 60
_STAMP = "data-webref"
_PICKING = Task("picking a part", "webref.watching.picking:choices_for")
# How a part is drawn. Of several elements round the same text, the first here decides.
_SHAPES = {
    **dict.fromkeys(("td", "th"), "cell"),
    "tr": "row",
    **dict.fromkeys(sorted(HEADING_TAGS), "heading"),
    "li": "item",
    "nav": "menu",
}


@dataclass(frozen=True, slots=True)
class Opening:
    part: int
    shape: str


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    mark: Mark | None  # None for the gap between two texts


# None closes the last opening. No tag, attribute or address of the page itself is among these.
Piece = Opening | Text | None


class MarkedPage:
    def __init__(self, html: str, url: str, kind: DocumentKind) -> None:
        """Raises PageError past a limit. The copy's elements are numbered, to be known again when cut out."""
        self.page, self.kind = Page(html, url), kind
        for element in self.page.elements:
            element.node.attrs[_STAMP] = str(element.index)

    def choices(self, part: int) -> list[Choice]:
        elements = _same_text(self.page.elements[part]) if 0 <= part < len(self.page.elements) else []
        xpaths = [f'//body//*[@{_STAMP}="{each.index}"]' for each in elements[:4]]
        choices: list[Choice] = bounded(_PICKING, markup_of(self.page), xpaths)
        return choices

    def pieces(self, site: Site, now: datetime) -> Iterator[Piece]:
        page, marks = self.page, self._marks(site, now)
        path: list[Element] = []
        paths: dict[Element, tuple[Element, ...]] = {}
        for element in page.elements:
            above = paths[element.parent] if element.parent else ()
            is_part = element.tag not in ("html", "body") and not _has_parents_text(element)
            paths[element] = (*above, element) if is_part and len(above) < _DEEPEST else above
        end = 0
        for run in page.runs[:MAX_PIECES]:
            wanted = paths[run.element]
            while path != list(wanted[: len(path)]):
                path.pop()
                yield None
            opened = [Opening(each.index, _shape(each)) for each in wanted[len(path) :]]
            if page.text[end : run.start] in (" ", "\n"):
                yield Text(page.text[end : run.start], None)
            yield from opened
            yield from marks.get(run.start) or [Text(page.text_of(run), "out")]
            path, end = list(wanted), run.end
        yield from (None for _ in path)

    def _marks(self, site: Site, now: datetime) -> dict[int, list[Text]]:
        """By the start of each run that the selectors keep."""
        kept = self.page if self.kind == "feed" else narrow(self.page, site.include, site.drop)
        if kept is None:
            return {}
        is_selected = self.kind != "page" or bool(site.include)
        options = CompareOptions(ignore=site.ignored, is_feed=self.kind == "feed", is_selected=is_selected)
        letters = _letter_marks(kept, options, site.ignored, int(now.timestamp()))
        own: defaultdict[tuple[str, str], deque[Run]] = defaultdict(deque)
        for run in self.page.runs:
            own[str(run.element.index), self.page.text_of(run)].append(run)
            own["", self.page.text_of(run)].append(run)  # an XPath's texts come without their elements
        marks = {}
        for run in kept.runs:
            text, stamp = kept.text_of(run), run.element.get(_STAMP)
            if same := own[str(run.element.index) if kept is self.page else stamp, text] or own["", text]:
                stretches = groupby(
                    zip(text, letters[run.start : run.end], strict=True), lambda pair: pair[1]
                )
                marks[same.popleft().start] = [Text("".join(c for c, _ in some), m) for m, some in stretches]
        return marks


def match_counts(pages: Sequence[MarkedPage], site: Site) -> dict[str, dict[str, int]]:
    """How often each of the options' selectors and texts matches, by option."""
    texts = [page.page.text for page in pages]
    ignored = Counter[str]()
    for text, pattern in zip((*site.ignore, *site.ignore_words), site.ignored, strict=True):
        ignored[text] = sum(len(pattern.spans(b)) for one in texts for b in one.split("\n\n"))
    selectors = {"include": parts_of(site.include), "drop": site.drop} if pages[0].kind != "feed" else {}
    return {
        **{name: _selector_counts(pages, some) for name, some in selectors.items()},
        **{
            name: {text: ignored[text] for text in getattr(site, name)} for name in ("ignore", "ignore_words")
        },
    }


def _selector_counts(pages: Sequence[MarkedPage], selectors: Sequence[str]) -> dict[str, int]:
    counts = [match_count(each.page, selectors) for each in pages] if selectors else []
    return dict(zip(selectors, map(sum, zip(*counts, strict=True)), strict=True))


def _letter_marks(
    page: Page, options: CompareOptions, ignored: Sequence[BoundedPattern], now: int
) -> list[Mark]:
    marks: list[Mark] = ["watched"] * len(page.text)
    blocks = split_feed(page) if options.is_feed else split(page)
    placements = Placements(page, options.is_selected)
    for index, block in enumerate(blocks[:MAX_PIECES]):
        if not options.is_feed and placements.of(block) is not Placement.CONTENT:
            noisy = [(block.start, block.end)]
        else:
            noisy = _ticking(block, MaskedText(blocks, index, options, now))
        for start, end in noisy:
            marks[start:end] = ["noise"] * (end - start)
        for place in _ignored(block, ignored):
            marks[place] = "ignored"
    return marks


def _ticking(block: Block, masked: MaskedText) -> list[tuple[int, int]]:
    """Its ages, stamps and counters. Folding letter by letter moves no position."""
    if not masked.flags & TICKING:
        return []
    text = "".join(fold(letter)[:1] or " " for letter in block.page.text[block.start : block.end])
    found = ((text.find(part), len(part)) for part, moment in masked.parts if moment is None)
    return [(block.start + at, block.start + at + length) for at, length in found if at >= 0]


def _ignored(block: Block, patterns: Sequence[BoundedPattern]) -> Iterator[int]:
    """Each pattern sees what those before it have left."""
    text, places = block.page.text[block.start : block.end], list(range(block.start, block.end))
    for pattern in patterns:
        gone = {at for span in pattern.spans(text) for at in range(*span)}
        yield from (places[at] for at in gone)
        text, places = pattern.sub("", text), [place for at, place in enumerate(places) if at not in gone]


def _has_parents_text(element: Element) -> bool:
    parent = element.parent
    is_same = parent is not None and (parent.start, parent.end) == (element.start, element.end)
    return is_same and parent is not None and parent.tag not in ("html", "body")


def _same_text(element: Element) -> list[Element]:
    chain = [element]
    while inner := next(filter(_has_parents_text, chain[-1].children), None):
        chain.append(inner)
    return chain


def _shape(element: Element) -> str:
    chain = _same_text(element)
    tags = {each.tag for each in chain}
    shape = next((shape for tag, shape in _SHAPES.items() if tag in tags), None)
    if shape == "cell" and element.tag not in ("td", "th"):
        shape = "box"  # a table of one cell is only a frame
    shape = shape or ("box" if any(each.block is each for each in chain) else "inline")
    return f"{shape} link" if "a" in tags else shape
