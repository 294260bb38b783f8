"""The numerical side of training."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pycrfsuite
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from webref.learning.linear import Features, Weights

# A feature seen on fewer sites is those sites' own wording, and teaches nothing about others.
MIN_SITES = 3
# Enough for the ranking, and it hides the last bits in which processors differ.
_DIGITS = 3


class Choice(NamedTuple):
    """Options of which one is to be picked. Any of those marked right will do."""

    site: str
    options: Sequence[Features]
    right: Sequence[bool]


def widespread(features_by_site: Iterable[tuple[str, Iterable[str]]]) -> set[str]:
    sites: defaultdict[str, set[str]] = defaultdict(set)
    for site, features in features_by_site:
        for feature in features:
            sites[feature].add(site)
    return {feature for feature, seen_on in sites.items() if len(seen_on) >= MIN_SITES}


def fit_logistic(rows: Sequence[Features], truths: Sequence[bool], c: float) -> dict[str, float]:
    if len(set(truths)) < 2:
        # Nothing to tell apart: only the odds, by Laplace's rule.
        return {"bias": round(float(np.log((sum(truths) + 1) / (len(truths) - sum(truths) + 1))), _DIGITS)}
    vectorizer = DictVectorizer()
    classifier = LogisticRegression(C=c, fit_intercept=False, max_iter=1000)
    classifier.fit(vectorizer.fit_transform(rows), truths)
    return _table(vectorizer.feature_names_, classifier.coef_[0])


def fit_choices(choices: Sequence[Choice], prior: Weights, pull: float) -> dict[str, float]:
    """Maximise the probability of the right options together, with weights pulled towards the prior."""
    choices = [choice for choice in choices if any(choice.right)]
    if not choices:
        return dict(prior)
    kept = widespread((choice.site, option) for choice in choices for option in choice.options)
    vectorizer = DictVectorizer().fit([dict.fromkeys(kept | set(prior), 1)])
    matrix = vectorizer.transform([option for choice in choices for option in choice.options])
    centre = np.array([prior.get(name, 0.0) for name in vectorizer.feature_names_])
    right = np.array([truth for choice in choices for truth in choice.right])
    sizes = [len(choice.options) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_slope(weights: Any) -> tuple[float, Any]:
        scores = matrix @ weights
        of_all = np.logaddexp.reduceat(scores, starts)
        right_scores = np.where(right, scores, -np.inf)
        of_right = np.logaddexp.reduceat(right_scores, starts)
        error = np.exp(scores - np.repeat(of_all, sizes)) - np.exp(right_scores - np.repeat(of_right, sizes))
        drift = weights - centre
        return (of_all - of_right).sum() + pull * drift @ drift / 2, matrix.T @ error + pull * drift

    return _table(vectorizer.feature_names_, minimize(loss_and_slope, centre, jac=True, method="L-BFGS-B").x)


def fit_crf(sequences: Iterable[tuple[list[list[str]], list[str]]], kept: set[str]) -> bytes:
    # The L1 term keeps the model small; further iterations change no figure.
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 1.0, "max_iterations": 50}, verbose=False)
    for rows, labels in sequences:
        trainer.append([[feature for feature in row if feature in kept] for row in rows], labels)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chunker")
        trainer.train(str(path))
        return path.read_bytes()


def _table(names: Sequence[str], values: Iterable[float]) -> dict[str, float]:
    rounded = (round(float(value), _DIGITS) for value in values)
    return {name: value for name, value in zip(names, rounded, strict=True) if value}
