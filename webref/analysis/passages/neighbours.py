"""A link in a paragraph of its own: the text that leads in to it, and the text that comments on it."""

import re
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.cohesion import names_target
from webref.analysis.passages.context import MAX_PASSAGE, MAX_WRAPPERS, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import ancestors, quotation_around
from webref.analysis.passages.prose import sentences_of

# NUL stands for the link.
_SOURCE_LINE = re.compile(
    r"\W*(?:(?:source|via|from|出典|引用元?)\W*)?\0\W*(?:より(?:引用)?\W*)?", re.IGNORECASE
)
_BRACKETED = re.compile(r"[(（].*[)）]")
# More words than this beside a link already describe it.
_MAX_CAPTION = 30


def attribution(context: LinkContext) -> Extent | None:
    """A line that only names the source of the quotation above it."""
    if context.line != context.paragraph or context.rivals_in(*context.line):
        return None
    above = context.paragraph_before(context.line[0])
    if above is None or not _SOURCE_LINE.fullmatch(f"{context.before}\0{context.after}"):
        return None
    quotation = quotation_around(context.block_at(above[0]))
    if quotation is None or context.line[1] - quotation.start > MAX_PASSAGE:
        return None
    is_source = (context.before + context.after).strip() or quotation.end == context.line[1]
    return Extent("before_link", quotation.start, context.line[1]) if is_source else None


def with_neighbours(context: LinkContext, extent: Extent) -> Extent:
    if not context.anchor:
        return extent
    start = lead_in(context, extent.start)
    if cues.text_weight(context.unlinked_text(extent.start, extent.end)) > _MAX_CAPTION:
        is_led_in = is_announced(context, extent.start)
        return Extent("before_link", start, extent.end) if is_led_in and start is not None else extent
    is_source = not context.is_first or any(
        up.tag == "figure" for up in islice(ancestors(context.link.element), MAX_WRAPPERS)
    )
    end = None if is_source else comment_end(context, (extent.start, extent.end))
    if start is None:
        return extent if end is None else Extent("after_link", extent.start, end)
    return Extent("before_link", start, end or extent.end)


def lead_in(context: LinkContext, start: int, is_expected: bool = False) -> int | None:
    """Where the words that introduce the link begin. An embedded box is expected to have some."""
    paragraph = context.paragraph_before(start)
    if paragraph is None or not context.is_neighbour(paragraph):
        return None
    sentence = sentences_of(context.page, paragraph)[-1]
    text = context.read(sentence)
    if context.rivals_in(*sentence) or cues.ADDRESS_LABEL.fullmatch(text):
        return None
    is_statement = cues.SENTENCE_END.search(text) and (
        is_expected or context.is_nameless or names_target(context, text)
    )
    if cues.POINTS_AHEAD.search(text):
        return sentence[0]
    return (paragraph if context.is_address else sentence)[0] if is_statement else None


def is_announced(context: LinkContext, start: int) -> bool:
    """Whether the text before this offset ends in a colon."""
    return context.text[max(0, start - 3) : start].rstrip().endswith((":", "："))


def comment_end(context: LinkContext, entry: Range, is_expected: bool = False) -> int | None:
    paragraph = context.paragraph_after(entry[1])
    if paragraph is None or not context.is_neighbour(paragraph):
        return None
    text = context.read(paragraph)
    if context.opens_with_link(paragraph) or cues.TURNS_AWAY.match(text):
        return None
    if cues.POINTS_BACK.match(text) or _BRACKETED.fullmatch(text) or _alternates(context, entry, paragraph):
        return paragraph[1]
    if context.rivals_in(*paragraph) or not cues.SENTENCE_END.search(text):
        return None
    previous = context.paragraph_before(entry[0])
    opens_section = previous is None or not context.is_neighbour(previous)
    return paragraph[1] if is_expected or opens_section or names_target(context, text) else None


def _alternates(context: LinkContext, entry: Range, paragraph: Range) -> bool:
    """Link, text, link, text: each text describes the link above it."""
    if context.is_address:
        return False
    previous = context.paragraph_before(entry[0])
    others = context.paragraph_after(paragraph[1]), previous and context.paragraph_before(previous[0])
    return any(other and context.is_only_links(other) and context.is_neighbour(other) for other in others)
