"""A block on one of two visits, and what became of it between them."""

from dataclasses import dataclass
from enum import Enum, auto

from rapidfuzz import fuzz

from webref.analysis.changes.block_features import BlockFeatures
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.links import destinations
from webref.analysis.changes.markup import LONGEST_LABEL
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, Occurrence
from webref.analysis.changes.placement import Placement
from webref.vocabulary import ChangeKind

# The keys of the nearest blocks before and after that are on the page once at both visits.
Gap = tuple[bytes, bytes]

# Unrelated sentences of one language score up to about 50.
SIMILAR = 55
# Scoring is quadratic in the length, and this much tells whether two texts are related.
_SCORED_LENGTH = 1000
# "Sold out" or "¥1,980 (tax included)" is a value; a sentence that mentions either is not.
_LONGEST_VALUE = 60


class Sighting(Occurrence, eq=False, gc=True, kw_only=True):
    record: BlockRecord
    text: str | None  # None for an earlier visit whose text was not stored
    base_url: str
    index: int  # among the blocks of its visit
    block: Block | None = None  # None for an earlier visit
    gap: Gap = (b"", b"")

    @property
    def features(self) -> BlockFeatures:
        return self.record.features

    def has(self, flags: int) -> bool:
        return self.record.features.flags & flags != 0

    @property
    def is_content(self) -> bool:
        return self.placement is Placement.CONTENT

    @property
    def is_picture(self) -> bool:
        return self.has(Flag.PICTURE)

    @property
    def is_row(self) -> bool:
        return self.record.block_type == "row"

    @property
    def is_short(self) -> bool:
        return self.features.size <= LONGEST_LABEL

    @property
    def is_date(self) -> bool:
        return self.has(Flag.WORDLESS) and bool(self.features.moments)

    @property
    def is_figure(self) -> bool:
        """It holds what people watch pages for, so no amount of flicker makes it noise."""
        return self.is_row or self.has(Flag.PRICE) or (self.has(Flag.STATE) and not self.has(Flag.HEADLINE))

    @property
    def is_value(self) -> bool:
        """A price or a state that says nothing without the item that it stands in."""
        return self.features.size <= _LONGEST_VALUE and self.is_figure


class Relation(Enum):
    ARRIVED = auto()
    PROMOTED = auto()  # it came in outside the content, and has now moved into it
    DEPARTED = auto()
    EDITED = auto()
    RESTATED = auto()  # the same but for what ticks by itself, and the format of its dates
    RELINKED = auto()  # the same words lead elsewhere
    RESPELT = auto()  # its link is written another way
    REGROUPED = auto()  # its text was, or now is, in other blocks


@dataclass(slots=True, eq=False)
class Difference:
    relation: Relation
    old: Sighting | None
    new: Sighting | None

    @property
    def kind(self) -> ChangeKind:
        return "added" if self.old is None else "removed" if self.new is None else "edited"

    @property
    def text(self) -> str | None:
        return self.new.text if self.new else None

    @property
    def old_text(self) -> str | None:
        return self.old.text if self.old else None

    @property
    def latest(self) -> Sighting:
        sighting = self.new or self.old
        assert sighting
        return sighting

    @property
    def pair(self) -> tuple[Sighting, Sighting]:
        assert self.old and self.new
        return self.old, self.new


def similarity(old: Sighting, new: Sighting) -> float:
    """From 0 to 100."""
    if old.is_picture != new.is_picture or old.has(Flag.ONLY_VOLATILE) or new.has(Flag.ONLY_VOLATILE):
        return 0
    one, other = old.features, new.features
    if old.text is not None and new.text is not None:
        score = fuzz.ratio(old.text[:_SCORED_LENGTH], new.text[:_SCORED_LENGTH])
        return max(score, SIMILAR) if one.shape == other.shape or one.head == other.head else score
    if one.shape == other.shape or one.head == other.head or one.tail == other.tail:
        return max(SIMILAR, 100 * min(one.size, other.size) / max(one.size, other.size, 1))
    return 0


def leads_elsewhere(old: Sighting, new: Sighting) -> bool:
    """A link that is only put on, or taken off, the same words is a matter of markup."""
    before, after = destinations(old.base_url, old.hrefs), destinations(new.base_url, new.hrefs)
    return bool(before - after and after - before)
