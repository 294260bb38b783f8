"""Decision trees applied to many rows at once, for a model that is asked about every paragraph of a page."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from webref.learning.trees import Tree

Column = NDArray[np.float64]


class ColumnForest:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self._names: dict[str, int] = {}
        self._depth = 0
        # Each node's feature, threshold, next nodes and value. A leaf leads to itself.
        self._nodes: list[tuple[int, float, int, int, float]] = []
        self._roots = np.array([self._add(tree, 0) for tree in trees])
        self._features, self._thresholds, self._low, self._high, self._values = map(
            np.array, zip(*self._nodes, strict=True)
        )

    def _add(self, tree: Tree, depth: int) -> int:
        self._depth = max(self._depth, depth)
        if isinstance(tree, list):
            name, threshold, low, high = tree
            feature = self._names.setdefault(name, len(self._names))
            self._nodes.append((feature, threshold, self._add(low, depth + 1), self._add(high, depth + 1), 0))
        else:
            self._nodes.append((0, 0, len(self._nodes), len(self._nodes), tree))
        return len(self._nodes) - 1

    def leaf_sums(self, columns: Mapping[str, Column]) -> Column:
        """What `leaf_sum` gives for each row."""
        table = np.array([columns[name] for name in self._names or columns])
        rows = np.arange(table.shape[1])
        nodes = np.repeat(self._roots[:, None], len(rows), axis=1)
        for _ in range(self._depth):
            is_low = table[self._features[nodes], rows] <= self._thresholds[nodes]
            nodes = np.where(is_low, self._low[nodes], self._high[nodes])
        sums: Column = self._values[nodes].sum(axis=0)
        return sums
