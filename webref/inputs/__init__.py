"""Lists of URLs, as people type them and as spreadsheets and backlink tools save them."""

import os.path
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from webref.errors import InputError
from webref.inputs.cells import FILE_SUFFIX, clean, is_attempt, is_url, parse_url, split_urls, urls_in
from webref.inputs.columns import Column, Role, body_start, columns_of, named_column, names_urls, url_column
from webref.inputs.files import decode, read_text
from webref.inputs.tables import Row, Table, read_tables
from webref.text.cleaning import printable
from webref.urls import ListedUrl

__all__ = ["Entry", "Role", "UrlList", "decode", "read_text", "read_urls"]

_PATH_START = re.compile(r"\.{0,2}[/\\](?!/)|~|[A-Za-z]:[/\\](?!/)")
# Enough of a bad line to recognise it by.
_SHOWN_CHARACTERS = 120


@dataclass(frozen=True, slots=True)
class Entry:
    """A URL, with the row that it stands in."""

    url: ListedUrl
    row: Row
    other_columns: Sequence[Column]

    def other_cells(self) -> list[tuple[Column, str]]:
        return [(column, self.row.cell(column.index)) for column in self.other_columns]


# Its place for a message, its text, its row and the other columns.
_Candidate = tuple[str, str, Row, Sequence[Column]]


@dataclass(frozen=True)
class UrlList:
    urls: list[ListedUrl]  # in order, the first spelling of each
    problems: list[str]  # "file:line: reason: text" for each line left out
    entries: list[Entry] = field(default_factory=list, compare=False)  # with every repeat


def read_urls(argument: str, *, role: Role = "any") -> UrlList:
    """Read a URL, several URLs, `FILE` or `FILE#Column`. `role` picks among the columns of an export."""
    argument = clean(argument)
    path, column = _file_and_column(argument)
    if path:
        found = _collect(_file_entries(path, column, role))
    else:
        found = _collect(("", text, Row(0, []), ()) for text in split_urls(argument))
    if found.urls:
        return found
    if path:
        raise InputError(f"{path}: no URL found" + "".join(f" ({first})" for first in found.problems[:1]))
    if len(found.problems) == 1 and is_attempt(argument):
        raise InputError(found.problems[0])
    raise InputError(
        f"neither a URL nor an existing file: {_shown(argument)}" if argument else "no URL given"
    )


def _file_and_column(argument: str) -> tuple[str, str]:
    """Both are empty where the argument holds URLs."""
    if "://" in argument:
        return "", ""
    # Both a file's name and a header may hold a "#".
    for end in (len(argument), argument.rfind("#"), argument.find("#")):
        # Unlike Path.exists, this is False for a text that cannot be a file's name.
        if end > 0 and os.path.exists(os.path.expanduser(argument[:end])):  # noqa: PTH110, PTH111
            return argument[:end], argument[end + 1 :]
    path = argument.partition("#")[0]
    is_file_name = FILE_SUFFIX.search(path) and not any(map(is_url, split_urls(path)))
    return (path if is_file_name or _PATH_START.match(path) else ""), ""


def _collect(candidates: Iterable[_Candidate]) -> UrlList:
    urls: dict[str, ListedUrl] = {}
    problems, entries = [], []
    for place, text, row, columns in candidates:
        try:
            url = parse_url(text)
        except InputError as error:
            problems.append(f"{place}{error}: {_shown(text)}")
        else:
            urls.setdefault(url.key, url)
            entries.append(Entry(url, row, columns))
    return UrlList(list(urls.values()), problems, entries)


def _shown(text: str) -> str:
    line = printable(text[:_SHOWN_CHARACTERS])
    return line + "…" if len(text) > _SHOWN_CHARACTERS else line


def _file_entries(path: str, name: str, role: Role) -> Iterator[_Candidate]:
    headers: list[str] = []
    is_read = False
    for table in read_tables(path):
        start = body_start(table)
        columns = columns_of(table, start)
        headers += (f"'{column.name}'" for column in columns)
        column = named_column(columns, name) if name else url_column(table, columns, role)
        if column:
            is_read = True
            yield from _column_entries(
                table, start, column.index, [one for one in columns if one is not column]
            )
    if name and not is_read:
        raise InputError(f"{path}: no column '{name}'; it has {_shown(', '.join(headers)) or 'none'}")


def _column_entries(table: Table, start: int, column: int, others: list[Column]) -> Iterator[_Candidate]:
    for row in table.rows[start:]:
        texts = urls_in(row.cell(column)) if row.cell(column) else [", ".join(filter(None, row.cells))]
        # Files joined end to end repeat their header.
        if is_url(texts[0]) or not names_urls(row):
            yield from ((f"{table.name}:{row.number}: ", text, row, others) for text in texts)
