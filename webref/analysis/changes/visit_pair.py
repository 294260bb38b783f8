"""Two visits side by side, with the facts about them as a whole that verdicts draw on."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from webref.analysis.changes.blocks import LEAST_TEXT
from webref.analysis.changes.differences import Difference, Gap, Relation, Sighting
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord

# More than a week, so that one missed weekly visit is short; less than "after weeks".
_SHORT_ABSENCE = 10 * 24 * 3600


@dataclass
class VisitPair:
    old: list[Sighting]
    new: list[Sighting]
    differences: list[Difference]
    now: int
    last_visit: int
    is_feed: bool
    titles: str
    unreached: set[int]  # the pages of the last visit that this one lacks
    streaks: dict[bytes, int] = field(default_factory=dict)  # by key; every other streak has ended

    def of(self, relation: Relation) -> list[Difference]:
        return [each for each in self.differences if each.relation is relation]

    @cached_property
    def old_keys(self) -> Counter[bytes]:
        return Counter(old.key for old in self.old)

    @cached_property
    def new_keys(self) -> set[bytes]:
        return {new.key for new in self.new}

    @cached_property
    def in_content(self) -> set[bytes]:
        return {new.key for new in self.new if new.is_content}

    @cached_property
    def is_pictorial(self) -> bool:
        return sum(len(new.text or "") for new in self.new if not new.is_picture) < LEAST_TEXT

    @cached_property
    def weather_readings(self) -> int:
        return sum(new.has(Flag.WEATHER) for new in self.new)

    @cached_property
    def edits(self) -> list[tuple[Sighting, Sighting]]:
        return [each.pair for each in self.of(Relation.EDITED)]

    @cached_property
    def edited_bare_numbers(self) -> int:
        return sum(old.has(Flag.UNLABELLED) and new.has(Flag.UNLABELLED) for old, new in self.edits)

    @cached_property
    def gaps_with_new_links(self) -> set[Gap]:
        fresh = [each.latest for each in self.of(Relation.ARRIVED)]
        fresh += (new for old, new in self.edits if old.hrefs != new.hrefs)
        return {new.gap for new in fresh if new.hrefs and not new.is_picture}

    def is_back_soon(self, record: BlockRecord) -> bool:
        return record.left_at is not None and self.now - record.left_at < _SHORT_ABSENCE

    def extend_streak(self, old: Sighting, new: Sighting) -> int:
        self.streaks[new.key] = old.record.streak + 1
        return old.record.streak + 1
