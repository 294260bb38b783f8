"""What a text stands under: its headings, its item's name, its row's label and its columns."""

from collections.abc import Iterator
from itertools import chain, islice

from webref.analysis.changes.blocks import Block
from webref.analysis.changes.heading_paths import heading_path
from webref.analysis.changes.markup import ITEMS, LONGEST_LABEL
from webref.analysis.changes.masking import LETTER
from webref.analysis.changes.noise_patterns import PRICE, STATE
from webref.page import HEADING_TAGS, Element, Page
from webref.page.headings import Headings
from webref.page.paragraphs import Paragraph, Paragraphs
from webref.page.structure import Record, RecordKind, records_at
from webref.page.tables import column_headings
from webref.text.folding import fold

_STEP = " › "
_MOST_STEPS = 4
_MOST_COLUMNS = 8
# A figure's label is in a box with it, and no more than this many lines away.
_LABEL_REACH, _LARGEST_LABELLED_BOX, _MOST_WRAPPERS = 3, 300, 6


def context_at(page: Page, offset: int) -> str | None:
    """For the text at a position of `page.text`."""
    if not page.text:
        return None
    paragraph = page.derived(Paragraphs).at(offset)
    return _or_given(page, paragraph.block, _of_paragraph(page, paragraph, offset))


def _of_paragraph(page: Page, paragraph: Paragraph, offset: int) -> str | None:
    start, end, holder = paragraph
    is_detail = end - start <= LONGEST_LABEL and _is_value(page.text[start:end])
    is_detail = is_detail and not (holder.tag in HEADING_TAGS and STATE.search(fold(page.text[start:end])))
    records = [each for each in records_at(page, offset) if each.kind is not RecordKind.SECTION]
    names = [each for each in records if _names(each, paragraph)]
    label = _column(page, holder, offset) or (_label(page, paragraph) if is_detail else None)
    item = next((each for each in names if each.kind in ITEMS and each.kind is not RecordKind.ROW), None)
    if item and is_detail and PRICE.search(fold(page.text[item.start : item.end])):
        inner = [each.title for each in reversed(names[: names.index(item) + 1])]
        return _joined([*inner, None if label and _is_value(label) else label])
    # Where a heading of its own has opened a record, the headings say more than its title.
    last = page.derived(Headings).last_before(start)
    outer = [each.title for each in reversed(names[:2]) if not last or last.heading.start < each.start]
    return _joined([*heading_path(page, start), *outer, label])


def context_by(page: Page, element: Element) -> str | None:
    """For a picture or a control, which takes no room in the text and so goes by the text beside it."""
    box = next((each for each in (element, *element.ancestors()) if each.end > each.start), None)
    if box is None:
        return None
    offset = max(min(element.start, box.end - 1), box.start)
    section = page.derived(Headings).last_before(offset)
    is_by_heading = section and offset < section.heading.end and section.heading.end <= element.start
    return section.title if section and is_by_heading else page.derived(context_at, offset)


def headings_at(page: Page, offset: int) -> str | None:
    """Quick enough to ask of every block."""
    found = _joined(heading_path(page, offset))
    is_noted = page.derived(_has_given) and page.text
    return _or_given(page, page.derived(Paragraphs).at(offset).block, found) if is_noted else found


def context_of(block: Block, old_text: str | None = None) -> str | None:
    """An edited row names the columns that differ from `old_text`, and a new one all of them."""
    page, row = block.page, block.holder
    if row.tag != "tr":
        return context_at(page, block.start) if block.end > block.start else context_by(page, row)
    cells = [cell for cell in row.children if cell.end > cell.start]
    texts = [" ".join(page.text_of(cell).split()) for cell in cells]
    before = [" ".join(text.split()) for text in (old_text or "").split("\t") if text.strip()]
    if len(before) == len(texts) and before != texts:
        cells = [cell for cell, old, new in zip(cells, before, texts, strict=True) if old != new]
    label = next((text for text in texts[:2] if text in before and LETTER.search(text)), None)
    columns = dict.fromkeys(filter(None, (_column(page, cell, cell.start) for cell in cells[:_MOST_COLUMNS])))
    own = ": ".join(filter(None, [label and label[:LONGEST_LABEL], ", ".join(columns)]))
    return _joined([headings_at(page, block.start), own])


