"""Entries that the markup declares: list items, definitions and table rows."""

from itertools import islice, takewhile

from webref.analysis.passages import cues
from webref.analysis.passages.geometry import CELL_TAGS, ancestors
from webref.analysis.passages.neighbours import with_neighbours
from webref.analysis.passages.prose import sentences_of
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, MAX_WRAPPERS, Spot
from webref.page import Element

_ENTRY_TAGS = CELL_TAGS | {"li", "dt", "dd"}
# More cells than this make a grid of figures, or a layout.
_MAX_CELLS = 20
# A cell of data may offer a few downloads; one with more links is a menu.
_MAX_CELL_LINKS = 3
# Two or three sentences before a link describe it. More are running text that happens to end in one.
_MAX_LEAD_IN = 200


def _enclosing(spot: Spot, *tags: str) -> Element | None:
    """The nearest entry of any kind around the link, if it is of this kind."""
    entries = (up for up in islice(ancestors(spot.link.element), MAX_WRAPPERS) if up.tag in _ENTRY_TAGS)
    entry = next(entries, None)
    return entry if entry and entry.tag in tags else None


def _heads(spot: Spot, entry: Element) -> bool:
    """The link is the entry's name, or its subject."""
    if spot.line[0] > entry.start and cues.heft(spot.read((entry.start, spot.line[0]))) > cues.FEW_WORDS:
        return False
    return spot.is_first or spot.is_label


def _is_about_link(spot: Spot, entry: Element, end: int) -> bool:
    """Whether all of the entry, up to `end`, belongs to the link."""
    if end - entry.start > MAX_PASSAGE:
        return False
    rivals = spot.rivals_in(entry.start, end)
    if _heads(spot, entry):
        return not rivals or (spot.is_label and not _lists_links(spot, entry.start, end))
    if rivals:
        return False
    is_closing = not cues.heft(spot.after) and (
        spot.is_nameless or not cues.ENDS_MID_SENTENCE.search(spot.before)
    )
    is_one_sentence = len(sentences_of(spot.page, spot.paragraph)) <= 1 and spot.paragraph[0] == entry.start
    is_brief = cues.heft(spot.read((entry.start, spot.link.start))) <= _MAX_LEAD_IN
    return is_one_sentence or (is_brief and (is_closing or spot.is_label))


def _lists_links(spot: Spot, start: int, end: int) -> bool:
    """Whether a rival link in the range heads a line of its own, or stands next to ours."""
    for anchor in spot.anchors_in(start, end):
        if anchor in spot.target.elements or cues.EMPTY_ANCHOR.fullmatch(spot.page.text_of(anchor)):
            continue
        line_start = max(spot.geometry.line_at(anchor.start)[0], start)
        lead = spot.unlinked_text(line_start, anchor.start)
        is_labelled = line_start > spot.link.start and not cues.ENDS_MID_SENTENCE.search(lead)
        if not cues.heft(lead) or (not spot.is_first and is_labelled):
            return True
    return False


def list_item(spot: Spot) -> Span | None:
    item = _enclosing(spot, "li")
    if item is None or item.parent is None:
        return None
    end = _own_end(spot, item)
    if not _is_about_link(spot, item, end):
        return None
    if spot.is_nameless and not cues.heft(spot.unlinked_text(item.start, end)):
        parent = next((up for up in islice(ancestors(item), 2) if up.tag == "li"), None)
        if (
            parent
            and parent.end - parent.start <= MAX_PASSAGE
            and not spot.rivals_in(parent.start, parent.end)
        ):
            return Span("nested_list", parent.start, parent.end)
    is_top_level = not any(up.tag == "li" for up in islice(ancestors(item), 2))
    if len(item.parent.children) == 1 and is_top_level:
        return with_neighbours(spot, Span("list", item.start, end))
    # Old editors put a sub-list after its item instead of inside it.
    sublist = next(spot.geometry.siblings(item, 1), None)
    if sublist and sublist.tag in ("ul", "ol", "dl", "dd", "p"):
        remarks_end = _remarks_end(spot, sublist)
        if remarks_end > sublist.start and not spot.rivals_in(sublist.start, remarks_end):
            return Span("nested_list", item.start, max(end, remarks_end))
    inner = _sublist(item)
    return Span("nested_list" if inner and end > inner.start else "list", item.start, end)


def _sublist(item: Element) -> Element | None:
    return next((child for child in item.children[:_MAX_CELLS] if child.tag in ("ul", "ol")), None)


