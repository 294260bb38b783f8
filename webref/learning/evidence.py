"""A classifier of cases that hold any number of clues, each for one of two sides.

One logistic model says how far each clue counts. The sides' totals then join the case's own features in a
linear model of the classes. Only the cases need labels.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from webref.learning.linear import Features, Weights, log_odds, sigmoid, softmax

# The table of the model that weighs a clue.
CLUE = "clue"
TOTALS = ("total_for", "total_against", "total_both")
# The first clue that counts says most, and each one after it less.
SATURATION = 8


class Clue(NamedTuple):
    is_for: bool
    features: Features


class Evidence(NamedTuple):
    clues: Sequence[Clue]
    features: Features


def class_chances(evidence: Evidence, tables: Mapping[str, Weights], classes: Sequence[str]) -> list[float]:
    """`tables` has the weights of `CLUE` and of each class."""
    counts = [(clue.is_for, sigmoid(log_odds(clue.features, tables[CLUE]))) for clue in evidence.clues]
    pro, contra = (
        math.log1p(SATURATION * math.fsum(count for is_for, count in counts if is_for == side)) / 2
        for side in (True, False)
    )
    features = {**evidence.features, **dict(zip(TOTALS, (pro, contra, pro * contra), strict=True))}
    return softmax([log_odds(features, tables[name]) for name in classes])
