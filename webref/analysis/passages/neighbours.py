"""A link in a paragraph of its own: the text that leads in to it, and the text that comments on it."""

import re
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.geometry import ancestors, quotation_around
from webref.analysis.passages.prose import sentences_of
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, MAX_WRAPPERS, Range, Spot
from webref.analysis.passages.ties import names_target

# NUL stands for the link.
_SOURCE_LINE = re.compile(
    r"\W*(?:(?:source|via|from|出典|引用元?)\W*)?\0\W*(?:より(?:引用)?\W*)?", re.IGNORECASE
)
_BRACKETED = re.compile(r"[(（].*[)）]")
# A longer line above an address is a paragraph of its own, and no name.
_MAX_NAME = 100
# A paragraph this short above an address is all about it.
_MAX_NOTE = 300
# A shorter line after a run of links names the next run.
_MIN_REMARK = 24
# More words than this beside a link already describe it.
_MAX_CAPTION = 30
# Where a paragraph announces what follows it: "... as shown below:".
_ENDING = 30


def attribution(spot: Spot) -> Span | None:
    """A line that only names the source of the quotation above it."""
    if spot.line != spot.paragraph or not spot.anchor or spot.rivals_in(*spot.line):
        return None
    above = spot.paragraph_before(spot.line[0])
    if above is None or not _SOURCE_LINE.fullmatch(f"{spot.before}\0{spot.after}") or opens_run(spot):
        return None
    quotation = quotation_around(spot.block_at(above[0]))
    is_marked = bool((spot.before + spot.after).strip())
    if quotation and (is_marked or quotation.end == spot.line[1]):
        start = quotation.start
    elif spot.before == "[" and spot.is_neighbour(above) and cues.SENTENCE_END.search(spot.read(above)):
        start = above[0]
    else:
        return None
    is_one_quotation = spot.line[1] - start <= MAX_PASSAGE and not spot.opens_with_link(above)
    return Span("before_link", start, spot.line[1]) if is_one_quotation else None


def with_neighbours(spot: Spot, span: Span) -> Span:
    start = lead_in(spot, span.start) if spot.anchor else None
    if not spot.anchor or cues.heft(spot.unlinked_text(span.start, span.end)) > _MAX_CAPTION:
        return (
            Span("before_link", start, span.end)
            if start is not None and is_announced(spot, span.start)
            else span
        )
    is_source = not spot.is_first or any(
        up.tag == "figure" for up in islice(ancestors(spot.link.element), MAX_WRAPPERS)
    )
    end = None if is_source else comment_end(spot, (span.start, span.end))
    if start is None:
        return span if end is None else Span("after_link", span.start, end)
    return Span("before_link", start, end or span.end)


def lead_in(spot: Spot, start: int, is_expected: bool = False) -> int | None:
    """Where the words that introduce the link begin. An embedded box is expected to have some."""
    paragraph = spot.paragraph_before(start)
    if paragraph is None or not spot.is_neighbour(paragraph) or opens_run(spot):
        return None
    sentence = sentences_of(spot.page, paragraph)[-1]
    text = spot.read(sentence)
    if spot.rivals_in(*sentence) or cues.ADDRESS_LABEL.fullmatch(text) or cues.SIGNS_OFF.match(text):
        return None
    if spot.is_address and (name := _name_above(spot, paragraph)):
        return name[0]
    is_statement = cues.SENTENCE_END.search(text) and (
        is_expected or spot.is_nameless or names_target(spot, text)
    )
    if cues.POINTS_AHEAD.search(text):
        return sentence[0]
    is_caption = (
        spot.is_address and paragraph[1] - paragraph[0] <= _MAX_NOTE and not spot.rivals_in(*paragraph)
    )
    return (paragraph if is_caption else sentence)[0] if is_statement else None


def is_announced(spot: Spot, start: int) -> bool:
    """Whether the text before this offset ends in a colon."""
    return spot.text[max(0, start - 3) : start].rstrip().endswith((":", "："))


def opens_run(spot: Spot) -> bool:
    """Words before the first of several links lead in to all of them."""
    following = spot.paragraph_after(spot.paragraph[1])
    if not following or not spot.is_only_links(following) or not spot.rivals_in(*following):
        return False
    return spot.block_at(following[0]).tag == spot.block.tag != "div"


def _name_above(spot: Spot, paragraph: Range) -> Range | None:
    """The name that an address belongs to: the line above it, or the one above its description."""
    for part in (paragraph, spot.paragraph_before(paragraph[0])):
        if part is None or spot.links_in(*part) or not spot.is_neighbour(part):
            return None
        text = spot.read(part)
        if len(text) <= _MAX_NAME and not cues.SENTENCE_END.search(text) and "\n" not in text:
            return part
    return None


def comment_end(spot: Spot, entry: Range, is_expected: bool = False) -> int | None:
    paragraph = spot.paragraph_after(entry[1])
    if paragraph is None or not spot.is_neighbour(paragraph):
        return None
    text = spot.read(paragraph)
    if spot.opens_with_link(paragraph) or cues.TURNS_AWAY.match(text) or cues.BYLINE.fullmatch(text):
        return None
    if _announces_link(spot, paragraph) and not cues.POINTS_BACK.match(text):
        return None
    if cues.POINTS_BACK.match(text) or _BRACKETED.fullmatch(text) or _alternates(spot, entry, paragraph):
        return paragraph[1]
    if spot.rivals_in(*paragraph) or not cues.SENTENCE_END.search(text):
        return None
    previous = spot.paragraph_before(entry[0])
    opens_section = previous is None or not spot.is_neighbour(previous)
    return paragraph[1] if is_expected or opens_section or names_target(spot, text) else None


def _announces_link(spot: Spot, paragraph: Range) -> bool:
    following = spot.paragraph_after(paragraph[1])
    ending = spot.text[max(paragraph[0], paragraph[1] - _ENDING) : paragraph[1]]
    return bool(following and spot.opens_with_link(following) and cues.ANNOUNCES.search(ending))


def _alternates(spot: Spot, entry: Range, paragraph: Range) -> bool:
    """Link, text, link, text: each text describes the link above it."""
    if spot.is_address:
        return False
    previous = spot.paragraph_before(entry[0])
    if previous and spot.is_only_links(previous) and cues.heft(spot.read(paragraph)) < _MIN_REMARK:
        return False
    others = spot.paragraph_after(paragraph[1]), previous and spot.paragraph_before(previous[0])
    return any(other and spot.is_only_links(other) and spot.is_neighbour(other) for other in others)
