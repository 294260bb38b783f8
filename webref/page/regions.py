"""Which region of a page each place is in. A trained model tells the content from what stands round it."""

from bisect import bisect_left
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache
from itertools import accumulate

from webref.learning.columns import ColumnForest
from webref.learning.linear import log_odds, sigmoid
from webref.learning.model import Model, shipped_model
from webref.page.landmarks import Landmark, Landmarks
from webref.page.model import Page
from webref.page.outline import Element
from webref.page.paragraphs import Paragraph, Paragraphs
from webref.page.region_features import RegionFeatures, WordScores


class Region(StrEnum):
    MAIN = auto()
    COMMENTS = auto()
    MENU = auto()
    HEADER = auto()
    FOOTER = auto()
    SIDE = auto()
    PROMOTION = auto()
    CONSENT = auto()
    HIDDEN = auto()


# Of the landmarks round a place, the first here names its region.
_BY_LANDMARK = {
    Landmark.COMMENTS: Region.COMMENTS,
    Landmark.CONSENT: Region.CONSENT,
    Landmark.FOOTER: Region.FOOTER,
    Landmark.PROMOTION | Landmark.RELATED: Region.PROMOTION,
    Landmark.SIDE | Landmark.WEATHER: Region.SIDE,
    Landmark.MENU | Landmark.TRAIL | Landmark.SHARE: Region.MENU,
    Landmark.HEADER: Region.HEADER,
}
# A chance of 0.4. Cross-validated F1 is flat up to 0.5, and lost content costs more than a kept menu entry.
_CONTENT_ODDS = -0.4
# A chance of 0.9. Below it, a page that calls something its menu or its footer is believed.
_SURE_ODDS = 2.2
_BODY_ODDS = 1.5
_FRINGE = 0.15
_LEAST_PROSE = 50
_LIST_TAGS = frozenset("ul ol li dl dd table tbody tr td".split())
# A post or a stub gives the model nothing to compare, so there only the markup counts.
_LEAST_TEXT = 300
_FRAME = (Region.MENU, Region.FOOTER, Region.CONSENT)


@lru_cache(1024)
def declared_region(landmarks: Landmark) -> Region | None:
    return next((region for marks, region in _BY_LANDMARK.items() if landmarks & marks), None)


class RegionModel:
    def __init__(self, model: Model) -> None:
        self.word_scores = WordScores(model.weights["words"])
        self.trees = ColumnForest(model.forests["content"])
        self.kinds = {Region(kind): weights for kind, weights in model.weights.items() if kind != "words"}


@cache
def _shipped() -> RegionModel:
    return RegionModel(shipped_model("webref.page"))


class Regions:
    """Get it with `page.derived(Regions)`."""

    def __init__(self, page: Page, model: RegionModel | None = None) -> None:
        self._page = page
        self._model = model or _shipped()
        self.paragraphs = page.derived(Paragraphs).all
        self._index_at = page.derived(Paragraphs).index_at
        self._features = RegionFeatures(page)
        # For each paragraph, the log odds that it is part of the content.
        self.odds: list[float]
        if len(page.text) < _LEAST_TEXT:
            self.odds = [
                -_SURE_ODDS if self._declared(block) else _SURE_ODDS for *_, block in self.paragraphs
            ]
        else:
            self.odds = self._model.trees.leaf_sums(self._features.measures(self._model.word_scores)).tolist()

    @property
    def content_text(self) -> str:
        """The main content, with the comments where they are what the page is for."""
        kept = (each for index, each in enumerate(self.paragraphs) if self._is_content(index))
        return "\n\n".join(self._page.text[start:end] for start, end, _ in kept)

    @cached_property
    def body(self) -> tuple[int, int]:
        """The range of `page.text` from the first paragraph that is surely content to the last."""
        return (self._sure[0].start, self._sure[-1].end) if self._sure else (0, len(self._page.text))

    @cached_property
    def core(self) -> Element:
        """The smallest box that holds the bulk of those paragraphs."""
        reach = list(accumulate(end - start for start, end, _ in self._sure))
        if not reach:
            return self._page.elements[0]
        first, last = (self._sure[bisect_left(reach, share * reach[-1])] for share in (_FRINGE, 1 - _FRINGE))
        return next((box for box in first.block.ancestors() if box.end >= last.end), first.block)

    @cached_property
    def _sure(self) -> list[Paragraph]:
        return [
            each
            for index, each in enumerate(self.paragraphs)
            if self.odds[index] >= _BODY_ODDS and self._is_content(index)
        ]

    def is_among_prose(self, element: Element) -> bool:
        """Whether it, or its list or table, stands in one box with paragraphs that are surely content."""
        box = element.parent
        while box and box.tag in _LIST_TAGS:
            box = box.parent
        return box in self._prose_boxes

    @cached_property
    def _prose_boxes(self) -> set[Element | None]:
        return {
            block.parent
            for start, end, block in self._sure
            if block.tag == "p" and end - start >= _LEAST_PROSE
        }

    def is_content(self, offset: int) -> bool:
        """Whether the position is in `content_text`."""
        return not self.paragraphs or self._is_content(self._index_at(offset))

    def at(self, offset: int) -> Region:
        return self._region(self._index_at(offset)) if self.paragraphs else Region.MAIN

    def of(self, element: Element) -> Region:
        """That of its first text. A picture goes by its markup, else by the text beside it."""
        if element.hidden:
            return Region.HIDDEN
        if element.start == element.end and (declared := self._declared(element)):
            return declared
        return self.at(element.start)

    def content_chance(self, offset: int) -> float:
        """For a policy that wants to be surer than `at` is."""
        return sigmoid(self.odds[self._index_at(offset)]) if self.paragraphs else 1

    def _is_content(self, index: int) -> bool:
        if self.odds[index] < _CONTENT_ODDS or index in self._undrawn:
            return False
        return self.odds[index] >= _SURE_ODDS or self._declared(self.paragraphs[index].block) not in _FRAME

    def _region(self, index: int) -> Region:
        if index in self._undrawn:
            return Region.HIDDEN
        declared = self._declared(self.paragraphs[index].block)
        if self._is_content(index) and declared is not Region.COMMENTS:
            return Region.MAIN
        return declared or self._likeliest_kind(index)

    def _declared(self, element: Element) -> Region | None:
        return declared_region(self._page.derived(Landmarks).of(element))

    def _likeliest_kind(self, index: int) -> Region:
        features, kinds = self._features.surroundings(index), self._model.kinds
        return max(kinds, key=lambda kind: log_odds(features, kinds[kind]))

    @cached_property
    def _undrawn(self) -> set[int]:
        """The paragraphs that a style sheet hides, where a browser has drawn the page."""
        page = self._page
        if page.layout is None:
            return set()
        drawn = {self._index_at(run.start) for run, box in zip(page.runs, page.boxes, strict=True) if box}
        undrawn = {self._index_at(run.start) for run in page.runs} - drawn
        # A page that hides most of its content is waiting for a script to reveal it.
        content = [index for index, odds in enumerate(self.odds) if odds >= _CONTENT_ODDS]
        return set() if 2 * len(undrawn.intersection(content)) > len(content) else undrawn
