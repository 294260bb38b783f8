"""Many small trees applied to one row in a few array operations, for a model that is asked step by step.

All tests are made at once. Each that sends a row right rules out the leaves to its left, and the row's leaf
is the first that remains.
"""

from collections.abc import Sequence

import numpy as np

from webref.learning.columns import Column
from webref.learning.trees import Tree

MOST_LEAVES = 32


class MaskForest:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self.names: dict[str, int] = {}  # each feature's place in a row
        walked = [self._walk(tree) for tree in trees]
        shape = max(len(leaves) for _, leaves in walked), len(trees)
        if shape[0] > MOST_LEAVES:
            raise ValueError(f"a tree has more than {MOST_LEAVES} leaves")
        self._features, self._thresholds = np.zeros(shape, np.intp), np.full(shape, np.inf)
        self._ruled_out, self._values = np.zeros(shape, np.uint32), np.zeros(shape)
        for number, (tests, leaves) in enumerate(walked):
            self._values[: len(leaves), number] = leaves
            for place, test in enumerate(tests):
                at = place, number
                self._features[at], self._thresholds[at], self._ruled_out[at] = test
        self._trees = np.arange(len(trees))

    def _walk(self, tree: Tree) -> tuple[list[tuple[int, float, int]], list[float]]:
        """Its tests, each with the leaves of its left side as bits, and its leaves from the left."""
        if not isinstance(tree, list):
            return [], [tree]
        (low_tests, low), (high_tests, high) = self._walk(tree[2]), self._walk(tree[3])
        own = self.names.setdefault(tree[0], len(self.names)), tree[1], 2 ** len(low) - 1
        shifted = ((feature, threshold, bits << len(low)) for feature, threshold, bits in high_tests)
        return [own, *low_tests, *shifted], low + high

    def leaf_sum(self, row: Column) -> float:
        """What `trees.leaf_sum` gives. The row has `names` first, and at least one value."""
        ruled_out = np.bitwise_or.reduce(self._ruled_out * (row.take(self._features) > self._thresholds))
        first_left = np.frexp(~ruled_out & (ruled_out + 1))[1] - 1
        return float(self._values[first_left, self._trees].sum())
