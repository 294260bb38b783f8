"""Results as files: CSV and XLSX for spreadsheets, JSON and JSON Lines for programs."""

from collections.abc import Iterable, Sequence
from typing import IO

from webref.output.sheets.rows import SheetLayout
from webref.output.sheets.writers import WRITERS

__all__ = ["WRITERS", "SheetLayout", "write_rows"]


def write_rows(
    file: IO[bytes], format_name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> int:
    """Stream rows, each with a value for every column, to a file in a format of WRITERS. Returns how many."""
    writer = WRITERS[format_name](file, columns)
    count = 0
    for row in rows:
        writer.write(row)
        count += 1
    writer.close()
    return count
