"""`scrapy digest`: what was new on the watched sites, as a newspaper or as data."""

import argparse

from webref.errors import InputError
from webref.inputs.dates import parse_day
from webref.output.options import Output, add_document_options, chosen_basis, chosen_language
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "[options]"
    summary = "Write a newspaper of what was new: top stories, hot words, filter hits and more"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add(
            "--until",
            metavar="DATE",
            default="today",
            help="the last day included, in local time (default: today)",
        )
        add(
            "--days",
            metavar="N",
            default="1",
            help="how many days: 1 (default), 7 for a weekly, 30 for a monthly",
        )
        add("--category", metavar="C", help="only the sites of this category and its sub-categories")
        add("--date", default="found", help="list references by the day found (default) or published")
        add("--xslt", metavar="FILE", help="lay the XML out with this XSLT 1.0 style sheet")
        add_document_options(parser, "text, md, html, json or xml")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.digest.build import Edition, build_digest
        from webref.digest.formats import FORMATS
        from webref.digest.formats.xml import XsltLayout

        if args:
            raise InputError(f"digest takes only options, not '{args[0]}'; for a day, write --until DATE")
        edition = Edition(parse_day(opts.until), _days(opts.days), opts.category, by=chosen_basis(opts.date))
        output = Output.of_document(opts.output, opts.format or (opts.xslt and "xml"), FORMATS)
        say, layout = chosen_language(opts), XsltLayout(opts.xslt) if opts.xslt else None
        with self.account() as (connection, owner):
            digest = build_digest(connection, owner, edition, self.config)
        content = layout.apply(digest) if layout else FORMATS[output.format](digest, say).encode()
        output.write(content, "Digest")


def _days(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"--days takes a whole number, not '{text}'") from None
