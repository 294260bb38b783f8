"""A link in running text: its sentence, and the neighbours that are still about the target."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.cohesion import Cohesion
from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, Range
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.footnotes import Footnotes, is_discussion
from webref.analysis.passages.geometry import Geometry
from webref.learning.linear import Features, log_odds
from webref.learning.model import shipped_model
from webref.page import Element, Page
from webref.text.sentences import split_sentences

# Past this many, a run of cohesive sentences has drifted from the link.
_MAX_FOLLOWING = 8


def sentences_of(page: Page, paragraph: Range) -> list[Range]:
    return page.derived(_split, *paragraph)


def _split(page: Page, start: int, end: int) -> list[Range]:
    geometry, marks = page.derived(Geometry), page.derived(_mark_set)
    text = list(page.text[start:end])
    for place in geometry.anchor_range(start, end):
        anchor = geometry.anchors[place]
        for offset in range(anchor.start - start, min(anchor.end, end) - start):
            if anchor in marks:
                text[offset] = "]"  # closes the sentence as a bracket would
            elif text[offset] in "。．！？!?.\n" and offset < anchor.end - start - 1:
                text[offset] = "_"  # a title is not cut at its own stops
    return [(start + first, start + last) for first, last in split_sentences("".join(text))]


def _mark_set(page: Page) -> set[Element]:
    return set(page.derived(Footnotes).marks)


def _place_of(sentences: list[Range], offset: int) -> int:
    return max(0, bisect_right(sentences, offset, key=lambda sentence: sentence[0]) - 1)


def footnote(context: LinkContext) -> Extent | None:
    """The sentence that cites the link's note, unless the note has its own words about the link."""
    mark = context.page.derived(Footnotes).mark_of(context.link.element)
    if mark is None:
        return None
    if is_discussion(context):
        return prose(context)
    sentences = sentences_of(context.page, context.geometry.paragraph_at(mark.start))
    start, end = sentences[_place_of(sentences, mark.start)]
    marks = context.page.derived(Footnotes).marks
    place = bisect_left(marks, end, key=lambda other: other.start) - 1
    while (
        place >= 0
        and start <= marks[place].start < end <= marks[place].end + 1
        and context.text[end - 1] != "。"
    ):
        end, place = marks[place].start, place - 1
    return Extent("footnote", start, end) if cues.text_weight(context.read((start, end))) else None


def prose(context: LinkContext) -> Extent:
    own = own_sentence(context)
    if own is None:
        return Extent("no_text")
    extent = Extent("sentence", *own)
    if own[1] - own[0] > MAX_PASSAGE:
        return extent
    cohesion = Cohesion(context, own)
    weights = shipped_model(__package__).weights
    previous = sentence_before(context, own)
    if previous and log_odds(cohesion.backward(previous), weights["precedes"]) > 0:
        extent = Extent("anaphora", previous[0], own[1])
    last = own
    for sentence in sentences_after(context, own):
        features = cohesion.forward(sentence, last)
        if log_odds(features, weights["follows"]) <= 0:
            break
        extent, last = Extent(_pattern(features), extent.start, sentence[1]), sentence
    return extent


def _pattern(features: Features) -> str:
    if features["chain"] or features["repeats_name"]:
        return "chain"
    is_anaphoric = features["points_back"] or features["has_pronoun"] or features["drops_subject"]
    return "anaphora" if is_anaphoric else "cue"


def own_sentence(context: LinkContext) -> Range | None:
    sentences = sentences_of(context.page, context.paragraph)
    if not sentences or (
        not context.anchor and not cues.text_weight(context.unlinked_text(context.link.end, context.line[1]))
    ):
        return None
    first = _place_of(sentences, context.link.start)
    last = max(first, _place_of(sentences, context.link.end - 1))
    return sentences[first][0], sentences[last][1]


def sentence_before(context: LinkContext, own: Range) -> Range | None:
    sentences = sentences_of(context.page, context.paragraph)
    place = _place_of(sentences, own[0])
    return sentences[place - 1] if place else None


def sentences_after(context: LinkContext, own: Range) -> Iterator[Range]:
    """Those that could go on about the link: up to a heading, a list, or the entry of another link."""
    for sentence in islice(_running_text(context, own[1]), _MAX_FOLLOWING):
        text = context.read(sentence)
        is_entry = context.opens_with_link(sentence) and context.rivals_in(*sentence)
        if (
            is_entry
            or cues.LIST_MARK.match(text)
            or not cues.text_weight(text)
            or sentence[1] - own[0] > MAX_PASSAGE
        ):
            return
        yield sentence


def _running_text(context: LinkContext, offset: int) -> Iterator[Range]:
    sentences = sentences_of(context.page, context.paragraph)
    yield from (sentences[place] for place in range(_place_of(sentences, offset - 1) + 1, len(sentences)))
    paragraph = context.paragraph_after(context.paragraph[1])
    while paragraph and context.is_neighbour(paragraph):
        sentences = sentences_of(context.page, paragraph)
        if not sentences or not cues.SENTENCE_END.search(context.read(sentences[0])):
            return
        yield from sentences
        paragraph = context.paragraph_after(paragraph[1])
