"""`scrapy report`: what the stored references say about one URL."""

import argparse
import shlex
import sys

from webref.errors import InputError
from webref.output.options import Output, add_document_options, chosen_language
from webref.store.references import references_to
from webref.urls import ListedUrl
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "URL [options]"
    summary = "Show what the web says about a URL, from stored references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add_document_options(parser, "text, md, json or html")
        parser.add_argument(
            "--order",
            metavar="TYPES",
            default="",
            help="the types to show first, with commas (default: description,page_opinion,content_opinion)",
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.report import FORMATS, build_report, parse_order

        target, order = _target(args), parse_order(opts.order)
        output, say = Output.of_document(opts.output, opts.format, FORMATS), chosen_language(opts)
        with self.open_store() as store, store.read() as connection:
            references = references_to(connection, target.url)
        if not references:
            crawl = f"crawl references -a {shlex.quote(f'targets={target.given}')}"
            print(f"No references to this URL are stored. To look for some: webref {crawl}", file=sys.stderr)
        report = FORMATS[output.format](build_report(target.given, references, order), say)
        output.write(report.encode(errors="replace"), "Report")


def _target(args: list[str]) -> ListedUrl:
    if len(args) != 1:
        raise InputError("give one URL to report on")
    try:
        return ListedUrl.parse(args[0])
    except InputError as error:
        raise InputError(f"'{args[0]}': {error}") from None
