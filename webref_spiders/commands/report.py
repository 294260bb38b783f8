"""`scrapy report`: what the stored references say about one URL, name or brand."""

import argparse
import shlex
import sys

from webref.errors import InputError
from webref.output.options import Output, add_document_options, chosen_language
from webref.references.followed import Followed
from webref.store.brands import find_named
from webref.store.mentions import references_to, stored_references
from webref.store.schema import Selection
from webref.urls import ListedUrl
from webref_spiders.cli.command import WebrefCommand

_BY_KIND = {"url": ("targets", "URL"), "name": ("names", "name"), "brand": ("brands", "brand")}


class Command(WebrefCommand):
    usage = "URL [options]"
    summary = "Show what the web says about a URL, name or brand, from stored references"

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

        if len(args) != 1:
            raise InputError("give one URL to report on, or one name or brand in quotes")
        order = parse_order(opts.order)
        output, say = Output.of_document(opts.output, opts.format, FORMATS), chosen_language(opts)
        with self.account() as (connection, owner):
            if target := find_named(connection, owner, args[0]):
                selection = Selection(account_id=self.viewer(owner), target_key=target.key)
                references = list(stored_references(connection, selection))
            else:
                url = _url(args[0])
                target, references = (
                    Followed.of_url(url),
                    references_to(connection, url.url, self.viewer(owner)),
                )
        if not references:
            argument, what = _BY_KIND[target.kind]
            given = "|".join(target.aliases) if target.kind == "name" else target.given
            crawl = f"crawl references -a {shlex.quote(f'{argument}={given}')}"
            print(
                f"No references to this {what} are stored. To look for some: webref {crawl}", file=sys.stderr
            )
        report = FORMATS[output.format](build_report(target.given, references, order), say)
        output.write(report.encode(errors="replace"), "Report")


def _url(text: str) -> ListedUrl:
    try:
        return ListedUrl.parse(text)
    except InputError as error:
        raise InputError(f"'{text}': {error}, and no stored name or brand") from None
