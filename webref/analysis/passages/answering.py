"""Answers a question of the ranker from what was learned."""

from functools import cache
from itertools import repeat

import numpy as np

from webref.analysis.passages.features import Question
from webref.learning.linear import Features, sigmoid
from webref.learning.masks import MaskForest
from webref.learning.model import Model, shipped_model

# Words are many and rare, so they are held to smaller weights than the measures are.
_WORD = 0.5


def linear_features(question: Question) -> Features:
    """What the logistic model is fitted to. The name of a word has one of the signs =^$ in it."""
    scaled = np.arcsinh(np.array(list(question.measures.values()), float)).tolist()
    return dict(zip(question.measures, scaled, strict=True)) | dict.fromkeys(question.words, _WORD)


class Answerer:
    """Boosted trees and a logistic model err differently, so their log odds are averaged."""

    def __init__(self, model: Model, name: str) -> None:
        self._weights, self._trees = model.weights[name], MaskForest(model.forests[name])
        measures = (feature for feature in self._weights if set("=^$").isdisjoint(feature))
        self._names = list(dict.fromkeys([*self._trees.names, *measures, "bias"]))
        self._slopes = np.array([self._weights.get(feature, 0) for feature in self._names])

    def chance(self, question: Question) -> float:
        """Of yes."""
        row = np.fromiter(map(question.measures.get, self._names, repeat(0)), float, len(self._names))
        words = sum(map(self._weights.get, dict.fromkeys(question.words), repeat(0)))
        linear = self._weights.get("bias", 0) + np.arcsinh(row) @ self._slopes + _WORD * words
        return sigmoid((linear + self._trees.leaf_sum(row)) / 2)


Answerers = dict[str, Answerer]


def answerers_of(model: Model) -> Answerers:
    return {name: Answerer(model, name) for name in model.forests}


@cache
def shipped_answerers() -> Answerers:
    return answerers_of(shipped_model("webref.analysis.passages"))
