"""Which of a page's phrases is its subject."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from sklearn.ensemble import ExtraTreesRegressor

from evaluation.cases import PUBLISHER
from evaluation.comparing import overlap
from evaluation.corpus import Corpus
from evaluation.training.fitting import Choice, Row, fit_choices, fit_forest, folds
from evaluation.training.pages import laid_out_pages
from webref.analysis.publisher import find_publisher
from webref.analysis.subject import phrase_candidates
from webref.analysis.subject.candidates import PhraseCandidate
from webref.analysis.subject.ranker import choose
from webref.learning.model import Model
from webref.page import Page
from webref.text.words import get_tokenizer
from webref.urls import site_of

# Cross-validated accuracy is level from a quarter of this.
_PULL = 4.0
# More or deeper trees make the file larger and no more accurate.
_TREES, _LEAF, _FEATURE_SHARE = 30, 10, 0.25
# The overlap with a label at which an answer counts as right.
_RIGHT = 0.6


class Example(NamedTuple):
    site: str
    language: str | None
    candidates: list[PhraseCandidate]
    overlaps: dict[str | None, float]  # of each candidate's text with the nearest label


def train(corpus: Corpus) -> Model:
    return fit(list(_examples(corpus)))


def figures(corpus: Corpus) -> str:
    results = sorted(cross_validate(list(_examples(corpus))).items())
    return "\n".join(f"{language}: {fmean(right):.3f} of {len(right)} right" for language, right in results)


def example(page: Page, subjects: Sequence[str]) -> Example:
    tokenizer = get_tokenizer()
    candidates = phrase_candidates(page, tokenizer, find_publisher(page, tokenizer).site_name)
    overlaps: dict[str | None, float] = {None: 0}
    overlaps |= {each.text: max(overlap(subject, each.text) for subject in subjects) for each in candidates}
    return Example(site_of(page.url), page.language, candidates, overlaps)


def fit(examples: Sequence[Example]) -> Model:
    choices, rows = [], []
    for site, _, candidates, overlaps in examples:
        closeness = [max(2 * overlaps[each.text] - 1, 0) ** 2 for each in candidates]
        choices.append(Choice(site, [each.features for each in candidates], closeness))
        rows += [Row(site, each.features, overlaps[each.text] >= _RIGHT) for each in candidates]
    forest = ExtraTreesRegressor(_TREES, min_samples_leaf=_LEAF, max_features=_FEATURE_SHARE, random_state=0)
    return Model({"likelihood": fit_choices(choices, {}, _PULL)}, {"acceptance": fit_forest(rows, forest)})


def cross_validate(examples: Sequence[Example]) -> dict[str, list[bool]]:
    """By language, whether each page is right."""
    results = defaultdict(list)
    for seen, unseen in folds(examples):
        model = fit(seen)
        for _, language, candidates, overlaps in unseen:
            results[language or "unknown"].append(overlaps[choose(candidates, model)] >= _RIGHT)
    return results


def _examples(corpus: Corpus) -> Iterator[Example]:
    cases = (case for case in corpus.development(PUBLISHER) if case.subjects)
    return (example(page, case.subjects) for case, page in laid_out_pages(corpus, cases))
