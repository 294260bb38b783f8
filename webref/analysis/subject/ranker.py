"""Chooses among candidate phrases. scripts/train_subject.py fits the model."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from importlib.resources import files
from math import exp
from operator import itemgetter
from typing import Any

from webref.analysis.subject.candidates import PhraseCandidate

# A phrase supports one that holds it or is held in it, if the shorter is at least this share of the longer.
_NEARLY_THE_SAME = 3 / 7
# Among phrases that support each other equally, the likeliest wins.
_OWN_BONUS = 0.3
# The rest share a few per cent of the probability.
_CONTENDERS = 15
# The trees cost the most, and seldom lift a phrase from further down.
_FINALISTS = 6


@dataclass(frozen=True, slots=True)
class Ranker:
    """Two models that err on different pages, and so do better together than either alone."""

    weights: dict[str, float]  # log-linear: which candidate a reader would write down
    # Whether a reader would accept it. A tree is that chance, or [feature, threshold, at most, above].
    trees: list[Any]

    def choose(self, candidates: Sequence[PhraseCandidate]) -> str | None:
        if not candidates:
            return None
        scores = [self._score(candidate) for candidate in candidates]
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        contenders = nlargest(_CONTENDERS, zip(candidates, odds, strict=True), key=itemgetter(1))
        total = sum(odds)

        # Near wordings pool their probability, so that they do not split one topic's vote.
        support = [
            (one, _OWN_BONUS * own + sum(odd for other, odd in contenders if _agree(one.key, other.key)))
            for one, own in contenders
        ]
        finalists = nlargest(_FINALISTS, support, key=itemgetter(1))
        return max(finalists, key=lambda pair: pair[1] / total + self._acceptance(pair[0]))[0].text

    def _score(self, candidate: PhraseCandidate) -> float:
        return sum(self.weights.get(name, 0) * value for name, value in candidate.features.items() if value)

    def _acceptance(self, candidate: PhraseCandidate) -> float:
        feature, total = candidate.features.get, 0.0
        for node in self.trees:
            while isinstance(node, list):
                node = node[2] if feature(node[0], 0) <= node[1] else node[3]
            total += node
        return total / len(self.trees)


@cache
def shipped_ranker() -> Ranker:
    return Ranker(
        **json.loads(
            gzip.decompress(files("webref.analysis.subject").joinpath("ranker.json.gz").read_bytes())
        )
    )


def _agree(one: str, other: str) -> bool:
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    return shorter in longer and len(shorter) >= _NEARLY_THE_SAME * len(longer)
