"""`scrapy export`: the rows of the feeds, later, from the store."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

from webref.errors import InputError
from webref.inputs.dates import day_start, parse_day
from webref.items import Profile, Reference, Visit
from webref.output.files import check_writable, whole_or_nothing
from webref.output.sheets import WRITERS, SheetLayout, write_rows
from webref.store.database import Store
from webref.store.schema import Selection
from webref.urls import ListedUrl, host_of
from webref_spiders.cli.command import WebrefCommand

_KINDS: dict[str, type] = {"references": Reference, "profiles": Profile, "visits": Visit}
_SPIDER_KINDS = {"profile": "profiles", "watch": "visits"}
_FORMATS = "csv, xlsx, jsonl or json"


class Command(WebrefCommand):
    def syntax(self) -> str:
        return "references|profiles|visits [options]"

    def short_desc(self) -> str:
        return "Write stored results as CSV, XLSX, JSON Lines or JSON"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("-o", "--output", metavar="FILE", help=f"add to FILE, whose extension is {_FORMATS}")
        add("-O", "--overwrite-output", metavar="FILE", help="replace FILE")
        add("--format", help=f"{_FORMATS} (default: by extension; jsonl on standard output)")
        add("--target", metavar="URL", help="only references to this URL, or its profile or visits")
        add("--site", metavar="HOST", help="only pages on this host and its subdomains")
        add("--since", metavar="DAY", help="only pages fetched on this day or later")
        add("--until", metavar="DAY", help="only pages fetched on this day or earlier")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        item_class = _item_class(args)
        selection = _selection(opts)
        path, format_name = _destination(opts)
        fields = self.settings.getdictorlist("FEED_EXPORT_FIELDS")
        layout = SheetLayout.of(item_class, fields, flat=WRITERS[format_name].is_flat)
        output = whole_or_nothing(path, append=bool(opts.output)) if path else nullcontext(sys.stdout.buffer)
        with self.open_store() as store, output as file:
            rows = (row for item in _stored(store, item_class, selection) for row in layout.rows(item))
            count = write_rows(file, format_name, layout.headers, rows)
        if path or not count:
            print(
                f"{count:,} row{'' if count == 1 else 's'} written to {path or 'standard output'}",
                file=sys.stderr,
            )


def _item_class(args: list[str]) -> type:
    kind = " ".join(args)
    if item_class := _KINDS.get(_SPIDER_KINDS.get(kind, kind)):
        return item_class
    problem = f"cannot export '{kind}'" if kind else "say what to export"
    raise InputError(f"{problem}: give one of {', '.join(_KINDS)}")


def _selection(opts: argparse.Namespace) -> Selection:
    since, until = (None if text is None else parse_day(text) for text in (opts.since, opts.until))
    if since and until and since > until:
        raise InputError(f"--since {since} is after --until {until}")
    return Selection(
        target=None if opts.target is None else _url("--target", opts.target),
        site=None if opts.site is None else host_of(_url("--site", opts.site)),
        since=day_start(since) if since else None,
        before=day_start(until + timedelta(days=1)) if until else None,
    )


def _url(option: str, text: str) -> str:
    try:
        return ListedUrl.parse(text).url
    except InputError as error:
        raise InputError(f"{option} '{text}': {error}") from None


def _destination(opts: argparse.Namespace) -> tuple[Path | None, str]:
    """The file, or None for standard output, and the format. `FILE:FORMAT` works as it does in a crawl."""
    if opts.output and opts.overwrite_output:
        raise InputError("give -o or -O, not both")
    name = opts.output or opts.overwrite_output or "-"
    stem, colon, named_format = name.rpartition(":")
    if not (colon and named_format in WRITERS):
        stem, named_format = name, ""
    path = None if stem == "-" else Path(stem).expanduser()
    format_name = (opts.format or named_format or (path.suffix[1:] if path else "jsonl")).lower()
    if format_name not in WRITERS:
        raise InputError(
            f"cannot write '{opts.format or name}': the extension or --format must be {_FORMATS}"
        )
    if path:
        check_writable(path)
    elif format_name == "xlsx" and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown in a terminal; use -O FILE.xlsx")
    return path, format_name


def _stored(store: Store, item_class: type, selection: Selection) -> Iterator[object]:
    from webref.store.profiles import stored_profiles
    from webref.store.references import stored_references
    from webref.store.watching import stored_visits

    with store.read() as connection:
        if item_class is Reference:
            yield from stored_references(connection, selection)
        elif item_class is Profile:
            yield from stored_profiles(connection, selection)
        else:
            yield from stored_visits(connection, selection)
