"""News and noise between one visit to a page and the next."""

from collections.abc import Iterable

from evaluation.cases import CHANGES
from evaluation.comparing import letters
from evaluation.figures import Figures, mean
from evaluation.trial import Trial


def score(trial: Trial) -> Figures:
    caught: list[bool] = []
    false_alerts: list[bool] = []
    reported, removed, leaked = [], [], []
    for snapshot, changes in trial.answers.visits(trial.cases(CHANGES)):
        if snapshot.changed is None:
            continue
        new = [letters(change.get("text")) for change in changes if change["kind"] != "removed"]
        old = [letters(change.get("old_text")) for change in changes]
        (caught if snapshot.changed else false_alerts).append(bool(changes))
        news, gone, noise = (
            _found(snapshot.report, new),
            _found(snapshot.removed, old),
            _found(snapshot.quiet, new),
        )
        reported += news
        removed += gone
        leaked += noise
        if bool(changes) != snapshot.changed or not all(news + gone) or any(noise):
            want = {"report": snapshot.report, "removed": snapshot.removed, "quiet": snapshot.quiet}
            trial.miss(snapshot.file, changed=snapshot.changed, want=want, got=changes)
    return {
        "recall": mean(caught),
        "false_alerts": mean(false_alerts, lower_is_better=True),
        "text_recall": mean(reported),
        "removed_recall": mean(removed),
        "noise_leak": mean(leaked, lower_is_better=True),
    }


def _found(labels: Iterable[str], told: list[str]) -> list[bool]:
    return [any(letters(label) in text for text in told) for label in labels]
