"""What the readers of all formats share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from webref.errors import InputError
from webref.text.cleaning import printable
from webref.watching.model import Site

_LISTS = ("include", "drop", "ignore", "trigger")
# Enough of a value to recognise it by.
_SHOWN_CHARACTERS = 120


@dataclass(frozen=True)
class SiteList:
    sites: list[Site]  # in order, each URL once
    problems: list[str]  # each entry left out and each option not carried over
    has_options: bool  # whether the format can state them; if not, a stored site keeps its own


class Collector:
    def __init__(self, path: str, *, has_options: bool) -> None:
        self.path = path
        self.has_options = has_options
        self._sites: dict[str, Site] = {}
        self._problems: list[str] = []

    def result(self) -> SiteList:
        return SiteList(list(self._sites.values()), self._problems, self.has_options)

    def note(self, entry: object, problem: str) -> None:
        self._problems.append(f"{self.path}: {shown(entry)}: {problem}")

    def add(self, site: Site) -> None:
        """One URL is one site. Entries that watch different parts of it are joined."""
        first = self._sites.setdefault(site.listed.key, site)
        if first.include != site.include:
            both = (*first.include, *site.include) if first.include and site.include else ()
            self._sites[site.listed.key] = first.model_copy(update={"include": tuple(dict.fromkeys(both))})
            self.note(site.url, "listed twice; both parts are watched, with the first entry's other options")
        elif first.options != site.options:
            self.note(site.url, "listed twice; the first entry holds")

    def carry_over(self, url: object, options: Mapping[str, Any], left_behind: Iterable[str] = ()) -> None:
        """Add another tool's entry with each option that is valid here, and name the others."""
        try:
            site = Site.read({"url": url})
        except InputError as error:
            self.note(url or "an entry", f"left out ({error})")
            return
        kept: dict[str, Any] = {"url": url}
        lost = list(map(shown, left_behind))
        for name, given in options.items():
            values = as_list(given) if name in _LISTS else [given]
            if valid := [value for value in values if _is_valid(site, name, value, lost)]:
                kept[name] = valid if name in _LISTS else given
        if lost:
            self.note(url, f"not carried over: {'; '.join(lost)}")
        self.add(Site.read(kept))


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
    return "/".join(folder.replace("/", "／") for folder in folders)


def lines_matching(expression: object, flags: str = "") -> str:
    """An `ignore` text for the whole of each line in which a regular expression is found."""
    return f"/^.*(?:{expression}).*$/{''.join(sorted({'m', *flags}))}"


def shown(value: object) -> str:
    text = "a list or mapping" if isinstance(value, list | dict) else str(value)[:_SHOWN_CHARACTERS]
    return printable(text)
