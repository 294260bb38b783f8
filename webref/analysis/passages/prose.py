"""A link in running text: its sentence, and the neighbours that are still about the target."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.footnotes import Footnotes, is_discussion
from webref.analysis.passages.geometry import Geometry
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, Range, Spot
from webref.analysis.passages.ties import Ties
from webref.analysis.passages.weights import Features, decide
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


def footnote(spot: Spot) -> Span | None:
    """The sentence that cites the link's note, unless the note has its own words about the link."""
    mark = spot.page.derived(Footnotes).mark_of(spot.link.element)
    if mark is None:
        return None
    if is_discussion(spot):
        return prose(spot)
    sentences = sentences_of(spot.page, spot.geometry.paragraph_at(mark.start))
    start, end = sentences[_place_of(sentences, mark.start)]
    marks = spot.page.derived(Footnotes).marks
    place = bisect_left(marks, end, key=lambda other: other.start) - 1
    while (
        place >= 0
        and start <= marks[place].start < end <= marks[place].end + 1
        and spot.text[end - 1] != "。"
    ):
        end, place = marks[place].start, place - 1
    return Span("footnote", start, end) if cues.heft(spot.read((start, end))) else None


def prose(spot: Spot) -> Span:
    own = own_sentence(spot)
    if own is None:
        return Span("no_text")
    span = Span("sentence", *own)
    if own[1] - own[0] > MAX_PASSAGE:
        return span
    ties = Ties(spot, own)
    if (previous := sentence_before(spot, own)) and decide("precedes", ties.backward(previous)):
        span = Span("anaphora", previous[0], own[1])
    last = own
    for sentence in sentences_after(spot, own):
        features = ties.forward(sentence, last)
        if not decide("follows", features):
            break
        span, last = Span(_pattern(features), span.start, sentence[1]), sentence
    return span


def _pattern(features: Features) -> str:
    if features["chain"] or features["repeats_name"]:
        return "chain"
    is_anaphoric = features["points_back"] or features["has_pronoun"] or features["drops_subject"]
    return "anaphora" if is_anaphoric else "cue"


def own_sentence(spot: Spot) -> Range | None:
    sentences = sentences_of(spot.page, spot.paragraph)
    if not sentences or (not spot.anchor and not cues.heft(spot.unlinked_text(spot.link.end, spot.line[1]))):
        return None
    first = _place_of(sentences, spot.link.start)
    last = max(first, _place_of(sentences, spot.link.end - 1))
    return sentences[first][0], sentences[last][1]


def sentence_before(spot: Spot, own: Range) -> Range | None:
    sentences = sentences_of(spot.page, spot.paragraph)
    place = _place_of(sentences, own[0])
    return sentences[place - 1] if place else None


def sentences_after(spot: Spot, own: Range) -> Iterator[Range]:
    """Those that could go on about the link: up to a heading, a list, or the entry of another link."""
    for sentence in islice(_running_text(spot, own[1]), _MAX_FOLLOWING):
        text = spot.read(sentence)
        is_entry = spot.opens_with_link(sentence) and spot.rivals_in(*sentence)
        if (
            is_entry
            or cues.LIST_MARK.match(text)
            or not cues.heft(text)
            or sentence[1] - own[0] > MAX_PASSAGE
        ):
            return
        yield sentence


def _running_text(spot: Spot, offset: int) -> Iterator[Range]:
    sentences = sentences_of(spot.page, spot.paragraph)
    yield from (sentences[place] for place in range(_place_of(sentences, offset - 1) + 1, len(sentences)))
    paragraph = spot.paragraph_after(spot.paragraph[1])
    while paragraph and spot.is_neighbour(paragraph):
        sentences = sentences_of(spot.page, paragraph)
        if not sentences or not cues.SENTENCE_END.search(spot.read(sentences[0])):
            return
        yield from sentences
        paragraph = spot.paragraph_after(paragraph[1])
