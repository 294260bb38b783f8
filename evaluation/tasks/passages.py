"""The passage about a link, and its type and polarity."""

from typing import get_args

from evaluation.cases import PASSAGES, PassageType, Polarity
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
        "polarity_f1": macro_f1(polarities, get_args(Polarity)),
        "complaints_found": mean(got == want for want, got in polarities if want == "negative"),
        "complaints_right": mean(got == want for want, got in polarities if got == "negative"),
    }
