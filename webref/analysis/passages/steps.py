"""Describes each step by which a passage might grow. Training and serving both call this."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from webref.analysis.passages.extent import MAX_PASSAGE
from webref.analysis.passages.features import (
    NEAR,
    Measures,
    Question,
    at_a_glance,
    edges,
    in_full,
    share,
    ties,
)
from webref.analysis.passages.geometry import count_between
from webref.analysis.passages.pieces import Piece
from webref.analysis.passages.place import Place
from webref.page.names import name_words

_MOST_STEPS = 40
_ENTRY_TAGS = frozenset({"li", "tr", "article", "blockquote", "figure"})
_LIST_TAGS = frozenset({"ul", "ol", "dl", "table", "tbody"})
_MOST_ENTERED = 6


class Step(NamedTuple):
    piece: Piece
    question: Question  # whether the piece belongs to the passage too


def steps(place: Place, way: int) -> Iterator[Step]:
    """Through the pieces after the spot's own (way 1) or before them (way -1)."""
    last = place.own[way > 0] if place.own else None
    terms = place.traits(last).terms if last else frozenset()
    nouns = place.traits(last).proper_nouns if last else frozenset()
    so_far: Measures = dict.fromkeys(("taken", "paragraphs", "rivals", "chains", "since_chain"), 0)
    for piece in islice(place.outward(way), _MOST_STEPS):
        if max(place.end, piece.end) - min(place.start, piece.start) > MAX_PASSAGE:
            return
        traits = place.traits(piece)
        edge = (last.end if way > 0 else last.start) if last else place.start
        gap = (edge, piece.start) if way > 0 else (piece.end, edge)
        measures = {
            **so_far,
            **in_full(place, piece, "next"),
            **ties(place, piece, "next"),
            **_boxes(place, edge, piece, way),
            **_beyond(place, piece, way),
            "gap": _width(place.page.text[slice(*gap)]),
            "rule": count_between(place.geometry.rules, gap[0], gap[1] + 1),
            "length": abs(edge - (place.start if way > 0 else place.end)),
            "shared_terms": len(traits.terms & terms),
            "shared_part": share(traits.terms, terms),
            "new_nouns": len(traits.proper_nouns - nouns),
            "shared_nouns": len(traits.proper_nouns & nouns),
        }
        words = [*edges(traits.tokens, "next"), *(f"has={token}" for token in traits.tokens)]
        words += [f"class={word}" for word in name_words(piece.block.names)]
        if last:
            passed = place.traits(last)
            measures |= in_full(place, last, "last")
            measures["like_own"] = bool(place.own and traits.build == place.traits(place.own[0]).build)
            measures["like_last"] = traits.build == passed.build
            measures["same_parent"] = piece.block.parent is last.block.parent
            words += [*edges(passed.tokens, "last"), *(f"had={token}" for token in passed.tokens)]
            words.append(f"tags={last.block.tag} {piece.block.tag} {measures['gap']}")
        yield Step(piece, Question(measures, words))
        is_chained = bool(measures["next.has_name"]) or measures["next.keywords"] > 1 / 2
        so_far = {
            "taken": so_far["taken"] + 1,
            "paragraphs": so_far["paragraphs"] + (measures["gap"] > 1),
            "rivals": so_far["rivals"] + measures["next.rivals"],
            "chains": so_far["chains"] + is_chained,
            "since_chain": 0 if is_chained else so_far["since_chain"] + 1,
        }
        last, terms, nouns = piece, terms | traits.terms, nouns | traits.proper_nouns


def describe_step(place: Place, spot: Question, step: Step, opening: Piece | None) -> Question:
    """`opening` is for a step forward, where the passage opens with a piece before the spot's own."""
    measures = spot.measures | step.question.measures
    if opening:
        measures |= at_a_glance(place, opening, "opening")
        measures["lead"] = place.start - opening.start
        measures["like_opening"] = place.traits(opening).build == place.traits(step.piece).build
    return Question(measures, spot.words + step.question.words)


def _width(gap: str) -> int:
    return 3 if "\n\n" in gap else 2 if "\t" in gap else int("\n" in gap)


def _boxes(place: Place, edge: int, piece: Piece, way: int) -> Measures:
    """The boxes round the spot that the step leaves, and the smallest that it stays in."""
    outside = [box for box in place.boxes if not box.start <= piece.start < box.end]
    left = [box for box in outside if box.start <= edge <= box.end]
    left_tags = {tag for box in left for tag in box.tags}
    holder = place.boxes[min(len(outside), len(place.boxes) - 1)]
    entered = [up for up in islice(piece.block.ancestors(), _MOST_ENTERED) if not up.start <= edge <= up.end]
    return {
        "leaves": len(left),
        "has_left": len(outside) - len(left),
        "leaves_item": "li" in left_tags,
        "leaves_row": "tr" in left_tags,
        "leaves_list": bool(_LIST_TAGS & left_tags),
        "leaves_quotation": "blockquote" in left_tags,
        "leaves_card": any(box.is_card for box in left),
        "leaves_preview": any(box.is_preview for box in left),
        "enters": len(entered),
        "entered.length": entered[-1].end - entered[-1].start if entered else 0,
        "entered.rivals": place.rivals_in(entered[-1].start, entered[-1].end) if entered else 0,
        "holder.length": holder.end - holder.start,
        "holder.ahead": holder.end - edge if way > 0 else edge - holder.start,
        "holder.behind": place.start - holder.start if way > 0 else holder.end - place.end,
        "holder.rivals": place.rivals_in(holder.start, holder.end),
        "holder.headings": count_between(place.heading_starts, holder.start, holder.end),
        "holder.is_entry": holder.is_card or bool(_ENTRY_TAGS & holder.tags),
        "holder.is_item": "li" in holder.tags,
        "holder.is_row": "tr" in holder.tags,
        "holder.is_list": bool(_LIST_TAGS & holder.tags),
        "holder.is_quotation": "blockquote" in holder.tags,
        "holder.is_preview": holder.is_preview,
    }


def _beyond(place: Place, piece: Piece, way: int) -> Measures:
    """What comes after this piece may claim it, or show that the passage goes on past it."""
    paragraph, section = place.geometry.paragraph_at(piece.start), place.section_at(piece.start)
    measures: Measures = {}
    for name, (start, end) in (("paragraph", paragraph), ("section", section)):
        rest = (piece.start, end) if way > 0 else (start, piece.end)
        near = max(rest[0], piece.start - NEAR), min(rest[1], piece.start + NEAR)
        measures[f"rest_of_{name}"] = rest[1] - rest[0]
        measures[f"rest_of_{name}.rivals"] = place.rivals_in(*rest)
        measures[f"rest_of_{name}.names"] = place.count_name(*near)
    if beyond := place.pieces.beside(piece, way):
        measures["beyond.length"] = beyond.end - beyond.start
        measures["beyond.rivals"] = place.rivals_in(beyond.start, beyond.end)
        measures["beyond.gap"] = _width(
            place.page.text[min(piece.end, beyond.end) : max(piece.start, beyond.start)]
        )
    return measures
