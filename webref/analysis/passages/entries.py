"""Entries that the markup declares: list items, definitions and table rows."""

from itertools import islice, takewhile

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_PASSAGE, MAX_WRAPPERS, LinkContext
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import ancestors
from webref.analysis.passages.neighbours import with_neighbours
from webref.analysis.passages.prose import sentences_of
from webref.page import CELL_TAGS, Element

_ENTRY_TAGS = CELL_TAGS | {"li", "dt", "dd"}
# More cells than this make a grid of figures, or a layout.
_MAX_CELLS = 20
# A cell of data may offer a few downloads; one with more links is a menu.
_MAX_CELL_LINKS = 3
# Two or three sentences before a link describe it. More are running text that happens to end in one.
_MAX_LEAD_IN = 200


def _enclosing(context: LinkContext, *tags: str) -> Element | None:
    """The nearest entry of any kind around the link, if it is of this kind."""
    entries = (up for up in islice(ancestors(context.link.element), MAX_WRAPPERS) if up.tag in _ENTRY_TAGS)
    entry = next(entries, None)
    return entry if entry and entry.tag in tags else None


def _heads(context: LinkContext, entry: Element) -> bool:
    """The link is the entry's name, or its subject."""
    if (
        context.line[0] > entry.start
        and cues.text_weight(context.read((entry.start, context.line[0]))) > cues.FEW_WORDS
    ):
        return False
    return context.is_first or context.is_label


def _is_about_link(context: LinkContext, entry: Element, end: int) -> bool:
    """Whether all of the entry, up to `end`, belongs to the link."""
    if end - entry.start > MAX_PASSAGE:
        return False
    rivals = context.rivals_in(entry.start, end)
    if _heads(context, entry):
        return not rivals or (context.is_label and not _lists_links(context, entry.start, end))
    if rivals:
        return False
    is_closing = not cues.text_weight(context.after) and (
        context.is_nameless or not cues.ENDS_MID_SENTENCE.search(context.before)
    )
    is_one_sentence = (
        len(sentences_of(context.page, context.paragraph)) <= 1 and context.paragraph[0] == entry.start
    )
    is_brief = cues.text_weight(context.read((entry.start, context.link.start))) <= _MAX_LEAD_IN
    return is_one_sentence or (is_brief and (is_closing or context.is_label))


def _lists_links(context: LinkContext, start: int, end: int) -> bool:
    """Whether a rival link in the range heads a line of its own, or stands next to ours."""
    for anchor in context.anchors_in(start, end):
        if anchor in context.target.elements or cues.EMPTY_ANCHOR.fullmatch(context.page.text_of(anchor)):
            continue
        line_start = max(context.geometry.line_at(anchor.start)[0], start)
        lead = context.unlinked_text(line_start, anchor.start)
        is_labelled = line_start > context.link.start and not cues.ENDS_MID_SENTENCE.search(lead)
        if not cues.text_weight(lead) or (not context.is_first and is_labelled):
            return True
    return False


def list_item(context: LinkContext) -> Extent | None:
    item = _enclosing(context, "li")
    if item is None or item.parent is None:
        return None
    end = _own_end(context, item)
    if not _is_about_link(context, item, end):
        return None
    if context.is_nameless and not cues.text_weight(context.unlinked_text(item.start, end)):
        parent = next((up for up in islice(ancestors(item), 2) if up.tag == "li"), None)
        if (
            parent
            and parent.end - parent.start <= MAX_PASSAGE
            and not context.rivals_in(parent.start, parent.end)
        ):
            return Extent("nested_list", parent.start, parent.end)
    is_top_level = not any(up.tag == "li" for up in islice(ancestors(item), 2))
    if len(item.parent.children) == 1 and is_top_level:
        return with_neighbours(context, Extent("list", item.start, end))
    # Old editors put a sub-list after its item instead of inside it.
    sublist = next(item.siblings(1), None)
    if sublist and sublist.tag in ("ul", "ol", "dl", "dd", "p"):
        remarks_end = _remarks_end(context, sublist)
        if remarks_end > sublist.start and not context.rivals_in(sublist.start, remarks_end):
            return Extent("nested_list", item.start, max(end, remarks_end))
    inner = _sublist(item)
    return Extent("nested_list" if inner and end > inner.start else "list", item.start, end)


def _sublist(item: Element) -> Element | None:
    return next((child for child in item.children[:_MAX_CELLS] if child.tag in ("ul", "ol")), None)


