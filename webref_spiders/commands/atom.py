"""`scrapy atom`: the newest changes and references as an Atom feed."""

import argparse
import sys
from pathlib import Path

from webref.errors import InputError
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    def syntax(self) -> str:
        return "[changes|references] [-O FILE]"

    def short_desc(self) -> str:
        return "Write an Atom feed of changes and references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "-O", "--overwrite-output", dest="output", type=Path, metavar="FILE", help="default: stdout"
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.alerts.atom import FeedKind, atom_feed
        from webref.output.files import check_writable, whole_or_nothing
        from webref.store.accounts import account_id

        kinds: dict[str, FeedKind] = {"": "all", "changes": "changes", "references": "references"}
        if (kind := kinds.get(" ".join(args))) is None:
            raise InputError(f"usage: atom {self.syntax()}")
        with self.open_store() as store, store.read() as connection:
            feed = atom_feed(
                connection, account_id(connection, self.config.account), kind, self.config.web_url
            )
        if opts.output is None:
            sys.stdout.buffer.write(feed)
            return
        check_writable(opts.output)
        with whole_or_nothing(opts.output, append=False) as file:
            file.write(feed)
