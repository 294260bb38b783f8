"""Decision trees over named features, of which a missing one is 0."""

from collections.abc import Sequence
from typing import Any

from webref.learning.linear import Features

# A leaf's value, or [feature, threshold, the tree up to the threshold, the tree above it].
Tree = list[Any] | float


def leaf_sum(features: Features, trees: Sequence[Tree]) -> float:
    feature, total = features.get, 0.0
    for node in trees:
        while isinstance(node, list):
            node = node[2] if feature(node[0], 0) <= node[1] else node[3]
        total += node
    return total
