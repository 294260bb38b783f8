"""Applying linear models, which needs no numerical library."""

import math
from collections.abc import Mapping, Sequence

Features = dict[str, float]
Weights = Mapping[str, float]


def dot(features: Features, weights: Weights) -> float:
    return math.fsum(value * weights[name] for name, value in features.items() if name in weights)


def sigmoid(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


def softmax(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    powers = [math.exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]
