"""What a block's place on its page means to someone who watches it."""

import re
from enum import IntEnum
from functools import cached_property, lru_cache
from zlib import crc32

import msgspec
import numpy as np

from webref.analysis.changes.blocks import Block
from webref.analysis.changes.noise_patterns import is_announcement
from webref.page import Page
from webref.page.genre import titles
from webref.page.headings import Headings
from webref.page.landmarks import Landmark, Landmarks, heads_news
from webref.page.paragraphs import Paragraphs
from webref.page.regions import Region, Regions
from webref.text.folding import fold


class Placement(IntEnum):
    """Stored by number."""

    CONTENT = 0
    MENU = 1  # the site's header, footer and navigation
    SIDEBAR = 2
    WIDGET = 3  # rankings, recommendations, advertisements, consent banners
    WEATHER = 4


class Standing(msgspec.Struct, array_like=True, gc=False, frozen=True):
    """The evidence on a block's place. It is stored, since a block that has left is on no page."""

    landmarks: int
    odds: int  # the log odds that it is content
    odds_nearby: int
    is_in_body: bool  # between the first and the last paragraph of the page's main text
    side: int  # -1 before the box that holds most of that text, 0 in it, 1 after it
    is_among_prose: bool
    is_under_news: bool  # under a heading such as "Press releases"


# Of the landmarks round a block, the first here decides. Announcements are content wherever they are put.
_BY_LANDMARK = {
    Landmark.NOTICES: Placement.CONTENT,
    Landmark.WEATHER: Placement.WEATHER,
    Landmark.PROMOTION | Landmark.CONSENT: Placement.WIDGET,
    Landmark.SIDE | Landmark.RELATED: Placement.SIDEBAR,
    Landmark.MENU | Landmark.TRAIL | Landmark.HEADER | Landmark.FOOTER: Placement.MENU,
}
# Where the markup names nothing.
_BY_REGION = {
    **dict.fromkeys((Region.MENU, Region.HEADER, Region.FOOTER), Placement.MENU),
    **dict.fromkeys((Region.SIDE, Region.PROMOTION), Placement.SIDEBAR),
}
# A missed change is worse than a noisy one, so the regions are believed only below this chance of content.
_DOUBT = 0.05
_NEARBY = 3
# A page with one of these in its title exists for what would be a widget elsewhere.
ABOUT_WEATHER = re.compile(r"weather|forecast|temperature|climate|天気|気象|気温|予報|暑さ|熱中症|観測", re.I)
_ABOUT_RANKINGS = re.compile(
    r"trending|\branking|popular|best ?sell|most read|ランキング|人気記事|売れ筋", re.I
)


class Placements:
    """Tells where on one page a block is."""

    def __init__(self, page: Page, is_selected: bool) -> None:
        self._page, self._is_selected = page, is_selected
        about = titles(page)
        self._topics = Landmark.WEATHER if ABOUT_WEATHER.search(about) else Landmark.NONE
        if _ABOUT_RANKINGS.search(about):
            self._topics |= Landmark.PROMOTION
        # By element index. Tags alone make the path, since class names change with every build.
        self.paths = [0] * len(page.elements)
        for element in page.elements:
            if element.parent is not None:
                self.paths[element.index] = _extended(self.paths[element.parent.index], element.tag)

    def of(self, block: Block) -> Placement:
        declared = _declared(self._page.derived(Landmarks).of(block.holder), self._topics)
        if declared is Placement.WEATHER and is_announcement(fold(block.text)):
            return Placement.CONTENT
        if declared is not None:
            return declared
        if self._is_selected or block.start == block.end:
            return Placement.CONTENT
        regions = self._page.derived(Regions)
        if regions.content_chance(block.start) >= _DOUBT or regions.is_among_prose(block.holder):
            return Placement.CONTENT
        return _BY_REGION.get(regions.at(block.start), Placement.CONTENT)

    def standing(self, block: Block) -> Standing | None:
        page = self._page
        if not page.text or self._is_selected:
            return None
        regions = page.derived(Regions)
        odds, nearby = self._odds[page.derived(Paragraphs).index_at(block.start)]
        (start, end), core = regions.body, regions.core
        section = next(page.derived(Headings).sections_at(block.start), None)
        if section and section.outer and section.heading.start >= block.start:
            section = section.outer
        return Standing(
            landmarks=int(page.derived(Landmarks).of(block.holder)) & ~int(self._topics),
            odds=odds,
            odds_nearby=nearby,
            is_in_body=start <= block.start < end,
            side=(block.start >= core.end) - (block.start < core.start),
            is_among_prose=regions.is_among_prose(block.holder),
            is_under_news=section is not None and heads_news(section.title),
        )

    @cached_property
    def _odds(self) -> list[list[int]]:
        odds = np.array(self._page.derived(Regions).odds)
        window = np.ones(2 * _NEARBY + 1) / (2 * _NEARBY + 1)
        nearby = np.convolve(np.pad(odds, _NEARBY, "edge"), window, "valid")
        rounded: list[list[int]] = np.stack([odds, nearby], axis=1).round().astype(int).tolist()
        return rounded


@lru_cache(maxsize=1024)
def _declared(landmarks: Landmark, topics: Landmark) -> Placement | None:
    found = (placement for marks, placement in _BY_LANDMARK.items() if landmarks & marks & ~topics)
    return next(found, Placement.CONTENT if landmarks & topics else None)


@lru_cache(maxsize=16384)
def _extended(path: int, tag: str) -> int:
    return crc32(tag.encode(), path)
