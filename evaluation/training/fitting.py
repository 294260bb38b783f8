"""The numerical side of training, for every model."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from webref.learning.linear import Features, Weights
from webref.learning.trees import Tree

FOLDS = 5
# A feature seen on fewer sites is those sites' own wording, and teaches nothing about others.
MIN_SITES = 3
# Enough for any ranking, and it hides the last bits in which processors differ.
_DIGITS = 3


class OfSite(Protocol):
    @property
    def site(self) -> str | None:
        """None for a made-up example, which is learned from and never tested on."""


AnyExample = TypeVar("AnyExample", bound=OfSite)


class Row(NamedTuple):
    """A question with the answer yes or no."""

    site: str | None
    features: Features
    answer: bool
    weight: float = 1


class Choice(NamedTuple):
    """Options of which one is to be picked. Any that is right will do; one may be partly right."""

    site: str | None
    options: Sequence[Features]
    right: Sequence[float]


def folds(
    examples: Sequence[AnyExample], count: int = FOLDS
) -> Iterator[tuple[list[AnyExample], list[AnyExample]]]:
    """Training and test parts that share no site, whatever the order of the examples."""
    sites = sorted(
        {example.site for example in examples if example.site},
        key=lambda site: hashlib.sha256(site.encode()).digest(),
    )
    for fold in range(count):
        left_out = set(sites[fold::count])
        yield (
            [example for example in examples if example.site not in left_out],
            [example for example in examples if example.site in left_out],
        )


def widespread(features_by_site: Iterable[tuple[str | None, Iterable[str]]]) -> set[str]:
    sites: defaultdict[str, set[str | None]] = defaultdict(set)
    for site, features in features_by_site:
        for feature in features:
            sites[feature].add(site)
    return {feature for feature, seen_on in sites.items() if len(seen_on) >= MIN_SITES}


def fit_logistic(rows: Sequence[Row], c: float) -> Weights:
    """For `log_odds`."""
    answers = [row.answer for row in rows]
    if len(set(answers)) < 2:
        # Nothing to tell apart: only the odds, by Laplace's rule.
        return weight_table(["bias"], [np.log((sum(answers) + 1) / (len(answers) - sum(answers) + 1))])
    kept = widespread((row.site, row.features) for row in rows)
    vectorizer = DictVectorizer().fit([dict.fromkeys(kept | {"bias"}, 1)])
    matrix = vectorizer.transform([{**row.features, "bias": 1} for row in rows])
    classifier = LogisticRegression(C=c, fit_intercept=False, max_iter=1000)
    weights = classifier.fit(matrix, answers, sample_weight=[row.weight for row in rows]).coef_[0]
    return weight_table(vectorizer.feature_names_, weights)


def fit_choices(choices: Sequence[Choice], prior: Weights, pull: float) -> Weights:
    """Maximise the probability of the right options together, with weights pulled towards the prior."""
    choices = [choice for choice in choices if any(choice.right)]
    if not choices:
        return dict(prior)
    kept = widespread((choice.site, option) for choice in choices for option in choice.options)
    vectorizer = DictVectorizer().fit([dict.fromkeys(kept | set(prior), 1)])
    matrix = vectorizer.transform([option for choice in choices for option in choice.options])
    centre = np.array([prior.get(name, 0.0) for name in vectorizer.feature_names_])
    credit = np.array(
        [np.log(float(right)) if right else -np.inf for each in choices for right in each.right]
    )
    sizes = [len(choice.options) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_slope(weights: Any) -> tuple[float, Any]:
        scores = matrix @ weights
        of_all, of_right = (
            np.logaddexp.reduceat(scores, starts),
            np.logaddexp.reduceat(scores + credit, starts),
        )
        error = np.exp(scores - np.repeat(of_all, sizes)) - np.exp(
            scores + credit - np.repeat(of_right, sizes)
        )
        drift = weights - centre
        return (of_all - of_right).sum() + pull * drift @ drift / 2, matrix.T @ error + pull * drift

    return weight_table(
        vectorizer.feature_names_, minimize(loss_and_slope, centre, jac=True, method="L-BFGS-B").x
    )


def update_logistic(rows: Sequence[Row], prior: Weights, pull: float, threshold: float = 0) -> Weights:
    """For `log_odds`, whose 0 comes to stand at `threshold`. A row counts as often as its weight says."""
    choices = [
        Choice(row.site, [{**row.features, "bias": 1}, {}], [row.answer, not row.answer])
        for row in rows
        for _ in range(round(row.weight))
    ]
    weights = fit_choices(choices, prior, pull)
    return {**weights, "bias": round(weights.get("bias", 0) - threshold, _DIGITS)}


def as_tree(fitted: Any, names: Sequence[str], node: int = 0) -> Tree:
    """A scikit-learn regression tree, without scikit-learn."""
    if fitted.children_left[node] < 0:
        return round(float(fitted.value[node, 0, 0]), _DIGITS)
    sides = (as_tree(fitted, names, side[node]) for side in (fitted.children_left, fitted.children_right))
    return [names[fitted.feature[node]], round(float(fitted.threshold[node]), _DIGITS), *sides]


def weight_table(names: Sequence[str], values: Iterable[float]) -> Weights:
    rounded = (round(float(value), _DIGITS) for value in values)
    return {name: value for name, value in zip(names, rounded, strict=True) if value}
