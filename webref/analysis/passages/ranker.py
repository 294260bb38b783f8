"""The spans that could be a spot's passage, each with its probability.

That of a span is the product of three models' answers: that something is said at all, that each piece before
the spot's own belongs to the passage until one does not, and the same for the pieces after it.
"""

from collections.abc import Iterator
from itertools import takewhile, tee
from typing import NamedTuple

from webref.analysis.passages.answering import Answerers
from webref.analysis.passages.extent import MAX_PASSAGE, Range
from webref.analysis.passages.features import describe_spot
from webref.analysis.passages.pieces import Piece
from webref.analysis.passages.place import Place
from webref.analysis.passages.silence import describe_silence, may_be_silent
from webref.analysis.passages.steps import Step, describe_step, steps

# Spans that are less likely than this together are not told apart, which spares most of the steps.
_UNLIKELY = 0.15
# The worth of choosing the very span, beside that of sharing all its text.
_EXACTNESS = 2.0


class Candidate(NamedTuple):
    """`page.text[start:end]`. An empty one stands for no passage."""

    start: int
    end: int
    chance: float


def rank(place: Place, free: Range, model: Answerers) -> list[Candidate]:
    """The candidates within `free`, by their expected agreement with a reader. Their chances add up to 1."""
    ranker = _Ranker(place, free, model)
    nothing = model["silent"].chance(describe_silence(place, ranker.spot)) if may_be_silent(place) else 0
    candidates = []
    openings = list(ranker.stops("precedes", ranker.steps(-1), None, 1 - nothing))
    for (opening, reach), ahead in zip(openings, tee(ranker.steps(1), len(openings)), strict=True):
        for closing, chance in ranker.stops("follows", ahead, opening, reach):
            if span := place.span(opening, closing):
                candidates.append(Candidate(max(span[0], free[0]), min(span[1], free[1]), chance))
            else:
                nothing += chance
    if nothing:
        candidates.append(Candidate(0, 0, nothing))
    return sorted(candidates, key=lambda one: -sum(other.chance * _worth(one, other) for other in candidates))


class _Ranker:
    def __init__(self, place: Place, free: Range, model: Answerers) -> None:
        self.place, self.free, self.model = place, free, model
        self.spot = describe_spot(place)

    def steps(self, way: int) -> Iterator[Step]:
        start, end = self.free
        return takewhile(
            lambda step: start <= step.piece.start and step.piece.end <= end, steps(self.place, way)
        )

    def stops(
        self, name: str, path: Iterator[Step], opening: Piece | None, reach: float
    ) -> Iterator[tuple[Piece | None, float]]:
        """Each piece at which the passage may stop, with its part of `reach`. None is for taking no step."""
        last = None
        while reach >= _UNLIKELY and (step := next(path, None)):
            if opening and step.piece.end - opening.start > MAX_PASSAGE:
                break
            goes_on = self.model[name].chance(describe_step(self.place, self.spot, step, opening))
            yield last, reach * (1 - goes_on)
            last, reach = step.piece, reach * goes_on
        yield last, reach


def _worth(chosen: Candidate, right: Candidate) -> float:
    if chosen[:2] == right[:2]:
        return 1 + _EXACTNESS
    shared = min(chosen.end, right.end) - max(chosen.start, right.start)
    return 2 * shared / (chosen.end - chosen.start + right.end - right.start) if shared > 0 else 0
