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
    }.items()
    for name in names.split()
}
_NAMED_INTERVALS = {"hourly": "1h", "daily": "1d", "weekly": "1w", "毎時": "1h", "毎日": "1d", "毎週": "1w"}
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d+)?)\s*([^\d\s]+)\s*")


def parse_interval(text: str) -> timedelta:
    typed = unicodedata.normalize("NFKC", text).strip().lower()
    typed = _NAMED_INTERVALS.get(typed, typed)
    amounts = _AMOUNT.findall(typed)
    if not amounts or _AMOUNT.sub("", typed) or any(unit not in _SECONDS_OF for _, unit in amounts):
        raise InputError(f"{text!r} is not a length of time, such as 30m, 6h, 1d or 2w")
    seconds = sum(float(number) * _SECONDS_OF[unit] for number, unit in amounts)
    return timedelta(seconds=min(round(seconds), timedelta.max.days * 86400))


def format_interval(interval: timedelta) -> str:
    seconds = round(interval.total_seconds())
    unit = next(unit for unit in "dhms" if seconds % _SECONDS_OF[unit] == 0)
    return f"{seconds // _SECONDS_OF[unit]}{unit}"
