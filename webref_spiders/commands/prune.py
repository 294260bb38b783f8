"""`scrapy prune`: keeps the store from growing without end."""

import argparse
from datetime import UTC, datetime, timedelta

from webref.config import MAX_KEEP_DAYS
from webref.errors import InputError, StoreError
from webref.inputs.dates import day_start, parse_day
from webref.store.database import Store, StoreFullError
from webref.store.watching.pruning import prune, shrink
from webref_spiders.cli.command import WebrefCommand

# Long enough to compare with the same season a year ago.
_DEFAULT_DAYS = 400


class Command(WebrefCommand):
    usage = "[--days N | --before DAY] [--no-shrink]"
    summary = "Delete old changes, visits, runs and reference events, of every account"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--days",
            metavar="N",
            help=f"keep the last N days (default: WEBREF_KEEP_DAYS, or {_DEFAULT_DAYS})",
        )
        parser.add_argument("--before", metavar="DAY", help="keep this day and what follows it")
        parser.add_argument("--no-shrink", action="store_true", help="leave a SQLite file at its size")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        if args:
            raise InputError(f"prune takes --days N or --before DAY, not {args[0]!r}")
        cutoff = _cutoff(opts.days, opts.before, self.config.keep_days or _DEFAULT_DAYS)
        with self.open_store() as store:
            counts = _pruned(store, cutoff)
            deleted = ", ".join(f"{name} {count:,}" for name, count in counts.items())
            print(f"Deleted from before {cutoff.astimezone():%Y-%m-%d %H:%M}: {deleted}", flush=True)
            if not opts.no_shrink:
                _shrink(store)


def _pruned(store: Store, cutoff: datetime) -> dict[str, int]:
    try:
        return prune(store, cutoff)
    except StoreFullError as error:
        raise StoreError(f"{error} Even deleting needs a few MB: free some, and prune again") from None


def _shrink(store: Store) -> None:
    try:
        shrink(store)
    except StoreFullError as error:
        raise StoreError(
            f"{error} The old records are gone, but shrinking the file needs up to twice its size "
            "in free space. --no-shrink leaves that out"
        ) from None


def _cutoff(days: str | None, before: str | None, usual_days: int) -> datetime:
    if before is not None:
        if days is not None:
            raise InputError("give --days or --before, not both")
        return day_start(parse_day(before))
    if days is not None and not (days.isdecimal() and float(days) <= MAX_KEEP_DAYS):
        raise InputError(f"--days must be a whole number from 0 to {MAX_KEEP_DAYS}, not {days!r}")
    return datetime.now(UTC) - timedelta(days=int(days or usual_days))
