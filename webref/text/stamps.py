"""Whole days of the calendar, with their time where it has a zone, as pages and programs write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

from webref.text.dates import CLOCK, ERA_START, MONTH_NAME, MONTHS, read_clock
from webref.text.folding import narrow

_ERAS = {**ERA_START, "昭和": 1925, "R": ERA_START["令和"], "H": ERA_START["平成"]}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九元", "01234567891")
_NUMBER = r"(?:\d\d?|[一二三四五六七八九十元]{1,3})"
_YEAR = r"(?:19|20)\d\d"
# Not the start of 20106, which a broken template makes. A time may run into it.
_LAST_YEAR = rf"{_YEAR}(?!\d(?!\d?:))"
# Neighbouring elements run together, as in "PublishedMay 1", and a calendar leaf has a line for each part.
_NAME = rf"(?:(?<![a-z])|(?-i:(?=[A-Z]))){MONTH_NAME}"
_GAP = r"[\s,./-]{0,3}"
_ORDINAL = r"\s?(?:st|nd|rd|th)"
_FORMS = (
    rf"(?:(?P<era>令和|平成|昭和) ?(?P<era_year>{_NUMBER})|(?P<y1>{_YEAR}|[一二][〇一二三四五六七八九]{{3}}))"
    rf"(?: ?\([^()\n]{{2,6}}\))? ?年(?: ?\([^()\n]{{2,6}}\))?\s{{0,2}}(?P<m1>{_NUMBER}) ?月"
    rf"\s{{0,2}}(?P<d1>{_NUMBER}) ?日",
    r"(?<![a-z])(?P<letter>(?-i:[RH])|令和|平成)(?P<y2>\d\d?)[./](?P<m2>\d\d?)[./](?P<d2>\d\d?)(?!\.?\d)",
    rf"(?P<y3>{_YEAR})(?: ?[./-] ?|\n\n?(?=\d\d?[./]))(?P<m3>\d\d?) ?[./-] ?(?P<d3>\d\d?)(?!\d(?!\d?:))",
    rf"(?P<m4>{_NAME}){_GAP}(?P<d4>\d\d?)(?:{_ORDINAL})?[\s,./-]{{1,3}}(?P<y4>{_LAST_YEAR})",
    rf"(?P<d5>\d\d?)(?:{_ORDINAL})?{_GAP}(?:of )?(?P<m5>{_NAME}){_GAP}(?P<y5>{_LAST_YEAR})",
    rf"(?P<y6>{_YEAR})[ ./-](?P<m6>{_NAME})[ ./-](?P<d6>\d\d?)(?!\d)",
    # A Japanese theme with an English format: 5月 1, 2024 or 1 5月 2024
    rf"(?P<m7>\d\d?)月 (?P<d7>\d\d?)(?:日|{_ORDINAL})?, ?(?P<y7>{_LAST_YEAR})",
    rf"(?P<d8>\d\d?) (?P<m8>\d\d?)月,? (?P<y8>{_LAST_YEAR})",
    rf"(?<![./])(?P<one>\d\d?) ?(?P<mark>[./-]) ?(?P<two>\d\d?) ?(?P=mark) ?(?P<y9>{_YEAR})(?!\d)",
    r"(?<![./])(?P<short>\d\d?/\d\d?/\d\d)(?![\d/])",
)
# How every form begins, which spares trying each of them at most letters.
_START = rf"(?=[\d令平昭一二rhjfmasond])(?=[\d令平昭一二]|[rh]\d|{'|'.join(MONTHS)})"
_DAY = re.compile(rf"{_START}(?<!\d)(?:{'|'.join(_FORMS)})", re.IGNORECASE)
_TIME = re.compile(
    rf"(?: ?\(.{{1,3}}\))?(?:t|,? at |[ ,|@-]{{0,3}})(?P<clock>{CLOCK}(?: ?[+-]\d\d:?\d\d\b)?)", re.IGNORECASE
)
_OFFSET = re.compile(r"([+-])(\d\d):?(\d\d)$")
_ZONE = re.compile(r"[a-z]+$")
_SECONDS = re.compile(r"\d:\d\d:([0-5]\d)")
# CST and BST each name several zones, and ET leaves the season open.
_ZONE_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "jst": 9, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6,
    "pst": -8, "pdt": -7, "cet": 1, "cest": 2, "aest": 10, "aedt": 11,
}  # fmt: skip
_COMPACT = re.compile(rf"({_YEAR})(\d\d)(\d\d)(?:T?\d{{4,6}}.*)?")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")
# What a program writes for "no date".
_ZERO_DAYS = (date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1))
_LONGEST_VALUE = 80


class Stamp(NamedTuple):
    day: date  # in the page's own time zone
    clock: time | None = None  # with its offset

    def isoformat(self) -> str:
        return (self.day if self.clock is None else datetime.combine(self.day, self.clock)).isoformat()


class Written(NamedTuple):
    stamp: Stamp
    start: int
    end: int
    is_ambiguous: bool  # its day and month may be the other way round


def find_stamps(text: str, *, day_first: bool = False, year_first: bool = False) -> Iterator[Written]:
    """The options say how 05/01/2024 and 24/05/01 are read, unless another date in the text settles it."""
    text = narrow(text)
    matches = list(_DAY.finditer(text))
    pairs = [(int(match["one"]), int(match["two"])) for match in matches if match["one"]]
    orders = {one > two for one, two in pairs if min(one, two) <= 12 < max(one, two)}
    for match in matches:
        is_day_first = next(iter(orders)) if len(orders) == 1 else day_first or match["mark"] == "."
        with suppress(ValueError):
            day = date(*_numbers(match, is_day_first, year_first))
            after = _TIME.match(text, match.end())
            if day not in _ZERO_DAYS:
                stamp = Stamp(day, _zoned_time(after) if after else None)
                is_ambiguous = bool(match["one"]) and day.day <= 12
                yield Written(stamp, match.start(), (after or match).end(), is_ambiguous)


def read_stamp(value: str, *, day_first: bool = False) -> Stamp | None:
    """From an attribute or a field, which may also hold 20240501 or a Unix time."""
    value = value.strip()[:_LONGEST_VALUE]
    if epoch := _EPOCH.fullmatch(value):
        instant = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Stamp(instant.date(), instant.timetz())
    if compact := _COMPACT.fullmatch(value):
        value = "-".join(compact.groups())
    # As C and JavaScript print it: Wed May 01 09:05:00 JST 2024
    value = re.sub(rf" (\d\d:\d\d:\d\d(?: \S+)?) ({_YEAR})$", r" \2 \1", value)
    return next((found.stamp for found in find_stamps(value, day_first=day_first)), None)


def _numbers(match: re.Match[str], day_first: bool, year_first: bool) -> tuple[int, int, int]:
    parts = {name.rstrip("123456789"): text for name, text in match.groupdict().items() if text}
    if "short" in parts:
        one, two, year = map(int, parts["short"].split("/"))
        if year_first:
            year, one, two = one, two, year
        year += 2000 if year < 70 else 1900
    elif "one" in parts:
        one, two, year = int(parts["one"]), int(parts["two"]), int(parts["y"])
    else:
        era = _ERAS.get(parts.get("era") or parts.get("letter", ""), 0)
        month = parts["m"][:3].lower()
        return (
            era + _number(parts.get("era_year") or parts["y"]),
            MONTHS.index(month) + 1 if month in MONTHS else _number(parts["m"]),
            _number(parts["d"]),
        )
    is_swapped = (one > 12 or (day_first and two <= 12)) and not (year_first and "short" in parts)
    return (year, two, one) if is_swapped else (year, one, two)


def _number(text: str) -> int:
    tens, ten, units = text.translate(_KANJI_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)


def _zoned_time(match: re.Match[str]) -> time | None:
    """A time without a zone names no instant, and is left out."""
    clock = match["clock"].lower()
    if written := _OFFSET.search(clock):
        offset = int(f"{written[1]}1") * timedelta(hours=int(written[2]), minutes=int(written[3]))
        # "10:00-12:00" is a span of time, unless a program wrote it.
        if not (_SECONDS.search(clock) or match[0][0] == "T") and written[1] == "-" and ":" in written[0]:
            return None
    elif (zone := _ZONE.search(clock)) and zone[0] in _ZONE_HOURS:
        offset = timedelta(hours=_ZONE_HOURS[zone[0]])
    else:
        return None
    seconds = _SECONDS.search(clock)
    try:
        hour, minute = divmod(read_clock(_OFFSET.sub("", clock)), 60)
        return time(hour, minute, int(seconds[1]) if seconds else 0, tzinfo=timezone(offset))
    except ValueError:
        return None
