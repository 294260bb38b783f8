"""Describes a spot to the models. Training and serving both call this."""

from collections.abc import Set
from typing import NamedTuple

from webref.analysis.passages import cues
from webref.analysis.passages.pieces import Piece
from webref.analysis.passages.place import Place
from webref.analysis.passages.traits import tokens_of
from webref.text.scripts import JAPANESE_LETTER

Measures = dict[str, float]

# In characters: a paragraph or two.
NEAR = 500
_GLANCE = ("weight", "unlinked", "opens_with_link", "heading", "stop", "title_like", "numbered", "content")
# Room for "The " or この before a name that opens a sentence.
_LEAD = 4


class Question(NamedTuple):
    """Trees read the measures, and a linear model the words too."""

    measures: Measures
    words: list[str]


def describe_spot(place: Place) -> Question:
    spot, anchor, before, after = place.spot, place.anchor, place.before, place.after
    section, paragraph = place.section_at(spot.start), place.geometry.paragraph_at(spot.start)
    measures: Measures = {
        "is_name": not place.url,
        "japanese": bool(JAPANESE_LETTER.search(before + anchor + after)),
        "anchor": cues.text_weight(anchor),
        "anchor_is_address": cues.is_address(anchor),
        "anchor_is_nameless": place.is_nameless,
        "anchor_is_lower_case": anchor[:1].islower(),
        "anchor_in_url": share(place.keywords, place.url_terms),
        "url_depth": place.url.rstrip("/").count("/"),
        "is_frame": spot.element.tag == "iframe",
        "name_before": place.count_name(spot.start - NEAR, spot.start),
        "name_after": place.count_name(spot.end, spot.end + NEAR),
        "words_before": cues.text_weight(before),
        "words_after": cues.text_weight(after),
        "is_continued": bool(cues.CONTINUATION.match(after)),
        "is_in_sentence": cues.is_in_sentence(before, after),
        "rivals_before": place.rivals_in(place.start, spot.start),
        "rivals_after": place.rivals_in(spot.end, place.end),
        "paragraph_length": paragraph[1] - paragraph[0],
        "paragraph_rivals": place.rivals_in(*paragraph),
        "section_before": place.start - section[0],
        "section_after": section[1] - place.end,
        "section_rivals_before": place.rivals_in(section[0], place.start),
        "section_rivals_after": place.rivals_in(place.end, section[1]),
    }
    if place.own:
        measures |= in_full(place, place.own[0], "own")
    if heading := place.heading:
        measures |= ties(place, heading, "heading") | at_a_glance(place, heading, "heading")
    left, right = tokens_of(before)[-2:], tokens_of(after)[:3]
    words = [f"left={' '.join(left[-count:])}" for count in (1, 2)]
    words += [f"right={' '.join(right[:count])}" for count in (1, 2, 3)]
    return Question(measures, words + edges(tokens_of(anchor), "anchor"))


def in_full(place: Place, piece: Piece, role: str) -> Measures:
    return {f"{role}.{name}": value for name, value in place.traits(piece).measures.items() if value}


def at_a_glance(place: Place, piece: Piece, role: str) -> Measures:
    measures = place.traits(piece).measures
    return {f"{role}.{name}": measures[name] for name in _GLANCE}


def ties(place: Place, piece: Piece, role: str) -> Measures:
    """The lexical chains of Itabashi (2002), section 3.3.2: words that the piece repeats."""
    traits = place.traits(piece)
    position = traits.letters.find(place.name) if len(place.name) > 1 else -1
    return {
        f"{role}.has_name": (position >= 0) + (0 <= position <= _LEAD),
        f"{role}.keywords": max(
            share(each, traits.terms) for each in (place.keywords, place.referent.title_terms)
        ),
        f"{role}.only_keywords": share(traits.terms, place.keywords | place.url_terms),
        f"{role}.url_terms": len(traits.terms & place.url_terms),
        f"{role}.own_terms": share(traits.terms, place.traits(place.own[0]).terms) if place.own else 0,
        f"{role}.rivals": place.rivals_in(piece.start, piece.end),
    }


def edges(tokens: list[str], role: str) -> list[str]:
    """How a text opens and ends."""
    openings = [f"{role}^{' '.join(tokens[:count])}" for count in (1, 2)]
    return openings + [f"{role}${' '.join(tokens[-count:])}" for count in (1, 2, 3)]


def share(part: Set[str], whole: Set[str]) -> float:
    return len(part & whole) / len(part) if part else 0
