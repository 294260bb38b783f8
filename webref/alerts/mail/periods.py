"""Days, weeks from Monday, and calendar months. Each is mailed at an hour of the day after its end."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from webref.store.subscriptions import Every

DAY = timedelta(days=1)
_LENGTHS = {"day": relativedelta(days=1), "week": relativedelta(weeks=1), "month": relativedelta(months=1)}


@dataclass(frozen=True)
class Calendar:
    every: Every
    hour: int
    zone: str | None  # None: the machine's

    @property
    def _tzinfo(self) -> tzinfo | None:
        return ZoneInfo(self.zone) if self.zone else None

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self._tzinfo)

    def open_since(self, now: datetime) -> date:
        """The first day of the earliest period whose mail is still to come."""
        today = self.local(now).date()
        days_in = {"day": 0, "week": today.weekday(), "month": today.day - 1}[self.every]
        first = today - timedelta(days=days_in)
        return first if self._hour_of(first) <= now else first - _LENGTHS[self.every]

    def next_mail(self, now: datetime) -> datetime:
        return self._hour_of(self.open_since(now) + _LENGTHS[self.every])

    def up_to_today(self, now: datetime) -> tuple[date, date]:
        """The first and last of a period's worth of days."""
        today = self.local(now).date()
        return today - _LENGTHS[self.every] + DAY, today

    def _hour_of(self, day: date) -> datetime:
        return datetime.combine(day, time(self.hour), self._tzinfo).astimezone(UTC)
