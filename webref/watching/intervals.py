"""The time between visits, as people type it."""

import re
import unicodedata
from datetime import timedelta

from webref.errors import InputError

_SECONDS_OF = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds 秒",
        60: "m min mins minute minutes 分",
        3600: "h hr hrs hour hours 時間",
        86400: "d day days 日",
        604800: "w week weeks 週 週間",
        2592000: "mo month months か月 ヶ月 ヵ月 カ月 ケ月 箇月",
    }.items()
    for name in names.split()
}
_NAMED_INTERVALS = {"hourly": "1h", "daily": "1d", "weekly": "1w", "monthly": "1mo"}
_NAMED_INTERVALS |= {"毎時": "1h", "毎日": "1d", "毎週": "1w", "毎月": "1mo"}
# Many tools write months so. More than twelve of them would be no interval.
_MINUTES_OR_MONTHS = re.compile(r"(1[0-2]|\d(?:\.\d+)?)\s*M")
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d+)?)\s*([^\d\s]+)\s*")


def parse_interval(text: str) -> timedelta:
    typed = unicodedata.normalize("NFKC", text).strip()
    if unclear := _MINUTES_OR_MONTHS.fullmatch(typed):
        raise InputError(f"{text!r} may be minutes or months; write {unclear[1]}min or {unclear[1]}mo")
    typed = _NAMED_INTERVALS.get(typed.lower(), typed.lower())
    amounts = _AMOUNT.findall(typed)
    if not amounts or _AMOUNT.sub("", typed) or any(unit not in _SECONDS_OF for _, unit in amounts):
        raise InputError(f"{text!r} is not a length of time, such as 30m, 6h, 1d or 2w")
    seconds = sum(float(number) * _SECONDS_OF[unit] for number, unit in amounts)
    return timedelta(seconds=min(round(seconds), timedelta.max.days * 86400))


def format_interval(interval: timedelta) -> str:
    seconds = round(interval.total_seconds())
    unit = next(unit for unit in "dhms" if seconds % _SECONDS_OF[unit] == 0)
    return f"{seconds // _SECONDS_OF[unit]}{unit}"
