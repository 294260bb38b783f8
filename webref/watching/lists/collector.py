"""What the readers of all formats share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from webref.errors import InputError
from webref.text.cleaning import printable
from webref.watching.identity import is_anchor_apart, options_key, site_key
from webref.watching.model import Site, as_regex

LISTS = ("include", "drop", "ignore", "ignore_words", "trigger")
# Deeper folders count as their ancestor at this depth, which keeps the work linear.
MAX_FOLDERS = 20
# Enough of a value to recognise it by.
_SHOWN_CHARACTERS = 120


@dataclass(frozen=True)
class SiteList:
    sites: list[Site]  # in order; those at one URL differ in more than their names
    problems: list[str]  # each entry left out and each option not carried over
    has_options: bool  # whether the format can state them all; if not, a stored site keeps the others


class Collector:
    def __init__(self, path: str, *, has_options: bool, problems: Iterable[str] = ()) -> None:
        self.path = path
        self.has_options = has_options
        self._sites: dict[tuple[str, str], Site] = {}
        self._keys: set[str] = set()
        self._first_on_page: dict[tuple[str, str], Site] = {}
        self._problems = list(problems)

    def result(self) -> SiteList:
        return SiteList(list(self._sites.values()), self._problems, self.has_options)

    def note(self, entry: object, problem: str) -> None:
        self._problems.append(f"{self.path}: {shown(entry)}: {problem}")

    def add(self, site: Site) -> None:
        """An entry is a site of its own unless it repeats an earlier one."""
        like = self._first_on_page.setdefault((site.listed.key, options_key(site)), site)
        if like is not site and not site.render and is_anchor_apart(like.url, site.url):
            return
        key = site_key(site.url)
        first = self._sites.setdefault((key, options_key(site, but=("title", "category"))), site)
        if first is site and key in self._keys:
            self.note(site.url, "listed twice with different options; each entry is a site of its own")
        elif first is not site and first.options != site.options:
            self.note(site.url, "listed twice; the first entry holds")
        self._keys.add(key)
        if any(map(as_regex, site.trigger)):
            self.note(site.url, "trigger takes no /expression/, and looks for the slashes too; write [a, b]")

    def carry_over(
        self,
        url: object,
        options: Mapping[str, Any],
        left_behind: Iterable[str] = (),
        *,
        empty_is_default: bool = False,
    ) -> None:
        """Add another tool's entry with each option that is valid here, and name the others."""
        try:
            site = Site.read({"url": url})
        except InputError as error:
            self.note(url or "an entry", f"left out ({error})")
            return
        kept: dict[str, Any] = {}
        lost = list(map(shown, left_behind))
        for name, given in options.items():
            values = as_list(given) if name in LISTS else [given]
            if valid := [value for value in values if _is_valid(site, name, value, lost)]:
                kept[name] = valid if name in LISTS else given
        if lost:
            self.note(url, f"not carried over: {'; '.join(lost)}")
        # A default that is stated replaces a stored site's option.
        stated = {name: getattr(site, name) for name in options if empty_is_default and not options[name]}
        self.add((Site.read(kept | {"url": url}) if kept else site).model_copy(update=stated))


def _is_valid(site: Site, name: str, value: object, lost: list[str]) -> bool:
    if not value:
        return False
    try:
        Site.read({"url": site.url, name: value})
    except InputError as error:
        lost.append(shown(error))
        return False
    return True


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def as_mapping(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}


def category_of(folders: Iterable[str]) -> str:
    """A slash in a folder's name must not nest it."""
    return "/".join(folder.replace("/", "／") for folder in islice(folders, MAX_FOLDERS))


def lines_matching(expression: object, flags: str = "") -> str:
    """An `ignore` text for the whole of each line in which a regular expression is found."""
    return f"/^.*(?:{expression}).*$/{''.join(sorted({'m', *flags}))}"


def shown(value: object) -> str:
    text = "a list or mapping" if isinstance(value, list | dict) else str(value)[:_SHOWN_CHARACTERS]
    return printable(text)
