"""A passage's stance toward its target, and whether an opinion is of the page or of its content."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import get_args
from zlib import crc32

from evaluation.corpus import Corpus
from evaluation.figures import macro_f1, mean
from evaluation.training.evidence import Labelled, Pulls, fit_evidence
from evaluation.training.fitting import Row, fit_logistic, folds, widespread
from evaluation.training.opinion_examples import Example, labelled, made_up
from webref.analysis.opinion.verdict import OF_PAGE, Opinion, decide
from webref.learning.evidence import Clue, Evidence
from webref.learning.model import Model
from webref.vocabulary import PassageType, Polarity

# Of the totals of praise, of complaint, and of both together.
_START = {"positive": (4, -1, 0), "negative": (-1, 4, 0), "description": (0, 0, 0), "mixed": (2, 2, 1)}
# Chosen by cross-validation.
_PULLS, _OF_PAGE_C = Pulls(clues=3, totals=3, features=1.5), 1
# Made-up lines are plainer than real ones. Counted for more, they lower the figures.
_MADE_UP_WEIGHT = 0.3
_CONFIDENCE_BINS = 10

_Answers = list[tuple[Example, Opinion]]


def train(corpus: Corpus) -> Model:
    return fit([*labelled(corpus), *made_up()])


def figures(corpus: Corpus) -> str:
    return "\n".join(report([*labelled(corpus), *made_up()]))


def fit(examples: Sequence[Example]) -> Model:
    # No labelled passage is a comment, so each made-up line stands for a site of its own.
    sites = [example.site or f"made up {number}" for number, example in enumerate(examples)]
    kept = widespread(
        (site, features)
        for site, example in zip(sites, examples, strict=True)
        for evidence in (example.appraisal.evidence, example.as_found.evidence)
        for features in (evidence.features, *(clue.features for clue in evidence.clues))
    )
    stances, of_page = [], []
    for site, example in zip(sites, examples, strict=True):
        weight, label = 1 if example.site else _MADE_UP_WEIGHT, example.label
        readings = _readings(example, kept)
        stances += [Labelled(evidence, _stance(label), weight / len(readings)) for evidence in readings]
        if label.type != "description":
            of_page.append(Row(site, example.appraisal.object_features, label.type == "page_opinion", weight))
    return Model({**fit_evidence(stances, kept, _START, _PULLS), OF_PAGE: fit_logistic(of_page, _OF_PAGE_C)})


def _readings(example: Example, kept: set[str]) -> list[Evidence]:
    """The labelled passage and the one found, each with and without its rare listed words.

    The lists were widened from these passages, so they know more of their rare words than of a new site's.
    """
    if not example.site:
        return [example.appraisal.evidence]
    whole = [example.appraisal.evidence, example.as_found.evidence]
    return whole + [
        Evidence([clue for clue in each.clues if not _is_rare_word(clue, kept)], each.features)
        for each in whole
    ]


def _is_rare_word(clue: Clue, kept: set[str]) -> bool:
    is_listed = "strong" in clue.features or "weak" in clue.features
    return is_listed and any(name.startswith("word=") and name not in kept for name in clue.features)


def _stance(label: Opinion) -> str:
    if label.polarity != "neutral":
        return label.polarity
    return "description" if label.type == "description" else "mixed"


def report(examples: Sequence[Example]) -> Iterator[str]:
    """A learning curve on the passages that a crawl finds, and the calibration at its end."""
    for one_in in (4, 2, 1):
        answers = _cross_validate(examples, one_in)
        yield f"trained on 1/{one_in} of the sites:"
        yield from _accuracy(answers)
    yield from _calibration(answers)


def _cross_validate(examples: Sequence[Example], one_in: int) -> _Answers:
    answers = []
    for seen, unseen in folds(examples):
        model = fit([example for example in seen if crc32((example.site or "").encode()) % one_in == 0])
        answers += [(example, decide(example.as_found, model)) for example in unseen]
    return answers


def _accuracy(answers: _Answers) -> Iterator[str]:
    for name, is_link in (("links", True), ("names", False)):
        pairs = [(example.label, got) for example, got in answers if example.is_link == is_link]
        types = macro_f1([(want.type, got.type) for want, got in pairs], get_args(PassageType))
        sides = macro_f1([(want.polarity, got.polarity) for want, got in pairs], get_args(Polarity))
        found = mean(got.polarity == "negative" for want, got in pairs if want.polarity == "negative")
        right = mean(want.polarity == "negative" for want, got in pairs if got.polarity == "negative")
        yield (
            f"{len(pairs)} {name}: macro F1 of type {types.value:.3f}, of polarity {sides.value:.3f}; "
            f"{found.value:.2f} of {found.cases} complaints found, {right.value:.2f} of {right.cases} right"
        )


def _calibration(answers: _Answers) -> Iterator[str]:
    bins = defaultdict(list)
    for example, got in answers:
        place = min(int(got.confidence * _CONFIDENCE_BINS), _CONFIDENCE_BINS - 1)
        bins[place].append((got.confidence, got.polarity == example.label.polarity))
    error = 0.0
    for _, members in sorted(bins.items()):
        confidence, accuracy = map(fmean, zip(*members, strict=True))
        error += abs(confidence - accuracy) * len(members) / len(answers)
        yield f"confidence {confidence:.2f}: {accuracy:.2f} of {len(members)} right"
    yield f"expected calibration error {error:.3f}"
