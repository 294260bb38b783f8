"""A figure, and the ways to count one."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from evaluation.cases import Case


class Figure(NamedTuple):
    value: float
    cases: int
    lower_is_better: bool = False


Figures = dict[str, Figure]


def mean(scores: Iterable[float], *, lower_is_better: bool = False) -> Figure:
    scores = list(scores)
    return Figure(fmean(scores or [0]), len(scores), lower_is_better)


def f1(right: int, given: int, wanted: int) -> float:
    return 2 * right / ((given + wanted) or 1)


def macro_f1(pairs: Sequence[tuple[str | None, str | None]], classes: Iterable[str]) -> Figure:
    """The mean F1 of the classes, from pairs of label and answer."""
    labels, answers = [label for label, _ in pairs], [answer for _, answer in pairs]
    scores = (f1(pairs.count((each, each)), answers.count(each), labels.count(each)) for each in classes)
    return Figure(fmean(scores), len(pairs))


def by_language(name: str, scored: Sequence[tuple[Case, float]]) -> Figures:
    """The mean of all scores, and of each language's."""
    figures = {name: mean(score for _, score in scored)}
    for language in sorted({case.lang for case, _ in scored}, reverse=True):
        figures[f"{name}_{language}"] = mean(score for case, score in scored if case.lang == language)
    return figures
