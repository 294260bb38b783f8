"""Fits the classifier of `webref.learning.evidence`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.feature_extraction import DictVectorizer

from evaluation.training.fitting import weight_table
from webref.learning.evidence import CLUE, SATURATION, TOTALS, Evidence
from webref.learning.linear import Features, Weights

# Most clues count for little, so the search starts there.
_CLUE_BIAS = -2.5
# The value of the feature that stands for a class's bias. The larger, the less the bias is held back.
_BIAS = 3


class Labelled(NamedTuple):
    evidence: Evidence
    answer: str
    weight: float = 1


class Pulls(NamedTuple):
    """How hard each kind of weight is held to where it starts."""

    clues: float
    totals: float
    features: float


def fit_evidence(
    cases: Sequence[Labelled], kept: set[str], start: Mapping[str, Sequence[float]], pulls: Pulls
) -> dict[str, Weights]:
    """Learns only the features in `kept`. `start` has each class's first weights for the `TOTALS`."""
    clues = [(row, clue) for row, case in enumerate(cases) for clue in case.evidence.clues]
    clue_names, clue_matrix = _matrix([clue.features for _, clue in clues], kept)
    names, matrix = _matrix([{**case.evidence.features, "bias": _BIAS} for case in cases], kept | {"bias"})
    places = [2 * row + (not clue.is_for) for row, clue in clues], range(len(clues))
    by_side = sparse.csr_array((np.ones(len(clues)), places), shape=(2 * len(cases), len(clues)))
    answers = np.array([[case.answer == name for name in start] for case in cases])
    importance = np.array([[case.weight] for case in cases])
    sizes = [len(clue_names), len(TOTALS) * len(start), len(names) * len(start)]
    pull = np.repeat(pulls, sizes)

    def parts(weights: Any) -> tuple[Any, Any, Any]:
        of_clues, of_totals, of_features = np.split(weights, np.cumsum(sizes[:-1]))
        first = np.array(list(start.values())).T
        return of_clues, first + of_totals.reshape(first.shape), of_features.reshape(-1, len(start))

    def loss_and_slope(weights: Any) -> tuple[float, Any]:
        of_clues, of_totals, of_features = parts(weights)
        counts = expit(clue_matrix @ of_clues + _CLUE_BIAS)
        sums = 1 + SATURATION * (by_side @ counts).reshape(-1, 2)
        sides = np.log(sums) / 2
        totals = np.column_stack([sides, sides.prod(axis=1)])
        log_chances = log_softmax(totals @ of_totals + matrix @ of_features, axis=1)
        error = (np.exp(log_chances) - answers) * importance
        by_total = error @ of_totals.T
        by_sum = (by_total[:, :2] + by_total[:, 2:] * sides[:, ::-1]) * SATURATION / (2 * sums)
        by_clue = (by_side.T @ by_sum.ravel()) * counts * (1 - counts)
        slope = np.concatenate(
            [clue_matrix.T @ by_clue, (totals.T @ error).ravel(), (matrix.T @ error).ravel()]
        )
        loss = -(log_chances * answers * importance).sum()
        return loss + (pull * weights) @ weights / 2, slope + pull * weights

    found = minimize(loss_and_slope, np.zeros(sum(sizes)), jac=True, method="L-BFGS-B", tol=1e-6)
    of_clues, of_totals, of_features = parts(found.x)
    of_features[names.index("bias")] *= _BIAS
    tables = {CLUE: weight_table([*clue_names, "bias"], [*of_clues, _CLUE_BIAS])}
    for name, weights in zip(start, np.vstack([of_totals, of_features]).T, strict=True):
        tables[name] = weight_table([*TOTALS, *names], weights)
    return tables


def _matrix(rows: Sequence[Features], kept: set[str]) -> tuple[list[str], Any]:
    vectorizer = DictVectorizer().fit([dict.fromkeys(kept & {name for row in rows for name in row}, 1)])
    return vectorizer.feature_names_, vectorizer.transform(rows)
