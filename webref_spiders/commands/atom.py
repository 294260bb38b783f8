"""`scrapy atom`: the newest changes and references as an Atom feed."""

import argparse

from webref.errors import InputError
from webref.output.options import Output, add_document_options, chosen_language
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    def syntax(self) -> str:
        return "[changes|references] [-O FILE] [--lang ja]"

    def short_desc(self) -> str:
        return "Write an Atom feed of changes and references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add_document_options(parser)

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.alerts.atom import FeedKind, atom_feed
        from webref.store.accounts import account_id

        kinds: dict[str, FeedKind] = {"": "all", "changes": "changes", "references": "references"}
        if (kind := kinds.get(" ".join(args))) is None:
            raise InputError(f"usage: atom {self.syntax()}")
        output, say = Output.of_document(opts.output, "atom", ["atom"]), chosen_language(opts)
        with self.open_store() as store, store.read() as connection:
            owner = account_id(connection, self.config.account)
            feed = atom_feed(connection, owner, kind, self.config.web_url, say)
        output.write(feed)
