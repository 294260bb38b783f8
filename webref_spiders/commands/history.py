"""`scrapy history URL`: a site's past, what was held back as noise, and each block's record."""

import argparse

from webref.errors import InputError, PageError, StoreError
from webref.store.schema import Selection
from webref.store.watching.inspection import held_back_on, site_blocks, stored_visits
from webref.store.watching.listing import find_site
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "URL [--json]"
    summary = "Show a watched site's changes, what was held back as noise, and its blocks"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--json", action="store_true", help="write one JSON object")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.report.history import History

        if len(args) != 1:
            raise InputError("give the URL of one watched site; `scrapy sites` lists them")
        with self.account() as (connection, owner):
            stored = find_site(connection, owner, args[0])
            if stored is None:
                raise InputError(f"{args[0]} is not watched; `scrapy sites` lists the sites that are")
            try:
                blocks = site_blocks(connection, stored)
            except PageError as error:
                raise StoreError(str(error)) from None
            visits = list(stored_visits(connection, Selection(target=args[0], account_id=owner)))
            noise = held_back_on(connection, stored)
        history = History(stored.site, stored.title, stored.state, visits[::-1], noise, blocks)
        print(history.as_json() if opts.json else "\n".join(history.as_lines()))
