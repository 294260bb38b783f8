"""Two visits side by side, with what every verdict on them needs to know."""

from dataclasses import dataclass, field
from functools import cached_property

from webref.analysis.changes.blocks import LEAST_TEXT
from webref.analysis.changes.differences import Sighting
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.memory import BlockRecord
from webref.analysis.changes.noise_patterns import ABOUT_HOLDINGS, COUNTED_THING
from webref.analysis.changes.regions import ABOUT_WEATHER, Region
from webref.text.folding import fold

NAVIGATION = "the site's navigation"
TEASER = "a rotating teaser"

# More than a week, so that one missed weekly visit is short; less than "after weeks".
_SHORT_ABSENCE = 10 * 24 * 3600
# A weather box shows a day or three. More than that is a forecast that someone came for.
_LARGEST_WEATHER_BOX = 4
# A longer link in a header is a banner.
_LONGEST_MENU_ENTRY = 40


@dataclass
class VisitPair:
    old: list[Sighting]
    new: list[Sighting]
    now: int
    last_visit: int
    is_feed: bool
    titles: str
    unreached: set[int]  # the pages of the last visit that this one lacks
    streaks: dict[bytes, int] = field(default_factory=dict)  # by key; every other streak has ended

    @cached_property
    def old_keys(self) -> set[bytes]:
        return {sighting.spot.key for sighting in self.old}

    @cached_property
    def new_keys(self) -> set[bytes]:
        return {sighting.spot.key for sighting in self.new}

    @cached_property
    def in_content(self) -> set[bytes]:
        return {new.spot.key for new in self.new if new.spot.region is Region.CONTENT}

    @cached_property
    def is_pictorial(self) -> bool:
        return sum(len(each.text or "") for each in self.new if not each.is_picture) < LEAST_TEXT

    @cached_property
    def counted_in_title(self) -> list[str]:
        titles = fold(self.titles)
        implied = [thing for thing, topic in ABOUT_HOLDINGS.items() if topic.search(titles)]
        return COUNTED_THING.findall(titles) + implied

    @cached_property
    def _has_weather_box(self) -> bool:
        readings = sum(sighting.record.has(Flag.WEATHER) for sighting in self.new)
        return readings <= min(_LARGEST_WEATHER_BOX, len(self.new) - 1) and not ABOUT_WEATHER.search(
            self.titles
        )

    def is_back_soon(self, record: BlockRecord) -> bool:
        return record.left_at is not None and self.now - record.left_at < _SHORT_ABSENCE

    def was_away_once(self, record: BlockRecord) -> bool:
        return record.left_at is not None and record.left_at >= self.last_visit

    def extend_streak(self, old: Sighting, new: Sighting) -> int:
        self.streaks[new.spot.key] = old.record.streak + 1
        return old.record.streak + 1

    def why_ignored(self, sighting: Sighting) -> str | None:
        """The reason why nothing that happens to this block is news, if there is one."""
        record, region = sighting.record, sighting.spot.region
        if self.is_feed:
            return None
        if region is Region.WIDGET:
            return "a ranking, recommendation, advertisement or other widget"
        if region is Region.WEATHER or (record.has(Flag.WEATHER) and self._has_weather_box):
            return "a weather box"
        if region is not Region.CONTENT and self._is_menu_entry(sighting):
            return NAVIGATION
        return None

    @staticmethod
    def _is_menu_entry(sighting: Sighting) -> bool:
        record = sighting.record
        if sighting.is_picture:
            return True
        if record.block_type != "link" or record.has(Flag.PRICE | Flag.STATE):
            return False
        if sighting.spot.region is Region.MENU:
            return not record.features.moments and record.features.size <= _LONGEST_MENU_ENTRY
        return not record.has(Flag.HEADLINE)
