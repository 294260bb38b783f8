"""Puts a page's letters together into lines. Distances are in ems unless a name says otherwise."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from statistics import median_low

from webref.page.formats.pdf_layout.sheets import Box, Glyph, Sheet
from webref.text.scripts import HIRAGANA, KATAKANA

# Text, and where it links to.
Span = tuple[str, str | None]

# Kana, kanji, their punctuation and full-width forms: nothing parts their words.
UNSPACED = re.compile("[\u3000-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
BULLET = re.compile(r"[・●○◆◇■□▼▶★☆•◦▪※\ue000-\uf8ff]|[-–*](?: |$)")
NUMBERING = re.compile(
    r"[(（\[]?(?:\d{1,3}|[a-zア-ン]|[ivx]{2,4})[)）\]]|\d{1,3}(?:[.．]\d{1,3})*[.．](?!\d)|[①-⑳]"
    r"|第[\d一二三四五六七八九十百]+[条章節](?![のにをはでか第、])"
)
_RUBY = re.compile(f"[{HIRAGANA}{KATAKANA} ]+")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A gap between these two is a loose space, unless another line has one in the same place.
_LEAST_CELL_GAP, _SURE_CELL_GAP = 0.85, 2.5
_NEIGHBOURS = 20


class Direction(Enum):
    RIGHT = auto()
    DOWN = auto()
    UP = auto()
    LEFT = auto()

    def turned(self, box: Box) -> Box:
        """So that text runs to the right and its next line is below."""
        if self is Direction.RIGHT:
            return box
        if self is Direction.DOWN:
            return Box(box.top, box.bottom, -box.right, -box.left)
        if self is Direction.UP:
            return Box(-box.bottom, -box.top, box.left, box.right)
        return Box(-box.right, -box.left, box.top, box.bottom)


@dataclass(slots=True, eq=False)
class Line:
    """A line, or its part in one cell or column. Places are in points, turned to its direction."""

    spans: list[Span]
    text: str
    direction: Direction
    start: float
    end: float
    level: float  # of its middle
    size: float
    box: Box  # not turned
    page: int
    paper: Box
    is_slanted: bool
    widest_space: float

    @property
    def length(self) -> float:
        return (self.end - self.start) / self.size

    def drop_to(self, other: "Line") -> float:
        return (other.level - self.level) / max(self.size, other.size)

    def is_left_of(self, other: "Line") -> bool:
        return self.direction is other.direction and self.end <= other.start + self.size / 2

    def is_level_with(self, other: "Line") -> bool:
        return self.direction is other.direction and abs(self.drop_to(other)) < 0.6


def lines_of(sheet: Sheet) -> list[Line]:
    """In the order of the file, which is nearly always that of reading."""
    glyphs = sheet.glyphs
    steps = Counter(filter(None, map(_step, glyphs[::3], glyphs[1::3])))
    main = max(Direction, key=lambda direction: steps[direction])
    if main is not Direction.RIGHT:  # PDFium sorts lines that start at one height from left to right
        glyphs = sorted(glyphs, key=attrgetter("order"))
    pieces = [_line(run, direction, sheet) for run, direction in _runs(glyphs, main)]
    return _mended([each for index, each in enumerate(pieces) if each.text and not _is_ruby(pieces, index)])


def _step(one: Glyph, other: Glyph) -> Direction | None:
    a, b, em = one.box, other.box, max(one.size, other.size)
    x, y = (b.left + b.right - a.left - a.right) / 2 / em, (b.top + b.bottom - a.top - a.bottom) / 2 / em
    if abs(y) < 0.4 and abs(y) < abs(x) < 1.25:
        return Direction.RIGHT if x > 0 else Direction.LEFT
    if abs(x) < 0.4 and abs(x) < abs(y) < 1.15:
        return Direction.DOWN if y > 0 else Direction.UP
    return None


def _runs(glyphs: list[Glyph], main: Direction) -> Iterator[tuple[list[Glyph], Direction]]:
    first = 0
    while first < len(glyphs):
        steps = [_step(*pair) for pair in pairwise(glyphs[first : first + 3])]
        direction = (steps[0] if len(steps) == 2 and steps[0] is steps[1] else None) or main
        end = first + 1
        while end < len(glyphs) and _goes_on(glyphs[end - 1], glyphs[end], direction):
            end += 1
        yield glyphs[first:end], direction
        first = end


def _goes_on(one: Glyph, other: Glyph, direction: Direction) -> bool:
    if one.is_slanted or other.is_slanted:
        return one.is_slanted and other.is_slanted
    a, b, em = direction.turned(one.box), direction.turned(other.box), max(one.size, other.size)
    return (
        abs(b.top + b.bottom - a.top - a.bottom) < 1.2 * em
        and -1.5 < (b.left - a.right) / em < _LEAST_CELL_GAP
    )


def _line(run: list[Glyph], direction: Direction, sheet: Sheet) -> Line:
    lefts, rights, tops, bottoms = zip(*(glyph.box for glyph in run), strict=True)
    box = Box(min(lefts), max(rights), min(tops), max(bottoms))
    start, end, _, _ = direction.turned(box)
    boxes = [direction.turned(glyph.box) for glyph in run]
    level = median_low((each.top + each.bottom) / 2 for each in boxes)
    size, paper = median_low(glyph.size for glyph in run), direction.turned(sheet.box)
    letters: list[Span] = []
    for index, glyph in enumerate(run):
        if index and glyph.gap and _is_space(before := run[index - 1], glyph, direction):
            letters.append((" ", glyph.href if glyph.href == before.href else None))
        # A note's mark must not become a digit of the figure before it.
        is_raised = glyph.size < 0.85 * size and boxes[index].top + boxes[index].bottom < 2 * level - size / 5
        letters.append((glyph.text.translate(_RAISED) if is_raised else glyph.text, glyph.href))
    spans = [(_paired(text), href) for text, href in merged(letters)]
    space = max((other.left - one.right for one, other in pairwise(boxes)), default=0) / size
    text, is_slanted = plain(spans), run[0].is_slanted
    return Line(spans, text, direction, start, end, level, size, box, sheet.number, paper, is_slanted, space)


def _is_space(one: Glyph, other: Glyph, direction: Direction) -> bool:
    if other.gap == " ":
        return True
    if UNSPACED.match(one.text) or UNSPACED.match(other.text):
        return False
    return (
        other.gap == "?" or direction.turned(other.box).left - direction.turned(one.box).right > one.size / 5
    )


def _paired(text: str) -> str:
    """PDFium gives a rare kanji as the two halves of its UTF-16."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def merged(spans: list[Span]) -> list[Span]:
    return [("".join(text for text, _ in group), href) for href, group in groupby(spans, itemgetter(1))]


