"""Links set apart by line breaks alone, whose description may come before or after them."""

import re

from webref.analysis.passages import cues
from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.neighbours import with_neighbours
from webref.analysis.passages.prose import sentences_of
from webref.text.sentences import is_unfinished

_TITLE_MARK = re.compile(r"[■□◆◇▼▽★☆【〔《<＜]|[-=*]{2}")
_ASIDE = re.compile(r" ?[(（][^()（）]{1,80}[)）]")
# An entry's description runs to a few lines at most.
_MAX_LINES = 8
# A name and its description. More lines above an address are running text.
_MAX_LINES_ABOVE = 3


def link_run(context: LinkContext) -> Extent | None:
    """Links side by side on one line, with nothing but separators and asides between them."""
    start, end = context.vicinity()
    rivals = context.rivals_in(start, end)
    if not rivals or cues.CONTINUATION.match(context.text, context.anchors_in(start, end)[-1].end, end):
        return None
    between = _ASIDE.sub("", context.unlinked_text(context.anchors_in(start, end)[0].start, end))
    if cues.text_weight(between) > rivals or cues.SENTENCE_END.search(context.after) or context.is_nameless:
        return None
    aside = _ASIDE.match(context.after)
    return Extent("link_run", context.link.start, context.link.end + (aside.end() if aside else 0))


def line_entry(context: LinkContext) -> Extent | None:
    """A link that heads a line, or closes one as an address does."""
    start, end = context.line
    if not context.is_label or end - start > MAX_PASSAGE or _is_mid_sentence(context):
        return None
    is_described = cues.text_weight(context.after) > cues.FEW_WORDS or (
        cues.text_weight(context.before) > cues.FEW_WORDS and not context.is_first
    )
    above, below = _text_lines(context, start, -1), _text_lines(context, end, 1)
    if above and not is_described and _is_described_above(context, above, below):
        is_whole_entry = context.is_nameless and len(above) <= _MAX_LINES_ABOVE
        first = above[-1][0] if is_whole_entry else sentences_of(context.page, above[0])[-1][0]
        closes_paragraph = context.is_first and below and below[-1][1] == context.paragraph[1]
        return Extent("before_link", first, below[-1][1] if closes_paragraph else end)
    if below and (context.is_first or not context.is_address):
        end = below[-1][1]
    extent = Extent("br", start, end)
    is_apart = (start, end) == context.paragraph and not cues.SENTENCE_END.search(
        context.text[context.link.end : end]
    )
    return with_neighbours(context, extent) if is_apart else extent


def _is_mid_sentence(context: LinkContext) -> bool:
    start, end = context.line
    carries_on = (
        end < context.paragraph[1]
        and not context.after
        and cues.CONTINUATION_LINE.match(context.text, end + 1)
    )
    return bool(carries_on) or (
        start > context.paragraph[0] and not context.before and _hangs(context, start - 1)
    )


def _hangs(context: LinkContext, line_break: int) -> bool:
    """The line above breaks off mid-sentence, and is no entry of another link."""
    above = context.geometry.line_at(line_break)
    return is_unfinished(context.read(above)) and not context.opens_with_link(above)


def _text_lines(context: LinkContext, offset: int, step: int) -> list[Range]:
    """The lines of the paragraph above or below, nearest first, up to another link's entry."""
    lines: list[Range] = []
    while context.paragraph[0] < offset < context.paragraph[1] and len(lines) < _MAX_LINES:
        line = context.geometry.line_at(offset + step)
        is_remark = step > 0 and not context.is_entry(line) and cues.SENTENCE_END.search(context.read(line))
        if (context.rivals_in(*line) and not is_remark) or not cues.text_weight(context.read(line)):
            break
        if step > 0 and _starts_afresh(context, line):
            break
        lines.append(line)
        offset = line[step > 0]
    return lines


def _starts_afresh(context: LinkContext, line: Range) -> bool:
    """Whether a line below the link is the title of the next group, or an entry without a link."""
    text = context.read(line)
    if cues.LIST_MARK.match(text) and text[0] == context.text[context.line[0]]:
        return True
    if line[1] == context.paragraph[1] or not context.opens_with_link(context.geometry.line_at(line[1] + 1)):
        return False
    runs = context.page.runs_between(line[0], line[0] + 1)
    is_marked = _TITLE_MARK.match(text) or (
        runs[0].element.tag in ("b", "strong", "u") and runs[0].end == line[1]
    )
    follows_bare_links = context.line[0] > context.paragraph[0] and context.is_only_links(
        context.geometry.line_at(context.line[0] - 1)
    )
    is_title = not cues.SENTENCE_END.search(text) and (
        follows_bare_links or cues.text_weight(context.after) > cues.FEW_WORDS
    )
    return bool(is_marked or (is_title and text[0] not in "(（"))


def _is_described_above(context: LinkContext, above: list[Range], below: list[Range]) -> bool:
    opens, closes = above[-1][0] == context.paragraph[0], not below or below[-1][1] == context.paragraph[1]
    if context.is_nameless:
        return True
    if not opens:
        # In the midst of a series, its last line shows which way round the entries are written.
        last = context.geometry.line_at(context.paragraph[1])
        first = context.geometry.line_at(context.paragraph[0])
        return (
            context.is_only_links(last)
            and not context.links_in(*first)
            and len(above) == 1
            and (bool(below) or context.line == last)
        )
    text = context.read(above[0])
    is_statement = cues.SENTENCE_END.search(text) or cues.POINTS_AHEAD.search(text)
    if cues.ADDRESS_LABEL.fullmatch(text):
        return False
    return bool(is_statement) and (context.line[1] == context.paragraph[1] or (bool(below) and closes))
