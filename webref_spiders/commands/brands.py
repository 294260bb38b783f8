"""`scrapy brands`: names, domains and near words that are followed together."""

import argparse
import sys
from dataclasses import replace
from datetime import timedelta
from typing import Any

from webref.errors import InputError
from webref.inputs import read_urls
from webref.inputs.feeds import masked_feed, read_feeds
from webref.references.followed import Followed, words_of
from webref.store.brands import find_brand, remove_target, save_brand
from webref.store.targets import stored_targets
from webref.text.cleaning import printable
from webref.watching.intervals import format_interval, parse_interval
from webref_spiders.cli.command import WebrefCommand

_LISTS = {
    "aliases": ("--alias", "NAME", "another name of it"),
    "urls": ("--url", "URL", "a domain of its own, or a URL with all that is under it"),
    "near": ("--near", "WORD", "a name counts only near one of these"),
    "not_near": ("--not-near", "WORD", "a name does not count near any of these"),
    "competitors": ("--competitor", "BRAND", "another stored brand; five at most"),
    "feeds": ("--feed", "URL", "an RSS or Atom feed, or a file of them"),
}
_SHORTEST, _LONGEST = timedelta(minutes=15), timedelta(days=366)


class Command(WebrefCommand):
    usage = "add NAME [options] | list | edit NAME [options] | remove NAME"
    summary = "Add, list, edit or remove brands"

    def long_desc(self) -> str:
        return (
            "Repeat an option for several values. With edit, an option replaces what was stored, and '' "
            "empties it. Example: brands add Apple --alias アップル --url apple.com --not-near 'pie|cider'"
        )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        for name, (option, metavar, meaning) in _LISTS.items():
            parser.add_argument(option, dest=name, metavar=metavar, action="append", help=meaning)
        parser.add_argument("--sources", metavar="NAMES", help="as sources= of references (default: default)")
        parser.add_argument("--interval", metavar="TIME", help="between two runs of follow (default: 1d)")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        options = self._options(opts)
        match args:
            case [] | ["list"] if not options:
                self._list()
            case ["add", name]:
                self._add(Followed.of_name(name, "brand"), options)
            case ["edit", name] if options:
                with self.account(write=True) as (connection, owner):
                    brand = _edited(find_brand(connection, owner, name), options)
                    save_brand(connection, owner, brand)
                print(f"Changed the brand {brand.given}")
            case ["remove", name] if not options:
                with self.account(write=True) as (connection, owner):
                    brand = find_brand(connection, owner, name)
                    remove_target(connection, owner, brand)
                print(f"Removed the brand {brand.given}, with its mentions")
            case ["add" | "edit" | "remove", _, _, *_]:
                raise InputError("put a name of several words in quotes, and repeat an option for each value")
            case _:
                raise InputError(f"usage: brands {self.usage}")

    def _add(self, brand: Followed, options: dict[str, Any]) -> None:
        options["aliases"] = brand.aliases + options.get("aliases", ())
        with self.account(write=True, create=True) as (connection, owner):
            if any(one.key == brand.key for one in stored_targets(connection, owner, "brand")):
                raise InputError(f"the brand {brand.given} exists; change it with: brands edit")
            save_brand(connection, owner, _edited(brand, options))
        print(f"Added the brand {brand.given}")

    def _list(self) -> None:
        with self.account() as (connection, owner):
            brands = stored_targets(connection, owner, "brand")
        if not brands:
            print("No brand is stored. Add one with: scrapy brands add NAME", file=sys.stderr)
        for brand in brands:
            shown = {name: getattr(brand, name) for name in _LISTS}
            shown |= {"aliases": brand.aliases[1:], "feeds": list(map(masked_feed, brand.feeds))}
            shown |= {"sources": [brand.sources or "default"], "interval": [format_interval(brand.interval)]}
            print(printable(brand.given))
            for name, values in shown.items():
                if values:
                    print(f"  {name.replace('_', ' '):<12}{printable(' | '.join(values))}")

    def _options(self, opts: argparse.Namespace) -> dict[str, Any]:
        """Those that were given, as fields of a Followed."""
        options: dict[str, Any] = {}
        for name in _LISTS:
            if (given := getattr(opts, name)) is not None:
                options[name] = _values(name, list(filter(str.strip, given)))
        if opts.sources is not None:
            options["sources"] = self._checked_sources(opts.sources)
        if opts.interval is not None:
            options["interval"] = parse_interval(opts.interval)
            if not _SHORTEST <= options["interval"] <= _LONGEST:
                raise InputError("--interval must be from 15m to 366d")
        return options

    def _checked_sources(self, argument: str) -> str | None:
        from webref_spiders.sources.registry import source_names

        assert self.settings is not None
        if not argument.strip():
            return None
        try:
            source_names(self.settings, argument)
        except InputError as error:
            raise InputError(str(error).replace("sources=", "--sources ", 1)) from None
        return " ".join(argument.lower().split())


def _values(name: str, given: list[str]) -> tuple[str, ...]:
    if name == "feeds":
        return tuple(dict.fromkeys(feed for text in given for feed in read_feeds(text)))
    if name != "urls":
        return words_of(given)
    lists = list(map(read_urls, given))
    if problems := [problem for listed in lists for problem in listed.problems]:
        raise InputError(f"--url: {problems[0]}")
    return tuple({url.key: url.given for listed in lists for url in listed.urls}.values())


def _edited(brand: Followed, options: dict[str, Any]) -> Followed:
    aliases = words_of((brand.given, *options.get("aliases", brand.aliases)))
    return replace(replace(brand, **options), aliases=aliases)
