"""What a run looks for: a URL, a name, or a brand, which has both."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from hashlib import blake2b
from typing import Self

from webref.analysis.names import Name
from webref.errors import InputError
from webref.filters.keywords import folded_text
from webref.text.cleaning import shortened
from webref.text.folding import letters
from webref.urls import ListedUrl, Scope, as_url, host_key, url_key
from webref.vocabulary import TargetKind

MAX_NAME = 200
MAX_COMPETITORS = 5
DEFAULT_INTERVAL = timedelta(days=1)
_BAR = re.compile("[|｜]")


@dataclass(frozen=True, eq=False, kw_only=True)
class Followed:
    """Equal only to itself: a run holds one for each `key`."""

    kind: TargetKind
    given: str  # an item's `target`
    aliases: tuple[str, ...] = ()  # with `given` first
    urls: tuple[str, ...] = ()  # as typed
    near: tuple[str, ...] = ()
    not_near: tuple[str, ...] = ()
    competitors: tuple[str, ...] = ()
    scope: Scope = "page"
    sources: str | None = None  # as in `sources=`; None for the defaults
    feeds: tuple[str, ...] = ()  # secrets: show them only through `masked_feed`
    interval: timedelta = DEFAULT_INTERVAL

    def __repr__(self) -> str:
        return f"<{self.kind} {self.given}>"

    @classmethod
    def of_url(cls, url: ListedUrl) -> Self:
        return cls(kind="url", given=url.given, urls=(url.given,))

    @classmethod
    def of_name(cls, text: str, kind: TargetKind = "name") -> Self:
        """`A|B` gives aliases. Raises InputError."""
        aliases = words_of([text])
        if not aliases:
            raise InputError("a name needs a letter or digit")
        return cls(kind=kind, given=aliases[0], aliases=aliases)

    @cached_property
    def key(self) -> str:
        return target_key(self.kind, self.given)

    @cached_property
    def name(self) -> Name | None:
        return Name(self.aliases, self.near, self.not_near) if self.aliases else None

    @cached_property
    def addresses(self) -> list[tuple[ListedUrl, Scope]]:
        """A brand owns the whole of a host that is given alone, and all that is under a path."""
        urls = [ListedUrl(given, as_url(given)) for given in self.urls]
        if self.kind == "url":
            return [(url, self.scope) for url in urls]
        return [(url, "domain" if url.key == host_key(url.url) else "prefix") for url in urls]

    @cached_property
    def definition(self) -> str | None:
        """Changes with each edit of a name or brand that bears on what counts for it."""
        if self.kind == "url":
            return None
        parts = [sorted(map(name_key, words)) for words in (self.aliases, self.near, self.not_near)]
        parts.append(sorted(url.key for url, _ in self.addresses))
        return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def target_key(kind: TargetKind, given: str) -> str:
    """A text that all spellings of one target share. No URL's key has a space."""
    return url_key(as_url(given)) if kind == "url" else f"{kind} {name_key(given)}"


def name_key(name: str) -> str:
    return " ".join(folded_text(name).text.split())


def words_of(texts: Iterable[str]) -> tuple[str, ...]:
    """The distinct names or words in texts such as `A|B`. Raises InputError."""
    words: dict[str, str] = {}
    for word in (" ".join(part.split()) for text in texts for part in _BAR.split(text)):
        if len(word) > MAX_NAME:
            raise InputError(f"a name has at most {MAX_NAME} characters: {shortened(word, 40)}")
        if word and not (letters(word) and name_key(word)):
            raise InputError(f"a name needs a letter or digit: {word}")
        if word:
            words.setdefault(name_key(word), word)
    return tuple(words.values())
