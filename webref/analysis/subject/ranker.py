"""Chooses among candidate phrases."""

from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter

from webref.analysis.subject.candidates import PhraseCandidate
from webref.learning.linear import dot, softmax
from webref.learning.model import Model
from webref.learning.trees import leaf_sum

# A phrase supports one that holds it or is held in it, if the shorter is at least this share of the longer.
_NEARLY_THE_SAME = 3 / 7
# Among phrases that support each other equally, the likeliest wins.
_OWN_BONUS = 0.3
# The rest share a few per cent of the probability.
_CONTENDERS = 15
# The trees cost the most, and seldom lift a phrase from further down.
_FINALISTS = 6


def choose(candidates: Sequence[PhraseCandidate], model: Model) -> str | None:
    """By two models that err on different pages: which phrase a reader would write down, and would accept."""
    if not candidates:
        return None
    chances = softmax([dot(candidate.features, model.weights["likelihood"]) for candidate in candidates])
    contenders = nlargest(_CONTENDERS, zip(candidates, chances, strict=True), key=itemgetter(1))
    # Near wordings pool their probability, so that they do not split one topic's vote.
    support = [
        (one, _OWN_BONUS * own + sum(chance for other, chance in contenders if _agree(one.key, other.key)))
        for one, own in contenders
    ]
    finalists, trees = nlargest(_FINALISTS, support, key=itemgetter(1)), model.forests["acceptance"]
    return max(finalists, key=lambda pair: pair[1] + leaf_sum(pair[0].features, trees) / len(trees))[0].text


def _agree(one: str, other: str) -> bool:
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    return shorter in longer and len(shorter) >= _NEARLY_THE_SAME * len(longer)
