"""What can be set of a target or brand, checked alike for the command, the web page and the API."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, get_args

from webref.errors import InputError
from webref.inputs.feeds import masked_feed
from webref.inputs.names import check_is_one
from webref.references.followed import Followed, words_of
from webref.references.sources import named_sources
from webref.urls import ListedUrl, Scope
from webref.vocabulary import TargetKind
from webref.watching.intervals import format_interval, parse_interval

_OF_ALL = ("feeds", "sources", "interval")
SETTINGS: dict[TargetKind, tuple[str, ...]] = {
    "url": ("scope", *_OF_ALL),
    "name": ("aliases", *_OF_ALL),
    "brand": ("aliases", "urls", "near", "not_near", "competitors", *_OF_ALL),
}
_SHORTEST, _LONGEST = timedelta(minutes=15), timedelta(days=366)
# It parts near words, except in a number.
_COMMA = re.compile(r"[,，、](?!(?<=\d.)\d{3})")

# A text for scope, sources and interval; texts for the rest.
Given = Mapping[str, str | Sequence[str]]


class SettingError(InputError):
    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(reason if reason.startswith(setting) else f"{setting}: {reason}")
        self.setting, self.reason = setting, reason


@dataclass(frozen=True)
class Editor:
    """Its readers decide whether a text may name a file, or a private address."""

    read_urls: Callable[[str], Iterable[ListedUrl]]
    read_feeds: Callable[[str], Iterable[str]]
    sources: Collection[str]

    def edited(self, target: Followed, given: Given) -> Followed:
        """What is given replaces what it had. Raises SettingError."""
        changes = {}
        for name, value in given.items():
            try:
                changes[name] = self._checked(target, name, value)
            except InputError as error:
                raise SettingError(name, str(error)) from None
        return replace(target, **changes)

    def _checked(self, target: Followed, name: str, value: str | Sequence[str]) -> Any:
        if name not in SETTINGS[target.kind]:
            raise InputError(f"a {target.kind} has only {', '.join(SETTINGS[target.kind])}")
        if isinstance(value, str):
            return self._single(name, value.strip())
        texts = [text.strip() for text in value if text.strip()]
        if name == "urls":
            return tuple({url.key: url.given for text in texts for url in self.read_urls(text)}.values())
        if name == "feeds":
            stored = {masked_feed(feed): (feed,) for feed in target.feeds}
            feeds = (feed for text in texts for feed in stored.get(text) or self._feeds(text))
            return tuple(dict.fromkeys(feeds))
        if name == "aliases":
            for alias in words_of(texts):
                if alias not in target.aliases:
                    check_is_one(alias, "join several with |")
            return words_of((target.given, *texts))
        return words_of(
            texts if name == "competitors" else (one for text in texts for one in _COMMA.split(text))
        )

    def _feeds(self, text: str) -> Iterable[str]:
        if "/…" in text:
            raise InputError("this masked feed is not stored; give its whole address")
        return self.read_feeds(text)

    def _single(self, name: str, text: str) -> object:
        if name == "interval":
            if not _SHORTEST <= (interval := parse_interval(text)) <= _LONGEST:
                raise InputError("must be from 15m to 366d")
            return interval
        if name == "scope":
            if text not in get_args(Scope):
                raise InputError(f"must be one of {', '.join(get_args(Scope))}")
            return text
        if text:
            named_sources(text, self.sources)
        return " ".join(text.lower().split()) or None


def shown_settings(target: Followed) -> dict[str, Any]:
    """With its feeds masked. `Editor.edited` takes them back unchanged."""
    shown = {
        "aliases": target.aliases[1:],
        "feeds": tuple(map(masked_feed, target.feeds)),
        "sources": target.sources or "default",
        "interval": format_interval(target.interval),
    }
    return {name: shown.get(name, getattr(target, name)) for name in SETTINGS[target.kind]}
