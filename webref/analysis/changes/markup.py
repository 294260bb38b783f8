"""What the elements round a short text say about it."""

from webref.analysis.changes.blocks import Block
from webref.page import Element
from webref.page.names import name_words
from webref.page.structure import RecordKind, records_at
from webref.page.tables import column_headings

LONGEST_LABEL = 40
# An icon beside a longer text is not its only label.
_LONGEST_COUNT = 8
# A counter's icon and class name are never further out than this.
_MARKUP_LEVELS = 4
ITEMS = (RecordKind.CARD, RecordKind.LIST_ENTRY, RecordKind.ROW)


def markup_round(element: Element) -> tuple[str, bool]:
    """The names on and beside a short text, one a line, and whether an icon is its only label."""
    names: list[str] = []
    has_icon, length = False, element.end - element.start
    current: Element | None = element
    for _ in range(_MARKUP_LEVELS):
        if current is None or current.end - current.start > LONGEST_LABEL:
            break
        icons = [child for child in current.children[:_MARKUP_LEVELS] if child.start == child.end]
        if current.end - current.start == length <= _LONGEST_COUNT and current.tag not in ("td", "li"):
            has_icon |= current.tag == "button" or any(icon.tag in ("svg", "i") for icon in icons)
        names.append("date" if current.tag == "time" else current.tag)
        for each in (current, *icons):
            names += (each.get(name) for name in ("class", "id", "aria-label", "title", "alt", "itemprop"))
        current = current.parent
    return "\n".join(" ".join(name_words(name)) for name in names if name), has_icon


def heading_above(row: Block, inner: Element) -> str:
    """The text that the table's header has above an element of this one."""
    heading = next(reversed(column_headings(row.page, row.holder, inner.start)), None)
    return row.page.text_of(heading) if heading and heading.end - heading.start <= LONGEST_LABEL else ""


def item_href(value: Block) -> str | None:
    """The link of the card, entry or row that a price or a state stands in."""
    items = (record for record in records_at(value.page, value.start) if record.kind in ITEMS)
    item = next(items, None)
    return item.link.get("href") if item and item.link else None
