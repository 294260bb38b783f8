"""`scrapy report`: what the stored references say about one URL."""

import argparse
import shlex
import sys
from pathlib import Path

from webref.errors import InputError
from webref.output.files import check_writable, whole_or_nothing
from webref.urls import ListedUrl
from webref_spiders.cli.command import WebrefCommand

_FORMATS = "text, markdown, json or html"
_OTHER_NAMES = {"txt": "text", "md": "markdown", "htm": "html"}


class Command(WebrefCommand):
    def syntax(self) -> str:
        return "URL [options]"

    def short_desc(self) -> str:
        return "Show what the web says about a URL, from stored references"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("-o", "-O", "--output", metavar="FILE", help="write to FILE, replacing it")
        add("--format", help=f"{_FORMATS} (default: by extension; text on standard output)")
        add(
            "--order",
            metavar="TYPES",
            default="",
            help="the types to show first, with commas (default: description,page_opinion,content_opinion)",
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.report import FORMATS, build_report, parse_order
        from webref.store.references import references_to

        target, order = _target(args), parse_order(opts.order)
        path = Path(opts.output).expanduser() if opts.output not in (None, "-") else None
        name = (opts.format or (path and path.suffix[1:]) or "text").lower()
        write = FORMATS.get(_OTHER_NAMES.get(name, name))
        if write is None:
            raise InputError(f"cannot write '{name}': the extension or --format must be {_FORMATS}")
        if path:
            check_writable(path)
        with self.open_store() as store, store.read() as connection:
            references = references_to(connection, target.url)
        if not references:
            crawl = f"crawl references -a {shlex.quote(f'targets={target.given}')}"
            print(f"No references to this URL are stored. To look for some: webref {crawl}", file=sys.stderr)
        report = write(build_report(target.given, references, order)).encode(errors="replace")
        if path is None:
            sys.stdout.buffer.write(report)
            return
        with whole_or_nothing(path, append=False) as file:
            file.write(report)
        print(f"Report written to {path}", file=sys.stderr)


def _target(args: list[str]) -> ListedUrl:
    if len(args) != 1:
        raise InputError("give one URL to report on")
    try:
        return ListedUrl.parse(args[0])
    except InputError as error:
        raise InputError(f"'{args[0]}': {error}") from None
