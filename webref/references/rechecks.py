"""What a later run asks again: of a few references all, of many those that are due."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from webref.items import Reference

# So many references of a target, and hits of a source, are cheap enough to read in every run.
FEW, _FEW_HITS = 50, 100
# Of more, a run reads again one page in so many, or this many pages if that is more.
_ONE_IN, _LEAST_PAGES = 20, 10
# The shortest is under a day, since a daily run does not reach a page at the same minute.
_SHORTEST_REST, _LONGEST_REST = timedelta(hours=20), timedelta(days=60)
# After this time a page without a mention may be read again, if something still lists it.
READINGS_ARE_KEPT_FOR = timedelta(days=90)
_FULL_ANSWERS_EVERY = timedelta(days=7)
# A service needs time to index a post.
_OVERLAP = timedelta(hours=1)


class Reading(NamedTuple):
    """When a page was first and last tried."""

    first_at: datetime
    at: datetime


@dataclass(frozen=True, slots=True)
class Answer:
    """One that a source gave in an earlier run."""

    at: datetime
    hits: int
    is_full: bool  # it was not asked only for what is new


def due_pages(
    pages: Mapping[str, Reference], readings: Mapping[str, Reading], definition: str | None, now: datetime
) -> list[str]:
    """The keys of a target's pages to read again. One rests for as long as it had been unchanged."""
    edited, overdue = [], {}
    for key, old in pages.items():
        first_at, at = readings.get(key, (old.fetched_at, old.fetched_at))
        at = max(at, old.fetched_at)
        rest = min(max(at - (old.private.changed_at or first_at), _SHORTEST_REST), _LONGEST_REST)
        if old.private.definition != definition and key not in readings:
            edited.append(key)
        elif now - at >= rest:
            overdue[key] = (now - at) / rest
    most = max(len(pages) // _ONE_IN, _LEAST_PAGES)
    return edited + sorted(overdue, key=overdue.__getitem__, reverse=True)[:most]


def new_since(answers: list[Answer]) -> datetime | None:
    """From when on a source must be asked, given its answers, newest first."""
    return answers[0].at - _OVERLAP if answers else None


def needs_full_answer(answers: list[Answer], now: datetime) -> bool:
    """Only a full answer shows which posts were deleted or edited."""
    full = next((answer for answer in answers if answer.is_full), None)
    return full is None or full.hits <= _FEW_HITS or now - full.at >= _FULL_ANSWERS_EVERY
