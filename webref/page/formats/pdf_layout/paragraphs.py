"""Joins lines into paragraphs, also from one column or page to the next. Distances are in ems."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from webref.page.formats.pdf_layout.columns import NARROWEST_COLUMN, Column, Row
from webref.page.formats.pdf_layout.lines import BULLET, NUMBERING, UNSPACED, Line

_FULL_STOP = re.compile(r"""[。．.!?！？:：]["'”’」』)）]*$""")
_LEADERS = re.compile(r"(?:[.…・·_] ?){5}")
# What a typesetter keeps together at the start of a line.
_FIRST_WORD = re.compile(r"[「『（]?(?:[!-~¡-\u2fff]+|.)[、。，．」』）ーっゃゅょッャュョァィゥェォ]*")
_WIDEST_LEADING = 2.5
_USUAL_LEADING = 1.5


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    is_heading: bool


@dataclass(frozen=True, slots=True, eq=False)
class _Measure:
    """Where a column's lines start, and where they are wrapped. In points."""

    left: float
    right: float
    count: int


def paragraphs_of(parts: list[Column | Row]) -> list[Paragraph | Row]:
    joiner = _Joiner([part for part in parts if isinstance(part, Column)])
    blocks: list[Paragraph | Row] = []
    latest: Paragraph | None = None
    body: Paragraph | None = None  # footnotes and captions may stand between its two halves
    for part in parts:
        if isinstance(part, Row):
            blocks.append(part)
            latest, body = None, body if part.cells[0][0].size < 0.95 * joiner.body_size else None
            continue
        for line in part.lines:
            if latest and joiner.goes_on(latest.lines, line):
                latest.lines.append(line)
            elif (
                body and not joiner.share_a_column(body.lines[-1], line) and joiner.goes_on(body.lines, line)
            ):
                latest = body
                latest.lines.append(line)
            else:
                blocks.append(latest := Paragraph([line], joiner.is_heading(line)))
            if line.size > 0.95 * joiner.body_size:
                body = latest
    return blocks