def _own_end(spot: Spot, item: Element) -> int:
    sublist = _sublist(item)
    end = _remarks_end(spot, sublist) if sublist else item.end
    return end if sublist and end < sublist.end else item.end


def _remarks_end(spot: Spot, sublist: Element) -> int:
    """Sub-items are remarks on their item, up to the first that is the entry of another link."""
    for inner in sublist.children[:_MAX_CELLS]:
        if inner.start >= spot.link.end and spot.rivals_in(inner.start, inner.end) and _is_entry(spot, inner):
            return inner.start
    return sublist.end


def _is_entry(spot: Spot, element: Element) -> bool:
    part = element.start, element.end
    return spot.opens_with_link(part) or not cues.SENTENCE_END.search(spot.read(part))


def definition(spot: Spot) -> Span | None:
    entry = _enclosing(spot, "dt", "dd")
    if entry is None or not _is_about_link(spot, entry, entry.end):
        return None
    following = islice(spot.geometry.siblings(entry, 1), _MAX_CELLS)
    remarks = takewhile(lambda other: other.tag == "dd" and not _names_rival(spot, other), following)
    end = max((remark.end for remark in remarks), default=entry.end)
    if entry.tag == "dt":
        return Span("dl", entry.start, end)
    term = next(spot.geometry.siblings(entry, -1), None)
    after = next(spot.geometry.siblings(entry, 1), None)
    # A term over several links is their category, and describes none of them.
    is_shared = after is not None and after.tag == "dd" and _names_rival(spot, after)
    if term and term.tag == "dt" and not is_shared and not spot.rivals_in(term.start, term.end):
        return Span("dl", term.start, end)
    return Span("dl", entry.start, end)


def _names_rival(spot: Spot, element: Element) -> bool:
    part = element.start, element.end
    if not spot.rivals_in(*part) or not spot.opens_with_link(part):
        return False
    return not cues.EMPTY_ANCHOR.fullmatch(spot.page.text_of(spot.anchors_in(*part)[0]))


def table_row(spot: Spot) -> Span | None:
    cell = _enclosing(spot, *CELL_TAGS)
    if cell is None or cell.parent is None or not _is_about_link(spot, cell, cell.end):
        return None
    row = cell.parent
    if len(row.children) > _MAX_CELLS or row.end - row.start > MAX_PASSAGE:
        return Span("table_cell", cell.start, cell.end)
    start, end = _share_of_row(spot, cell, row)
    spanned = cell.get("rowspan")
    if spanned.isdecimal() and len(spanned) == 1 and not spot.rivals_in(row.start, row.end):
        rows = islice(spot.geometry.siblings(row, 1), max(0, int(spanned) - 1))
        end = max([end, *(other.end for other in rows)])
    if cues.BULLET.fullmatch(spot.unlinked_text(start, end)) and (below := _described_below(spot, cell, row)):
        return below
    return Span("table_cell" if (start, end) == (cell.start, cell.end) else "table_row", start, end)


def _share_of_row(spot: Spot, cell: Element, row: Element) -> tuple[int, int]:
    """The whole row, unless it holds several entries side by side."""
    cells = [other for other in row.children if other.end > other.start or other is cell]
    heads = [place for place, other in enumerate(cells) if other is cell or _names_rival(spot, other)]
    if len(heads) == 1:
        return row.start, row.end
    width = len(cells) // len(heads)
    if heads == list(range(heads[0], len(cells), width)) and heads[0] < width:
        first = cells.index(cell) - heads[0]
        return cells[first].start, cells[min(first + width, len(cells)) - 1].end
    is_layout = any(spot.rivals_in(other.start, other.end) > _MAX_CELL_LINKS for other in cells)
    return (cell.start, cell.end) if is_layout else (row.start, row.end)


def _described_below(spot: Spot, cell: Element, row: Element) -> Span | None:
    below, further = [*islice(spot.geometry.siblings(row, 1), 2), None, None][:2]
    if below is None or spot.links_in(below.start, below.end) or below.end == below.start:
        return None
    if spot.rivals_in(row.start, row.end):
        if len(below.children) != len(row.children):
            return None
        under = below.children[row.children.index(cell)]
        return Span("table_below", under.start, under.end)
    above = list(islice(spot.geometry.siblings(row, -1), 2))
    # Under a run of link rows, a row of text is the heading of the next run.
    if above and spot.links_in(above[0].start, above[0].end):
        return None
    repeats = any(other and spot.links_in(other.start, other.end) for other in (further, *above[1:]))
    return Span("table_alternating", row.start, below.end) if repeats or further is None else None
