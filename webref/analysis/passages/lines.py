"""Links set apart by line breaks alone, whose description may come before or after them."""

import re

from webref.analysis.passages import cues
from webref.analysis.passages.neighbours import with_neighbours
from webref.analysis.passages.prose import sentences_of
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, Range, Spot
from webref.text.sentences import is_unfinished

_TITLE_MARK = re.compile(r"[■□◆◇▼▽★☆【〔《<＜]|[-=*]{2}")
_ASIDE = re.compile(r" ?[(（][^()（）]{1,80}[)）]")
# An entry's description runs to a few lines at most.
_MAX_LINES = 8
# A name and its description. More lines above an address are running text.
_MAX_LINES_ABOVE = 3


def link_run(spot: Spot) -> Span | None:
    """Links side by side on one line, with nothing but separators and asides between them."""
    start, end = spot.vicinity()
    rivals = spot.rivals_in(start, end)
    if not rivals or cues.CONTINUATION.match(spot.text, spot.anchors_in(start, end)[-1].end, end):
        return None
    between = _ASIDE.sub("", spot.unlinked_text(spot.anchors_in(start, end)[0].start, end))
    if cues.heft(between) > rivals or cues.SENTENCE_END.search(spot.after) or spot.is_nameless:
        return None
    aside = _ASIDE.match(spot.after)
    return Span("link_run", spot.link.start, spot.link.end + (aside.end() if aside else 0))


def line_entry(spot: Spot) -> Span | None:
    """A link that heads a line, or closes one as an address does."""
    start, end = spot.line
    if not spot.is_label or end - start > MAX_PASSAGE or _is_mid_sentence(spot):
        return None
    is_described = cues.heft(spot.after) > cues.FEW_WORDS or (
        cues.heft(spot.before) > cues.FEW_WORDS and not spot.is_first
    )
    above, below = _text_lines(spot, start, -1), _text_lines(spot, end, 1)
    if above and not is_described and _is_described_above(spot, above, below):
        is_whole_entry = spot.is_nameless and len(above) <= _MAX_LINES_ABOVE
        first = above[-1][0] if is_whole_entry else sentences_of(spot.page, above[0])[-1][0]
        closes_paragraph = spot.is_first and below and below[-1][1] == spot.paragraph[1]
        return Span("before_link", first, below[-1][1] if closes_paragraph else end)
    if below and (spot.is_first or not spot.is_address):
        end = below[-1][1]
    span = Span("br", start, end)
    is_apart = (start, end) == spot.paragraph and not cues.SENTENCE_END.search(spot.text[spot.link.end : end])
    return with_neighbours(spot, span) if is_apart else span


def _is_mid_sentence(spot: Spot) -> bool:
    start, end = spot.line
    carries_on = (
        end < spot.paragraph[1] and not spot.after and cues.CONTINUATION_LINE.match(spot.text, end + 1)
    )
    return bool(carries_on) or (start > spot.paragraph[0] and not spot.before and _hangs(spot, start - 1))


def _hangs(spot: Spot, line_break: int) -> bool:
    """The line above breaks off mid-sentence, and is no entry of another link."""
    above = spot.geometry.line_at(line_break)
    return is_unfinished(spot.read(above)) and not spot.opens_with_link(above)


def _text_lines(spot: Spot, offset: int, step: int) -> list[Range]:
    """The lines of the paragraph above or below, nearest first, up to another link's entry."""
    lines: list[Range] = []
    while spot.paragraph[0] < offset < spot.paragraph[1] and len(lines) < _MAX_LINES:
        line = spot.geometry.line_at(offset + step)
        is_remark = step > 0 and not spot.is_entry(line) and cues.SENTENCE_END.search(spot.read(line))
        if (spot.rivals_in(*line) and not is_remark) or not cues.heft(spot.read(line)):
            break
        if step > 0 and _starts_afresh(spot, line):
            break
        lines.append(line)
        offset = line[step > 0]
    return lines


def _starts_afresh(spot: Spot, line: Range) -> bool:
    """Whether a line below the link is the title of the next group, or an entry without a link."""
    text = spot.read(line)
    if cues.LIST_MARK.match(text) and text[0] == spot.text[spot.line[0]]:
        return True
    if line[1] == spot.paragraph[1] or not spot.opens_with_link(spot.geometry.line_at(line[1] + 1)):
        return False
    runs = spot.page.runs_between(line[0], line[0] + 1)
    is_marked = _TITLE_MARK.match(text) or (
        runs[0].element.tag in ("b", "strong", "u") and runs[0].end == line[1]
    )
    follows_bare_links = spot.line[0] > spot.paragraph[0] and spot.is_only_links(
        spot.geometry.line_at(spot.line[0] - 1)
    )
    is_title = not cues.SENTENCE_END.search(text) and (
        follows_bare_links or cues.heft(spot.after) > cues.FEW_WORDS
    )
    return bool(is_marked or (is_title and text[0] not in "(（"))


def _is_described_above(spot: Spot, above: list[Range], below: list[Range]) -> bool:
    opens, closes = above[-1][0] == spot.paragraph[0], not below or below[-1][1] == spot.paragraph[1]
    if spot.is_nameless:
        return True
    if not opens:
        # In the midst of a series, its last line shows which way round the entries are written.
        last = spot.geometry.line_at(spot.paragraph[1])
        first = spot.geometry.line_at(spot.paragraph[0])
        return (
            spot.is_only_links(last)
            and not spot.links_in(*first)
            and len(above) == 1
            and (bool(below) or spot.line == last)
        )
    text = spot.read(above[0])
    is_statement = cues.SENTENCE_END.search(text) or cues.POINTS_AHEAD.search(text)
    if cues.ADDRESS_LABEL.fullmatch(text):
        return False
    return bool(is_statement) and (spot.line[1] == spot.paragraph[1] or (bool(below) and closes))
