"""Which columns an item has, and the rows that it gives."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from webref.analysis.changes import Change
from webref.errors import InputError

Fields = Mapping[str, str] | Iterable[str] | None

_CHANGES = "changes"
_CHANGE_COLUMNS = [field.name for field in dataclasses.fields(Change)]
# The first release lacked these. They end a row, so that its other columns stay where they were.
LATER_COLUMNS = {
    "context",
    "model_summary",
    "mentions",
    "published_at",
    "polarity_confidence",
    "reader_decided",
    "found_at",
    "corrected",
}


@dataclass(frozen=True)
class SheetLayout:
    fields: list[str]
    headers: list[str]
    row_for_each_change: bool

    @classmethod
    def of(cls, item: Any, fields: Fields = None, *, flat: bool) -> "SheetLayout":
        """The layout for a dataclass, or for items like this one. `fields` picks and renames columns."""
        is_dataclass = dataclasses.is_dataclass(item)
        own = [field.name for field in dataclasses.fields(item)] if is_dataclass else list(item)
        of_changes = _CHANGE_COLUMNS if is_dataclass and _CHANGES in own else []
        names = [name.strip() for name in fields or own]
        chosen = fields if fields and isinstance(fields, Mapping) else {name: name for name in names}
        columns: dict[str, str] = {}
        for name, header in chosen.items():
            if is_dataclass and name not in own + of_changes:
                raise InputError(f"no field '{name}' to export; choose from {', '.join(own + of_changes)}")
            if flat and of_changes and name == _CHANGES:
                columns |= {each: each for each in of_changes if each not in LATER_COLUMNS}
            else:
                columns[name] = header
        if flat and _CHANGES in chosen:
            columns |= {each: each for each in of_changes if each not in columns}
        return cls(list(columns), list(columns.values()), any(name in columns for name in of_changes))

    def rows(self, item: Any) -> Iterator[list[object]]:
        values = item if isinstance(item, Mapping) else vars(item)
        changes = values[_CHANGES] if self.row_for_each_change else ()
        for change in changes or [None]:
            row = {**values, **vars(change)} if change else values
            yield [row.get(name) for name in self.fields]