class _Joiner:
    def __init__(self, columns: list[Column]) -> None:
        sizes: Counter[float] = Counter()
        self.measures: dict[Line, _Measure] = {}
        for column in columns:
            for line in column.lines:
                sizes[round(line.size, 1)] += len(line.text)
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)
        wraps = [pair for column in columns for pair in _plain_wraps(column.lines)]
        wrapped_at = {round(one.end) for one, _ in wraps}
        for column in columns:
            self.measures |= dict.fromkeys(column.lines, _measure(column.lines, wrapped_at))
        leadings = defaultdict(list)
        for one, other in wraps:
            leadings[round(one.size)].append(one.drop_to(other))
        self.leadings = {size: median_low(found) for size, found in leadings.items()}

    def is_heading(self, line: Line) -> bool:
        return line.size > 1.15 * self.body_size

    def share_a_column(self, one: Line, other: Line) -> bool:
        return self.measures[one] is self.measures[other]

    def goes_on(self, paragraph: list[Line], line: Line) -> bool:
        last = paragraph[-1]
        # A line that is mostly code or an address is often in smaller type.
        is_inline = (
            self.share_a_column(last, line) and not self.is_heading(last) and not _FULL_STOP.search(last.text)
        )
        if last.direction is not line.direction or abs(line.size / last.size - 1) > (
            0.12 if is_inline else 0.07
        ):
            return False
        if BULLET.match(line.text) or _LEADERS.search(last.text) or last.length < NARROWEST_COLUMN / 1.5:
            return False
        is_under = last.page == line.page and last.drop_to(line) > 0 and line.start < last.end
        leading = last.drop_to(line) if is_under else 0
        is_close = leading < 1.15 * self.leadings.get(round(last.size), _USUAL_LEADING)
        is_numbered = NUMBERING.match(line.text) is not None
        if _FULL_STOP.search(last.text):
            is_page_cut_short = last.page != line.page and _share_of_page(last) < 0.75
            is_plain = is_close and not is_numbered and not is_page_cut_short
            return is_plain and self._room(paragraph, line) < 0 and self._is_aligned(paragraph, line)
        if leading > _WIDEST_LEADING or (is_numbered and NUMBERING.match(paragraph[0].text)):
            return False
        if self.is_heading(last) and is_under and is_close and last.length > 2 * NARROWEST_COLUMN:
            return True
        return self._was_wrapped(paragraph, line, is_close=is_close, is_numbered=is_numbered)

    def _was_wrapped(self, paragraph: list[Line], line: Line, *, is_close: bool, is_numbered: bool) -> bool:
        """For a line that ends in the middle of a sentence, or has none."""
        last, room = paragraph[-1], self._room(paragraph, line)
        measure = self.measures[last]
        width = (measure.right - measure.left) / last.size
        if not is_numbered and (line.text[:1].islower() or last.text.endswith(("、", "，", ","))):
            return room < 0.3 * width or (
                is_close and last.length > NARROWEST_COLUMN * (1 if UNSPACED.match(last.text[-1]) else 2)
            )
        if last.length < width / 2 and len(paragraph) == 1:  # set flush right, as dates and signatures are
            return False
        if UNSPACED.match(last.text[-1:]):
            return room < 1.5 and (is_close or room < 0)
        return is_close and room < (0 if is_numbered else 0.15 * width)

    def _room(self, paragraph: list[Line], line: Line) -> float:
        """What would be left of the paragraph's last line with this one's first word on it."""
        last, right = paragraph[-1], self.measures[paragraph[-1]].right
        is_long = last.length > 1.5 * NARROWEST_COLUMN
        if is_long and _is_plain_wrap(last, line) and abs(last.end - line.end) < last.size / 2:
            right = last.end  # a quotation, or text beside a picture
        elif is_long and len(paragraph) > 1 and self.share_a_column(paragraph[-2], last):
            right = min(right, max(each.end for each in paragraph[-4:-1]) + last.size)
        word = _FIRST_WORD.match(line.text)
        if word and UNSPACED.search(word[0]):
            needed = len(word[0]) - 0.1
        else:
            needed = (word.end() + 1 if word else 0) * line.length / max(len(line.text), 1)
        return (right - last.end) / last.size - needed

    def _is_aligned(self, paragraph: list[Line], line: Line) -> bool:
        """Whether the line starts where the paragraph's next would, and not as a new one does."""
        last = paragraph[-1]
        here, there = self.measures[last], self.measures[line]
        indent = (line.start - last.start) / last.size
        if here is not there and abs(indent) > 0.5 and (there.count > 2 or abs(indent) > 5):
            indent -= (there.left - here.left) / last.size
        if len(paragraph) > 1:
            return abs(indent) < 0.5
        if BULLET.match(last.text) or NUMBERING.match(last.text):
            return True
        is_indented = 0.5 < (last.start - here.left) / last.size < 2.5
        return indent < (-0.5 if is_indented else 0.5)


def _share_of_page(line: Line) -> float:
    return (line.level - line.paper.top) / (line.paper.bottom - line.paper.top)


def _is_plain_wrap(one: Line, other: Line) -> bool:
    """A sentence plainly runs from one line into the other."""
    if _FULL_STOP.search(one.text) or BULLET.match(other.text) or NUMBERING.match(other.text):
        return False
    return other.text[:1].islower() or any(mark in one.text + other.text for mark in "。、，")


def _plain_wraps(lines: list[Line]) -> list[tuple[Line, Line]]:
    longest = max(line.end - line.start for line in lines)
    return [
        (one, other)
        for one, other in pairwise(lines)
        if one.end - one.start >= max(0.8 * longest, NARROWEST_COLUMN * one.size)
        and one.drop_to(other) < _WIDEST_LEADING
        and _is_plain_wrap(one, other)
    ]


def _measure(lines: list[Line], wrapped_at: set[int]) -> _Measure:
    """The longest line shows the margin only if text is seen to wrap there. Else it mirrors the left one."""
    left = min(line.start for line in lines)
    # A few may stick out.
    longest = sorted(lines, key=lambda line: -line.end)[len(lines) // 20]
    near = range(round(longest.end - 4 * longest.size), round(longest.end + 4 * longest.size))
    if known := wrapped_at.intersection(near):
        return _Measure(left, max(longest.end, *known) if len(lines) < 4 else longest.end, len(lines))
    return _Measure(left, max(longest.end, longest.paper.right - (left - longest.paper.left)), len(lines))