def _joined(steps: list[str | None] | list[str]) -> str | None:
    return _STEP.join(list(dict.fromkeys(filter(None, steps)))[-_MOST_STEPS:]) or None


def _or_given(page: Page, element: Element, found: str | None) -> str | None:
    """What the reader of a PDF, or a selector that cut the text out, has noted on a child of the body."""
    if not page.derived(_has_given):
        return found
    top = next((up for up in (element, *element.ancestors()) if up.parent and up.parent.tag == "body"), None)
    if top and top.tag == "section" and top.get("data-page").isdigit():
        return f"p. {top.get('data-page')}"
    is_whole = top and (top.start, top.end) == (element.start, element.end)
    return top.get("data-context") or found if top and (is_whole or not found) else found


def _has_given(page: Page) -> bool:
    return page.tree.css_first("body > [data-context], body > section[data-page]") is not None


def _is_value(text: str) -> bool:
    folded = fold(text)
    is_figure = any(map(str.isdigit, folded)) and len(LETTER.findall(folded)) <= len(folded) / 2
    return is_figure or not LETTER.search(folded) or bool(PRICE.search(folded) or STATE.search(folded))


def _names(record: Record, paragraph: Paragraph) -> bool:
    """Whether its title says something of the paragraph. A card's first line may be only another line."""
    title = record.title
    is_own = title in record.page.text[paragraph.start : paragraph.end]
    return not is_own and (
        record.kind in (RecordKind.PAIR, RecordKind.ROW) or not _is_value(title) or record.has_title
    )


def _column(page: Page, cell: Element, offset: int) -> str | None:
    cells = (each for each in (cell, *islice(cell.ancestors(), 2)) if each.tag in ("td", "th"))
    row = next((each.parent for each in cells), None)
    headings = column_headings(page, row, offset) if row else []
    titles = ((each.tag, " ".join(page.text_of(each).split())) for each in headings)
    # In a table with no header, the first row is only another row.
    named = (
        title
        for tag, title in titles
        if tag == "th" or (LETTER.search(title) and not PRICE.search(fold(title)))
    )
    return " ".join(title for title in named if 0 < len(title) <= LONGEST_LABEL) or None


def _label(page: Page, value: Paragraph) -> str | None:
    """The nearest words in the smallest box that holds more than the value."""
    for box in islice(value.block.ancestors(), _MOST_WRAPPERS):
        if box.end - box.start > _LARGEST_LABELLED_BOX or box.tag in ("body", "tr", "ul", "ol"):
            break
        near = (each for each in _nearest(page, value, box) if not _is_control(page, each))
        texts = (page.text[start:end] for start, end, _ in near)
        pictures = (
            each.get("alt") for each in islice(box.descendants(), _LABEL_REACH * 3) if each.tag == "img"
        )
        if label := next((text for text in chain(texts, pictures) if not _is_value(text)), None):
            return " ".join(label.split()) if len(label) <= LONGEST_LABEL else None
    return None


def _is_control(page: Page, paragraph: Paragraph) -> bool:
    (first, *_) = page.runs_between(paragraph.start, paragraph.end)
    return any(
        each.tag in ("button", "label") for each in (first.element, *islice(first.element.ancestors(), 2))
    )


def _nearest(page: Page, value: Paragraph, box: Element) -> Iterator[Paragraph]:
    """A label comes before its value, unless the box opens with a value."""
    paragraphs = page.derived(Paragraphs)
    index, first = paragraphs.index_at(value.start), paragraphs.at(box.start)
    is_after = _is_value(page.text[first.start : first.end])
    near = (
        paragraphs.all[index + 1 : index + 1 + _LABEL_REACH]
        if is_after
        else paragraphs.all[max(index - _LABEL_REACH, 0) : index][::-1]
    )
    return (each for each in near if box.start <= each.start < box.end)
