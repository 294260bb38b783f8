"""The terms of a filter that ask when something was published."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

# Any other word that begins so is a keyword.
TERM = re.compile(r"published:(none|[\d.][^*]*)", re.IGNORECASE)
_PERIOD = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", re.ASCII)
_DAYS = re.compile(r"(\d{1,5})d", re.ASCII)


class Dated(NamedTuple):
    """When a text was published, in ISO 8601, and the day on which it was seen."""

    published_at: str | None
    seen_on: date

    def is_within(self, days: int) -> bool:
        return (self.published_at or "") >= (self.seen_on - timedelta(days=days)).isoformat()


@dataclass(frozen=True)
class Published:
    """With none of its fields, it asks for what has no date."""

    first: str = ""  # a year, month or day, in ISO 8601
    last: str = ""
    days: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Of what follows `published:`. Raises ValueError."""
        if text.lower() == "none":
            return cls()
        if days := _DAYS.fullmatch(text.lower()):
            return cls(days=int(days[1]))
        start, dots, end = text.partition("..")
        first, last = _period(start), _period(end if dots else start)
        if not (first or last) or (last and first[: len(last)] > last):
            raise ValueError(text)
        return cls(first, last)

    def holds(self, dated: Dated | None) -> bool:
        if dated is None or dated.published_at is None:
            return self == Published()
        if self.days is not None:
            return dated.is_within(self.days)
        day = dated.published_at
        return self != Published() and day >= self.first and day[: len(self.last)] <= self.last


def _period(text: str) -> str:
    if not text:
        return ""
    if not (match := _PERIOD.fullmatch(text)):
        raise ValueError(text)
    year, month, day = match.groups()
    whole = date(int(year), int(month or 1), int(day or 1)).isoformat()
    return "-".join(whole.split("-")[: match.lastindex])
