"""`scrapy export`: the rows of the feeds, later, from the store."""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from webref.errors import InputError
from webref.inputs.dates import day_start, parse_day
from webref.items import Profile, Reference, Visit
from webref.output.options import Output, add_row_options
from webref.output.sheets import WRITERS, SheetLayout, write_rows
from webref.store.brands import find_named
from webref.store.mentions import stored_references
from webref.store.profiles import stored_profiles
from webref.store.schema import Selection
from webref.store.watching.inspection import stored_visits
from webref.urls import ListedUrl, host_of
from webref_spiders.cli.command import WebrefCommand

_Kind = tuple[type, Callable[[sa.Connection, Selection], Iterator[object]]]
_KINDS: dict[str, _Kind] = {
    "references": (Reference, stored_references),
    "profiles": (Profile, stored_profiles),
    "visits": (Visit, stored_visits),
}
_SPIDER_KINDS = {"profile": "profiles", "watch": "visits"}


class Command(WebrefCommand):
    usage = "references|profiles|visits [options]"
    summary = "Write stored results as CSV, XLSX, JSON Lines or JSON"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add_row_options(parser)
        add = parser.add_argument
        add(
            "--target",
            metavar="URL",
            help="only references to this URL, name or brand, or a URL's profile or visits",
        )
        add("--site", metavar="HOST", help="only pages on this host and its subdomains")
        add("--since", metavar="DAY", help="only pages fetched on this day or later")
        add("--until", metavar="DAY", help="only pages fetched on this day or earlier")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        item_class, stored = _kind(args)
        selection = _selection(opts)
        output = Output.of_rows(opts)
        fields = self.settings.getdictorlist("FEED_EXPORT_FIELDS")
        layout = SheetLayout.of(item_class, fields, flat=WRITERS[output.format].is_flat)
        if item_class is not Reference and opts.target is not None:
            _url("--target", opts.target)
        with self.account() as (connection, owner):
            selection = replace(selection, account_id=self.viewer(owner))
            if item_class is Reference and (named := find_named(connection, owner, opts.target or "")):
                selection = replace(selection, target_key=named.key)
            elif opts.target is not None:
                selection = replace(selection, target=_url("--target", opts.target))
            with output.open() as file:
                rows = (row for item in stored(connection, selection) for row in layout.rows(item))
                count = write_rows(file, output.format, layout.headers, rows)
        if output.path or not count:
            print(
                f"{count:,} row{'' if count == 1 else 's'} written to {output.path or 'standard output'}",
                file=sys.stderr,
            )


def _kind(args: list[str]) -> _Kind:
    kind = " ".join(args)
    if found := _KINDS.get(_SPIDER_KINDS.get(kind, kind)):
        return found
    problem = f"cannot export '{kind}'" if kind else "say what to export"
    raise InputError(f"{problem}: give one of {', '.join(_KINDS)}")


def _selection(opts: argparse.Namespace) -> Selection:
    since, until = (None if text is None else parse_day(text) for text in (opts.since, opts.until))
    if since and until and since > until:
        raise InputError(f"--since {since} is after --until {until}")
    return Selection(
        site=None if opts.site is None else host_of(_url("--site", opts.site)),
        since=day_start(since) if since else None,
        before=day_start(until + timedelta(days=1)) if until else None,
    )


def _url(option: str, text: str) -> str:
    try:
        return ListedUrl.parse(text).url
    except InputError as error:
        raise InputError(f"{option} '{text}': {error}") from None
