"""Trains each part of the model on what the parts before it say of sites that they have not seen."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from evaluation.training.fitting import (
    Choice,
    Row,
    fit_choices,
    fit_logistic,
    folds,
    update_logistic,
    widespread,
)
from evaluation.training.publisher import priors
from evaluation.training.publisher.examples import Example
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.chunker import OUTSIDE, Chunker
from webref.analysis.publisher.kinds import KINDS, kind_options
from webref.analysis.publisher.model import PublisherModel
from webref.analysis.publisher.ranking import Ranking, Slate, draw_up
from webref.analysis.publisher.spelling import spelling_options
from webref.learning.linear import Weights

_INNER_FOLDS = 3
# Regularisation, chosen by cross-validation. A factor of two either way changes little.
_CELLS_C = 0.3
_CONFIDENCE_C = 1.0
_RANKER_PULL = 1.5
_KIND_PULL = 2.0
_SPELLING_PULL = 2.0
# Most words weigh less, and would only fill the file.
_LEAST_KIND_WEIGHT = 0.05

Slates = dict[Example, Slate]
Rankings = dict[Example, Ranking]


def fit(examples: Sequence[Example]) -> PublisherModel:
    slates: Slates = {}
    for seen, unseen in folds(examples, _INNER_FOLDS):
        cells, chunker = fit_cells(seen, GRID), fit_chunker(seen)
        slates |= {example: draw_up(example.clues, cells, chunker) for example in unseen}
    rankings: Rankings = {}
    for seen, unseen in folds(examples, _INNER_FOLDS):
        ranker = _fit_ranker(seen, slates)
        rankings |= {example: Ranking(slates[example], ranker) for example in unseen}
    return PublisherModel(
        chunker=fit_chunker(examples),
        cells=fit_cells(examples, GRID),
        ranker=_fit_ranker(examples, slates),
        confidence=_fit_confidence(rankings),
        kind=_fit_kind(rankings),
        spelling=_fit_spelling(rankings),
    )


def fit_cells(examples: Sequence[Example], grid: int) -> Weights:
    rows = [
        Row(view.site, dict.fromkeys(features, 1), names_it)
        for example in examples
        for view in example.views
        for _, features, names_it in view.cells(grid)
    ]
    return fit_logistic(rows, _CELLS_C)


def fit_chunker(examples: Sequence[Example]) -> Chunker:
    kept = widespread(
        (example.site, row) for example in examples for rows, _ in example.sequences for row in rows
    )
    sequences = [sequence for example in examples for sequence in example.sequences]
    # The L1 term keeps the model small; further iterations change no figure.
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 1.0, "max_iterations": 50}, verbose=False)
    # crfsuite crashes on a model that has seen no label.
    for rows, labels in sequences or [([[]], [OUTSIDE])]:
        trainer.append([[feature for feature in row if feature in kept] for row in rows], labels)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chunker")
        trainer.train(str(path))
        return Chunker(path.read_bytes())


def _fit_ranker(examples: Sequence[Example], slates: Slates) -> Weights:
    choices = []
    for example in examples:
        slate = slates[example]
        right = [answer.key in example.keys if answer else not example.keys for answer in slate.options]
        choices.append(Choice(example.site, list(slate.options.values()), right))
    return fit_choices(choices, priors.RANKER, _RANKER_PULL)


def _fit_confidence(rankings: Rankings) -> Weights:
    rows = [
        Row(example.site, ranking.confidence_features(ranking.winner), ranking.winner.key in example.keys)
        for example, ranking in rankings.items()
        if ranking.winner
    ]
    return fit_logistic(rows, _CONFIDENCE_C)


def _fit_kind(rankings: Rankings) -> Weights:
    choices = []
    for example, ranking in rankings.items():
        right = [one for one in ranking.slate.candidates if one.key in example.keys]
        if example.kind and right:
            options = kind_options(ranking.kind_signs(max(right, key=ranking.scores.__getitem__)))
            choices.append(Choice(example.site, options, [kind == example.kind for kind in KINDS]))
    weights = fit_choices(choices, priors.KIND, _KIND_PULL)
    return {name: round(weight, 2) for name, weight in weights.items() if abs(weight) >= _LEAST_KIND_WEIGHT}


def _fit_spelling(rankings: Rankings) -> Weights:
    rows = [
        Row(example.site, features, japanese.key in example.keys)
        for example, ranking in rankings.items()
        if example.kind != "individual" and ranking.winner
        for japanese, features in spelling_options(example.clues, ranking, ranking.winner).items()
    ]
    return update_logistic(rows, priors.SPELLING, _SPELLING_PULL)