def plain(spans: list[Span]) -> str:
    return "".join(text for text, _ in spans)


def _is_ruby(pieces: list[Line], index: int) -> bool:
    piece = pieces[index]
    return _RUBY.fullmatch(piece.text) is not None and any(
        piece.size <= 0.6 * base.size and 0 < piece.drop_to(base) < 1.2
        for base in pieces[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
    )


def _mended(pieces: list[Line]) -> list[Line]:
    """Joins the pieces that only a loose space, or the gap after a bullet, has parted."""
    gaps = {
        index: (one, other)
        for index, (one, other) in enumerate(pairwise(pieces), 1)
        if one.is_level_with(other) and one.is_left_of(other)
    }
    spaces = {index for index in gaps if not _parts_cells(gaps, index)}
    lines: list[Line] = []
    for index, piece in enumerate(pieces):
        if index not in spaces:
            lines.append(piece)
            continue
        line, a, b = lines[-1], lines[-1].box, piece.box
        is_tight = piece.start - line.end < 0.2 * piece.size
        is_spread = len(pieces[index - 1].text) == len(piece.text) == 1 and UNSPACED.match(
            piece.text
        )  # 日 時
        line.spans += piece.spans if is_tight or is_spread else [(" ", None), *piece.spans]
        line.size = line.size if len(line.text) > len(piece.text) else piece.size
        line.text, line.end = plain(line.spans), piece.end
        line.box = Box(min(a.left, b.left), max(a.right, b.right), min(a.top, b.top), max(a.bottom, b.bottom))
    return lines


def _is_marker(line: Line) -> bool:
    return bool(BULLET.fullmatch(line.text) or NUMBERING.fullmatch(line.text))


def _parts_cells(gaps: dict[int, tuple[Line, Line]], index: int) -> bool:
    one, other = gaps[index]
    width = _width(one, other)
    if width < 0.3 or (_is_marker(one) and index - 1 not in gaps and width < 2 * _SURE_CELL_GAP):
        return False
    if _is_justified(gaps, index):
        return False
    near = (gaps[each] for each in range(index - _NEIGHBOURS, index + _NEIGHBOURS) if each in gaps)
    return width > _SURE_CELL_GAP or any(
        min(other.start, right.start) - max(one.end, left.end) > 0.6 * one.size
        for left, right in near
        if 0.6 < abs(one.drop_to(left)) < 6 and not _is_marker(left)
    )


def _width(one: Line, other: Line) -> float:
    return (other.start - one.end) / max(one.size, other.size)


def _is_justified(gaps: dict[int, tuple[Line, Line]], index: int) -> bool:
    """The line's other spaces are as wide, and its pieces are words of a sentence."""
    one, other = gaps[index]
    width = _width(one, other)
    if not UNSPACED.search(one.text + other.text) and max(one.widest_space, other.widest_space) > 0.7 * width:
        return True
    alike = [gaps[n] for n in (index - 1, index + 1) if n in gaps and abs(_width(*gaps[n]) - width) < 0.15]
    return bool(alike) and any(piece.text[0].islower() for pair in (*alike, (one, other)) for piece in pair)
