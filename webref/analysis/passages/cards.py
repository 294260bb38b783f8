"""Entries that only their shape reveals: cards, link previews, and a heading with its text."""

import re
from collections import Counter
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import ancestors, quotation_around
from webref.analysis.passages.neighbours import comment_end, is_announced, lead_in, opens_run
from webref.page import HEADING_TAGS, Element
from webref.page.structure import twins
from webref.text.folding import letters

# What blog engines and affiliate plug-ins call the boxes that they make from a pasted address.
_PREVIEW = re.compile(
    r"(?:blog|link|url|ogp|embed|bookmark)[-_]?(?:card|preview|box)|onebox|unfurl|embed|amazon|amazlet|asin|rakuten"
    r"|kaerebalink|booklink|rinker|pochipp|appreach|affiliate",
    re.IGNORECASE,
)
# Grid frameworks wrap a card's title in half a dozen boxes.
_MAX_CLIMB = 8
# Enough for a byline and a few tags or shop buttons; more make a list of links.
_MAX_RIVALS = 8
# An entry of a review runs to a few paragraphs and a list of facts.
_MAX_PARAGRAPHS = 16
# Advertisements and rules may stand between a heading and its link.
_NEIGHBOURS = 3
# A date or a price may follow a card's title on its line, but not a sentence.
_MAX_AFTER_TITLE = 40
# A box is about the link with clearly the most text, and a link in a heading outweighs any other.
_LEAD = 1.5
_TITLE_WEIGHT = 100
_SHORTEST_NAME = 3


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
    if start == end and first is not None:
        end = len(context.text[first : box.start].rstrip()) + first
    return Extent("preview", start if first is None else first, last or end)


def _preview_box(context: LinkContext) -> Element | None:
    box = context.link.element if context.link.is_frame else None
    for element in (context.link.element, *islice(ancestors(context.link.element), _MAX_CLIMB)):
        if element.end - element.start > MAX_PASSAGE or element.tag in ("li", "td", "body"):
            break
        if _PREVIEW.search(element.get("class")) and _is_principal(context, element):
            box = element
    return box


def card(context: LinkContext) -> Extent | None:
    """One of several boxes of the same build, each about its own link."""
    if "\n\n" in context.anchor:
        extent = Extent("card", *_trimmed(context, context.link.start, context.link.end))
        return extent or Extent("card", context.link.start, context.link.end)
    if (
        not context.is_label
        or cues.text_weight(context.after) > _MAX_AFTER_TITLE
        or context.paragraph[0] < context.line[0]
    ):
        return None
    for box in islice(ancestors(context.link.element), _MAX_CLIMB):
        if box.end - box.start > MAX_PASSAGE or box.tag in ("body", "tr", "td", "dl", "ul", "ol"):
            return None
        if box.tag == "p" or "\n\n" not in context.read((box.start, box.end)):
            continue
        if not _is_principal(context, box) or not _has_card_shape(context, box):
            return None
        start, end = _trimmed(context, box.start, box.end)
        # A lone button or picture can only be about the box that it is in.
        is_whole = _is_repeated(context, box) or (
            context.is_nameless and not context.is_address and _has_title(context, start)
        )
        if cues.text_weight(context.unlinked_text(start, end)) > cues.FEW_WORDS and is_whole:
            has_sublist = box.tag == "li" and any(child.tag in ("ul", "ol") for child in box.children)
            return None if has_sublist else Extent("card", start, end)
    return None


def _has_title(context: LinkContext, start: int) -> bool:
    return start < len(context.text) and context.block_at(start).tag in HEADING_TAGS - {"h1"}


def _has_card_shape(context: LinkContext, box: Element) -> bool:
    """One title at most, and the link is that title, a picture or a button."""
    parts = _paragraphs(context, box.start, box.end)
    titles = [block.tag for part in parts if (block := context.block_at(part[0])).tag in HEADING_TAGS]
    if len(titles) != len(set(titles)):
        return False
    is_title = context.block.tag in HEADING_TAGS or context.link.start <= parts[0][1]
    is_button = (
        context.is_nameless or cues.CALL_TO_ACTION.match(context.anchor) or (titles and context.is_alone)
    )
    return bool(is_title or is_button)


def _is_principal(context: LinkContext, box: Element) -> bool:
    """Whether the box is about our link, and not about another that it holds."""
    rivals = context.rivals_in(box.start, box.end)
    if not rivals or rivals > _MAX_RIVALS:
        return not rivals
    weights: Counter[str] = Counter()
    for anchor in context.anchors_in(box.start, box.end):
        label = context.read((anchor.start, anchor.end))
        is_title = anchor.block.tag in HEADING_TAGS
        weight = (
            0 if cues.EMPTY_ANCHOR.fullmatch(label) else cues.text_weight(label) + _TITLE_WEIGHT * is_title
        )
        weights["" if anchor in context.target.elements else anchor.get("href")] += weight
    own = weights.pop("", 0)
    return own >= _LEAD * max(weights.values(), default=0)


