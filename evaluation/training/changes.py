"""Tells a change in a page's margins from one in its content, by real histories and by made-up edits."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from statistics import fmean
from unittest.mock import patch

from evaluation.cases import CHANGES, POOL, PoolCase, SeriesCase, Snapshot
from evaluation.comparing import letters
from evaluation.corpus import Corpus
from evaluation.region_labels import paragraph_labels
from evaluation.split import host
from evaluation.training import regions
from evaluation.training.fitting import Row, fit_logistic, folds
from evaluation.training.made_up_edits import is_news, versions
from evaluation.training.pages import pages
from webref.analysis.changes import CompareOptions
from webref.analysis.changes.comparison import side_by_side
from webref.analysis.changes.differences import Difference, Relation
from webref.analysis.changes.judging.margins import is_in_question, margin_features
from webref.analysis.changes.judging.noise import noise_in
from webref.analysis.changes.matching import match
from webref.analysis.changes.memory import Memory
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.recording import record_visit
from webref.analysis.changes.versions import Recipe
from webref.analysis.changes.visit_pair import VisitPair
from webref.errors import PageError
from webref.learning.linear import log_odds
from webref.learning.model import Model
from webref.page.decoding import decode_page
from webref.page.regions import RegionModel

_C = 0.1
_OPTIONS = CompareOptions(is_second_look=True)
_NOW = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
# Assumed, for noise and for news: how often another watched page has already shown the same change.
_SEEN_ELSEWHERE = {False: 0.15, True: 0.01}
_CHANGED = (Relation.ARRIVED, Relation.DEPARTED, Relation.EDITED)


def train(corpus: Corpus) -> Model:
    return Model({"noise": fit_logistic(rows(corpus), _C)})


def figures(corpus: Corpus) -> str:
    scored = []
    for seen, unseen in folds(rows(corpus)):
        weights = fit_logistic(seen, _C)
        scored += [(log_odds(row.features, weights), row.answer) for row in unseen]
    noise, news = ([odds for odds, answer in scored if answer is wanted] for wanted in (True, False))
    return "\n".join(
        f"above odds of {sure}: {fmean(odds > sure for odds in noise):.3f} of {len(noise)} that are noise, "
        f"and {fmean(odds > sure for odds in news):.3f} of {len(news)} that are news"
        for sure in (0, 1, 3)
    )


def rows(corpus: Corpus) -> list[Row]:
    """The answer is yes for noise."""
    found = [row for case in corpus.development(CHANGES) for row in _real(corpus, case)]
    cases = [case for case in corpus.development(POOL) if case.content]
    # The model must learn how far to trust the regions on sites that those have not seen.
    for seen, unseen in folds(list(regions.examples(corpus)), 2):
        sites = {example.site for example in unseen}
        with patch("webref.page.regions._shipped", return_value=RegionModel(regions.fit(seen))):
            found += _made_up(corpus, [case for case in cases if host(case.url) in sites])
    return found


def _real(corpus: Corpus, case: SeriesCase) -> Iterator[Row]:
    memory, last_visit = Memory(), 0
    for shot in case.snapshots:
        with suppress(PageError):
            page, now = decode_page(corpus.read(shot), case.content_type, case.url), int(shot.at.timestamp())
            reader = Reader(memory, Recipe.latest(_OPTIONS), now)
            visits = side_by_side(reader, [page], _OPTIONS, last_visit, is_first=not last_visit)
            yield from _rows(
                host(case.url), visits, {each: _label(each, shot) for each in visits.differences}
            )
            record_visit(memory, visits, {}, [])
            last_visit = now


def _label(difference: Difference, shot: Snapshot) -> bool | None:
    new, old = letters(difference.text), letters(difference.old_text)
    if any(letters(text) in new for text in shot.report) or any(
        letters(text) in old for text in shot.removed
    ):
        return True
    # A difference in the content that is not news is one for the other judges.
    is_quiet = shot.changed is False or any(letters(text) in new for text in shot.quiet)
    return False if is_quiet and not difference.latest.is_content else None


def _made_up(corpus: Corpus, cases: list[PoolCase]) -> Iterator[Row]:
    for case, page in pages(corpus, cases):
        memory, random = Memory(), Random(case.url)
        drafts = versions(page, paragraph_labels(case, page), random)
        with suppress(PageError):
            readers = (Reader(memory, Recipe.latest(_OPTIONS), _NOW) for _ in drafts)
            first, second = (
                each.read([draft], recheck_samples=False) for each, draft in zip(readers, drafts, strict=True)
            )
            for old, new, now in ((first, second, drafts[1]), (second, first, drafts[0])):
                visits = VisitPair(old, new, match(old, new, _NOW), _NOW, _NOW, _OPTIONS, now, set())
                blocks = {each: each.latest.block for each in visits.differences}
                labels = {each: is_news(block.holder) for each, block in blocks.items() if block}
                repeated = [
                    each for each, label in labels.items() if random.random() < _SEEN_ELSEWHERE[bool(label)]
                ]
                visits.changed_elsewhere = {
                    side.key for each in repeated for side in (each.old, each.new) if side
                }
                yield from _rows(host(case.url), visits, labels)


def _rows(site: str, visits: VisitPair, labels: dict[Difference, bool | None]) -> Iterator[Row]:
    """Those that a visit puts to the model. A redesign counts for no more than ten edits."""
    asked = [
        each
        for each, label in labels.items()
        if label is not None
        and each.relation in _CHANGED
        and not noise_in(each, visits)
        and is_in_question(each, visits)
    ]
    for each in asked:
        yield Row(site, margin_features(each, visits), not labels[each], min(1, 10 / len(asked)))
