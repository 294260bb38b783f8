"""Linear models: a weight for each named feature."""

import math
from collections.abc import Mapping, Sequence

Features = Mapping[str, float]
Weights = Mapping[str, float]


def dot(features: Features, weights: Weights) -> float:
    # Unlike sum, fsum does not depend on the order, which for a set changes between runs.
    return math.fsum(value * weights[name] for name, value in features.items() if value and name in weights)


def log_odds(features: Features, weights: Weights) -> float:
    """Of a logistic model. Training sets its bias so that the answer is yes above 0."""
    return weights.get("bias", 0) + dot(features, weights)


def sigmoid(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


def softmax(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    powers = [math.exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]