def _own_end(context: LinkContext, item: Element) -> int:
    sublist = _sublist(item)
    end = _remarks_end(context, sublist) if sublist else item.end
    return end if sublist and end < sublist.end else item.end


def _remarks_end(context: LinkContext, sublist: Element) -> int:
    """Sub-items are remarks on their item, up to the first that is the entry of another link."""
    for inner in sublist.children[:_MAX_CELLS]:
        if (
            inner.start >= context.link.end
            and context.rivals_in(inner.start, inner.end)
            and _is_entry(context, inner)
        ):
            return inner.start
    return sublist.end


def _is_entry(context: LinkContext, element: Element) -> bool:
    part = element.start, element.end
    return context.opens_with_link(part) or not cues.SENTENCE_END.search(context.read(part))


def definition(context: LinkContext) -> Extent | None:
    entry = _enclosing(context, "dt", "dd")
    if entry is None or not _is_about_link(context, entry, entry.end):
        return None
    following = islice(entry.siblings(1), _MAX_CELLS)
    remarks = takewhile(lambda other: other.tag == "dd" and not _names_rival(context, other), following)
    end = max((remark.end for remark in remarks), default=entry.end)
    if entry.tag == "dt":
        return Extent("dl", entry.start, end)
    term = next(entry.siblings(-1), None)
    after = next(entry.siblings(1), None)
    # A term over several links is their category, and describes none of them.
    is_shared = after is not None and after.tag == "dd" and _names_rival(context, after)
    if term and term.tag == "dt" and not is_shared and not context.rivals_in(term.start, term.end):
        return Extent("dl", term.start, end)
    return Extent("dl", entry.start, end)


def _names_rival(context: LinkContext, element: Element) -> bool:
    part = element.start, element.end
    if not context.rivals_in(*part) or not context.opens_with_link(part):
        return False
    return not cues.EMPTY_ANCHOR.fullmatch(context.page.text_of(context.anchors_in(*part)[0]))


def table_row(context: LinkContext) -> Extent | None:
    cell = _enclosing(context, *CELL_TAGS)
    if cell is None or cell.parent is None or not _is_about_link(context, cell, cell.end):
        return None
    row = cell.parent
    if len(row.children) > _MAX_CELLS or row.end - row.start > MAX_PASSAGE:
        return Extent("table_cell", cell.start, cell.end)
    start, end = _share_of_row(context, cell, row)
    spanned = cell.get("rowspan")
    if spanned.isdecimal() and len(spanned) == 1 and not context.rivals_in(row.start, row.end):
        rows = islice(row.siblings(1), max(0, int(spanned) - 1))
        end = max([end, *(other.end for other in rows)])
    if cues.BULLET.fullmatch(context.unlinked_text(start, end)) and (
        below := _described_below(context, cell, row)
    ):
        return below
    return Extent("table_cell" if (start, end) == (cell.start, cell.end) else "table_row", start, end)


def _share_of_row(context: LinkContext, cell: Element, row: Element) -> tuple[int, int]:
    """The whole row, unless it holds several entries side by side."""
    cells = [other for other in row.children if other.end > other.start or other is cell]
    heads = [place for place, other in enumerate(cells) if other is cell or _names_rival(context, other)]
    if len(heads) == 1:
        return row.start, row.end
    width = len(cells) // len(heads)
    if heads == list(range(heads[0], len(cells), width)) and heads[0] < width:
        first = cells.index(cell) - heads[0]
        return cells[first].start, cells[min(first + width, len(cells)) - 1].end
    is_layout = any(context.rivals_in(other.start, other.end) > _MAX_CELL_LINKS for other in cells)
    return (cell.start, cell.end) if is_layout else (row.start, row.end)


def _described_below(context: LinkContext, cell: Element, row: Element) -> Extent | None:
    below, further = [*islice(row.siblings(1), 2), None, None][:2]
    if below is None or context.links_in(below.start, below.end) or below.end == below.start:
        return None
    if context.rivals_in(row.start, row.end):
        if len(below.children) != len(row.children):
            return None
        under = below.children[row.children.index(cell)]
        return Extent("table_below", under.start, under.end)
    above = list(islice(row.siblings(-1), 2))
    # Under a run of link rows, a row of text is the heading of the next run.
    if above and context.links_in(above[0].start, above[0].end):
        return None
    repeats = any(other and context.links_in(other.start, other.end) for other in (further, *above[1:]))
    return Extent("table_alternating", row.start, below.end) if repeats or further is None else None
