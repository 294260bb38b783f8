"""Entries that only their shape reveals: cards, link previews, and a heading with its text."""

import re
from collections import Counter
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.geometry import HEADING_TAGS, ancestors, quotation_around
from webref.analysis.passages.neighbours import comment_end, is_announced, lead_in, opens_run
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, Range, Spot
from webref.page import Element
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
# Advertisements and rules may stand between two cards, or between a heading and its link.
_NEIGHBOURS = 3
# A date or a price may follow a card's title on its line, but not a sentence.
_MAX_AFTER_TITLE = 40
# A box is about the link with clearly the most text, and a link in a heading outweighs any other.
_LEAD = 1.5
_TITLE_WEIGHT = 100


def preview(spot: Spot) -> Span | None:
    """An embedded box about the target, with the writer's words round it."""
    box = _preview_box(spot) if spot.is_label else None
    if box is None:
        return None
    start, end = _trimmed(spot, box.start, box.end)
    first = lead_in(spot, box.start, is_expected=True)
    last = (
        None if is_announced(spot, box.start) else comment_end(spot, (box.start, box.end), is_expected=True)
    )
    if start == end and first is not None:
        end = len(spot.text[first : box.start].rstrip()) + first
    return Span("preview", start if first is None else first, last or end)


def _preview_box(spot: Spot) -> Element | None:
    box = spot.link.element if spot.link.is_frame else None
    for element in (spot.link.element, *islice(ancestors(spot.link.element), _MAX_CLIMB)):
        if element.end - element.start > MAX_PASSAGE or element.tag in ("li", "td", "body"):
            break
        if _PREVIEW.search(element.get("class")) and _is_principal(spot, element):
            box = element
    return box


def card(spot: Spot) -> Span | None:
    """One of several boxes of the same build, each about its own link."""
    if "\n\n" in spot.anchor:
        span = Span("card", *_trimmed(spot, spot.link.start, spot.link.end))
        return span or Span("card", spot.link.start, spot.link.end)
    if not spot.is_label or cues.heft(spot.after) > _MAX_AFTER_TITLE or spot.paragraph[0] < spot.line[0]:
        return None
    for box in islice(ancestors(spot.link.element), _MAX_CLIMB):
        if box.end - box.start > MAX_PASSAGE or box.tag in ("body", "tr", "td", "dl", "ul", "ol"):
            return None
        if box.tag == "p" or "\n\n" not in spot.read((box.start, box.end)):
            continue
        if not _is_principal(spot, box) or not _has_card_shape(spot, box):
            return None
        start, end = _trimmed(spot, box.start, box.end)
        # A lone button or picture can only be about the box that it is in.
        is_whole = _is_repeated(spot, box) or (
            spot.is_nameless and not spot.is_address and _has_title(spot, start)
        )
        if cues.heft(spot.unlinked_text(start, end)) > cues.FEW_WORDS and is_whole:
            has_sublist = box.tag == "li" and any(child.tag in ("ul", "ol") for child in box.children)
            return None if has_sublist else Span("card", start, end)
    return None


def _has_title(spot: Spot, start: int) -> bool:
    return start < len(spot.text) and spot.block_at(start).tag in HEADING_TAGS - {"h1"}


def _has_card_shape(spot: Spot, box: Element) -> bool:
    """One title at most, and the link is that title, a picture or a button."""
    parts = _paragraphs(spot, box.start, box.end)
    titles = [block.tag for part in parts if (block := spot.block_at(part[0])).tag in HEADING_TAGS]
    if len(titles) != len(set(titles)):
        return False
    is_title = spot.block.tag in HEADING_TAGS or spot.link.start <= parts[0][1]
    is_button = spot.is_nameless or cues.CALL_TO_ACTION.match(spot.anchor) or (titles and spot.is_alone)
    return bool(is_title or is_button)


def _is_principal(spot: Spot, box: Element) -> bool:
    """Whether the box is about our link, and not about another that it holds."""
    rivals = spot.rivals_in(box.start, box.end)
    if not rivals or rivals > _MAX_RIVALS:
        return not rivals
    weights: Counter[str] = Counter()
    for anchor in spot.anchors_in(box.start, box.end):
        label = spot.read((anchor.start, anchor.end))
        is_title = spot.geometry.block_of(anchor).tag in HEADING_TAGS
        weight = 0 if cues.EMPTY_ANCHOR.fullmatch(label) else cues.heft(label) + _TITLE_WEIGHT * is_title
        weights["" if anchor in spot.target.elements else anchor.get("href")] += weight
    own = weights.pop("", 0)
    return own >= _LEAD * max(weights.values(), default=0)


def _is_repeated(spot: Spot, box: Element) -> bool:
    neighbours = (
        other for step in (-1, 1) for other in islice(spot.geometry.siblings(box, step), _NEIGHBOURS)
    )
    is_card = box.tag == "article" or "card" in box.get("class").lower()
    return any(
        _build(other) == _build(box) and (is_card or spot.geometry.has_anchor(other)) for other in neighbours
    )


