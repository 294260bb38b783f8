"""A site's state in words, for a terminal."""

from datetime import datetime, timedelta

from webref.watching.state import SiteState

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


def local_time(at: datetime | None, otherwise: str = "never") -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}" if at else otherwise


def duration(length: timedelta) -> str:
    return f"{length / _DAY:.1f}d" if length >= _DAY else f"{length / _HOUR:.1f}h"


def health(state: SiteState) -> str:
    if state.failures:
        return "broken" if state.is_broken else "failing"
    if state.reason:
        return "partial"
    return "ok" if state.status else "unvisited"
