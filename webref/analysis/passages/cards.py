"""Entries that only their shape reveals: cards, link previews, and a heading with its text."""

import re
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import ancestors, quotation_around
from webref.analysis.passages.neighbours import comment_end, is_announced, lead_in
from webref.page import HEADING_TAGS, Element
from webref.page.structure import RecordKind, records_at
from webref.text.folding import letters

# What blog engines and affiliate plug-ins call the boxes that they make from a pasted address.
_PREVIEW = re.compile(
    r"(?:blog|link|url|ogp|embed|bookmark)[-_]?(?:card|preview|box)|onebox|unfurl|embed|amazon|amazlet|asin|rakuten"
    r"|kaerebalink|booklink|rinker|pochipp|appreach|affiliate",
    re.IGNORECASE,
)
# Plug-ins wrap a preview's title in half a dozen boxes.
_MAX_CLIMB = 8
# An entry of a review runs to a few paragraphs and a list of facts.
_MAX_PARAGRAPHS = 16
# Advertisements and rules may stand between a heading and its link.
_NEIGHBOURS = 3


def preview(context: LinkContext) -> Extent | None:
    """An embedded box about the target, with the writer's words round it."""
    box = _preview_box(context) if context.is_label else None
    if box is None:
        return None
    start, end = _trimmed(context, box.start, box.end)
    first = lead_in(context, box.start, is_expected=True)
    last = (
        None
        if is_announced(context, box.start)
        else comment_end(context, (box.start, box.end), is_expected=True)
    )
    return Extent("preview", start if first is None else first, last or end)


def _preview_box(context: LinkContext) -> Element | None:
    box = context.link.element if context.link.is_frame else None
    for element in (context.link.element, *islice(ancestors(context.link.element), _MAX_CLIMB)):
        if element.end - element.start > MAX_PASSAGE or element.tag in ("li", "td", "body"):
            break
        if _PREVIEW.search(element.get("class")):
            box = element
    return box


def card(context: LinkContext) -> Extent | None:
    """One of several boxes of the same build, each about its own link."""
    if "\n\n" in context.anchor:
        return Extent("card", context.link.start, context.link.end)
    records = records_at(context.page, context.link.start) if context.is_label else []
    box = next((record for record in records if record.kind is not RecordKind.SECTION), None)
    if box is None or box.kind is not RecordKind.CARD:
        return None
    is_on_top = context.link.start <= context.geometry.paragraph_at(box.start)[1]
    is_title = box.link in context.target.elements and (is_on_top or context.block.tag in HEADING_TAGS)
    is_button = cues.CALL_TO_ACTION.match(context.anchor)
    return Extent("card", *_trimmed(context, box.start, box.end)) if is_title or is_button else None


def _trimmed(context: LinkContext, start: int, end: int) -> Range:
    """Without the buttons and bylines at either end."""
    kept = [part for part in _paragraphs(context, start, end) if not _is_trimming(context, part)]
    return (kept[0][0], kept[-1][1]) if kept else (start, start)


def _paragraphs(context: LinkContext, start: int, end: int) -> list[Range]:
    parts: list[Range] = []
    while (part := context.paragraph_after(start)) and part[0] < end and len(parts) < _MAX_PARAGRAPHS:
        start = min(part[1], end)
        parts.append((part[0], start))
    return parts


def _is_trimming(context: LinkContext, part: Range) -> bool:
    text = context.read(part)
    is_button = context.rivals_in(*part) or cues.CALL_TO_ACTION.match(text)
    return bool(cues.BYLINE.fullmatch(text) or (is_button and context.is_only_links(part)))


def heading(context: LinkContext) -> Extent | None:
    """A heading that holds the link, with the text under it."""
    title = context.block
    if title.tag not in HEADING_TAGS:
        title = next((child for child in context.link.element.children if child.tag in HEADING_TAGS), title)
    if title.tag not in HEADING_TAGS:
        return None
    return Extent("heading", title.start, _section_end(context, title))


def under_heading(context: LinkContext) -> Extent | None:
    """An address or a button in a short section that has no other link: the section describes it."""
    title = _title_above(context) if context.anchor and context.is_label else None
    if title is None or cues.text_weight(context.after):
        return None
    name, end = context.read((title.start, title.end)), _section_end(context, title)
    if cues.ADDRESS_LABEL.fullmatch(name) or context.rivals_in(title.start, max(end, context.link.end)):
        return None
    between = context.read((title.end, context.line[0]))
    bare_name = letters(name).lstrip("0123456789")
    if context.is_nameless:
        previous = context.paragraph_before(title.start)
        is_one_of_a_series = previous and context.rivals_in(*previous)
        fits = not between.strip() or bare_name in letters(between) or is_one_of_a_series
    else:
        fits = len(bare_name) > 3 and bare_name in letters(context.anchor)
    return Extent("heading", title.start, end) if fits else None


def _title_above(context: LinkContext) -> Element | None:
    start = context.paragraph[0]
    for _ in range(_NEIGHBOURS + 1):
        part = context.paragraph_before(start)
        if part is None or context.rivals_in(*part):
            return None
        start, block = part[0], context.block_at(part[0])
        if block.tag in HEADING_TAGS:
            return block
    return None


def _section_end(context: LinkContext, title: Element) -> int:
    """Up to the next heading, code or embedded post, or the end of the element that holds the section."""
    holder = next((up for up in ancestors(title) if up.end - title.end > cues.FEW_WORDS), title)
    end = title.end
    for part in _paragraphs(context, title.end, holder.end):
        block = context.block_at(part[0])
        if block.tag in HEADING_TAGS or block.tag == "pre" or part[1] - title.start > MAX_PASSAGE:
            break
        if _is_embedded_post(context, block):
            break
        if not _is_trimming(context, part):
            end = part[1]
    return end


def _is_embedded_post(context: LinkContext, block: Element) -> bool:
    """A quotation that links to a source of its own."""
    quotation = quotation_around(block)
    return quotation is not None and bool(context.rivals_in(quotation.start, quotation.end))