def _build(element: Element) -> tuple[str, list[str], list[str]]:
    return element.tag, element.get("class").split()[:1], [child.tag for child in element.children[:1]]


def _trimmed(spot: Spot, start: int, end: int) -> Range:
    """Without the buttons and bylines at either end."""
    kept = [part for part in _paragraphs(spot, start, end) if not _is_trimming(spot, part)]
    return (kept[0][0], kept[-1][1]) if kept else (start, start)


def _paragraphs(spot: Spot, start: int, end: int) -> list[Range]:
    parts: list[Range] = []
    while (part := spot.paragraph_after(start)) and part[0] < end and len(parts) < _MAX_PARAGRAPHS:
        start = min(part[1], end)
        parts.append((part[0], start))
    return parts


def _is_trimming(spot: Spot, part: Range) -> bool:
    text = spot.read(part)
    if cues.BYLINE.fullmatch(text) or cues.EMPTY_ANCHOR.fullmatch(text):
        return True
    is_call = cues.CALL_TO_ACTION.match(text) and spot.block_at(part[0]).tag not in HEADING_TAGS
    is_button = spot.rivals_in(*part) or is_call
    return bool(is_button) and spot.is_only_links(part)


def heading(spot: Spot) -> Span | None:
    """A heading that holds the link, with the text under it."""
    title = spot.block
    if title.tag not in HEADING_TAGS:
        title = next((child for child in spot.link.element.children if child.tag in HEADING_TAGS), title)
    if title.tag not in HEADING_TAGS or spot.rivals_in(title.start, title.end):
        return None
    if spot.link.end > title.end:
        return None
    return Span("heading", title.start, _section_end(spot, title))


def under_heading(spot: Spot) -> Span | None:
    """An address or a button in a short section that has no other link: the section describes it."""
    if not (spot.anchor and spot.is_label) or cues.heft(spot.after) or not (title := _title_above(spot)):
        return None
    name, end = spot.read((title.start, title.end)), _section_end(spot, title)
    if (
        title.tag == "h1"
        or cues.ADDRESS_LABEL.fullmatch(name)
        or spot.rivals_in(title.start, max(end, spot.link.end))
    ):
        return None
    if opens_run(spot):
        return None
    between = spot.read((title.end, spot.line[0]))
    bare_name = letters(name).lstrip("0123456789")
    if spot.is_nameless:
        previous = spot.paragraph_before(title.start)
        is_one_of_a_series = previous and spot.rivals_in(*previous) and not cues.ANNOUNCES.search(between)
        fits = not between.strip() or bare_name in letters(between) or is_one_of_a_series
    else:
        fits = letters(spot.anchor) in bare_name or (len(bare_name) > 3 and bare_name in letters(spot.anchor))
    return Span("heading", title.start, end) if fits else None


def _title_above(spot: Spot) -> Element | None:
    start = spot.paragraph[0]
    for _ in range(_NEIGHBOURS + 1):
        part = spot.paragraph_before(start)
        if part is None or spot.rivals_in(*part):
            return None
        start, block = part[0], spot.block_at(part[0])
        if block.tag in HEADING_TAGS:
            return block
    return None


def _section_end(spot: Spot, title: Element) -> int:
    """Up to the next heading, rule or entry, or the end of the element that holds the section."""
    holder = next((up for up in ancestors(title) if up.end - title.end > cues.FEW_WORDS), title)
    end = title.end
    for part in _paragraphs(spot, title.end, holder.end):
        block = spot.block_at(part[0])
        is_too_long = part[1] - title.start > MAX_PASSAGE
        is_subheading = block.tag in HEADING_TAGS and block.tag > title.tag and end == title.end
        if (block.tag in HEADING_TAGS and not is_subheading) or block.tag == "pre" or is_too_long:
            break
        if (is_subheading and spot.rivals_in(*part)) or _is_embedded_post(spot, block):
            break
        if end > title.end and _leaves_subject(spot, part):
            break
        if not _is_trimming(spot, part):
            end = part[1]
    return end


def _is_embedded_post(spot: Spot, block: Element) -> bool:
    """A quotation that links to a source of its own."""
    quotation = quotation_around(block)
    if quotation is None or quotation.start <= spot.link.start < quotation.end:
        return False
    return bool(spot.rivals_in(quotation.start, quotation.end))


def _leaves_subject(spot: Spot, part: Range) -> bool:
    """The paragraph is another link's entry, a change of subject, or a label such as "References"."""
    text = spot.read(part)
    is_label = cues.ADDRESS_LABEL.fullmatch(text) and any(map(str.isalpha, text))
    return bool(
        is_label or cues.TURNS_AWAY.match(text) or (spot.rivals_in(*part) and spot.opens_with_link(part))
    )
