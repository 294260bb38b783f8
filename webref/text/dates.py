"""Dates, clock times and ages, as Japanese and English pages write them.

The patterns read folded text; `find_date` and `is_date` take it as it is written.
"""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from webref.text.folding import fold, narrow
from webref.text.scripts import HIRAGANA, KANJI

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_MONTH = rf"(?<![a-z]){MONTH_NAME}"
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?(?![\d:])"
# 令和6年5月1日, 5月1日; 2024-05-01, 1.5.2024, 5/1/24, 5/1; May 1, 2024, 1st of May; May 2024, 2024年5月
_DATE = (
    r"(?:(?:(?:令和|平成) ?(?:\d\d?|元)|\d{4}) ?年 ?)?\d\d? ?月 ?\d\d? ?日"
    r"|\d{4}[./-] ?\d\d?[./-] ?\d\d?(?!\d)|\d\d?[./-]\d\d?[./-]\d{4}(?!\d)|\d\d?/\d\d?(?:/\d\d)?(?![\d/])"
    rf"|{_MONTH} ?{_DAY}(?:,? \d{{4}}(?!\d))?|{_DAY}\.?[ -](?:of )?{_MONTH}(?:,?[ -]\d{{4}}(?!\d))?"
    rf"|{_MONTH},? \d{{4}}(?!\d)|\d{{4}} ?年 ?\d\d? ?月"
)
# 9:05, 9:05:30 p.m., 9pm; 午後9時5分; and then a zone: Z, JST, +0900
CLOCK = (
    r"(?:午[前後] ?)?(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?"
    r"|\d\d?時(?!間)(?: ?\d\d?分(?: ?\d\d?秒)?)?)"
    r"(?:z\b| ?(?:utc|gmt|jst|[ecmp][sd]?t|bst|ces?t|ae[sd]t)\b)?(?: ?[+-]\d{4}\b|\+\d\d:\d\d)?"
)
_WEEKDAY_AFTER = rf" ?\((?:[月火水木金土日祝・曜]+|{_WEEKDAY})\)| ?[月火水木金土日]曜日"
# "9:05 on Wed, May 1", "2024年5月1日(水) 9:05", "2024-05-01T09:05Z", or a date or a time alone
MOMENT = re.compile(
    rf"(?=[\d令平午a-z])(?<![\d/])(?:(?:(?P<clock_first>{CLOCK})(?:,? on |[ ,]{{1,3}}))?"
    rf"(?:{_WEEKDAY},? )?(?P<date>{_DATE})(?:{_WEEKDAY_AFTER})?"
    rf"(?:(?:t|,? at |[ ,|@-]{{0,3}})(?P<clock>{CLOCK}))?|(?P<clock_alone>{CLOCK}))"
)

