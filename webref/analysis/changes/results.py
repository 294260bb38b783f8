"""What goes into a comparison and what comes out of it."""

from dataclasses import dataclass, field, fields
from typing import Literal, Protocol

from webref.vocabulary import ChangeKind

BlockType = Literal["heading", "link", "paragraph", "row", "image", "media"]
FingerprintMethod = Literal["hash", "sampled"]


class Pattern(Protocol):
    """What is used of a regular expression."""

    @property
    def pattern(self) -> str: ...

    @property
    def flags(self) -> int: ...

    def sub(self, replacement: str, text: str, /) -> str: ...


@dataclass(frozen=True, kw_only=True)
class CompareOptions:
    fingerprint: FingerprintMethod = "hash"
    store_text: bool = True
    ignore: tuple[Pattern, ...] = ()  # text that never counts as a change
    is_feed: bool = False  # each <article> in the body is one entry
    is_partial: bool = False  # one of the site's pages could not be fetched
    is_selected: bool = False  # by the user, or as a file of data or a PDF is: all of it is wanted
    is_second_look: bool = False  # the last reply was refused for being unlike the page
    may_keep_page: bool = False  # a first visit may store the markup, and leave the blocks for later
    siblings: tuple[bytes, ...] = ()  # the memories of the site's other watched pages
    wanted: frozenset[tuple[str, str]] = frozenset()  # the reason and place of noise that is to be told

    def without_ignored(self, text: str) -> str:
        for pattern in self.ignore:
            text = pattern.sub("", text)
        return text


@dataclass(frozen=True, kw_only=True)
class Change:
    """The public fields. A removed block has only `old_text`, which is None where text is not stored."""

    kind: ChangeKind
    text: str | None = None
    old_text: str | None = None
    link: str | None = None
    context: str | None = None  # the item's name, the row's label or the headings that it stands under


@dataclass(frozen=True, kw_only=True)
class BlockChange(Change):
    """With what the store and the alerts need besides."""

    block_type: BlockType
    fingerprint: str

    def public(self) -> Change:
        return Change(**{each.name: getattr(self, each.name) for each in fields(Change)})


@dataclass(frozen=True, kw_only=True)
class HeldBack:
    """A difference that was taken for noise."""

    kind: ChangeKind
    text: str | None
    old_text: str | None
    reason: str  # only to be shown: a stored one may be worded as no `Reason` is today


@dataclass(frozen=True, kw_only=True)
class Noise(HeldBack):
    """With what a request to be told of its like needs besides."""

    place: str = ""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    status: Literal["baseline", "unchanged", "changed"]
    changes: list[BlockChange] = field(default_factory=list)
    held_back: list[Noise] = field(default_factory=list)
    gone: set[str] = field(default_factory=set)  # fingerprints that left the page, reported or not
    memory: bytes | None = None  # None: the stored memory still holds
    # A removal waits for the next visit, so that one must fetch the page and not settle for a 304.
    awaits_visit: bool = False
