"""A block on one of two visits, and what became of it between them."""

from dataclasses import dataclass

from webref.analysis.changes.blocks import Block
from webref.analysis.changes.markup import LONGEST_LABEL, item_href
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, Occurrence
from webref.analysis.changes.regions import Region
from webref.urls import resolve
from webref.vocabulary import ChangeKind

# The keys of the nearest blocks before and after that are on the page once at both visits.
Gap = tuple[bytes, bytes]

# "Sold out" or "¥1,980 (tax included)" is a value; a sentence that mentions either is not.
_LONGEST_VALUE = 60


@dataclass(slots=True, eq=False)
class Sighting:
    spot: Occurrence
    record: BlockRecord
    text: str | None  # None for an earlier visit whose text was not stored
    base_url: str
    index: int  # among the blocks of its visit
    block: Block | None = None  # None for an earlier visit
    gap: Gap = (b"", b"")

    @property
    def link(self) -> str | None:
        return resolve(self.base_url, self.spot.hrefs[0]) if self.spot.hrefs else None

    @property
    def item_link(self) -> str | None:
        """For a price or a state, the link of the item that it belongs to."""
        href = item_href(self.block) if self.block and self.is_value else None
        return resolve(self.base_url, href) if href else None

    @property
    def is_picture(self) -> bool:
        return self.record.has(Flag.PICTURE)

    @property
    def is_value(self) -> bool:
        """A price or a state that says nothing without the item that it stands in."""
        features = self.record.features
        return features.size <= _LONGEST_VALUE and self.is_figure

    @property
    def is_menu_label(self) -> bool:
        is_short = self.record.features.size <= LONGEST_LABEL
        return self.spot.region is Region.MENU and is_short and not self.is_figure

    @property
    def is_figure(self) -> bool:
        """It holds what people watch pages for, so no amount of flicker makes it noise."""
        record = self.record
        if record.block_type == "row" or record.has(Flag.PRICE):
            return True
        return record.has(Flag.STATE) and not record.has(Flag.HEADLINE)


@dataclass(slots=True, eq=False)
class Difference:
    old: Sighting | None
    new: Sighting | None
    reason: str | None = None  # why it is noise
    is_restated: bool = False  # the same block, saying the same

    @property
    def kind(self) -> ChangeKind:
        return "added" if self.old is None else "removed" if self.new is None else "edited"

    @property
    def link(self) -> str | None:
        """Of an edited block's links, the one that is new."""
        if self.old and self.new and not self.new.is_picture:
            earlier = set(self.old.spot.hrefs)
            if href := next((href for href in self.new.spot.hrefs if href not in earlier), None):
                return resolve(self.new.base_url, href)
        return self.latest.link

    @property
    def latest(self) -> Sighting:
        sighting = self.new or self.old
        assert sighting is not None
        return sighting
