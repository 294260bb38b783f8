"""Takes running headers, footers, page numbers and watermarks out of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from webref.page.formats.pdf_layout.lines import Direction, Line
from webref.page.formats.pdf_layout.sheets import Box

# Of the page. TeX sets its page numbers an eighth of the way up.
_MARGIN, _OUTER_MARGIN = 0.15, 0.08
_MOST_LINES = 3
# In ems from line to line: further than a paragraph's lines ever are.
_SET_APART = 1.9
_PAGE_NUMBER = re.compile(
    r"(?:(?<![a-z])(?:page|p\.) ?|ページ ?)(\d{1,4})(?: ?(?:/|／|of) ?\d{1,4})?"
    r"|(?<!\S)[-–—―－‐(（] ?(\d{1,4}) ?[-–—―－‐)）](?!\S)"
    r"|(?<!\d)(\d{1,4})(?: ?[/／] ?\d{1,4})? ?(?:ページ|頁)"
    r"|(?<!\S)(?P<bare>\d{1,4})(?: ?(?:/|／|of) ?\d{1,4})?(?:$|(?<!\S{5})(?= ))",
    re.I,
)
_ROMAN_NUMBER = re.compile(r"[- ]*[ivx]{1,5}[- ]*")
_SEPARATORS = " |｜-–—·•:/,"


@dataclass(slots=True)
class _Edge:
    """A line that is set apart at the edge of a page."""

    line: Line
    is_header: bool
    depth: float  # as a share of the page
    is_alone: bool
    place: tuple[bool, int]  # the same for a like line on another page


def take_margins(pages: list[list[Line]]) -> tuple[list[Line], list[Line]]:
    """Removes them from the pages. Returns the headers and the footers, each once and without its number."""
    edges = [edge for lines in pages for edge in _edges(lines)]
    seen: dict[object, set[int]] = defaultdict(set)
    for edge in edges:
        seen[edge.place, edge.line.text].add(edge.line.page)
        for found in _PAGE_NUMBER.finditer(edge.line.text):
            for key in _keys(edge, found):
                seen[key].add(edge.line.page)
    repeated = {key for key, numbers in seen.items() if len(numbers) > 1}
    texts = {edge.line: _unnumbered(edge, repeated) for edge in edges}
    numbered = {(edge.line.page, edge.place) for edge in edges if texts[edge.line] != edge.line.text}
    taken = {
        edge.line: edge.is_header
        for edge in edges
        if (edge.line.page, edge.place) in numbered
        or _runs(edge, seen[edge.place, edge.line.text], len(pages))
    } | {line: False for lines in pages for line in lines if line.is_slanted}
    for lines in pages:
        lines[:] = [line for line in lines if line not in taken]
    once: dict[str, tuple[Line, bool]] = {}
    for line, is_header in taken.items():
        if text := texts.get(line, line.text):
            kept = line if text == line.text else replace(line, text=text, spans=_within(line, text))
            once.setdefault(text, (kept, is_header))
    return [line for line, top in once.values() if top], [line for line, top in once.values() if not top]


def _runs(edge: _Edge, pages: set[int], page_count: int) -> bool:
    """Not the end of a sentence that happens to open two pages, as ます。 will."""
    if edge.line.text.endswith(("。", ".")) and edge.depth > _OUTER_MARGIN:
        return len(pages) > max(1, page_count / 2) and edge.line.length > 6
    return len(pages) > 1


def _within(line: Line, text: str) -> list[tuple[str, str | None]]:
    """The spans of what is left of a line."""
    for part, href in line.spans:
        if href and part in text:
            before, _, after = text.partition(part)
            return [(before, None), (part, href), (after, None)]
    return [(text, None)]


def _edges(lines: list[Line]) -> Iterator[_Edge]:
    """At the top and the bottom, and at the sides of a page that is set vertically."""
    lines = [line for line in lines if not line.is_slanted]
    if not lines:
        return
    longest = max(lines, key=lambda line: len(line.text))
    paper = longest.paper
    width, height = paper.right - paper.left, paper.bottom - paper.top
    is_turned = longest.direction in (Direction.DOWN, Direction.UP)
    shown = Box(0, height, 0, width) if is_turned else Box(0, width, 0, height)
    for direction in dict.fromkeys((Direction.RIGHT, longest.direction)):
        _, _, top, bottom = direction.turned(shown)
        middles = {line: sum(direction.turned(line.box)[2:]) / 2 for line in lines}
        yield from _outermost({line: y - top for line, y in middles.items()}, bottom - top, is_header=True)
        yield from _outermost(
            {line: bottom - y for line, y in middles.items()}, bottom - top, is_header=False
        )


def _outermost(depths: dict[Line, float], height: float, *, is_header: bool) -> list[_Edge]:
    rows: list[list[Line]] = []
    apart = 0
    for line in sorted(depths, key=depths.__getitem__):
        step = (depths[line] - depths[rows[-1][0]]) / min(line.size, rows[-1][0].size) if rows else 1
        if step < 0.6:
            rows[-1].append(line)
            continue
        is_after_number = len(rows) == 1 and all(_PAGE_NUMBER.fullmatch(each.text) for each in rows[0])
        if step > _SET_APART or is_after_number:
            apart = len(rows)
        if len(rows) == _MOST_LINES or depths[line] >= _MARGIN * height:
            break
        rows.append([line])
    else:
        apart = len(rows)
    return [
        _Edge(line, is_header, depths[line] / height, len(row) == 1, (is_header, round(depths[row[0]] / 12)))
        for row in rows[:apart]
        for line in row
    ]


def _keys(edge: _Edge, found: re.Match[str]) -> list[tuple[object, ...]]:
    """What a page number has in common with those of other pages: the second, with the same words."""
    offset = int(next(filter(None, found.groups()))) - edge.line.page
    return [(edge.place, offset), (edge.place, offset, _without(found))]


def _without(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    return " ".join(filter(None, (before.rstrip(_SEPARATORS), after.lstrip(_SEPARATORS))))


def _unnumbered(edge: _Edge, repeated: set[object]) -> str:
    text = edge.line.text
    if _ROMAN_NUMBER.fullmatch(text) and (edge.is_alone or edge.depth < _OUTER_MARGIN):
        return ""
    for found in _PAGE_NUMBER.finditer(text):
        (counts, with_words), rest = _keys(edge, found), _without(found)
        is_own, is_outer = counts[1] == 0, edge.depth < _OUTER_MARGIN
        is_worded = not found["bare"] and found[0][0] not in "(（"
        if not rest:
            is_number = is_worded or counts in repeated or (is_own and (edge.is_alone or is_outer))
        elif is_worded:
            is_number = is_own or counts in repeated
        else:
            is_parted = len(text) - len(rest) - len(found[0]) > 1
            is_number = with_words in repeated or (is_own and is_outer and is_parted)
        if is_number:
            return rest
    return text
