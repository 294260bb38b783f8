"""Lists of names, as people type them and as spreadsheets save them."""

import csv
import os.path
import re
from collections.abc import Iterator
from itertools import islice

from webref.errors import InputError
from webref.inputs.cells import clean, is_blank
from webref.inputs.files import decode, read_bytes
from webref.inputs.workbooks import is_workbook, read_sheets
from webref.text.cleaning import shortened
from webref.text.folding import fold

# Not .js or .net, which end names too.
_FILE_NAME = re.compile(r"\.(?:txt|[ct]sv|xlsx?|lst|list)$|^(?:\.{0,2}|~)[/\\]", re.IGNORECASE)
_HEADER = re.compile(
    r"(?:(?:brand|company) )?names?|brands?|keywords?|名前|名称|社名|会社名|ブランド名?|キーワード"
)
_ROWS_ABOVE_HEADER = 5
# Not "#MeToo", which is a name.
_COMMENT = re.compile(r"[#＃](?:\s|$)|sep=.$|```")
_BULLET = re.compile(r"^(?:[-*]\s+|[・•]\s*)")
# In "Acme, Inc." and "20,000 Leagues" the comma parts no columns.
_COLUMN_BREAK = re.compile(r"[,;](?!\s|\d{3}\b)")
_COMMA = re.compile(r"[,、](?!\d{3}\b|$)")
_BEFORE_LEGAL_FORM = re.compile(r", ?(?:inc|ltd|llc|llp|co|corp|limited|s\.?a|jr)\b")

_Row = tuple[int, list[str]]


def read_names(argument: str) -> list[tuple[str, str]]:
    """One name, or those of a file. Each comes after its place, such as `names.txt:3: `, for messages."""
    argument = clean(argument)
    path = os.path.expanduser(argument)  # noqa: PTH111
    # Unlike Path's, these are False for a text that cannot be a file's name.
    is_file = os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
    if not is_file and not _FILE_NAME.search(argument):
        return [("", line) for line in argument.splitlines() if line.strip()] or [("", "")]
    names = [name for rows in _tables(argument) for name in _names_in(rows, argument)]
    if not names:
        raise InputError(f"{argument}: no name found")
    return names


def check_is_one(name: str, advice: str) -> None:
    """Refuses `A,B`, which would be looked for as it stands, and never found."""
    if _COLUMN_BREAK.search(_BEFORE_LEGAL_FORM.sub("", fold(name))):
        raise InputError(f"'{shortened(name, 60)}' would be one name; {advice}")


def may_be_several(name: str) -> bool:
    """`A, B` may be a list, and may be a title."""
    return bool(_COMMA.search(_BEFORE_LEGAL_FORM.sub("", fold(name))))


def _tables(path: str) -> Iterator[list[_Row]]:
    data = read_bytes(path)
    if is_workbook(data):
        yield from (list(enumerate(rows, 1)) for rows in read_sheets(data, path).values())
        return
    is_csv = path.lower().endswith(".csv")
    lines = list(enumerate(decode(data, path).splitlines(), 1))
    of_headers = (
        mark
        for _, line in lines[:_ROWS_ABOVE_HEADER]
        for mark in ";,"
        if mark in line and any(_HEADER.fullmatch(fold(cell.strip(' "'))) for cell in clean(line).split(mark))
    )
    delimiter = next(of_headers, None)
    for number, line in lines if is_csv else ():
        if line.count('"') % 2:
            raise InputError(f"{path}:{number}: a quote is not closed; give one name a line")
    try:
        yield [(n, _cells(line, is_csv, delimiter)) for n, line in lines if not _COMMENT.match(clean(line))]
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None


def _cells(line: str, is_csv: bool, delimiter: str | None) -> list[str]:
    """`delimiter` is the header's, if the file has one with several columns."""
    text = clean(line)
    if "\t" in line and not delimiter:
        return next(csv.reader([line], delimiter="\t"))
    is_quoted = text.startswith('"') and text.rstrip(",;").endswith('"')
    if is_quoted or delimiter or (is_csv and _COLUMN_BREAK.search(text)):
        outside_quotes = re.sub(r'"[^"]*"', "", text)
        delimiter = delimiter or max(",;", key=_COLUMN_BREAK.findall(outside_quotes).count)
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [text.rstrip(",;")]


def _names_in(table: list[_Row], path: str) -> Iterator[tuple[str, str]]:
    rows = [(n, list(map(clean, cells))) for n, cells in table if not all(map(is_blank, map(clean, cells)))]
    headers = (
        (place + 1, column)
        for place, (_, cells) in enumerate(islice(rows, _ROWS_ABOVE_HEADER))
        for column, cell in enumerate(cells)
        if _HEADER.fullmatch(fold(cell))
    )
    start, column = next(headers, (0, None))
    for number, cells in rows[start:]:
        names = list(filter(None, cells if column is None else cells[column : column + 1]))
        if len(names) > 1:
            raise InputError(f"{path}:{number}: several columns; head one `name`, and write aliases as A|B")
        # Files joined end to end repeat their header.
        if names and not (column is not None and _HEADER.fullmatch(fold(names[0]))):
            yield f"{path}:{number}: ", _BULLET.sub("", names[0])
