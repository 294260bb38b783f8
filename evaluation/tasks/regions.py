"""A page's content against its furniture, and the kinds of furniture."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from evaluation.cases import POOL, PoolCase
from evaluation.comparing import letters
from evaluation.figures import Figure, Figures, f1, mean
from evaluation.region_labels import PageLetters
from evaluation.trial import Trial
from webref.page import Page
from webref.page.decoding import decode_page
from webref.page.regions import Region


def score(trial: Trial) -> Figures:
    counts: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
    kinds: list[float] = []
    for case in (case for case in trial.cases(POOL) if case.content):
        page = decode_page(trial.corpus.read(case), case.content_type, case.url)
        content, region_at = trial.answers.regions(page)
        counts[case.lang].append(_count(trial, case, letters(content)))
        if region_at and case.regions:
            for kind, offsets in _furniture(case, page):
                kinds.append(fmean(region_at(offset) is kind for offset in offsets))
    figures = {
        f"f1_{language}": Figure(f1(*map(sum, zip(*pages, strict=True))), len(pages))
        for language, pages in sorted(counts.items(), reverse=True)
    }
    return figures | {"kind": mean(kinds)}


def _count(trial: Trial, case: PoolCase, kept: str) -> tuple[int, int, int]:
    """The snippets rightly kept, all those kept, and those that should be."""
    content, furniture = ([each for each in snippets if each] for snippets in (case.content, case.furniture))
    lost = [snippet for snippet in content if letters(snippet) not in kept]
    leaked = [snippet for snippet in furniture if letters(snippet) in kept]
    if lost or leaked:
        trial.miss(case.file, lost=lost, leaked=leaked)
    right = len(content) - len(lost)
    return right, right + len(leaked), len(content)


def _furniture(case: PoolCase, page: Page) -> Iterable[tuple[Region, list[int]]]:
    """Each kind that the page has, with where its paragraphs start."""
    found, offsets = PageLetters(page), defaultdict(list)
    for index, kind in found.regions(case).items():
        if kind is not Region.MAIN:
            offsets[kind].append(found.paragraphs[index].start)
    return offsets.items()