_UNIT = r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|mo(?:nth)?|y(?:ea)?r)s?\b\.?"
_PERIOD = rf"(?:(?:\d{{1,3}}|\b(?:an?|one|a few|a couple of|several)) ?{_UNIT}|\d{{1,3}} ?[smhdwy]\b)"
# "about 2 hours and 5 mins", "a few days", "3h"; 約2時間5分, 数日
_PERIODS = rf"(?:\b(?:about|over|almost|less than) )?{_PERIOD}(?:(?:,| and)? ?{_PERIOD}){{0,3}}"
_JA_PERIODS = r"(?:約 ?)?(?:(?:\d{1,3}|数) ?(?:秒|分|時間|日|週間?|[かヶヵカケ箇]月|年) ?){1,4}"
# "3日前までに" (no later than three days before) is a rule, not an age.
_NO_PARTICLE = r"(?!まで|迄|から|より|以[前降]|後|[のはもをでと~〜]|に(?!更新|投稿|公開|編集|作成|回答|質問))"
_NEAR_DAY = rf"\b(?:yesterday|today)\b(?!['’])|(?:一昨日|昨日|今日|本日|きのう|きょう)(?![{HIRAGANA}{KANJI}])"
# "2 hours ago", 3日前; "just now", 先週; "yesterday at 9:05"; the "5m" of "Ann · 5m"
AGE = re.compile(
    rf"(?<!\d)(?:{_PERIODS} ago\b|{_JA_PERIODS}(?:以上)?前{_NO_PARTICLE}"
    r"|\b(?:just now|moments? ago|seconds ago)\b|たった今|(?:\blast (?:week|month|year)|先週|先月)$"
    rf"|(?:{_NEAR_DAY})(?:(?:,? at |,? ?){CLOCK})?"
    r"|(?:^|(?<=[·•] ))(?:\d\d?(?:[mhdwy]|mo|wk|yr)|now)(?=$| [·•]))"
)
# Every match of AGE holds one of these, which are far quicker to look for. So too for the other hints.
AGE_HINT = re.compile(r"ago|now|day|last |[前今昨本先]|きのう|きょう|\d[mhdwy]")
MOMENT_HINT = re.compile(rf"[年月時./:-](?:(?<=\d.)|(?<=\d .))|m(?<=[ap.]m)\b|{'|'.join(MONTHS)}")
COUNTDOWN_HINT = re.compile("あと|残り| (?:left|remaining|to go|within|in(?<=[dtes] in))")
# An age only where the markup says so: "5 mins" may as well be a waiting time.
BARE_PERIOD = re.compile(f"{_PERIODS}|{_JA_PERIODS}")
# あと3日, "2 days left", "order within 2 hrs 5 mins", "ends in 01:30"
COUNTDOWN = re.compile(
    rf"(?:あと|残り) ?(?:{_JA_PERIODS}(?! ?(?:以[上内]|未満))|\d+:\d\d(?::\d\d)?)"
    rf"|(?<!\d)(?<!must have )(?<!at least ){_PERIODS} (?:left|remaining|to go)\b"
    rf"|\border within {_PERIOD},? (?:and )?{_PERIODS}"
    rf"|\b(?:ends?|starts?|expires?|closes|begins) in:? (?:{_PERIODS}|\d+:\d\d(?::\d\d)?)"
)
# 24.5.1 and 24-05-01 are as often a version or a code, so they count only where a date is expected.
DATE = rf"(?i:{_DATE}|\d\d[.年-] ?\d\d?[.月-] ?\d\d?(?!\d)日?)"
_WHEN = re.compile(rf"{MOMENT.pattern}|(?<![\d.]){DATE}|{AGE.pattern}", re.IGNORECASE)
# Without one of these, "Today" is as likely to be part of a name.
_COUNTS_TIME = re.compile(r"\d| ago\b|数", re.IGNORECASE)
# So are "3M", "jan23" and "24/7".
_MAY_BE_NAME = re.compile(r"[A-Za-z\d]+|\d+/\d+")

_NUMBER = re.compile(r"\d+")
_SHORT_MONTH = re.compile("|".join(MONTHS))
ERA_START = {"令和": 2018, "平成": 1988}
# A page's time zone is unknown, and the zones span 26 hours.
ANY_ZONE = timedelta(hours=14)
# Further ahead, a date without a year is as likely to be last year's.
_DAYS_AHEAD = 45
DAY = 24 * 3600
# Seconds for which a page with ages on it may be served from a cache.
_CACHED = 3600
_SECONDS_IN = {
    "sec|秒": 1,
    "min|分": 60,
    "h|時間": 3600,
    "d|日": DAY,
    "w|週": 7 * DAY,
    "mo|.月": 30 * DAY,
    "y|年": 365 * DAY,
}
_AMOUNT = re.compile(r"(\d+) ?(?:" + "|".join(f"({unit})" for unit in _SECONDS_IN) + ")")


class Period(NamedTuple):
    """An age, or a period that is written like one."""

    amount: int
    unit: int  # in seconds

    def grows_into(self, later: "Period", elapsed: int) -> bool:
        """Whether the clock explains the change, given that either may be rounded or cached."""
        growth = later.amount * later.unit - self.amount * self.unit
        return growth >= 0 and abs(growth - elapsed) <= max(self.unit, later.unit, _CACHED)


