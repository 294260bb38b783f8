"""News and noise between one visit to a page and the next."""

from collections.abc import Iterable, Mapping
from typing import Any

from evaluation.cases import CHANGES
from evaluation.comparing import letters
from evaluation.figures import Figures, mean
from evaluation.trial import Trial


def score(trial: Trial) -> Figures:
    caught: list[bool] = []
    false_alerts: list[bool] = []
    reported, removed, leaked, placed = [], [], [], []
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
        contexts = [any(_is_placed(change, *pair) for change in changes) for pair in snapshot.context]
        placed += contexts
        if bool(changes) != snapshot.changed or not all(news + gone + contexts) or any(noise):
            want = {"report": snapshot.report, "removed": snapshot.removed, "quiet": snapshot.quiet}
            trial.miss(
                snapshot.file, changed=snapshot.changed, want=want, context=snapshot.context, got=changes
            )
    return {
        "recall": mean(caught),
        "false_alerts": mean(false_alerts, lower_is_better=True),
        "text_recall": mean(reported),
        "removed_recall": mean(removed),
        "noise_leak": mean(leaked, lower_is_better=True),
        "context": mean(placed),
    }


def _is_placed(change: Mapping[str, Any], text: str, context: str) -> bool:
    """The change holds the text, and says what that stands under."""
    said = "\n".join(letters(change.get(field)) for field in ("text", "old_text"))
    return letters(text) in said and letters(context) in f"{said}\n{letters(change.get('context'))}"


def _found(labels: Iterable[str], told: list[str]) -> list[bool]:
    return [any(letters(label) in text for text in told) for label in labels]
