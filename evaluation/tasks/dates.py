"""When a page was first published, and whether one without a date is left so."""

from datetime import date

from msgspec import UNSET

from evaluation.cases import BYLINES
from evaluation.figures import Figures, by_language, mean
from evaluation.trial import Trial


def score(trial: Trial) -> Figures:
    dated, undated = [], []
    for case in trial.cases(BYLINES):
        if case.published is UNSET:
            continue
        item = trial.profiles[case.url]
        got = item.get("published_at")
        # A page that could not be read is a miss, also where it has no date.
        is_right = bool(item) and is_same_day(case.published, date.fromisoformat(got[:10]) if got else None)
        if case.published:
            dated.append((case, is_right))
        else:
            undated.append(is_right)
        if not is_right:
            trial.miss(case.file, want=case.published and case.published.isoformat(), got=got)
    return {**by_language("date", dated), "left_undated": mean(undated)}


def is_same_day(one: date | None, other: date | None) -> bool:
    """A day either way is allowed, for time zones."""
    return abs((one - other).days) <= 1 if one and other else one is other