class Moment(NamedTuple):
    """What is not written is None."""

    year: int | None
    day: int | None  # month * 100 + day, which is 0 for a whole month
    minute: int | None  # of the day

    def restates(self, other: "Moment") -> bool:
        """Whether both can be the same moment, written with more or less detail."""
        return all(one is None or two is None or one == two for one, two in zip(self, other, strict=True))

    def is_around(self, timestamp: int) -> bool:
        """Whether this is the date of that instant, somewhere on earth."""
        instant = datetime.fromtimestamp(timestamp, UTC)
        return any(
            self.year in (None, day.year)
            and self.day in (day.month * 100 + day.day, day.day * 100 + day.month)
            for day in (instant - ANY_ZONE, instant, instant + ANY_ZONE)
        )

    def is_between(self, earliest: int, latest: int) -> bool:
        """Whether this day, or the start of this month, may be in that time somewhere on earth."""
        first, last = (
            datetime.fromtimestamp(earliest, UTC) - ANY_ZONE,
            datetime.fromtimestamp(latest, UTC) + ANY_ZONE,
        )
        start, end = ((day.year, day.month * 100 + day.day) for day in (first, last))
        years = [self.year] if self.year else [first.year, last.year]
        return self.day is not None and any(start <= (year, self.day) <= end for year in years)

    def is_soon_after(self, timestamp: int) -> bool:
        """Whether this is a day in the weeks ahead, which no age can have turned into."""
        days = (datetime.fromtimestamp(timestamp, UTC) + timedelta(ahead) for ahead in range(2, _DAYS_AHEAD))
        return any(self.year in (None, day.year) and self.day == day.month * 100 + day.day for day in days)


def find_date(text: str) -> re.Match[str] | None:
    """The first date, clock time or age in a text that is expected to have one, such as a byline."""
    found = _WHEN.finditer(narrow(text)) if _COUNTS_TIME.search(text) else ()
    return next((m for m in found if _COUNTS_TIME.search(m[0]) and not _MAY_BE_NAME.fullmatch(m[0])), None)


def is_date(text: str) -> bool:
    """Whether a text is a date, a clock time or an age, and nothing else."""
    return (match := find_date(text)) is not None and len(match[0]) == len(text.strip())


def has_year(written: str) -> bool:
    """Whether a match of `DATE` says its year."""
    return _read_date(fold(written))[0] is not None


def read_period(age: str) -> Period | None:
    match = _AMOUNT.search(age)
    if match is None or match.lastindex is None:
        return None
    return Period(int(match[1]), list(_SECONDS_IN.values())[match.lastindex - 2])


def read_moment(match: re.Match[str]) -> Moment:
    year, day = _read_date(match["date"]) if match["date"] else (None, None)
    clock = match["clock"] or match["clock_first"] or match["clock_alone"]
    return Moment(year, day, read_clock(clock) if clock else None)


def _read_date(text: str) -> tuple[int | None, int]:
    numbers = [int(number) for number in _NUMBER.findall(text.replace("元", "1"))]
    year = None
    if name := _SHORT_MONTH.search(text):
        year = numbers.pop() if len(numbers) > 1 or numbers[0] > 99 else None
        return year, (MONTHS.index(name[0]) + 1) * 100 + sum(numbers)
    if text.endswith("月"):
        numbers.append(0)
    if len(numbers) == 3:
        numbers[0] += ERA_START.get(text[:2], 0)
        year = numbers.pop(0 if numbers[0] > 31 or text.endswith(("月", "日")) else 2)
        year += 2000 if year < 100 else 0
    first, second = numbers
    return year, (second * 100 + first if first > 12 else first * 100 + second)


def read_clock(clock: str) -> int:
    hour, minute, *_ = (*map(int, _NUMBER.findall(clock)), 0)
    if half := re.search(r"[ap](?=\.?m\b)|(?<=午).", clock):
        hour = hour % 12 + (12 if half[0] in "p後" else 0)
    return hour * 60 + minute
