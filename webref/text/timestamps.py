"""Times as machines write them, in a service's reply or a feed."""

from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

# Before it lie the stand-ins for "unknown": 0001, 1900 and 1970.
_FIRST_YEAR = 1980


def iso_timestamp(value: object) -> str | None:
    """ISO 8601 for Unix seconds, ISO 8601, RFC 822 or a date. Of a time without a zone, only the day."""
    moment = _moment(value)
    if moment is None or moment.year < _FIRST_YEAR:
        return None
    return moment.isoformat(timespec="seconds") if moment.tzinfo else moment.date().isoformat()


def _moment(value: object) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value, UTC)
        if isinstance(value, date | str):
            with suppress(ValueError):
                return datetime.fromisoformat(str(value).strip())
            return parsedate_to_datetime(str(value))
    return None
