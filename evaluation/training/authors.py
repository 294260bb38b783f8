"""Which of the names on a page is its author's, if any."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from evaluation.cases import BYLINES
from evaluation.comparing import bare_name
from evaluation.corpus import Corpus
from evaluation.tasks.profiles import is_same_person
from evaluation.training.dates import shops_and_lists
from evaluation.training.fitting import Choice, fit_choices, folds
from evaluation.training.pages import pages
from webref.analysis.authors import choose
from webref.analysis.authors.candidates import Name, features_of_nobody, find_names
from webref.analysis.authors.names import coauthors_in
from webref.analysis.authors.posts import thread_of
from webref.learning.linear import Features, Weights
from webref.learning.model import Model
from webref.page import Page
from webref.urls import site_of

_PULL = 1.0
# What a page says outright counts, however seldom the labelled pages say it that way.
_PRIOR = {
    "marked": 2.0,
    "kind label": 1.0,
    "kind greeting": 1.0,
    "kind DECLARED": 1.0,
    "bare, personal": 1.0,
    "line beside a date, full name True, whole True": 2.0,
}
_LIST, _UNLABELLED = "front pages, shops and lists", "articles without a label"


class Example(NamedTuple):
    site: str
    group: str
    names: list[Name]
    nobody: Features
    starter: str | None
    author: str | None


def train(corpus: Corpus) -> Model:
    return Model({"author": fit(list(_examples(corpus)))})


def figures(corpus: Corpus) -> str:
    results = defaultdict(list)
    for seen, unseen in folds(list(_examples(corpus))):
        weights = fit(seen)
        for each in unseen:
            best = choose(each.names, each.nobody, weights)
            got = each.starter or (best.text if best else None)
            results[each.group].append(_is_right(each.author, got) if each.author else got is None)
    del results[_UNLABELLED]
    return "\n".join(
        f"{group}: {fmean(right):.3f} of {len(right)} right" for group, right in sorted(results.items())
    )


def fit(examples: Sequence[Example]) -> Weights:
    return fit_choices(list(map(_choice, examples)), _PRIOR, _PULL)


def example(page: Page, group: str, author: str | None) -> Example:
    names = [name for name in find_names(page) if name.is_eligible]
    return Example(site_of(page.url), group, names, features_of_nobody(page), thread_of(page).starter, author)


def _choice(example: Example) -> Choice:
    options = [example.nobody, *(name.features for name in example.names)]
    if example.author:
        right = [any(_is_right(example.author, text) for text in _wordings(name)) for name in example.names]
    else:
        # An article without a label may have an author, but hardly one that nothing marks.
        right = [example.group == _UNLABELLED and name.is_stated for name in example.names]
    # Where the labelled name is not among them, each of them is wrong.
    return Choice(example.site, options, [not (example.author and any(right)), *right])


def _wordings(name: Name) -> list[str]:
    return [*coauthors_in(name.text), *(text for text, _ in name.rules)]


def _is_right(author: str, got: str | None) -> bool:
    return is_same_person(bare_name(author), bare_name(got))


def _examples(corpus: Corpus) -> Iterator[Example]:
    for case, page in pages(corpus, corpus.development(BYLINES)):
        group = case.lang if case.author else _LIST if case.published is None else _UNLABELLED
        yield example(page, group, case.author)
    for _, page in shops_and_lists(corpus):
        yield example(page, _LIST, None)
