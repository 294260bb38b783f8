"""Days as people type them. A day begins and ends by the machine's clock."""

import re
from datetime import date, datetime, time, timedelta

from webref.errors import InputError
from webref.text.dates import ERA_START
from webref.text.folding import fold

_DAYS_AGO = {"today": 0, "今日": 0, "yesterday": 1, "昨日": 1}
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年 ]\s*(\d\d?)\s*[-/.月 ]\s*(\d\d?)\s*日?(?:\s*\(\w+\))?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_REIWA = re.compile(r"^(?:令和|r)\s*(\d\d?|元)(?=\s*[-/.年])")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
# Wider than any record, and clear of the years at which time zone arithmetic overflows.
_YEARS = range(1971, 3000)
_LONGEST = 100  # reading is quadratic


def parse_day(text: str) -> date:
    """Raise InputError for anything but one whole day that can be read in one way only."""
    folded = _REIWA.sub(_western_year, fold(text).strip())
    if folded in _DAYS_AGO:
        return datetime.now().astimezone().date() - timedelta(days=_DAYS_AGO[folded])
    try:
        readings = sorted(day for day in _readings(folded) if day.year in _YEARS)
    except (ValueError, ArithmeticError):
        readings = []
    if not readings:
        raise InputError(f"'{text}' is not a day; write the year, month and day, as in 2026-03-31")
    if len(readings) > 1:
        raise InputError(f"'{text}' is ambiguous; write {readings[0]} or {readings[1]}")
    return readings[0]


def day_start(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()


def _western_year(era: re.Match[str]) -> str:
    return str(ERA_START["令和"] + int(era[1].replace("元", "1")))


def _readings(text: str) -> set[date]:
    if len(text) > _LONGEST:
        return set()
    if numbers := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return {date(*map(int, numbers.groups()))}
    if not _YEAR.search(text) or ":" in text:
        return set()
    from dateutil import parser

    # dateutil fills a missing part from the default, so two defaults show that one was missing.
    first, other = day_start(date(2000, 1, 1)), day_start(date(2001, 3, 15))
    if parser.parse(text, default=first).date() != parser.parse(text, default=other).date():
        return set()
    return {parser.parse(text, dayfirst=dayfirst).date() for dayfirst in (False, True)}
