"""Links set apart by line breaks alone, whose description may come before or after them."""

import re

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.neighbours import with_neighbours
from webref.analysis.passages.prose import sentences_of

_ASIDE = re.compile(r" ?[(（][^()（）]{1,80}[)）]")
# An entry's description runs to a few lines at most.
_MAX_LINES = 8


def link_run(context: LinkContext) -> Extent | None:
    """Links side by side on one line, with nothing but separators and asides between them."""
    start, end = context.vicinity()
    rivals = context.rivals_in(start, end)
    if not rivals or cues.CONTINUATION.match(context.text, context.anchors_in(start, end)[-1].end, end):
        return None
    between = _ASIDE.sub("", context.unlinked_text(context.anchors_in(start, end)[0].start, end))
    if cues.text_weight(between) > rivals or cues.SENTENCE_END.search(context.after):
        return None
    aside = _ASIDE.match(context.after)
    return Extent("link_run", context.link.start, context.link.end + (aside.end() if aside else 0))


def line_entry(context: LinkContext) -> Extent | None:
    """A link that heads a line, or closes one as an address does."""
    start, end = context.line
    if not context.is_label or end - start > MAX_PASSAGE or _is_mid_sentence(context):
        return None
    above = _text_lines(context, start, -1)
    if above and _is_described_above(context, above[0]):
        return Extent("before_link", sentences_of(context.page, above[0])[-1][0], end)
    if below := _text_lines(context, end, 1):
        end = below[-1][1]
    extent = Extent("br", start, end)
    is_apart = (start, end) == context.paragraph and not cues.SENTENCE_END.search(
        context.text[context.link.end : end]
    )
    return with_neighbours(context, extent) if is_apart else extent


def _is_mid_sentence(context: LinkContext) -> bool:
    end = context.line[1]
    ends_in_link = end < context.paragraph[1] and not context.after
    return ends_in_link and bool(cues.CONTINUATION_LINE.match(context.text, end + 1))


def _text_lines(context: LinkContext, offset: int, step: int) -> list[Range]:
    """The lines of the paragraph above or below, nearest first, up to another link's entry."""
    lines: list[Range] = []
    while context.paragraph[0] < offset < context.paragraph[1] and len(lines) < _MAX_LINES:
        line = context.geometry.line_at(offset + step)
        if context.rivals_in(*line) or not cues.text_weight(context.read(line)):
            break
        lines.append(line)
        offset = line[step > 0]
    return lines


def _is_described_above(context: LinkContext, above: Range) -> bool:
    text = context.read(above)
    is_statement = cues.SENTENCE_END.search(text) or cues.POINTS_AHEAD.search(text)
    return context.is_nameless or (bool(is_statement) and context.line[1] == context.paragraph[1])
