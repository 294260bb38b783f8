"""`scrapy digest`: what was new on the watched sites, as a newspaper or as data."""

import argparse
import sys
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path

from webref.errors import InputError
from webref.text.folding import fold
from webref_spiders.cli.command import WebrefCommand

_OTHER_NAMES = {"txt": "text", "markdown": "md", "htm": "html", "jp": "ja"}


class Command(WebrefCommand):
    def syntax(self) -> str:
        return "[options]"

    def short_desc(self) -> str:
        return "Write a newspaper of what was new: top stories, hot words, filter hits and more"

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
        add("--format", help="text, md, html, json or xml (default: by the output's extension, or else text)")
        add("--lang", default="en", help="the language of the headings: en (default) or ja")
        add("--xslt", metavar="FILE", help="lay the XML out with this XSLT 1.0 style sheet")
        add("-o", "-O", "--output", metavar="FILE", help="replace FILE (default: standard output)")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.digest.build import Edition, build_digest
        from webref.digest.formats import FORMATS
        from webref.digest.formats.xml import XsltLayout
        from webref.digest.wording import LANGUAGES
        from webref.inputs.dates import parse_day
        from webref.output.files import check_writable, whole_or_nothing
        from webref.store.accounts import account_id

        if args:
            raise InputError(f"digest takes only options, not '{args[0]}'; for a day, write --until DATE")
        edition = Edition(parse_day(opts.until), _days(opts.days), opts.category)
        path = Path(opts.output).expanduser() if opts.output not in (None, "-") else None
        extension = path.suffix[1:] if path and not opts.xslt else ""
        format_name = _choice("--format, or the extension,", opts.format or extension or "text", FORMATS)
        lang = _choice("--lang", opts.lang, LANGUAGES)
        layout = XsltLayout(opts.xslt) if opts.xslt else None
        if path:
            check_writable(path)
        with self.open_store() as store, store.read() as connection:
            digest = build_digest(
                connection, account_id(connection, self.config.account), edition, self.config
            )
        content = layout.apply(digest) if layout else FORMATS[format_name](digest, lang).encode()
        with whole_or_nothing(path, append=False) if path else nullcontext(sys.stdout.buffer) as file:
            file.write(content)
        if path:
            print(f"Digest written to {path}", file=sys.stderr)


def _days(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"--days takes a whole number, not '{text}'") from None


def _name(text: str) -> str:
    name = fold(text).strip()
    return _OTHER_NAMES.get(name, name)


def _choice(option: str, text: str, allowed: Collection[str]) -> str:
    if _name(text) not in allowed:
        raise InputError(f"{option} takes one of {', '.join(allowed)}, not '{text}'")
    return _name(text)
