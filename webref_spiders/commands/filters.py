"""`scrapy filters`: the keyword filters that digests and alerts use."""

import argparse

from webref.errors import InputError
from webref.store.filters import delete_filter, list_filters, save_filter
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "add LABEL EXPRESSION [--site SITE] | list | remove LABEL"
    summary = "Add, list or remove keyword filters"

    def long_desc(self) -> str:
        return (
            "Filters pick out new text for digests and alerts. Adding a label again replaces its filter. "
            """Example: filters add Recalls '(recall*|リコール) AND NOT "total recall"'"""
        )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="with add: only this host and its subdomains, or this watched URL")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        match args:
            case ["add", label, expression]:
                with self.account(write=True, create=True) as (connection, owner):
                    known = {one.id for one in list_filters(connection, owner)}
                    saved = save_filter(connection, owner, label, expression, opts.site)
                print(f"{'Replaced' if saved.id in known else 'Added'} the filter {saved.label}")
            case ["add", _, _, _, *_]:
                raise InputError("put the whole expression in single quotes: filters add LABEL 'a AND b'")
            case ["list"] if not opts.site:
                with self.account() as (connection, owner):
                    for one in list_filters(connection, owner):
                        print(one.label, " ".join(one.expression.split()), one.site or "all sites", sep="\t")
            case ["remove", label] if not opts.site:
                with self.account(write=True) as (connection, owner):
                    delete_filter(connection, owner, label)
                print(f"Removed the filter {label}")
            case _:
                raise InputError(f"usage: filters {self.usage}")
