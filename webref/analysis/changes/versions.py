"""Every way in which a release has cut a page into blocks and fingerprinted them.

A fingerprint can be compared only with one made the same way, and a memory may hold no text to make another
from. So the first visit after an upgrade is read as the last one was, and only then is the memory converted.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from webref.analysis.changes.blocks import Block, split, split_feed
from webref.analysis.changes.fingerprints import METHODS, hashed, normalise
from webref.analysis.changes.links import entry_address
from webref.analysis.changes.results import CompareOptions
from webref.page import Page


def _version_1(page: Page, options: CompareOptions) -> Iterator[tuple[Block, bytes]]:
    fingerprint = METHODS[options.fingerprint]
    for block in split_feed(page) if options.is_feed else page.derived(split):
        if plain := normalise(options.without_ignored(block.text)):
            key = fingerprint(plain)
            if options.is_feed:
                key = hashed(key.hex() + entry_address(block))
            elif block.is_picture:
                key = hashed(f"{key.hex()} picture")  # its description often repeats a headline
            yield block, key


# For other blocks or fingerprints, add a version. What a released one yields must never change.
VERSIONS: dict[int, Callable[[Page, CompareOptions], Iterator[tuple[Block, bytes]]]] = {1: _version_1}


@dataclass(frozen=True)
class Recipe:
    """Everything that decides the fingerprints."""

    version: int
    options: CompareOptions

    @classmethod
    def latest(cls, options: CompareOptions) -> Self:
        return cls(max(VERSIONS), options)

    @classmethod
    def named(cls, name: bytes, options: CompareOptions) -> Self | None:
        """None unless it differs from the latest in version and method at most."""
        known = (
            cls(version, replace(options, fingerprint=method)) for version in VERSIONS for method in METHODS
        )
        return next((recipe for recipe in known if recipe.name == name), None)

    @property
    def name(self) -> bytes:
        ignored = sorted((pattern.pattern, pattern.flags) for pattern in self.options.ignore)
        return hashed(repr((self.version, self.options.fingerprint, self.options.is_feed, ignored)))

    def cut(self, page: Page) -> list[tuple[Block, bytes]]:
        return list(VERSIONS[self.version](page, self.options))
