"""Gradient-boosted trees, fitted by LightGBM and stored without it."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
from sklearn.feature_extraction import DictVectorizer

from evaluation.training.fitting import Row
from webref.learning.trees import Tree

_TREES = 250
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.08,
    "extra_trees": True,
    "num_leaves": 16,
    "min_data_in_leaf": 8,
    "feature_fraction": 0.25,
    "lambda_l2": 5,
    "max_bin": 31,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_DIGITS = 3


def fit_boosted(rows: Sequence[Row]) -> list[Tree]:
    """For `leaf_sum`, which then gives the log odds of yes."""
    vectorizer = DictVectorizer(dtype=np.float32, sparse=False)
    matrix = vectorizer.fit_transform(row.features for row in rows)
    data = lightgbm.Dataset(matrix, [int(row.answer) for row in rows], weight=[row.weight for row in rows])
    fitted = lightgbm.train(_SETTINGS, data, _TREES).dump_model()
    return [_tree(each["tree_structure"], vectorizer.feature_names_) for each in fitted["tree_info"]]


def _tree(node: dict[str, Any], names: Sequence[str]) -> Tree:
    if "leaf_value" in node:
        return round(float(node["leaf_value"]), _DIGITS)
    sides = (_tree(node[side], names) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], _DIGITS), *sides]
