"""Which of a page's dates is that of its publication, if any."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from msgspec import UNSET

from evaluation.cases import BYLINES, POOL, PoolCase
from evaluation.corpus import Corpus
from evaluation.training.fitting import Choice, fit_choices, folds
from evaluation.training.pages import pages
from webref.analysis.authors.posts import thread_of
from webref.analysis.dates.ranker import Option, choose, date_options
from webref.analysis.dates.sightings import Role, find_sightings
from webref.learning.linear import Weights
from webref.learning.model import Model
from webref.page import Page
from webref.urls import site_of

_PULL = 2.0
# What the words mean, for the kinds of date that the labelled pages seldom show.
_PRIOR = {"role published": 1.5, "role modified": -1.0, "in sentence": -2.0}
# No English page is labelled as undated or unsigned, so pages of these genres stand in.
_NOT_WRITINGS = ("service", "product", "collection", "listing")


class Example(NamedTuple):
    site: str
    group: str
    options: list[Option]
    published: date | None


def train(corpus: Corpus) -> Model:
    return Model({"published": fit(list(_examples(corpus)))})


def figures(corpus: Corpus) -> str:
    results = defaultdict(list)
    for seen, unseen in folds(list(_examples(corpus))):
        weights = fit(seen)
        for each in unseen:
            stamp = choose(each.options, weights)
            results[each.group].append(_is_right(each, stamp.day if stamp else None))
    return "\n".join(
        f"{group}: {fmean(right):.3f} of {len(right)} right" for group, right in sorted(results.items())
    )


def fit(examples: Sequence[Example]) -> Weights:
    choices = [
        Choice(
            each.site,
            [option.features for option in each.options],
            [_is_right(each, sighting.stamp.day if sighting else None) for sighting, *_ in each.options],
        )
        for each in examples
        if not _is_labelled_with_edit(each)
    ]
    return fit_choices(choices, _PRIOR, _PULL)


def shops_and_lists(corpus: Corpus) -> Iterator[tuple[PoolCase, Page]]:
    return pages(corpus, (case for case in corpus.development(POOL) if case.genre in _NOT_WRITINGS))


def example(page: Page, group: str, published: date | None) -> Example:
    options = date_options(page, find_sightings(page), thread_of(page).posts)
    return Example(site_of(page.url), group, options, published)


def without_own_dates(page: Page, published: date) -> Example:
    """No article is labelled as undated, so one is made: only the dates of other things are left."""
    seen = find_sightings(page)
    own = {published, *(each.stamp.day for each in seen if not each.element or each.role is Role.MODIFIED)}
    others = [each for each in seen if all(abs((each.stamp.day - day).days) > 1 for day in own)]
    options = date_options(page, others, thread_of(page).posts)
    return Example(site_of(page.url), "articles, their own dates removed", options, None)


def _is_labelled_with_edit(example: Example) -> bool:
    """Some labels give the day of an edit although the page declares an earlier publication."""
    seen = [sighting for sighting, *_ in example.options if sighting]
    roles = {each.role for each in seen if _is_right(example, each.stamp.day)}
    is_declared = any(each.role is Role.PUBLISHED and not each.element for each in seen)
    return is_declared and Role.MODIFIED in roles and Role.PUBLISHED not in roles


def _is_right(example: Example, day: date | None) -> bool:
    return abs((day - example.published).days) <= 1 if day and example.published else day is example.published


def _examples(corpus: Corpus) -> Iterator[Example]:
    for case, page in pages(corpus, corpus.development(BYLINES)):
        if case.published is not UNSET:
            yield example(page, f"dated, {case.lang}" if case.published else "undated", case.published)
        if case.published and len((made := without_own_dates(page, case.published)).options) > 1:
            yield made
    for _, page in shops_and_lists(corpus):
        yield example(page, "shops and lists", None)
