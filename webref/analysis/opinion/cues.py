"""Everything in a sentence that may be a judgement: listed words, and forms that need no list."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webref.analysis.opinion.lexicon import faces, rated_words, scales
from webref.analysis.opinion.ratings import find_ratings
from webref.text.words import Token

_DENIAL = re.compile(
    r"(?<=[えけせてれきわらか])(?:な[いかく]|ず)|ません|てしま[ういっ]|[がはも][な無][いく]"
    r"|\b(?:not|no|never|cannot|only)\b|n't\b"
)
# A denial this near to a listed word is that word's negation.
_NEGATION_BEFORE, _NEGATION_AFTER = 12, 6
# Shares of full marks. What lies between is neither praise nor complaint.
_POOR, _GOOD = 0.45, 0.75


class Cue(NamedTuple):
    start: int
    end: int
    is_praise: bool  # before any negation
    source: str  # "idle" only looks like a judgement, and hides any other cue in its place
    is_about_page: bool = False


def find_cues(sentence: str, tokens: Sequence[Token]) -> list[Cue]:
    """Where two overlap, the surer kind is kept."""
    listed = [
        Cue(start, end, rating.weight > 0, _listed(rating.weight), rating.is_about_page)
        for start, end, rating in rated_words(sentence, tokens)
    ]
    cues: list[Cue] = []
    taken: set[int] = set()
    for cue in (
        *_ratings(sentence),
        *(cue for cue in listed if cue.source == "strong"),
        *(Cue(start, end, rating.weight > 0, "scale") for start, end, rating in scales(sentence)),
        *listed,
        *(
            Cue(start, end, rating.weight > 0, "face")
            for start, end, rating in faces(sentence)
            if rating.weight
        ),
        *_denials(sentence, listed),
    ):
        if taken.isdisjoint(span := range(cue.start, cue.end)):
            taken.update(span)
            cues.append(cue)
    return sorted(cue for cue in cues if cue.source != "idle")


def _listed(weight: int) -> str:
    return ("idle", "weak", "strong")[abs(weight)]


def _ratings(sentence: str) -> Iterator[Cue]:
    for start, end, share in find_ratings(sentence):
        yield Cue(start, end, share >= _GOOD, "idle" if _POOR < share < _GOOD else "rating")


def _denials(sentence: str, listed: list[Cue]) -> Iterator[Cue]:
    near = {at for cue in listed for at in range(cue.start - _NEGATION_BEFORE, cue.end + _NEGATION_AFTER)}
    return (
        Cue(*match.span(), False, "denial")
        for match in _DENIAL.finditer(sentence)
        if match.start() not in near
    )
