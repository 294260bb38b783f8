"""What goes into a comparison and what comes out of it."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from webref.vocabulary import ChangeKind

BlockType = Literal["heading", "link", "paragraph", "row", "image", "media"]
FingerprintMethod = Literal["hash", "sampled"]


@dataclass(frozen=True, kw_only=True)
class CompareOptions:
    fingerprint: FingerprintMethod = "hash"
    store_text: bool = True
    ignore: tuple[re.Pattern[str], ...] = ()  # text that never counts as a change
    is_feed: bool = False  # each <article> in the body is one entry


@dataclass(frozen=True, kw_only=True)
class BlockChange:
    """A removed block has only `old_text`, which is None where text is not stored."""

    kind: ChangeKind
    text: str | None
    old_text: str | None
    link: str | None
    block_type: BlockType
    fingerprint: str
    old_fingerprint: str | None


@dataclass(frozen=True, kw_only=True)
class HeldBack:
    """A difference that was taken for noise."""

    kind: ChangeKind
    text: str | None
    old_text: str | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class Comparison:
    status: Literal["baseline", "unchanged", "changed"]
    changes: list[BlockChange] = field(default_factory=list)
    held_back: list[HeldBack] = field(default_factory=list)
    gone: set[str] = field(default_factory=set)  # fingerprints that left the page, reported or not
    memory: bytes | None = None  # None: the stored memory still holds
    # A removal waits for the next visit, so that one must fetch the page and not settle for a 304.
    awaits_visit: bool = False


@dataclass(frozen=True, kw_only=True)
class BlockHistory:
    fingerprint: str
    text: str | None
    link: str | None
    block_type: BlockType
    first_seen: datetime
    last_seen: datetime
    time_on_page: timedelta
    appearances: int
    present: bool
