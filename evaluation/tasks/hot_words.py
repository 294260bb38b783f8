"""Whether a day's digest has the words of that day's stories."""

from evaluation.cases import EVENTS, NEWS
from evaluation.comparing import letters
from evaluation.figures import Figures, mean
from evaluation.trial import Trial

_FIRST_WORDS = 15


def score(trial: Trial) -> Figures:
    events = trial.cases(EVENTS)
    digests = trial.answers.digests(trial.cases(NEWS), {event.day for event in events})
    found = []
    for event in events:
        hot_words = [each["word"] for each in digests[event.day]["hot_words"][:_FIRST_WORDS]]
        found.append(any(letters(word) in letters(hot) for word in event.words for hot in hot_words))
        if not found[-1]:
            trial.miss(event.file, want=event.words, got=hot_words)
    return {"recall": mean(found)}
