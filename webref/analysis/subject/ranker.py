"""Chooses among candidate phrases."""

from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter

from webref.analysis.subject.candidates import PhraseCandidate
from webref.learning.linear import dot, softmax
from webref.learning.model import Model

# A phrase supports one that holds it or is held in it, if the shorter is at least this share of the longer.
_NEARLY_THE_SAME = 3 / 7
# The rest share a few per cent of the probability.
_CONTENDERS = 15


def choose(candidates: Sequence[PhraseCandidate], model: Model) -> str | None:
    if not candidates:
        return None
    chances = softmax([dot(candidate.features, model.weights["likelihood"]) for candidate in candidates])
    contenders = nlargest(_CONTENDERS, zip(candidates, chances, strict=True), key=itemgetter(1))

    def support(one: PhraseCandidate) -> float:
        """Near wordings pool their probability, so that they do not split one topic's vote."""
        return sum(chance for other, chance in contenders if _agree(one.key, other.key))

    # Of those with equal support, the likeliest.
    return max((one for one, _ in contenders), key=support).text


def _agree(one: str, other: str) -> bool:
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    return shorter in longer and len(shorter) >= _NEARLY_THE_SAME * len(longer)
