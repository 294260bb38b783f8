"""Whether anything is said at a link or a name, and where its passage starts and stops."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from evaluation.cases import MENTIONS, PASSAGES, MentionCase, PassageCase
from evaluation.comparing import letters, overlap
from evaluation.corpus import Corpus
from evaluation.figures import f1
from evaluation.training.boosting import fit_boosted
from evaluation.training.fitting import Row, fit_logistic, folds
from evaluation.training.made_up_links import made_up_links
from evaluation.training.pages import pages
from webref.analysis.names import Name, NameIndex
from webref.analysis.passages import find_passages
from webref.analysis.passages.answering import answerers_of, linear_features
from webref.analysis.passages.extent import Range
from webref.analysis.passages.features import Question, describe_spot
from webref.analysis.passages.full import settled_extent
from webref.analysis.passages.place import Place, Referent
from webref.analysis.passages.silence import describe_silence
from webref.analysis.passages.steps import describe_step, steps
from webref.learning.model import Model
from webref.page import Link, Page, Spot
from webref.text.words import get_tokenizer
from webref.urls import site_of, url_key

_QUESTIONS = ("silent", "precedes", "follows")
_C = 0.1
# Signs and white space may part a picture from its passage.
_SLACK = 4


class Example(NamedTuple):
    site: str | None
    page: Page
    spots: Sequence[Spot]
    passage: str | None
    answers: list[tuple[str, Question, bool]]


def train(corpus: Corpus) -> Model:
    return fit(list(examples(corpus)))


def figures(corpus: Corpus) -> str:
    """Each label is compared with the passage that a crawl would give, or for a name with the nearest."""
    answered: dict[str, list[tuple[str, str]]] = {"links": [], "names": []}
    for seen, unseen in folds(list(examples(corpus))):
        model = answerers_of(fit(seen))
        for _, page, spots, passage, _ in unseen:
            found, is_link = find_passages(page, spots, model=model), isinstance(spots[0], Link)
            texts = [each.text for each in ([] if is_link else found.distinct)] or [found.most_telling.text]
            nearest = max(texts, key=lambda text: overlap(passage, text))
            answered["links" if is_link else "names"].append((letters(passage), letters(nearest)))
    return "\n".join(f"{len(pairs)} {kind}: {_summary(pairs)}" for kind, pairs in answered.items() if pairs)


def _summary(pairs: list[tuple[str, str]]) -> str:
    wanted, given = (sum(map(bool, side)) for side in zip(*pairs, strict=True))
    exact = f1(sum(want == got != "" for want, got in pairs), given, wanted)
    return f"exact F1 {exact:.3f}, overlap {fmean(overlap(*pair) for pair in pairs):.3f}"


def fit(examples: Sequence[Example]) -> Model:
    weights, forests = {}, {}
    for name in _QUESTIONS:
        asked = [
            (each.site, question, answer)
            for each in examples
            for kind, question, answer in each.answers
            if kind == name
        ]
        weights[name] = fit_logistic(
            [Row(site, linear_features(asking), yes) for site, asking, yes in asked], _C
        )
        forests[name] = fit_boosted([Row(site, asking.measures, yes) for site, asking, yes in asked])
    return Model(weights, forests)


def examples(corpus: Corpus) -> Iterator[Example]:
    for page, link, passage in made_up_links():
        yield _example(None, page, [link], passage)
    cases: list[PassageCase | MentionCase] = [*corpus.development(PASSAGES), *corpus.development(MENTIONS)]
    for case, page in pages(corpus, cases):
        if spots := _spots(case, page):
            yield _example(site_of(page.url), page, spots, case.passage)


def _spots(case: PassageCase | MentionCase, page: Page) -> Sequence[Spot]:
    if isinstance(case, PassageCase):
        target = url_key(case.target)
        return [link for link in page.links if url_key(link.url) == target]
    name = Name((case.name,))
    return NameIndex([name], get_tokenizer()).find(page).get(name, [])


def _example(site: str | None, page: Page, spots: Sequence[Spot], passage: str | None) -> Example:
    spot, span = _locate(page, spots, passage) if passage else (max(spots, key=_length), None)
    answers = list(_answers(Place(page, spot, Referent(spots, None)), span)) if spot else []
    return Example(site, page, spots, passage, answers)


def _length(spot: Spot) -> int:
    return spot.end - spot.start


def _locate(page: Page, spots: Sequence[Spot], passage: str) -> tuple[Spot | None, Range | None]:
    """The first spot with words in the passage, or else one beside it."""
    for match in re.finditer(r"[\W_]*".join(filter(str.isalnum, passage)), page.text):
        start, end = match.span()
        if near := [spot for spot in spots if start - _SLACK <= spot.end and spot.start <= end + _SLACK]:
            return max(near, key=lambda spot: max(start, spot.start) < min(end, spot.end)), (start, end)
    return None, None


def _answers(place: Place, passage: Range | None) -> Iterator[tuple[str, Question, bool]]:
    """The questions that the ranker asks on its way to the labelled passage."""
    if settled_extent(place):
        return
    spot, opening = describe_spot(place), None
    if place.url:
        yield "silent", describe_silence(place, spot), passage is None
    if passage is None:
        return
    for name, way in (("precedes", -1), ("follows", 1)):
        for step in steps(place, way):
            piece = step.piece
            belongs = (
                2 * (min(piece.end, passage[1]) - max(piece.start, passage[0])) >= piece.end - piece.start
            )
            yield name, describe_step(place, spot, step, opening if way > 0 else None), belongs
            if not belongs:
                break
            if way < 0:
                opening = piece
