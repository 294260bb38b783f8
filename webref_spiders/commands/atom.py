"""`scrapy atom`: the newest changes and references as an Atom feed."""

import argparse

from webref.errors import InputError
from webref.output.options import Output, add_document_options, chosen_language
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "[changes|references] [-O FILE] [--lang ja]"
    summary = "Write an Atom feed of changes and references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add_document_options(parser)

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.alerts.atom import FeedKind, atom_feed

        kinds: dict[str, FeedKind] = {"": "all", "changes": "changes", "references": "references"}
        if (kind := kinds.get(" ".join(args))) is None:
            raise InputError(f"usage: atom {self.usage}")
        output, say = Output.of_document(opts.output, "atom", ["atom"]), chosen_language(opts)
        with self.account() as (connection, owner):
            feed = atom_feed(connection, owner, kind, self.config.web_url, say)
        output.write(feed)
