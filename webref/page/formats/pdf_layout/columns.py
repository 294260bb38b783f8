"""Tells what stands side by side on a page: columns of running text, or the cells of a row."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile

from webref.page.formats.pdf_layout.lines import Line

# In ems. A newspaper's columns are the narrowest.
NARROWEST_COLUMN = 9
_WIDEST_LEADING_IN_A_CELL = 1.9
_LINES_OF_A_TALL_CELL = 8
_PROSE = re.compile(r"[。、，]|[a-z][.,](?: |$)")


@dataclass(slots=True)
class Column:
    lines: list[Line]


@dataclass(slots=True)
class Row:
    cells: list[list[Line]]


def arrange(lines: list[Line]) -> list[Column | Row]:
    """One page, in reading order."""
    lines = _column_by_column(lines)
    parts: list[Column | Row] = []
    index, is_open = 0, False
    while index < len(lines):
        line, last = lines[index], parts[-1] if parts else None
        if last and (taken := _put_beside(parts, lines, index)):
            index, is_open = index + taken, False
            continue
        if is_open and isinstance(last, Column) and _is_below(last.lines[-1], line):
            last.lines.append(line)
        else:
            parts.append(Column([line]))
        index, is_open = index + 1, True
    return [part for part in parts if isinstance(part, Row) or part.lines]


def _is_below(one: Line, other: Line) -> bool:
    return one.direction is other.direction and one.drop_to(other) > 0.5


def _put_beside(parts: list[Column | Row], lines: list[Line], index: int) -> int:
    """Adds the next column or cell, if one starts at this line. Returns how many lines that took."""
    last, before, line = parts[-1], lines[index - 1], lines[index]
    lowest = max(cell[-1].level for cell in last.cells) if isinstance(last, Row) else before.level
    if not before.is_left_of(line) or line.level > lowest + 0.9 * line.size:
        return 0
    end = index + 1
    while end < len(lines) and before.is_left_of(lines[end]) and _is_below(lines[end - 1], lines[end]):
        end += 1
    right = lines[index:end]
    cell = _close_together(right)
    after = lines[index + len(cell) : index + len(cell) + 1]
    if len(cell) > 1 and after and cell[-1].is_level_with(after[0]) and not before.is_level_with(cell[-1]):
        cell.pop()  # it starts a row that is indented
    if isinstance(last, Row):
        last.cells.append(cell)
        return len(cell)
    edge = min(right, key=lambda each: each.start)
    left = list(takewhile(lambda each: each.is_left_of(edge), reversed(last.lines)))
    # A cell that is centred on its neighbour stands out as far above it as below.
    top = line.level - max(0, before.level - cell[-1].level) - 0.9 * line.size
    if _are_columns([each for each in left if each.level > line.level - line.size], right):
        del last.lines[-len(left) :]
        parts += Column(left[::-1]), Column(right)
        return len(right)
    first = _close_together([each for each in left if each.level > top])[::-1]
    if not first or first[0].level > cell[-1].level + line.size:
        return 0
    del last.lines[-len(first) :]
    parts.append(Row([first, cell]))
    return len(cell)


def _close_together(lines: list[Line]) -> list[Line]:
    pairs = takewhile(lambda pair: abs(pair[0].drop_to(pair[1])) < _WIDEST_LEADING_IN_A_CELL, pairwise(lines))
    return lines[:1] + [line for _, line in pairs]


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if len(left) < 2:
        return False
    narrow, wide = sorted(max(line.length for line in side) for side in (left, right))
    if len(left) >= _LINES_OF_A_TALL_CELL:
        return wide >= NARROWEST_COLUMN
    return narrow >= max(0.8 * wide, NARROWEST_COLUMN if len(left) > 3 else 1.5 * NARROWEST_COLUMN)


def _column_by_column(lines: list[Line]) -> list[Line]:
    """Some programs draw columns line by line across the page, as if they were a table."""
    pairs = [
        (one, other)
        for one, other in pairwise(lines)
        if one.is_level_with(other)
        and one.is_left_of(other)
        and min(one.length, other.length) > NARROWEST_COLUMN
    ]
    for start, count in sorted(Counter(round(other.start) for _, other in pairs).items()):
        lefts, rights = zip(*(pair for pair in pairs if round(pair[1].start) == start), strict=True)
        if count < 3 or not (_is_prose(lefts) and _is_prose(rights)):
            continue
        first, last = sorted((lines.index(lefts[0]), lines.index(rights[-1])))
        gutter = start - 2 * rights[0].size / 3
        while first and not lines[first - 1].start < gutter < lines[first - 1].end:
            first -= 1
        while last + 1 < len(lines) and not lines[last + 1].start < gutter < lines[last + 1].end:
            last += 1
        lines = (
            lines[:first]
            + sorted(lines[first : last + 1], key=lambda line: line.start > gutter)
            + lines[last + 1 :]
        )
    return lines


def _is_prose(lines: tuple[Line, ...]) -> bool:
    """Sentences that are wrapped at one width, and so seldom end where a line does."""
    longest = max(line.length for line in lines)
    wrapped = sum(line.length > 0.75 * longest and not line.text.endswith((".", "。")) for line in lines)
    return wrapped >= len(lines) / 2 and any(_PROSE.search(line.text) for line in lines)
