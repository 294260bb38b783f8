"""`scrapy sites`: the stored list of watched sites."""

import argparse
import sys
from typing import TYPE_CHECKING

from webref.errors import InputError
from webref.store.watching.listing import StoredSite, delete_sites, find_listed, list_sites, save_list
from webref.text.cleaning import one_line
from webref.watching import format_interval
from webref.watching.secrets import masked
from webref.watching.wording import health, local_time
from webref_spiders.cli.command import WebrefCommand

if TYPE_CHECKING:
    from webref.watching.lists import SiteList

_ROW = "{:<9}  {:<8}  {:>8}  {:<16}  {:<16}  {}"


class Command(WebrefCommand):
    usage = "[list | export | add SITES | remove SITES]"
    summary = "List, add, remove or export watched sites"

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.watching.lists import write_sites

        match args:
            case [] | ["list"]:
                _print_table(self._stored())
            case ["export"]:
                as_added = sorted(self._stored(), key=lambda stored: stored.id)
                print(write_sites(masked(stored.site) for stored in as_added), end="")
            case ["add", _, *_]:
                self._add(_read(args[1:]))
            case ["remove", _, *_]:
                self._remove(_read(args[1:]))
            case _:
                raise InputError(f"usage: sites {self.usage}, where SITES is a URL, several URLs or a file")

    def _stored(self) -> list[StoredSite]:
        with self.account() as (connection, owner):
            return list_sites(connection, owner)

    def _add(self, listed: "SiteList") -> None:
        with self.account(write=True, create=True) as (connection, owner):
            saved = save_list(connection, owner, listed.sites, keep_options=not listed.has_options)
        print(f"Sites saved: {len(saved):,}")

    def _remove(self, listed: "SiteList") -> None:
        with self.account(write=True) as (connection, owner):
            ids = find_listed(connection, owner, listed.sites)
            if None in ids:
                raise InputError(f"{listed.sites[ids.index(None)].url} is not watched; nothing was removed")
            removed = delete_sites(connection, owner, filter(None, ids))
        print(f"Sites removed, with their history: {removed:,}")


def _read(arguments: list[str]) -> "SiteList":
    from webref.watching.lists import read_sites

    listed = read_sites(" ".join(arguments))
    for problem in listed.problems:
        print(problem, file=sys.stderr)
    return listed


def _print_table(sites: list[StoredSite]) -> None:
    if not sites:
        print("No site is watched. Add some with: scrapy sites add URL", file=sys.stderr)
        return
    print(_ROW.format("HEALTH", "ACTIVITY", "INTERVAL", "LAST CHANGE", "DUE", "SITE"))
    for stored in sites:
        site, state = stored.site, stored.state
        due = "paused" if site.paused else local_time(state.due_at, "now")
        names = (
            site.url,
            site.category and f"[{site.category}]",
            stored.title,
            state.reason and f"({state.reason})",
        )
        name = one_line(" ".join(filter(None, names)))
        interval = format_interval(site.interval)
        print(_ROW.format(health(state), state.activity, interval, local_time(state.changed_at), due, name))