def _is_repeated(context: LinkContext, box: Element) -> bool:
    is_card = box.tag == "article" or "card" in box.get("class").lower()
    opening = [child.tag for child in box.children[:1]]
    alike = (twin for twin in twins(box) if [child.tag for child in twin.children[:1]] == opening)
    return any(is_card or context.geometry.has_anchor(twin) for twin in alike)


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
    if cues.BYLINE.fullmatch(text) or cues.EMPTY_ANCHOR.fullmatch(text):
        return True
    is_call = cues.CALL_TO_ACTION.match(text) and context.block_at(part[0]).tag not in HEADING_TAGS
    is_button = context.rivals_in(*part) or is_call
    return bool(is_button) and context.is_only_links(part)


def heading(context: LinkContext) -> Extent | None:
    """A heading that holds the link, with the text under it."""
    title = context.block
    if title.tag not in HEADING_TAGS:
        title = next((child for child in context.link.element.children if child.tag in HEADING_TAGS), title)
    if title.tag not in HEADING_TAGS or context.rivals_in(title.start, title.end):
        return None
    if context.link.end > title.end:
        return None
    return Extent("heading", title.start, _section_end(context, title))


def under_heading(context: LinkContext) -> Extent | None:
    """An address or a button in a short section that has no other link: the section describes it."""
    if (
        not (context.anchor and context.is_label)
        or cues.text_weight(context.after)
        or not (title := _title_above(context))
    ):
        return None
    name, end = context.read((title.start, title.end)), _section_end(context, title)
    if (
        title.tag == "h1"
        or cues.ADDRESS_LABEL.fullmatch(name)
        or context.rivals_in(title.start, max(end, context.link.end))
    ):
        return None
    if opens_run(context):
        return None
    between = context.read((title.end, context.line[0]))
    bare_name = letters(name).lstrip("0123456789")
    if context.is_nameless:
        previous = context.paragraph_before(title.start)
        is_one_of_a_series = previous and context.rivals_in(*previous) and not cues.ANNOUNCES.search(between)
        fits = not between.strip() or bare_name in letters(between) or is_one_of_a_series
    else:
        fits = letters(context.anchor) in bare_name or (
            len(bare_name) > 3 and bare_name in letters(context.anchor)
        )
    return Extent("heading", title.start, end) if fits else None


def named_by_heading(context: LinkContext) -> Extent | None:
    """In a list of reviews, a heading names the thing and the text under it links that name."""
    name, title = letters(context.anchor), _title_above(context)
    if title is None or title.tag == "h1" or context.is_label or len(name) < _SHORTEST_NAME:
        return None
    heading_name = letters(context.read((title.start, title.end))).lstrip("0123456789")
    if name not in heading_name or 2 * len(name) < len(heading_name):
        return None
    end = _section_end(context, title)
    return Extent("heading", title.start, end) if end >= context.link.end else None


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
    """Up to the next heading, rule or entry, or the end of the element that holds the section."""
    holder = next((up for up in ancestors(title) if up.end - title.end > cues.FEW_WORDS), title)
    end = title.end
    for part in _paragraphs(context, title.end, holder.end):
        block = context.block_at(part[0])
        is_too_long = part[1] - title.start > MAX_PASSAGE
        is_subheading = block.tag in HEADING_TAGS and block.tag > title.tag and end == title.end
        if (block.tag in HEADING_TAGS and not is_subheading) or block.tag == "pre" or is_too_long:
            break
        if (is_subheading and context.rivals_in(*part)) or _is_embedded_post(context, block):
            break
        if end > title.end and _leaves_subject(context, part):
            break
        if not _is_trimming(context, part):
            end = part[1]
    return end


def _is_embedded_post(context: LinkContext, block: Element) -> bool:
    """A quotation that links to a source of its own."""
    quotation = quotation_around(block)
    if quotation is None or quotation.start <= context.link.start < quotation.end:
        return False
    return bool(context.rivals_in(quotation.start, quotation.end))


def _leaves_subject(context: LinkContext, part: Range) -> bool:
    """The paragraph is another link's entry, a change of subject, or a label such as "References"."""
    text = context.read(part)
    is_label = cues.ADDRESS_LABEL.fullmatch(text) and any(map(str.isalpha, text))
    return bool(
        is_label
        or cues.TURNS_AWAY.match(text)
        or (context.rivals_in(*part) and context.opens_with_link(part))
    )
