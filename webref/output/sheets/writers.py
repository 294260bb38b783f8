"""One streaming writer for each file format. None of them closes the file that it is given."""

import codecs
import csv
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import IO, Any, ClassVar

from webref.errors import InputError
from webref.output.sheets.rows import LATER_COLUMNS
from webref.output.sheets.values import Cell, to_cell, to_json

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_REPLACE_IT = "use -O to replace it, or another name"
# Enough of an existing file to hold its header and show its encoding.
_HEAD_BYTES = 1 << 20


class Writer(ABC):
    is_flat: ClassVar[bool] = False  # a cell cannot hold a list of changes

    def __init__(self, file: IO[bytes], columns: Sequence[str]) -> None:
        self.file = file
        self.columns = columns
        self.is_continuing = "a" in str(getattr(file, "mode", "")) and file.seekable() and file.tell() > 0
        if self.is_continuing:
            path = Path(file.name)
            self.check_append(path, columns)
            if not _ends_line(path):
                file.write(b"\r\n" if self.is_flat else b"\n")
        self.start()

    @classmethod
    def check_append(cls, path: Path, columns: Sequence[str]) -> None:
        """Raise InputError unless rows can be added to this file, which is not empty."""
        raise InputError(
            f"{path} exists, and adding to a file of this format would corrupt it; {_REPLACE_IT}"
        )

    def start(self) -> None:  # noqa: B027
        """Write what comes before the first row."""

    @abstractmethod
    def write(self, row: Sequence[object]) -> None: ...

    def close(self) -> None:
        self.file.flush()


def _ends_line(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, 2)
        return file.read() == b"\n"


def _head(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return codecs.getincrementaldecoder("utf-8-sig")().decode(file.read(_HEAD_BYTES))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8, so rows cannot be added to it; {_REPLACE_IT}") from None


class JsonLinesWriter(Writer):
    @classmethod
    def check_append(cls, path: Path, columns: Sequence[str]) -> None:
        if _head(path).lstrip()[:1] not in ("{", ""):
            raise InputError(f"{path} is not JSON Lines, so rows cannot be added to it; {_REPLACE_IT}")

    def write(self, row: Sequence[object]) -> None:
        self.file.write(to_json(dict(zip(self.columns, row, strict=True))).encode() + b"\n")


class JsonWriter(Writer):
    indent: int | None = None

    def start(self) -> None:
        self.file.write(b"[")
        self._separator = b"\n"

    def write(self, row: Sequence[object]) -> None:
        record = to_json(dict(zip(self.columns, row, strict=True)), self.indent)
        self.file.write(self._separator + record.encode())
        self._separator = b",\n"

    def close(self) -> None:
        self.file.write(b"\n]\n")
        super().close()


class CsvWriter(Writer):
    is_flat = True

    @classmethod
    def check_append(cls, path: Path, columns: Sequence[str]) -> None:
        header, names = _header(path), [_csv_text(name) for name in columns]
        if header != names[: len(header)] or not set(names[len(header) :]) <= LATER_COLUMNS:
            raise InputError(f"{path} has other columns than these results; {_REPLACE_IT}")

    def start(self) -> None:
        self._csv = csv.writer(codecs.getwriter("utf-8")(self.file))
        # A file that an earlier release began goes on without the later columns.
        self._width = len(_header(Path(self.file.name)) if self.is_continuing else self.columns)
        if not self.is_continuing:
            # Without the mark, Excel reads the file in the system's legacy encoding.
            self.file.write(codecs.BOM_UTF8)
            self.write(self.columns)

    def write(self, row: Sequence[object]) -> None:
        self._csv.writerow([_csv_text(to_cell(value)) for value in row[: self._width]])


def _header(path: Path) -> list[str]:
    return next(csv.reader(_head(path)[: csv.field_size_limit()].splitlines()[:1]), [])


def _csv_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell
    if isinstance(cell, bool):
        return str(cell).lower()
    return "" if cell is None else str(cell)


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """To an xlsxwriter sheet, and never as a formula, a number or a link."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # xlsxwriter would copy such a text into the sheet as its own XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


class XlsxWriter(Writer):
    is_flat = True
    rows_in_sheet = 1_048_576  # Excel's limit, with the header

    def start(self) -> None:
        from xlsxwriter import Workbook

        # A ZIP is written with seeks, which a file opened for appending ignores without an error.
        self._folder = tempfile.TemporaryDirectory(prefix="webref-")
        self._path = Path(self._folder.name, "book.xlsx")
        self._book = Workbook(self._path, {"constant_memory": True, "tmpdir": self._folder.name})

        self._bold = self._book.add_format({"bold": True})
        self._time = self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._day = self._book.add_format({"num_format": "yyyy-mm-dd"})
        self._add_sheet()

    def _add_sheet(self) -> None:
        self._sheet: Any = self._book.add_worksheet()
        self._sheet.freeze_panes(1, 0)
        # Wide enough for a time, which Excel shows as ##### where it does not fit.
        self._sheet.set_column(0, max(len(self.columns) - 1, 0), 22)
        for column, name in enumerate(self.columns):
            self._sheet.write_string(0, column, name, self._bold)
        self._row = 0

    def write(self, row: Sequence[object]) -> None:
        if self._row + 1 == self.rows_in_sheet:
            self._finish_sheet()
            self._add_sheet()
        self._row += 1
        for column, value in enumerate(row):
            self._write_cell(column, to_cell(value))

    def _write_cell(self, column: int, cell: Cell) -> None:
        if isinstance(cell, str):
            write_text(self._sheet, self._row, column, cell)
        elif isinstance(cell, date):
            self._sheet.write_datetime(
                self._row, column, cell, self._time if isinstance(cell, datetime) else self._day
            )
        elif cell is not None:
            self._sheet.write(self._row, column, cell)

    def _finish_sheet(self) -> None:
        if self.columns:
            self._sheet.autofilter(0, 0, self._row, len(self.columns) - 1)

    def close(self) -> None:
        with self._folder:
            self._finish_sheet()
            self._book.close()
            with self._path.open("rb") as book:
                shutil.copyfileobj(book, self.file)
        super().close()


WRITERS: dict[str, type[Writer]] = {
    "csv": CsvWriter,
    "xlsx": XlsxWriter,
    "json": JsonWriter,
    "jsonl": JsonLinesWriter,
    "jsonlines": JsonLinesWriter,
    "jl": JsonLinesWriter,
}
