"""The files in evaluation/labels: one case a line, with a quote in place of every text."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from evaluation.cases import LABEL_SETS, Case
from evaluation.quotes import Document, Run
from webref.errors import InputError

Row = dict[str, Any]
_Convert = Callable[[Any, list[Document]], Any]

LABELS = Path(__file__).with_name("labels")
SNIPPET_FIELDS = ("content", "furniture", "regions")
TEXT_FIELDS = (
    *("passage", "name", "publishers", "site_name", "subjects", "author", "words"),
    *("report", "removed", "quiet", "context", *SNIPPET_FIELDS),
)
# A label may skip something that the page has in its midst. More runs would spell it out letter by letter.
_MOST_RUNS = 6


def read_rows(path: Path) -> list[Row]:
    try:
        return msgspec.json.Decoder(Row).decode_lines(path.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"cannot read labels from {path}: {error}") from None


def read_page(folder: Path, file: str) -> bytes:
    try:
        return (folder / file).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the page {folder / file}: {error.strerror}") from None


def files_of(row: Row) -> list[str]:
    """The pages and style sheets that a case needs."""
    return [part["file"] for part in [*row.get("snapshots", [row]), *row.get("styles", [])]]


def add_labels(name: str, rows: Iterable[Row], folder: Path, labels: Path = LABELS) -> int:
    """Store cases given with their text. A new label for a known case replaces the old. Returns the total."""
    path = labels / f"{name}.jsonl"
    kept = {_identity(row): row for row in (read_rows(path) if path.exists() else [])}
    for number, row in enumerate(rows, 1):
        row = _without_notes(row)
        try:
            # An unknown field could carry text into the repository.
            msgspec.convert(row, LABEL_SETS[name].case_type)
            quoted = _convert_texts(row, folder, _quote)
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(f"case {number}: {error}") from None
        kept[_identity(quoted)] = kept.get(_identity(quoted), {}) | quoted
    labels.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.Encoder().encode_lines(kept.values()))
    return len(kept)


def with_text(row: Row, folder: Path) -> Row:
    """A stored case with its text read back from the pages."""
    return _convert_texts(row, folder, _unquote)


def _identity(row: Row) -> str:
    """A page has one case for each link, for each passage about a name, and for each event."""
    keys = ("url", "name", "passage") if "name" in row else ("url", "target", "day", "words")
    return json.dumps([row.get(key) for key in keys])


def _without_notes(row: Row) -> Row:
    """A labeller's notes cite the page."""
    row = {key: value for key, value in row.items() if key != "why"}
    return row | {"snapshots": list(map(_without_notes, row["snapshots"]))} if "snapshots" in row else row


def _convert_texts(row: Row, folder: Path, convert: _Convert) -> Row:
    content_type = Case(url="", repo="", lang="", charset=row.get("charset")).content_type

    def converted(part: Row, files: list[str]) -> Row:
        fields = [field for field in TEXT_FIELDS if part.get(field)]
        documents = [_document(read_page(folder, file), content_type) for file in files] if fields else []
        try:
            return part | {field: _walk(part[field], field, documents, convert) for field in fields}
        except LookupError as error:
            raise InputError(f"a label's {error.args[0]} is not on the page {folder / files[0]}") from None

    if "snapshots" not in row:
        return converted(row, [row["file"]])
    # What was removed is on the snapshot before.
    files = [snapshot["file"] for snapshot in row["snapshots"]]
    snapshots = [
        converted(shot, [files[at], files[max(at - 1, 0)]]) for at, shot in enumerate(row["snapshots"])
    ]
    return row | {"snapshots": snapshots}


_document = lru_cache(maxsize=4)(Document)


def _walk(value: Any, field: str, documents: list[Document], convert: _Convert) -> Any:
    if field == "regions":
        return [[kind, *_walk(rest[:2], "content", documents, convert), *rest[2:]] for kind, *rest in value]
    if isinstance(value, list):
        return [_walk(each, field, documents, convert) for each in value]
    found = None if value is None else convert(value, documents)
    if found is None and field not in SNIPPET_FIELDS:
        raise LookupError(field)
    return found


def _quote(text: str, documents: list[Document]) -> dict[str, list[Run]] | None:
    quotes = filter(None, (document.quote(text, _MOST_RUNS) for document in documents))
    runs = min(quotes, key=len, default=None)
    return {"runs": runs} if runs else None


def _unquote(quote: dict[str, list[Any]], documents: list[Document]) -> str | None:
    runs = [Run(*run) for run in quote["runs"]]
    return next(filter(None, (document.read(runs) for document in documents)), None)
