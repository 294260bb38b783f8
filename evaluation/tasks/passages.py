"""The passage about a link or a name, and its type and polarity."""

from collections.abc import Sequence
from typing import get_args

from evaluation.cases import MENTIONS, PASSAGES, PassageType, Polarity
from evaluation.comparing import letters, overlap
from evaluation.figures import Figure, Figures, by_language, f1, macro_f1, mean
from evaluation.trial import Trial


def score(trial: Trial) -> Figures:
    cases = trial.cases(PASSAGES)
    answered = list(zip(cases, trial.answers.references(cases), strict=True))
    texts = [(letters(case.passage), letters(item.get("passage"))) for case, item in answered]
    for (case, item), (want, got) in zip(answered, texts, strict=True):
        if want != got or case.polarity != item.get("polarity"):
            answer = [item.get("passage"), item.get("polarity")]
            trial.miss(case.file, target=case.target, want=[case.passage, case.polarity], got=answer)

    given = sum(bool(got) for _, got in texts)
    wanted = [(want, got) for want, got in texts if want]
    types = [(case.type, item.get("passage_type")) for case, item in answered if case.passage]
    polarities = [(case.polarity, item.get("polarity")) for case, item in answered if case.passage]
    return {
        "exact_f1": Figure(f1(sum(want == got for want, got in wanted), given, len(wanted)), len(cases)),
        "contains_f1": Figure(f1(sum(want in got for want, got in wanted), given, len(wanted)), len(cases)),
        **by_language(
            "overlap", [(case, overlap(case.passage, item.get("passage"))) for case, item in answered]
        ),
        "type_f1": macro_f1(types, get_args(PassageType)),
        **_opinion_figures(polarities),
    }


def score_mentions(trial: Trial) -> Figures:
    """A page may name a thing many times, so the label is compared with the nearest of its `mentions`."""
    cases = trial.cases(MENTIONS)
    overlaps, polarities = [], []
    for case, item in zip(cases, trial.answers.mentions(cases), strict=True):
        scored = ((overlap(case.passage, each.get("passage")), each) for each in item.get("mentions") or [{}])
        shared, nearest = max(scored, key=lambda pair: pair[0])
        overlaps.append((case, shared))
        polarities.append((case.polarity, nearest.get("polarity")))
        if shared < 1 or case.polarity != nearest.get("polarity"):
            answer = [nearest.get("passage"), nearest.get("polarity")]
            trial.miss(case.file, name=case.name, want=[case.passage, case.polarity], got=answer)
    return {**by_language("overlap", overlaps), **_opinion_figures(polarities)}


def _opinion_figures(polarities: Sequence[tuple[str | None, str | None]]) -> Figures:
    return {
        "polarity_f1": macro_f1(polarities, get_args(Polarity)),
        "complaints_found": mean(got == want for want, got in polarities if want == "negative"),
        "complaints_right": mean(got == want for want, got in polarities if got == "negative"),
    }
