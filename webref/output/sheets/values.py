"""One value as JSON, or as what a spreadsheet cell can hold."""

import dataclasses
import json
import re
from datetime import date, datetime

from webref.text.cleaning import for_cell, storable

Cell = str | bool | int | float | date | None

# Excel's limit, which it counts in UTF-16 units. In a CSV file the excess spills into the next row.
MAX_CELL_LENGTH = 32_767

# Valid inside a JSON string, but many readers of JSON Lines end the line there.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def to_json(value: object, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=_plain)
    return _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", storable(text))


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    return list(value) if isinstance(value, set | frozenset) else str(value)


def to_cell(value: object) -> Cell:
    if isinstance(value, datetime):
        # Spreadsheets know no time zones, so they get the local clock.
        return value.astimezone().replace(tzinfo=None, microsecond=0)
    if value is None or isinstance(value, int | float | date):
        return value
    if isinstance(value, list) and all(isinstance(part, dict) and "passage" in part for part in value):
        value = list(map(_mention_line, value))
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        value = "\n".join(value)
    text = value if isinstance(value, str) else to_json(value)
    return _shortened(for_cell(text)) or None


def _mention_line(mention: dict[str, str | None]) -> str:
    """Such as `[negative] Hanako: It broke in a week.`"""
    polarity, author = mention.get("polarity"), mention.get("author")
    parts = (polarity and f"[{polarity}]", author and f"{author}:", mention["passage"])
    return " ".join(" ".join(filter(None, parts)).split())


def _shortened(text: str) -> str:
    room = MAX_CELL_LENGTH - 1  # one is kept for the apostrophe that guards a formula
    if len(text) * 2 <= room or len(units := text.encode("utf-16-le")) <= room * 2:
        return text
    return units[: (room - 1) * 2].decode("utf-16-le", errors="ignore") + "…"
