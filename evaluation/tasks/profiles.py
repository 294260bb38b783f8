"""A page's publisher, subject and author."""

from evaluation.cases import BYLINES, PUBLISHER, PublisherCase
from evaluation.comparing import bare_name, is_japanese, overlap
from evaluation.figures import Figures, by_language, mean
from evaluation.trial import Trial

_SAME_SUBJECT = 0.6


def score_publisher(trial: Trial) -> Figures:
    scored = []
    for case in trial.cases(PUBLISHER):
        item = trial.profiles[case.url]
        names = [bare_name(name) for name in case.publishers] or [""]
        # A page that could not be read is a miss, also where nobody is named.
        is_right = bool(item) and bare_name(item["publisher"]) in names
        scored.append((case, item, is_right))
        if not is_right:
            trial.miss(case.file, want=case.publishers, got=item.get("publisher"))
    right = [(case, item) for case, item, is_right in scored if is_right]
    return {
        **by_language("accuracy", [(case, is_right) for case, _, is_right in scored]),
        "precision": mean(is_right for _, item, is_right in scored if bare_name(item.get("publisher"))),
        "kind": mean(
            case.kind == item["publisher_kind"]
            for case, item in right
            if case.kind and "publisher_kind" in item
        ),
        "named_in_japanese": mean(
            is_japanese(item["publisher"]) for case, item in right if _has_two_names(case)
        ),
    }


def _has_two_names(case: PublisherCase) -> bool:
    """A Japanese body whose page gives its name in both scripts."""
    is_body = case.kind not in (None, "individual")
    return case.lang == "ja" and is_body and set(map(is_japanese, case.publishers)) == {True, False}


def score_subject(trial: Trial) -> Figures:
    scored = []
    for case in trial.cases(PUBLISHER):
        if case.subjects:
            got = trial.profiles[case.url].get("subject")
            is_right = any(overlap(want, got) >= _SAME_SUBJECT for want in case.subjects)
            scored.append((case, is_right))
            if not is_right:
                trial.miss(case.file, want=case.subjects, got=got)
    return by_language("accuracy", scored)


def score_authors(trial: Trial) -> Figures:
    scored = []
    for case in trial.cases(BYLINES):
        if case.author:
            got = trial.profiles[case.url].get("author")
            is_right = is_same_person(bare_name(case.author), bare_name(got))
            scored.append((case, is_right))
            if not is_right:
                trial.miss(case.file, want=case.author, got=got)
    return by_language("accuracy", scored)


def is_same_person(one: str, other: str) -> bool:
    """Either may add a title or a co-author, as long as the name is a third of it."""
    name, fuller = sorted([one, other], key=len)
    return name in fuller and 0 < len(fuller) <= 3 * len(name)
