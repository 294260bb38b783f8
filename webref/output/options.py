"""A command's `-o`, `-O`, `--format`, `--lang` and `--date`."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, Self, get_args

from webref.errors import InputError
from webref.output.files import check_writable, whole_or_nothing
from webref.output.translation import LANGUAGES, Translator, translator
from webref.text.folding import fold

DateBasis = Literal["published", "found"]

ROW_FORMATS = ("csv", "xlsx", "jsonl", "json")
_OTHER_NAMES = {
    "txt": "text",
    "markdown": "md",
    "htm": "html",
    "jsonlines": "jsonl",
    "jl": "jsonl",
    "jp": "ja",
}


def add_document_options(parser: ArgumentParser, formats: str = "") -> None:
    """A document cannot be added to, so `-o` replaces it as `-O` does."""
    add = parser.add_argument
    add("-o", "-O", "--output", "--overwrite-output", metavar="FILE", help="replace FILE (default: stdout)")
    add("--o", dest="output", help=SUPPRESS)  # short for either, which argparse would call ambiguous
    add("--lang", default="en", help="the language of the headings: en (default) or ja")
    if formats:
        add("--format", help=f"{formats} (default: by the file's extension, or else text)")


def add_row_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="add to FILE")
    add("-O", "--overwrite-output", metavar="FILE", help="replace FILE")
    add("--format", help=f"{_listed(ROW_FORMATS)} (default: by the file's extension; jsonl on stdout)")


def chosen_language(opts: Namespace) -> Translator:
    return translator(language_of(opts.lang))


def language_of(text: str) -> str:
    return _choice("--lang", text, LANGUAGES)


def chosen_basis(text: str) -> DateBasis:
    return "found" if _choice("--date", text, get_args(DateBasis)) == "found" else "published"


@dataclass(frozen=True)
class Output:
    """Where a command writes, and in which format. It is checked before the work starts."""

    path: Path | None  # None for standard output
    format: str
    append: bool = False

    def __post_init__(self) -> None:
        if self.path:
            check_writable(self.path)
        elif self.format == "xlsx" and sys.stdout.isatty():
            raise InputError("a workbook cannot be shown in a terminal; use -O FILE.xlsx")

    @classmethod
    def of_document(cls, name: str | None, format_name: str | None, formats: Collection[str]) -> Self:
        path = _path(name)
        return cls(path, _format(format_name or (path and path.suffix[1:]) or "text", formats))

    @classmethod
    def of_rows(cls, opts: Namespace) -> Self:
        """As in a crawl, `-o` adds to a file, and `FILE:FORMAT` names its format."""
        if opts.output and opts.overwrite_output:
            raise InputError("give -o or -O, not both")
        name = opts.output or opts.overwrite_output or ""
        stem, colon, named = name.rpartition(":")
        if not (colon and _OTHER_NAMES.get(named, named) in ROW_FORMATS):
            stem, named = name, ""
        path = _path(stem)
        format_name = opts.format or named or (path.suffix[1:] if path else "jsonl")
        return cls(path, _format(format_name, ROW_FORMATS), append=bool(opts.output))

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return (
            whole_or_nothing(self.path, append=self.append) if self.path else nullcontext(sys.stdout.buffer)
        )

    def write(self, content: bytes, told_as: str = "") -> None:
        with self.open() as file:
            file.write(content)
        if self.path and told_as:
            print(f"{told_as} written to {self.path}", file=sys.stderr)


def _path(name: str | None) -> Path | None:
    return Path(name).expanduser() if name and name != "-" else None


def _format(text: str, formats: Collection[str]) -> str:
    return _choice("the extension or --format", text, formats)


def _choice(option: str, text: str, allowed: Collection[str]) -> str:
    name = fold(text).strip()
    if (name := _OTHER_NAMES.get(name, name)) not in allowed:
        raise InputError(f"{option} must be {_listed(allowed)}, not '{text}'")
    return name


def _listed(names: Collection[str]) -> str:
    return " or ".join(", ".join(names).rsplit(", ", 1))
