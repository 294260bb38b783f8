"""A link in a paragraph of its own: the text that leads in to it, and the text that comments on it."""

import re
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.cohesion import names_target
from webref.analysis.passages.context import MAX_PASSAGE, MAX_WRAPPERS, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.geometry import ancestors, quotation_around
from webref.analysis.passages.prose import sentences_of
from webref.text.dates import is_date

# NUL stands for the link.
_SOURCE_LINE = re.compile(
    r"\W*(?:(?:source|via|from|出典|引用元?)\W*)?\0\W*(?:より(?:引用)?\W*)?", re.IGNORECASE
)
_EMBED = re.compile(r"twitter-tweet|instagram-media|(?:bluesky|mastodon|reddit)-embed")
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


def embedded_post(context: LinkContext) -> Extent | None:
    """A quotation that ends in a link with a date is a post from a social network."""
    quotation = quotation_around(context.link.element)
    if quotation is None or quotation.end - quotation.start > MAX_PASSAGE:
        return None
    links = (each for each in quotation.descendants() if each.tag == "a" and each.end == quotation.end)
    is_signed = any(is_date(context.page.text_of(link)) for link in links)
    if not (is_signed or _EMBED.search(quotation.names)):
        return None
    # A link in the post's own words goes without the signature under them.
    signature = context.text.rfind("\n\n", context.link.end, quotation.end)
    return Extent("post", quotation.start, quotation.end if signature < 0 else signature)


def attribution(context: LinkContext) -> Extent | None:
    """A line that only names the source of the quotation above it."""
    if context.line != context.paragraph or not context.anchor or context.rivals_in(*context.line):
        return None
    above = context.paragraph_before(context.line[0])
    if (
        above is None
        or not _SOURCE_LINE.fullmatch(f"{context.before}\0{context.after}")
        or opens_run(context)
    ):
        return None
    quotation = quotation_around(context.block_at(above[0]))
    is_marked = bool((context.before + context.after).strip())
    if quotation and (is_marked or quotation.end == context.line[1]):
        start = quotation.start
    elif (
        context.before == "["
        and context.is_neighbour(above)
        and cues.SENTENCE_END.search(context.read(above))
    ):
        start = above[0]
    else:
        return None
    is_one_quotation = context.line[1] - start <= MAX_PASSAGE and not context.opens_with_link(above)
    return Extent("before_link", start, context.line[1]) if is_one_quotation else None


def with_neighbours(context: LinkContext, extent: Extent) -> Extent:
    start = lead_in(context, extent.start) if context.anchor else None
    if not context.anchor or cues.text_weight(context.unlinked_text(extent.start, extent.end)) > _MAX_CAPTION:
        return (
            Extent("before_link", start, extent.end)
            if start is not None and is_announced(context, extent.start)
            else extent
        )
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
    if paragraph is None or not context.is_neighbour(paragraph) or opens_run(context):
        return None
    sentence = sentences_of(context.page, paragraph)[-1]
    text = context.read(sentence)
    if context.rivals_in(*sentence) or cues.ADDRESS_LABEL.fullmatch(text) or cues.SIGNS_OFF.match(text):
        return None
    if context.is_address and (name := _name_above(context, paragraph)):
        return name[0]
    is_statement = cues.SENTENCE_END.search(text) and (
        is_expected or context.is_nameless or names_target(context, text)
    )
    if cues.POINTS_AHEAD.search(text):
        return sentence[0]
    is_caption = (
        context.is_address and paragraph[1] - paragraph[0] <= _MAX_NOTE and not context.rivals_in(*paragraph)
    )
    return (paragraph if is_caption else sentence)[0] if is_statement else None


def is_announced(context: LinkContext, start: int) -> bool:
    """Whether the text before this offset ends in a colon."""
    return context.text[max(0, start - 3) : start].rstrip().endswith((":", "："))


def opens_run(context: LinkContext) -> bool:
    """Words before the first of several links lead in to all of them."""
    following = context.paragraph_after(context.paragraph[1])
    if not following or not context.is_only_links(following) or not context.rivals_in(*following):
        return False
    return context.block_at(following[0]).tag == context.block.tag != "div"


def _name_above(context: LinkContext, paragraph: Range) -> Range | None:
    """The name that an address belongs to: the line above it, or the one above its description."""
    for part in (paragraph, context.paragraph_before(paragraph[0])):
        if part is None or context.links_in(*part) or not context.is_neighbour(part):
            return None
        text = context.read(part)
        if len(text) <= _MAX_NAME and not cues.SENTENCE_END.search(text) and "\n" not in text:
            return part
    return None


def comment_end(context: LinkContext, entry: Range, is_expected: bool = False) -> int | None:
    paragraph = context.paragraph_after(entry[1])
    if paragraph is None or not context.is_neighbour(paragraph):
        return None
    text = context.read(paragraph)
    if context.opens_with_link(paragraph) or cues.TURNS_AWAY.match(text) or cues.BYLINE.fullmatch(text):
        return None
    if _announces_link(context, paragraph) and not cues.POINTS_BACK.match(text):
        return None
    if cues.POINTS_BACK.match(text) or _BRACKETED.fullmatch(text) or _alternates(context, entry, paragraph):
        return paragraph[1]
    if context.rivals_in(*paragraph) or not cues.SENTENCE_END.search(text):
        return None
    previous = context.paragraph_before(entry[0])
    opens_section = previous is None or not context.is_neighbour(previous)
    return paragraph[1] if is_expected or opens_section or names_target(context, text) else None


def _announces_link(context: LinkContext, paragraph: Range) -> bool:
    following = context.paragraph_after(paragraph[1])
    ending = context.text[max(paragraph[0], paragraph[1] - _ENDING) : paragraph[1]]
    return bool(following and context.opens_with_link(following) and cues.ANNOUNCES.search(ending))


def _alternates(context: LinkContext, entry: Range, paragraph: Range) -> bool:
    """Link, text, link, text: each text describes the link above it."""
    if context.is_address:
        return False
    previous = context.paragraph_before(entry[0])
    if (
        previous
        and context.is_only_links(previous)
        and cues.text_weight(context.read(paragraph)) < _MIN_REMARK
    ):
        return False
    others = context.paragraph_after(paragraph[1]), previous and context.paragraph_before(previous[0])
    return any(other and context.is_only_links(other) and context.is_neighbour(other) for other in others)
