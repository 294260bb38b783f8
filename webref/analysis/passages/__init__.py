"""What a page says about a target that it links to or names."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from webref.analysis.passages.answering import Answerers, shipped_answerers
from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.extent import MAX_PASSAGE, Extent, Range
from webref.analysis.passages.full import full_extent
from webref.analysis.passages.kinds import kind_of_silence, kind_of_span
from webref.analysis.passages.paper import paper_extent
from webref.analysis.passages.pieces import Pieces
from webref.analysis.passages.place import VICINITY, Place, Referent
from webref.analysis.passages.ranker import Candidate
from webref.analysis.passages.teasers import is_in_teaser
from webref.page import Link, Occurrence, Page, Spot
from webref.page.landmarks import Landmark, Landmarks
from webref.page.paragraphs import Paragraphs

__all__ = ["MAX_MENTIONS", "Candidate", "Method", "Passage", "find_passage", "find_passages", "precedence"]

Method = Literal["full", "paper"]

MAX_MENTIONS = 500
# Among passages that say this much, about two sentences, the first on the page wins.
_ENOUGH = 150


@dataclass(frozen=True, slots=True)
class Passage:
    spot: Spot
    text: str | None  # None where nothing is said
    pattern: str
    # Best first, so the first is this passage. Empty where the markup or the paper's method left no choice.
    candidates: Sequence[Candidate] = ()

    @property
    def confidence(self) -> float:
        """The chance that a reader would choose exactly this span, or none if there is none."""
        return self.candidates[0].chance if self.candidates else 1


@dataclass(frozen=True, slots=True)
class Passages:
    distinct: list[Passage]  # those that say something, in the page's order
    most_telling: Passage
    silent: list[Passage]


def find_passages(
    page: Page,
    spots: Sequence[Spot],
    *,
    target_title: str | None = None,
    method: Method = "full",
    model: Answerers | None = None,
    chosen: Mapping[Spot, Range] | None = None,
    namesakes: Sequence[Occurrence] = (),
    listings: Collection[Link] = (),
) -> Passages:
    """The passages round `spots`, which are all of the page's links to one target and names for it.

    `chosen` has the spans that were decided elsewhere. `namesakes` are where the name means something else,
    and `listings` are the links to wares that the target only sells.
    """
    referent, told = Referent(spots, target_title), _Told(len(page.text))
    for span in _about_namesakes(page, namesakes, spots):
        told.take(span, span[0])
    distinct: dict[object, Passage] = {}
    described, silent = set(), []
    # Where a sentence both names a shop and links to a ware, it is read for what it says of the shop.
    for spot in sorted(spots, key=lambda spot: (spot in listings, precedence(spot))):
        url = spot.url if isinstance(spot, Link) else None
        free = told.gap_at(spot.start)
        is_told = spot.start < free[0] and spot.end <= free[0]
        if is_told or (spot.start == spot.end and url in described):
            continue
        candidates: list[Candidate] = []
        if chosen and spot in chosen:
            extent = _named(Place(page, spot, referent), *chosen[spot])
        elif method == "paper":
            extent = paper_extent(page, spot)
        else:
            extent, candidates = full_extent(Place(page, spot, referent), free, model or shipped_answerers())
        start, end = told.take(_cut(spot, extent), spot.start)
        text = " ".join(page.text[start:end].split()) or None
        pattern = "product" if spot in listings else "teaser" if text and is_in_teaser(page, spot) else None
        passage = Passage(spot, text, pattern or extent.pattern, candidates)
        if passage.text is None:
            silent.append(passage)
            continue
        described.add(url)
        # The same words are told once, unless they lead elsewhere or two commenters wrote them.
        is_comment = page.derived(Landmarks).of(spot.element) & Landmark.COMMENTS
        distinct.setdefault((passage.text, url, is_comment and start), passage)
        if len(distinct) == MAX_MENTIONS:
            break
    said = sorted(distinct.values(), key=lambda passage: passage.spot.start)
    return Passages(said, max(said or silent, key=_telling), silent)


def find_passage(
    page: Page, spots: Sequence[Spot], *, target_title: str | None = None, method: Method = "full"
) -> Passage:
    return find_passages(page, spots, target_title=target_title, method=method).most_telling


class _Told:
    """The spans of a page that passages have taken."""

    def __init__(self, length: int) -> None:
        self._spans: list[Range] = [(-1, 0), (length + 1, length + 1)]

    def gap_at(self, offset: int) -> Range:
        """The free range that holds the offset, or else the next one."""
        place = self._place(offset)
        return self._spans[place - 1][1], self._spans[place][0]

    def take(self, span: Range, near: int) -> Range:
        """As much of the span as is free, where it comes closest to the offset."""
        offset = max(span[0], min(near, span[1] - 1))
        first, last = self.gap_at(offset)
        start, end = max(span[0], first), min(span[1], last)
        if start < end:
            self._spans.insert(self._place(offset), (start, end))
        return start, end

    def _place(self, offset: int) -> int:
        return bisect_right(self._spans, offset, key=lambda span: span[0])


def _about_namesakes(page: Page, namesakes: Sequence[Occurrence], spots: Sequence[Spot]) -> Iterator[Range]:
    """The sentences round each, or only its own in a paragraph that also speaks of the target."""
    starts, told_until = sorted(spot.start for spot in spots), 0

    def has_spot(start: int, end: int) -> bool:
        return bisect_left(starts, start) < bisect_left(starts, end)

    for namesake in namesakes:
        start, end, _ = page.derived(Paragraphs).at(namesake.start)
        reach = 0 if has_spot(start, end) else VICINITY
        first = page.derived(Pieces).at(max(start, namesake.start - reach))
        last = page.derived(Pieces).at(min(end - 1, namesake.start + reach))
        if last.end > told_until and not has_spot(first.start, last.end):
            yield max(first.start, told_until), last.end
            told_until = last.end


def _named(place: Place, start: int, end: int) -> Extent:
    return Extent(kind_of_span(place, start, end) if end > start else kind_of_silence(place), start, end)


def precedence(spot: Spot) -> tuple[bool, bool, int]:
    """A link knows more than a name, and one with words more than a picture, so those choose first."""
    return not isinstance(spot, Link), spot.start == spot.end, spot.start


def _cut(spot: Spot, extent: Extent) -> Range:
    start = extent.start
    if extent.end - start > MAX_PASSAGE and start <= spot.start < extent.end:
        start = max(start, min(spot.start - MAX_PASSAGE // 2, extent.end - MAX_PASSAGE))
    return start, min(extent.end, start + MAX_PASSAGE)


def _telling(passage: Passage) -> tuple[int, bool]:
    return min(text_weight(passage.text or ""), _ENOUGH), bool(passage.spot.anchor_text)
