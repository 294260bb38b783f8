"""Two visits side by side, with the facts about them as a whole that verdicts draw on."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from webref.analysis.changes.blocks import LEAST_TEXT
from webref.analysis.changes.differences import Difference, Gap, Relation, Sighting
from webref.analysis.changes.lists import Lists
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord, changed_since
from webref.analysis.changes.results import CompareOptions
from webref.page import Page
from webref.page.genre import Genre, genre, titles

# More than a week, so that one missed weekly visit is short; less than "after weeks".
_SHORT_ABSENCE = 10 * 24 * 3600


@dataclass
class VisitPair:
    old: list[Sighting]
    new: list[Sighting]
    differences: list[Difference]
    now: int
    last_visit: int
    options: CompareOptions
    page: Page  # the listed one, as it is now
    unreached: set[int]  # the pages of the last visit that this one lacks
    streaks: dict[bytes, int] = field(default_factory=dict)  # by key; every other streak has ended

    def of(self, relation: Relation) -> list[Difference]:
        return [each for each in self.differences if each.relation is relation]

    @property
    def is_feed(self) -> bool:
        return self.options.is_feed

    @cached_property
    def titles(self) -> str:
        return titles(self.page)

    @property
    def genre(self) -> Genre:
        return Genre.OTHER if self.options.is_selected else self.page.derived(genre)

    @cached_property
    def lists(self) -> Lists:
        return Lists(self.old, self.new, self.differences)

    @cached_property
    def changed_elsewhere(self) -> set[bytes]:
        """The blocks that have come to the site's other pages since the last visit here, or left them."""
        return {key for memory in self.options.siblings for key in changed_since(memory, self.last_visit)}

    @cached_property
    def old_keys(self) -> Counter[bytes]:
        return Counter(old.key for old in self.old)

    @cached_property
    def new_counts(self) -> Counter[bytes]:
        return Counter(new.key for new in self.new)

    @cached_property
    def new_keys(self) -> set[bytes]:
        return set(self.new_counts)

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
    def gaps_with_swapped_links(self) -> set[Gap]:
        """Where one link has taken another's place. In the margins, a link anywhere else will do."""
        moved = [each for each in self.differences if each.relation in (Relation.ARRIVED, Relation.DEPARTED)]
        moved += (each for each in self.of(Relation.EDITED) if each.pair[0].hrefs != each.pair[1].hrefs)
        linked = [each for each in moved if each.latest.hrefs and not each.latest.is_picture]
        came, went = (
            [each.latest for each in linked if each.kind != other] for other in ("removed", "added")
        )
        swapped = {block.gap for block in came} & {block.gap for block in went}
        if all(any(not block.is_content for block in side) for side in (came, went)):
            swapped |= {block.gap for block in came + went if not block.is_content}
        return swapped

    def is_back_soon(self, record: BlockRecord) -> bool:
        return record.left_at is not None and self.now - record.left_at < _SHORT_ABSENCE

    def extend_streak(self, old: Sighting, new: Sighting) -> int:
        self.streaks[new.key] = old.record.streak + 1
        return old.record.streak + 1
