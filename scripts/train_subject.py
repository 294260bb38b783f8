"""Fit the subject ranker to labelled pages, and print its five-fold accuracy with folds split by site.

    python -m scripts.train_subject LABELS.jsonl

Each line has `url`, `file` (the saved page, relative to LABELS.jsonl), `subjects` (any of which is right)
and, where the page does not declare one, `charset`. Needs the `train` extra.
"""

import argparse
import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.feature_extraction import DictVectorizer
from w3lib.encoding import html_encoding, html_to_unicode

from webref.analysis.subject import phrase_candidates
from webref.analysis.subject.candidates import PhraseCandidate
from webref.analysis.subject.ranker import Ranker
from webref.page import Page
from webref.text.folding import letters
from webref.text.words import get_tokenizer
from webref.urls import site_of

MODEL = Path(__file__).parent.parent / "webref/analysis/subject/ranker.json.gz"
FOLDS = 5
# Accuracy is level from half this to twice this.
REGULARISATION = 1.0
# More or deeper trees make the file larger and no more accurate.
TREES, LEAF, FEATURE_SHARE = 30, 10, 0.25
# The overlap with a label at which an answer counts as right.
RIGHT = 0.6


class Example(NamedTuple):
    fold: int
    language: str | None
    subjects: list[str]
    candidates: list[PhraseCandidate]

    def overlap(self, answer: str | None) -> float:
        """The F1 of the longest run of letters shared with the nearest label."""
        got = letters(answer or "")
        return max(
            2 * SequenceMatcher(None, want, got, autojunk=False).find_longest_match().size / len(want + got)
            for want in map(letters, self.subjects)
        )


def read_examples(labels: Path) -> Iterator[Example]:
    for case in map(json.loads, labels.read_text(encoding="utf-8-sig").splitlines()):
        if subjects := [subject for subject in case["subjects"] if letters(subject)]:
            body = (labels.parent / case["file"]).read_bytes()
            encoding = case.get("charset") or html_encoding("text/html", body, url=case["url"])
            page = Page(html_to_unicode(f"text/html; charset={encoding}", body)[1], case["url"])
            fold = zlib.crc32(site_of(page.url).encode()) % FOLDS
            yield Example(fold, page.language, subjects, phrase_candidates(page, get_tokenizer()))


def fit(examples: list[Example]) -> Ranker:
    rows = [(number, e, candidate) for number, e in enumerate(examples) for candidate in e.candidates]
    vectorizer = DictVectorizer(sparse=False)
    features = vectorizer.fit_transform(candidate.features for *_, candidate in rows)
    names = vectorizer.feature_names_
    overlaps = np.array([example.overlap(candidate.text) for _, example, candidate in rows])
    weights = fit_weights(features, np.array([number for number, *_ in rows]), overlaps)
    forest = ExtraTreesRegressor(TREES, min_samples_leaf=LEAF, max_features=FEATURE_SHARE, random_state=0)
    return Ranker(
        {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)},
        [as_lists(tree.tree_, names) for tree in forest.fit(features, overlaps >= RIGHT).estimators_],
    )


def fit_weights(features: np.ndarray, page: np.ndarray, overlaps: np.ndarray) -> np.ndarray:
    """Minimise the cross-entropy between each page's softmax and its candidates' closeness to a label."""
    closeness = np.maximum(2 * overlaps - 1, 0) ** 2
    total = np.bincount(page, closeness)[page]
    wanted = closeness / np.where(total > 0, total, 1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(features @ weights)
        predicted = odds / np.bincount(page, odds)[page]
        return (
            REGULARISATION * weights @ weights / 2 - wanted @ np.log(predicted),
            REGULARISATION * weights + features.T @ ((predicted - wanted) * (total > 0)),
        )

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def as_lists(tree: Any, names: list[str], node: int = 0) -> list[Any] | float:
    if tree.children_left[node] < 0:
        return round(float(tree.value[node, 0, 0]), 2)
    sides = (as_lists(tree, names, side[node]) for side in (tree.children_left, tree.children_right))
    return [names[tree.feature[node]], round(float(tree.threshold[node]), 3), *sides]


def cross_validate(examples: list[Example]) -> dict[str, list[bool]]:
    results: dict[str, list[bool]] = {"all": []}
    for fold in range(FOLDS):
        ranker = fit([example for example in examples if example.fold != fold])
        for example in (example for example in examples if example.fold == fold):
            is_right = example.overlap(ranker.choose(example.candidates)) >= RIGHT
            for group in ("all", str(example.language)):
                results.setdefault(group, []).append(is_right)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--output", type=Path, default=MODEL)
    arguments = parser.parse_args()
    examples = list(read_examples(arguments.labels))
    for group, results in sorted(cross_validate(examples).items()):
        print(f"{group}\t{len(results)} pages\taccuracy {fmean(results):.3f}")
    model = json.dumps(asdict(fit(examples)), ensure_ascii=False, separators=(",", ":"))
    arguments.output.write_bytes(gzip.compress(model.encode(), mtime=0))


if __name__ == "__main__":
    main()
