"""`scrapy export`: the rows of the feeds, later, from the store."""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import sqlalchemy as sa

from webref.errors import InputError
from webref.inputs.dates import parse_day
from webref.items import Profile, Reference, Visit
from webref.output.options import Output, add_row_options
from webref.output.sheets import WRITERS, SheetLayout, write_rows
from webref.references.mentions import EventRow, MentionRow
from webref.store.brands import key_of_target
from webref.store.mentions import count_undated, stored_events, stored_mentions, stored_references
from webref.store.profiles import stored_profiles
from webref.store.schema import Selection
from webref.store.watching.inspection import stored_visits
from webref.text.folding import fold
from webref.urls import ListedUrl, host_of
from webref.vocabulary import DateKind, EventKind, Polarity
from webref_spiders.cli.command import WebrefCommand


class _Kind(NamedTuple):
    item_class: type
    stored: Callable[[sa.Connection, Selection], Iterator[Any]]
    dates: dict[DateKind, str]  # the column of each date that it can go by, the default first

    @property
    def is_about_targets(self) -> bool:
        return "published" in self.dates


_KINDS = {
    "references": _Kind(
        Reference,
        stored_references,
        {"fetched": "fetched_at", "found": "found_at", "published": "published_at"},
    ),
    "mentions": _Kind(
        MentionRow,
        stored_mentions,
        {"found": "found_at", "published": "published_at", "fetched": "fetched_at"},
    ),
    "events": _Kind(EventRow, stored_events, {"found": "at", "published": "published_at"}),
    "profiles": _Kind(Profile, stored_profiles, {"fetched": "fetched_at"}),
    "visits": _Kind(Visit, stored_visits, {"fetched": "fetched_at"}),
}
_SPIDER_KINDS = {"profile": "profiles", "watch": "visits"}


class Command(WebrefCommand):
    usage = f"{'|'.join(_KINDS)} [options]"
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
        add("--since", metavar="DAY", help="only rows dated this day or later")
        add("--until", metavar="DAY", help="only rows dated this day or earlier")
        add(
            "--date",
            help="the date to go by: fetched, found or published (default: found for mentions and events, "
            "or else fetched)",
        )
        add("--undated", action="store_true", help="with --date published: keep rows without one")
        add("--polarity", help="only references, mentions or events that are positive, negative or neutral")
        add("--kind", help="only events that are new, reworded or lost")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        kind = _kind(args)
        selection = _selection(kind, opts)
        output = Output.of_rows(opts)
        fields = self.settings.getdictorlist("FEED_EXPORT_FIELDS")
        layout = SheetLayout.of(kind.item_class, fields, flat=WRITERS[output.format].is_flat)
        with self.account() as (connection, owner):
            selection = replace(selection, account_id=self.viewer(owner))
            if kind.is_about_targets and opts.target is not None:
                selection = replace(selection, target_key=key_of_target(connection, owner, opts.target))
            with output.open() as file:
                rows = (row for item in kind.stored(connection, selection) for row in layout.rows(item))
                count = write_rows(file, output.format, layout.headers, rows)
            undated = count_undated(connection, selection, kind.stored)
        if output.path or not count:
            print(f"{_rows(count)} written to {output.path or 'standard output'}", file=sys.stderr)
        if kind.is_about_targets and (selection.since or selection.before):
            print(f"Selected by the day {selection.date} ({kind.dates[selection.date]})", file=sys.stderr)
        if undated:
            told = f"Left out {_rows(undated)} with no date of publication; --undated keeps such rows"
            print(told, file=sys.stderr)


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def _kind(args: list[str]) -> _Kind:
    kind = " ".join(args)
    if found := _KINDS.get(_SPIDER_KINDS.get(kind, kind)):
        return found
    problem = f"cannot export '{kind}'" if kind else "say what to export"
    raise InputError(f"{problem}: give one of {', '.join(_KINDS)}")


def _selection(kind: _Kind, opts: argparse.Namespace) -> Selection:
    since, until = (None if text is None else parse_day(text) for text in (opts.since, opts.until))
    if since and until and since > until:
        raise InputError(f"--since {since} is after --until {until}")
    date = _choice("--date", opts.date, tuple(kind.dates)) or next(iter(kind.dates))
    if opts.undated and date != "published":
        raise InputError("--undated goes with --date published")
    return Selection(
        target=None if opts.target is None or kind.is_about_targets else _url("--target", opts.target),
        site=None if opts.site is None else host_of(_url("--site", opts.site)),
        polarity=_choice("--polarity", opts.polarity, get_args(Polarity) if kind.is_about_targets else ()),
        kind=_choice("--kind", opts.kind, get_args(EventKind) if kind.item_class is EventRow else ()),
        date=date,
        with_undated=opts.undated,
    ).of_days(since, until)


def _choice(option: str, text: str | None, allowed: tuple[str, ...]) -> Any:
    word = text and fold(text).strip().removesuffix("_at")
    if word is None or word in allowed:
        return word
    if not allowed:
        raise InputError(f"{option} does not go with this export")
    raise InputError(f"{option} must be {' or '.join(allowed)} here, not '{text}'")


def _url(option: str, text: str) -> str:
    try:
        return ListedUrl.parse(text).url
    except InputError as error:
        raise InputError(f"{option} '{text}': {error}") from None
