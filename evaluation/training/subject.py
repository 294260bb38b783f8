"""Which of a page's phrases is its subject."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from statistics import fmean
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from evaluation.cases import PUBLISHER
from evaluation.comparing import overlap
from evaluation.corpus import Corpus
from evaluation.training.fitting import Choice, fit_choices, folds
from evaluation.training.pages import pages
from webref.analysis.publisher import find_publisher
from webref.analysis.subject import phrase_candidates
from webref.analysis.subject.candidates import PhraseCandidate
from webref.analysis.subject.headlines import is_home
from webref.analysis.subject.ranker import choose
from webref.learning.model import Model
from webref.page import Page
from webref.text.words import get_tokenizer
from webref.urls import site_of

# Cross-validated accuracy is level from a quarter of this.
_PULL = 4.0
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
    choices = []
    for site, _, candidates, overlaps in examples:
        closeness = [max(2 * overlaps[each.text] - 1, 0) ** 2 for each in candidates]
        choices.append(Choice(site, [each.features for each in candidates], closeness))
    return Model({"likelihood": fit_choices(choices, {}, _PULL)})


def cross_validate(examples: Sequence[Example]) -> dict[str, list[bool]]:
    """By language, whether each page is right."""
    results = defaultdict(list)
    for seen, unseen in folds(examples):
        model = fit(seen)
        for _, language, candidates, overlaps in unseen:
            results[language or "unknown"].append(overlaps[choose(candidates, model)] >= _RIGHT)
    return results


def _examples(corpus: Corpus) -> Iterator[Example]:
    for case, page in pages(corpus, (case for case in corpus.development(PUBLISHER) if case.subjects)):
        yield example(page, case.subjects)
        name = case.site_name
        is_inner = (
            name and not is_home(page, name) and all(overlap(one, name) < _RIGHT for one in case.subjects)
        )
        if name and is_inner and page.language == "ja":
            yield example(_retitled(page, name), case.subjects)._replace(language="ja, titled as its site")


def _retitled(page: Page, title: str) -> Page:
    """Many small Japanese sites give every page one title, and few of them are among the labelled."""
    tree = LexborHTMLParser(page.html)
    for node in tree.css('title, meta[property^="og:"], meta[name^="twitter:"], meta[property^="twitter:"]'):
        node.decompose()
    return Page(f"<title>{escape(title)}</title>{tree.html}", page.url)
