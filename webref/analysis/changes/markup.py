"""What the elements round a short text say about it."""

from itertools import islice

from webref.analysis.changes.blocks import HEADING_TAGS, NOT_A_DESTINATION, Block
from webref.analysis.changes.regions import name_words
from webref.page import Element

LONGEST_LABEL = 40
# An icon beside a longer text is not its only label.
_LONGEST_COUNT = 8
# A counter's icon and class name, or the card that a price is in, are never further out than this.
_MARKUP_LEVELS = 4
# A card holds a name, a few lines and a price.
_LONGEST_CARD = 600
_MOST_CARD_ELEMENTS = 200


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
    return "\n".join(map(name_words, filter(None, names))), has_icon


def column_heading(row: Block, inner: Element) -> str:
    """The text that the table's first row has above an element of this one."""
    cells = row.holder.children
    column = next((n for n, cell in enumerate(cells) if cell.start <= inner.start < cell.end), None)
    table = next((up for up in islice(row.holder.ancestors(), 2) if up.tag == "table"), None)
    if column is None or table is None:
        return ""
    sections = (each for each in table.children[:_MARKUP_LEVELS] if each.tag in ("thead", "tbody"))
    headings = next((section.children[0].children for section in sections if section.children), [])
    # Counted from the right, since a heading on the left often spans an icon and a title.
    from_right = len(cells) - column
    if from_right > len(headings):
        return ""
    heading = headings[-from_right]
    return row.page.text_of(heading) if heading.end - heading.start <= LONGEST_LABEL else ""


def item_href(value: Block) -> str | None:
    """The link of the card that a price or a state stands in: its title's, or its only one."""
    for box in (value.holder, *islice(value.holder.ancestors(), _MARKUP_LEVELS)):
        if box.end - box.start > _LONGEST_CARD or box.tag in ("main", "body"):
            break
        inside = islice(box.descendants(), _MOST_CARD_ELEMENTS)
        links = [each for each in inside if each.tag == "a" and _leads_away(each)]
        titles = [link for link in links if link.parent and link.parent.tag in HEADING_TAGS]
        if hrefs := {link.get("href") for link in titles or links}:
            return hrefs.pop() if len(hrefs) == 1 and _has_twin(box) else None
    return None


def _leads_away(link: Element) -> bool:
    href = link.get("href")
    return bool(href) and not href.startswith(NOT_A_DESTINATION)


def _has_twin(box: Element) -> bool:
    siblings = box.parent.children[:_MOST_CARD_ELEMENTS] if box.parent else []
    kinds = ((each.tag, each.get("class").split()[:1]) for each in siblings if each is not box)
    return (box.tag, box.get("class").split()[:1]) in kinds
