"""The tasks that are scored. To add one, add its line here, and its rows to docs/evaluation.md."""

from collections.abc import Callable
from typing import NamedTuple

from evaluation import cases
from evaluation.figures import Figures
from evaluation.tasks import changes, dates, hot_words, passages, profiles, regions
from evaluation.trial import Trial


class Task(NamedTuple):
    labels: cases.LabelSet[cases.Case]
    score: Callable[[Trial], Figures]


TASKS = {
    "regions": Task(cases.POOL, regions.score),
    "passages": Task(cases.PASSAGES, passages.score),
    "mentions": Task(cases.MENTIONS, passages.score_mentions),
    "publisher": Task(cases.PUBLISHER, profiles.score_publisher),
    "subject": Task(cases.PUBLISHER, profiles.score_subject),
    "authors": Task(cases.BYLINES, profiles.score_authors),
    "dates": Task(cases.BYLINES, dates.score),
    "changes": Task(cases.CHANGES, changes.score),
    "hot_words": Task(cases.EVENTS, hot_words.score),
}
