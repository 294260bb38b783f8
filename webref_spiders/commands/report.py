"""`scrapy report`: what the stored references say about one URL, name or brand."""

import argparse
import shlex
import sys

from webref.errors import InputError
from webref.inputs.dates import parse_day
from webref.output.options import Output, add_document_options, chosen_basis, chosen_language
from webref.references.followed import Followed
from webref_spiders.cli.command import WebrefCommand

_BY_KIND = {"url": ("targets", "URL"), "name": ("names", "name"), "brand": ("brands", "brand")}


class Command(WebrefCommand):
    usage = "URL|NAME [options]"
    summary = "Show what the web says about a URL, name or brand, from stored references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add_document_options(parser, "text, md, json, html or xlsx")
        add = parser.add_argument
        add(
            "--order",
            metavar="TYPES",
            default="",
            help="the types to show first, with commas (default: description,page_opinion,content_opinion)",
        )
        add("--since", metavar="DAY", help="the first day of the period")
        add("--until", metavar="DAY", help="the last day of the period")
        add("--date", help="go by the day published (default) or found")
        add(
            "--competitor",
            metavar="NAME",
            action="append",
            help="a brand, name or URL to compare with, in place of the stored competitors; repeat for more",
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.report import FORMATS, build_report, parse_order
        from webref.report.overview.documents import OVERVIEW_FORMATS, as_document, passages_of
        from webref.report.overview.period import Period
        from webref.report.overview.reading import Reader

        if len(args) != 1:
            raise InputError("give one URL to report on, or one name or brand in quotes")
        order = parse_order(opts.order)
        since, until = (None if day is None else parse_day(day) for day in (opts.since, opts.until))
        period = Period(since, until, chosen_basis(opts.date or "published"))
        output, say = Output.of_document(opts.output, opts.format, OVERVIEW_FORMATS), chosen_language(opts)
        is_asked = opts.since or opts.until or opts.date or opts.competitor or output.format == "xlsx"
        with self.account() as (connection, owner):
            reader = Reader(connection, owner, self.viewer(owner))
            record = reader.find(args[0])
            # A URL's text and Markdown, and all that is written of a single page, are its passages alone.
            is_usual = record.target.kind != "url" or (record.is_wide and output.format in ("html", "json"))
            if is_asked or is_usual:
                overview = reader.overview(
                    record, period, opts.competitor and list(filter(None, opts.competitor))
                )
                content = as_document(output.format, overview, passages_of(record, overview, order), say)
            else:
                passages = build_report(record.target.given, record.references, order)
                content = FORMATS[output.format](passages, say).encode(errors="replace")
        if not record.references:
            print(_how_to_look(record.target), file=sys.stderr)
        output.write(content, "Report")


def _how_to_look(target: Followed) -> str:
    argument, what = _BY_KIND[target.kind]
    given = "|".join(target.aliases) if target.kind == "name" else target.given
    crawl = f"crawl references -a {shlex.quote(f'{argument}={given}')}"
    return f"No references to this {what} are stored. To look for some: webref {crawl}"
