"""Dates, clock times and ages, as Japanese and English pages write them. Texts come folded."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?(?![\d:])"
_DATE = (
    r"(?:(?:(?:令和|平成) ?(?:\d\d?|元)|\d{4}) ?年 ?)?\d\d? ?月 ?\d\d? ?日"
    r"|\d{4}[./-] ?\d\d?[./-] ?\d\d?(?!\d)|\d\d?[./-]\d\d?[./-]\d{4}(?!\d)|\d\d?/\d\d?(?:/\d\d)?(?![\d/])"
    rf"|{_MONTH} ?{_DAY}(?:,? \d{{4}}(?!\d))?|{_DAY}\.?[ -](?:of )?{_MONTH}(?:,?[ -]\d{{4}}(?!\d))?"
    rf"|{_MONTH},? \d{{4}}(?!\d)|\d{{4}} ?年 ?\d\d? ?月"
)
_CLOCK = (
    r"(?:午[前後] ?)?(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?"
    r"|\d\d?時(?!間)(?: ?\d\d?分(?: ?\d\d?秒)?)?)"
    r"(?:z\b| ?(?:utc|gmt|jst|[ecmp][sd]?t|bst|ces?t|ae[sd]t)\b)?(?: ?[+-]\d{4}\b|\+\d\d:\d\d)?"
)
_WEEKDAY_AFTER = rf" ?\((?:[月火水木金土日祝・曜]+|{_WEEKDAY})\)| ?[月火水木金土日]曜日"
MOMENT = re.compile(
    rf"(?=[\d令平午a-z])(?<![\d/])(?:(?:(?P<clock_first>{_CLOCK})(?:,? on |[ ,]{{1,3}}))?"
    rf"(?:{_WEEKDAY},? )?(?P<date>{_DATE})(?:{_WEEKDAY_AFTER})?"
    rf"(?:(?:t|,? at |[ ,|@-]{{0,3}})(?P<clock>{_CLOCK}))?|(?P<clock_alone>{_CLOCK}))"
)

_UNIT = r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|mo(?:nth)?|y(?:ea)?r)s?\b\.?"
_SPAN = rf"(?:(?:\d{{1,3}}|\b(?:an?|one|a few|a couple of|several)) ?{_UNIT}|\d{{1,3}} ?[smhdwy]\b)"
_SPANS = rf"(?:\b(?:about|over|almost|less than) )?{_SPAN}(?:(?:,| and)? ?{_SPAN}){{0,3}}"
_JA_SPANS = r"(?:約 ?)?(?:(?:\d{1,3}|数) ?(?:秒|分|時間|日|週間?|[かヶヵカケ箇]月|年) ?){1,4}"
# "3日前までに" (no later than three days before) is a rule, not an age.
_NO_PARTICLE = r"(?!まで|迄|から|より|以[前降]|後|[のはもをでと~〜]|に(?!更新|投稿|公開|編集|作成|回答|質問))"
_NEAR_DAY = r"\b(?:yesterday|today)\b(?!['’])|(?:一昨日|昨日|今日|本日|きのう|きょう)(?![ぁ-ん一-龥])"
AGE = re.compile(
    rf"(?<!\d)(?:{_SPANS} ago\b|{_JA_SPANS}(?:以上)?前{_NO_PARTICLE}"
    r"|\b(?:just now|moments? ago|seconds ago)\b|たった今|(?:\blast (?:week|month|year)|先週|先月)$"
    rf"|(?:{_NEAR_DAY})(?:(?:,? at |,? ?){_CLOCK})?"
    r"|(?:^|(?<=[·•] ))(?:\d\d?(?:[mhdwy]|mo|wk|yr)|now)(?=$| [·•]))"
)
# "キャンセル期限 3日前" (cancel by three days before) is written just as an age is.
DEADLINE_LABEL = re.compile(
    r"(?:(?:^|\W)\w{0,6}(?:期限|期日|締め?切り?|〆切|開始|終了|受付|予約|申し?込み?|キャンセル料?|取り?消し?"
    r"|開場|集合|(?:利用|使用|出発|宿泊|開催|搭乗)日?の?)"
    r"|\b(?:deadline|cut-?off|up to|at least|no (?:more|later) than))\W*$"
)
# Under one of these, "2m" is metres and "2h" a wait.
MEASURE_LABEL = re.compile(
    r"(?:積雪量?|水位|[高深長]さ|波高?|幅|待ち時間|所要時間"
    r"|\b(?:height|depth|length|width|wait(?:ing)?(?: time)?|duration|warranty|term))\W*$"
)
POSTING = re.compile(
    r"\b(?:posted|published|updated|edited|modified|created|added|asked|answered|replied|commented|wrote"
    r"|written|submitted|opened|joined|reviewed|seen|active)\b|投稿|更新|公開"
)
# An age only where the markup says so: "5 mins" may as well be a waiting time.
BARE_SPAN = re.compile(f"{_SPANS}|{_JA_SPANS}")
COUNTDOWN = re.compile(
    rf"(?:あと|残り) ?(?:{_JA_SPANS}(?! ?(?:以[上内]|未満))|\d+:\d\d(?::\d\d)?)"
    rf"|(?<!\d)(?<!must have )(?<!at least ){_SPANS} (?:left|remaining|to go)\b"
    rf"|\border within {_SPAN},? (?:and )?{_SPANS}"
    rf"|\b(?:ends?|starts?|expires?|closes|begins) in:? (?:{_SPANS}|\d+:\d\d(?::\d\d)?)"
)
_STAMP_WORDS = (
    r"\b(?:(?:updated|modified|generated)(?: by \w+(?: \w+)?)?|refreshed|retrieved|accessed|as (?:of|at)"
    r"|(?:last|latest) (?:update|change|check|build|sync|refresh|run|fetch)|timestamp"
    r"|last (?:reviewed|edited|revised|checked|built|changed|synced|fetched|seen|active|login)"
    r"|(?:current|server|local) (?:time|date)|time (?:now )?is(?: now)?|it is currently|today is)"
    r"|(?:(?<![ぁ-ん])(?:更新|生成|取得|集計)|最終(?:確認|チェック|実行|ログイン))(?:日時|時刻|時間|年月日|日)?"
    r"|現在(?:の?時刻|の?日時)|(?:今日|本日)は"
)
STAMP_BEFORE = re.compile(rf"(?:{_STAMP_WORDS}|^update)(?: (?:on|at|date|time))?[\s:\])】,-]*$")
# A date in a format of the site's own, such as `R8.1.5` or `20260105_0900`.
ODD_STAMP = re.compile(rf"(?:{_STAMP_WORDS})[\s:]*r?\d[\d\s./:_t-]{{3,25}}$")
STAMP_AFTER = re.compile(r"[\s)\]]*(?:現在|時点|に?(?:最終)?更新(?!予定)|取得|生成|updated?\W*$)")
_CALLED_LAST = re.compile(r"\blast |最終")
_CALLED_NEXT = re.compile(r"(?:\bnext |\bwill be |次回の?|契約の?|免許の?)\w+(?: on| at)?\W*$")
WITH_SECONDS = re.compile(r"\d\d:\d\d:\d\d")

_NUMBER = re.compile(r"\d+")
_MONTH_NAME = re.compile("|".join(_MONTHS))
_ERA_START = {"令和": 2018, "平成": 1988}
# A page's time zone is unknown, and the zones span 26 hours.
_ANY_ZONE = timedelta(hours=14)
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
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[./-]")


class Span(NamedTuple):
    """An age, or a period that is written like one."""

    amount: int
    unit: int  # in seconds

    def grows_into(self, later: "Span", elapsed: int) -> bool:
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
            for day in (instant - _ANY_ZONE, instant, instant + _ANY_ZONE)
        )

    def is_soon_after(self, timestamp: int) -> bool:
        """Whether this is a day in the weeks ahead, which no age can have turned into."""
        days = (datetime.fromtimestamp(timestamp, UTC) + timedelta(ahead) for ahead in range(2, _DAYS_AHEAD))
        return any(self.year in (None, day.year) and self.day == day.month * 100 + day.day for day in days)


def read_span(age: str) -> Span | None:
    match = _AMOUNT.search(age)
    if match is None or match.lastindex is None:
        return None
    return Span(int(match[1]), list(_SECONDS_IN.values())[match.lastindex - 2])


def is_to_come(match: re.Match[str], label: str, now: int) -> bool:
    """Whether a moment lies ahead, by the words before it or by the calendar, and so is no stamp."""
    if _CALLED_NEXT.search(label):
        return True
    year, day, _ = read_moment(match)
    if year is None or day is None or _CALLED_LAST.search(label):
        return False
    if _DAY_OR_MONTH_FIRST.match(match["date"]):
        day = min(day, day % 100 * 100 + day // 100)
    latest = datetime.fromtimestamp(now, UTC) + _ANY_ZONE
    return (year, day) > (latest.year, latest.month * 100 + latest.day)


def read_moment(match: re.Match[str]) -> Moment:
    year, day = _read_date(match["date"]) if match["date"] else (None, None)
    clock = match["clock"] or match["clock_first"] or match["clock_alone"]
    return Moment(year, day, _read_clock(clock) if clock else None)


def _read_date(date: str) -> tuple[int | None, int]:
    numbers = [int(number) for number in _NUMBER.findall(date.replace("元", "1"))]
    year = None
    if name := _MONTH_NAME.search(date):
        year = numbers.pop() if len(numbers) > 1 or numbers[0] > 99 else None
        return year, (_MONTHS.index(name[0]) + 1) * 100 + sum(numbers)
    if date.endswith("月"):
        numbers.append(0)
    if len(numbers) == 3:
        numbers[0] += _ERA_START.get(date[:2], 0)
        year = numbers.pop(0 if numbers[0] > 31 or date.endswith(("月", "日")) else 2)
        year += 2000 if year < 100 else 0
    first, second = numbers
    return year, (second * 100 + first if first > 12 else first * 100 + second)


def _read_clock(clock: str) -> int:
    hour, minute, *_ = (*map(int, _NUMBER.findall(clock)), 0)
    if half := re.search(r"[ap](?=\.?m\b)|(?<=午).", clock):
        hour = hour % 12 + (12 if half[0] in "p後" else 0)
    return hour * 60 + minute
