"""Fits the regions: word scores, then trees that tell content from furniture, then the kinds of furniture."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer

from evaluation.cases import POOL
from evaluation.corpus import Corpus
from evaluation.region_labels import ParagraphLabel, paragraph_labels
from evaluation.split import host
from evaluation.training.fitting import Row, as_tree, fit_logistic, folds
from evaluation.training.pages import pages
from evaluation.training.small_pages import small_page
from webref.learning.linear import Weights
from webref.learning.model import Model
from webref.learning.trees import Tree
from webref.page import Page
from webref.page.region_features import RegionFeatures, WordScores
from webref.page.regions import Region

# Cross-validated F1 is the same with more or deeper trees, which would cost more for each page.
_TREES, _DEPTH, _RATE, _LEAF = 60, 4, 0.2, 40
_WORDS_C, _KINDS_C = 0.6, 0.3
# Labels that weigh less are sampled instead, which keeps training quick.
_LEAST_WEIGHT = 0.25


@dataclass(frozen=True)
class Example:
    site: str
    features: RegionFeatures
    labels: dict[int, ParagraphLabel]  # by paragraph
    words: list[Row]
    is_cut_down: bool = False


def train(corpus: Corpus) -> Model:
    return fit(list(examples(corpus)))


def examples(corpus: Corpus) -> Iterator[Example]:
    for case, page in pages(corpus, (case for case in corpus.development(POOL) if case.content)):
        labels, random = paragraph_labels(case, page), Random(case.url)
        yield _example(page, labels, random)
        small, small_labels = small_page(page, labels, random)
        if small_labels:
            yield replace(_example(small, small_labels, random), is_cut_down=True)


def _example(page: Page, labels: dict[int, ParagraphLabel], random: Random) -> Example:
    features, site = RegionFeatures(page), host(page.url)
    labels = {
        index: label._replace(weight=max(label.weight, _LEAST_WEIGHT))
        for index, label in labels.items()
        if random.random() * _LEAST_WEIGHT < label.weight
    }
    words = [Row(site, features.words(index), each.is_content, each.weight) for index, each in labels.items()]
    return Example(site, features, labels, words)


def fit(examples: Sequence[Example]) -> Model:
    rows = []
    # The trees must learn how far to trust the word scores on sites that those have not seen.
    for seen, unseen in folds(examples):
        scores = WordScores(_fit_words(seen))
        for example in unseen:
            columns = example.features.measures(scores)
            for index, label in example.labels.items():
                measures = {name: column[index] for name, column in columns.items()}
                rows.append(Row(example.site, measures, label.is_content, label.weight))
    weights = {
        "words": _fit_words(examples),
        **_fit_kinds([each for each in examples if not each.is_cut_down]),
    }
    return Model(weights, {"content": _fit_trees(rows)})


def _fit_words(examples: Sequence[Example]) -> Weights:
    return fit_logistic([row for example in examples for row in example.words], _WORDS_C)


def _fit_trees(rows: Sequence[Row]) -> list[Tree]:
    """Their leaves add up to the log odds of content."""
    vectorizer = DictVectorizer(dtype=np.float32, sparse=False)
    matrix = vectorizer.fit_transform(row.features for row in rows)
    boosted = GradientBoostingClassifier(
        n_estimators=_TREES,
        max_depth=_DEPTH,
        learning_rate=_RATE,
        min_samples_leaf=_LEAF,
        max_features=0.4,
        init="zero",
        random_state=0,
    ).fit(matrix, [row.answer for row in rows], sample_weight=[row.weight for row in rows])
    for (tree,) in boosted.estimators_:
        tree.tree_.value[:] *= _RATE
    return [as_tree(tree.tree_, vectorizer.feature_names_) for (tree,) in boosted.estimators_]


def _fit_kinds(examples: Sequence[Example]) -> dict[str, Weights]:
    placed = []
    for example in examples:
        known = [
            (index, label.region)
            for index, label in example.labels.items()
            if label.region and not label.is_content
        ]
        counts = Counter(region for _, region in known)
        # Each of a page's regions counts once, however many links it has.
        placed += [
            (example.site, example.features.surroundings(index), region, counts[region] ** -0.5)
            for index, region in known
        ]
    return {
        kind.value: fit_logistic(
            [Row(site, features, region is kind, weight) for site, features, region, weight in placed],
            _KINDS_C,
        )
        for kind in Region
        if any(region is kind for *_, region, _ in placed)
    }
