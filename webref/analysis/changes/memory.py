"""All that is known of one site, and its stored form.

Every later release must read these blobs: add fields at the end, with a default, and change none.
"""

import zlib
from contextlib import suppress
from typing import Self, TypeVar

import msgspec

from webref.analysis.changes.block_features import BlockFeatures
from webref.analysis.changes.placement import Placement, Standing
from webref.analysis.changes.results import BlockChange, BlockType
from webref.errors import PageError
from webref.urls import resolve

T = TypeVar("T")

_FORMAT = 1


class Occurrence(msgspec.Struct, array_like=True, gc=False):
    """One occurrence of a block on the page."""

    key: bytes  # the fingerprint of its text
    path: int
    placement: Placement
    hrefs: tuple[str, ...]
    page: int  # in Memory.bases
    standing: Standing | None = None
    context: str | None = None  # for when it has left; None where no text is stored
    item: int = 0  # a hash of the context of a price or a state, which tells it from its like
    entry: int = -1  # the same for the blocks of one card, and -1 outside any


class BlockRecord(msgspec.Struct, array_like=True, gc=False):
    """One block over time. Times are Unix seconds."""

    name: bytes  # its first fingerprint, which stays while its ages and counters tick
    text: str | None
    href: str | None
    base_url: str
    block_type: BlockType
    features: BlockFeatures
    first_seen: int
    since: int  # the start of its present or latest stay
    worded_at: int  # when its text last changed, if only by a tick
    last_seen: int | None = None  # None while it is on the page
    left_at: int | None = None  # the first visit without it
    earlier_stays: int = 0  # in seconds
    appearances: int = 1
    unreported: bool = False  # it came in outside the content, and nobody was told
    awaited: bool = False  # its removal is reported if it is still away at the next visit
    removal_told: bool = False
    flickers: int = 0  # how often it has come back after a short absence
    streak: int = 0  # how many visits in a row its place has changed
    rotates: bool = False  # its place has been seen to cycle through the same texts
    # While it is awaited: what to report for it and the rest of its entry, or True if another block has that.
    removal: BlockChange | bool = False

    @property
    def link(self) -> str | None:
        return resolve(self.base_url, self.href) if self.href else None

    def reworded(self, latest: Self) -> Self:
        """The same block under a new key, as when its age or counter has ticked."""
        self.text, self.features, self.worded_at = latest.text, latest.features, latest.worded_at
        self.href, self.base_url = latest.href, latest.base_url
        return self


class SetAside(msgspec.Struct, array_like=True, gc=False):
    """A block of a part of the page that cannot be found at present."""

    occurrence: Occurrence
    part: str
    base_url: str
    place: float  # the share of the other blocks that stood before it


class KeptPage(msgspec.Struct, array_like=True, gc=False):
    url: str
    markup: bytes


class Memory(msgspec.Struct, array_like=True):
    occurrences: list[Occurrence] = []
    records: dict[bytes, BlockRecord] = {}
    bases: list[str] = []  # the base URL of each page
    visited_at: int = 0  # the last visit that was compared in full
    parts: list[str] = []  # of each occurrence, where the page is watched in several
    set_aside: list[SetAside] = []
    whole: bytes | None = None  # a memory, without text, of the page that the parts were cut from
    disabled: dict[bytes, bool] = {}  # each button and option, and whether it is
    title: int | None = None  # a hash of the listed page's
    struck: set[bytes] | None = None  # the blocks with text that is struck out; None: not noted
    kept: KeptPage | None = None  # in place of all the blocks, until the page first changes


class Envelope(msgspec.Struct, array_like=True):
    """What a quiet visit needs, readable without unpacking the rest."""

    format: int
    recipe: bytes  # see `Recipe.name`
    has_text: bool
    digest: bytes  # of the whole page
    is_settled: bool  # nothing hangs on the next visit
    packed: bytes

    def unpack(self) -> Memory:
        try:
            return _decode(zlib.decompress(self.packed), Memory)
        except zlib.error as error:
            raise PageError(_UNREADABLE) from error


_UNREADABLE = "the stored history of this site is damaged, or was written by a newer webref"


def open_envelope(blob: bytes) -> Envelope:
    envelope = _decode(blob, Envelope)
    if envelope.format > _FORMAT:
        raise PageError(_UNREADABLE)
    return envelope


def changed_since(blob: bytes, moment: int) -> set[bytes]:
    """The blocks that came or left. A damaged memory fails its own site's visit, and no other."""
    records: dict[bytes, BlockRecord] = {}
    with suppress(PageError):
        records = open_envelope(blob).unpack().records
    since = max(moment, min((record.first_seen for record in records.values()), default=0))
    return {key for key, record in records.items() if (record.left_at or record.since) > since}


def seal(memory: Memory, recipe: bytes, has_text: bool, digest: bytes) -> bytes:
    is_settled = not any(record.awaited or record.streak for record in memory.records.values())
    # The quickest level: higher ones take twice as long to save a tenth.
    packed = zlib.compress(msgspec.msgpack.encode(memory), 1)
    return msgspec.msgpack.encode(Envelope(_FORMAT, recipe, has_text, digest, is_settled, packed))


def _decode(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise PageError(_UNREADABLE) from error
