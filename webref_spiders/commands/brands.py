"""`scrapy brands`: names, domains and near words that are followed together."""

import argparse
import sys
from typing import Any

from webref.errors import InputError
from webref.inputs import read_urls
from webref.inputs.feeds import read_feeds
from webref.references.followed import Followed, target_key
from webref.references.settings import SETTINGS, Editor, Given, SettingError, shown_settings
from webref.store.brands import BrandExistsError, add_brand, find_brand, remove_target, save_brand
from webref.store.targets import stored_targets
from webref.text.cleaning import printable
from webref.urls import ListedUrl
from webref_spiders.cli.command import WebrefCommand

_LISTS = {
    "aliases": ("--alias", "NAME", "another name of it"),
    "urls": ("--url", "URL", "a domain of its own, or a URL with all that is under it"),
    "near": ("--near", "WORD", "a name counts only near one of these"),
    "not_near": ("--not-near", "WORD", "a name does not count near any of these"),
    "competitors": ("--competitor", "BRAND", "another stored brand; five at most"),
    "feeds": ("--feed", "URL", "an RSS or Atom feed, or a file of them"),
}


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
        options = {name: value for name in SETTINGS["brand"] if (value := getattr(opts, name)) is not None}
        match args:
            case [] | ["list"] if not options:
                self._list()
            case ["add", name]:
                self._add(Followed.of_name(name, "brand"), options)
            case ["edit", name] if options:
                with self.account(write=True) as (connection, owner):
                    brand = self._edited(find_brand(connection, owner, name), options)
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
        brand = self._edited(brand, options | {"aliases": [*brand.aliases, *options.get("aliases", ())]})
        try:
            with self.account(write=True, create=True) as (connection, owner):
                add_brand(connection, owner, brand)
                names = {one.key for one in stored_targets(connection, owner, "name")}
        except BrandExistsError:
            raise InputError(f"the brand {brand.given} exists; change it with: brands edit") from None
        print(f"Added the brand {brand.given}")
        if target_key("name", brand.given) in names:
            told = (
                "is a stored name too. Reports and exports now go by the brand, which has yet to be crawled"
            )
            print(f"{brand.given} {told}", file=sys.stderr)

    def _list(self) -> None:
        with self.account() as (connection, owner):
            brands = stored_targets(connection, owner, "brand")
        if not brands:
            print("No brand is stored. Add one with: scrapy brands add NAME", file=sys.stderr)
        for brand in brands:
            print(printable(brand.given))
            for name, value in shown_settings(brand).items():
                if value:
                    text = value if isinstance(value, str) else " | ".join(value)
                    print(f"  {name.replace('_', ' '):<12}{printable(text)}")

    def _edited(self, brand: Followed, options: Given) -> Followed:
        from webref_spiders.sources.registry import source_names

        assert self.settings is not None
        try:
            return Editor(_urls_in, read_feeds, source_names(self.settings)).edited(brand, options)
        except SettingError as error:
            option = _LISTS[error.setting][0] if error.setting in _LISTS else f"--{error.setting}"
            reason = error.reason.removeprefix("sources=").removeprefix("feeds: ")
            raise InputError(f"{option}: {reason}") from None


def _urls_in(text: str) -> list[ListedUrl]:
    listed = read_urls(text)
    if listed.problems:
        raise InputError(listed.problems[0])
    return listed.urls
