"""The days that a report covers, and the months of its charts."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from webref.errors import InputError
from webref.output.options import DateBasis

# What is older is added up in one row, so that a stray date cannot squeeze a chart into its last inch.
USUAL_MONTHS = 24
MAX_MONTHS = 120
# Fewer would show no trend.
_MIN_MONTHS = 6


@dataclass(frozen=True)
class Period:
    """Both days are included, and either end may be open."""

    since: date | None = None
    until: date | None = None
    by: DateBasis = "published"

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError(f"the period ends on {self.until}, before it starts on {self.since}")

    def holds(self, day: date | None) -> bool:
        """What has no date is known to lie only in a period without ends."""
        if day is None:
            return not (self.since or self.until)
        return (self.since or day) <= day <= (self.until or day)

    def months(self, days: Collection[date], today: date) -> list[date]:
        """The first day of each month to show, with no gap. `days` are those of the period's mentions."""
        busy = set(map(_number, days))
        last = _number(self.until or max(today, self.since or today, *days))
        if self.since:
            first = max(_number(self.since), last - MAX_MONTHS + 1)
        else:
            if busy and not self.until and max(busy) <= last - USUAL_MONTHS:
                last = max(busy)  # an old archive
            recent = (month for month in busy if month > last - USUAL_MONTHS)
            first = min([last - _MIN_MONTHS + 1, *recent])
        return [date(month // 12, month % 12 + 1, 1) for month in range(first, last + 1)]


def _number(day: date) -> int:
    return day.year * 12 + day.month - 1
