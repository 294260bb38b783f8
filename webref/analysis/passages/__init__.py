"""What a page says about a target that it links to or names."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, TargetLinks
from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.full import full_extent
from webref.analysis.passages.paper import paper_extent
from webref.page import Link, Page, Spot
from webref.page.landmarks import Landmark, Landmarks
from webref.text.words import Tokenizer

__all__ = ["MAX_MENTIONS", "Method", "Passage", "find_passage", "find_passages"]

Method = Literal["full", "paper"]

MAX_MENTIONS = 500
# Among passages that say this much, about two sentences, the first on the page wins.
_ENOUGH = 150


@dataclass(frozen=True, slots=True)
class Passage:
    spot: Spot
    text: str | None  # None where nothing is said
    pattern: str


@dataclass(frozen=True, slots=True)
class Passages:
    distinct: list[Passage]  # those that say something, in the page's order
    most_telling: Passage


def find_passages(
    page: Page,
    spots: Sequence[Spot],
    *,
    tokenizer: Tokenizer,
    target_title: str | None = None,
    method: Method = "full",
) -> Passages:
    """The passages round `spots`, which are all of the page's links to one target and names for it."""
    target = TargetLinks([spot for spot in spots if isinstance(spot, Link)], target_title, tokenizer)
    told: list[tuple[int, int]] = []
    distinct: dict[object, Passage] = {}
    silent = []
    # A link knows more than a name, and one with words more than a picture, so those choose first.
    for spot in sorted(
        spots, key=lambda spot: (not isinstance(spot, Link), spot.start == spot.end, spot.start)
    ):
        if len(distinct) == MAX_MENTIONS:
            break
        place = bisect_right(told, spot.start, key=lambda span: span[0])
        if place and spot.end <= told[place - 1][1]:
            continue
        extent = (
            paper_extent(page, spot) if method == "paper" else full_extent(LinkContext(page, spot, target))
        )
        start, end = _cut(spot, extent)
        place = bisect_right(told, max(start, min(spot.start, end - 1)), key=lambda span: span[0])
        start = max(start, told[place - 1][1]) if place else start
        end = min(end, told[place][0]) if place < len(told) else end
        passage = Passage(spot, " ".join(page.text[start:end].split()) or None, extent.pattern)
        if passage.text:
            told.insert(place, (start, end))
            distinct.setdefault(_identity(page, passage), passage)
        else:
            silent.append(passage)
    said = sorted(distinct.values(), key=lambda passage: passage.spot.start)
    return Passages(said, max(said or silent, key=_telling))


def find_passage(
    page: Page,
    spots: Sequence[Spot],
    *,
    tokenizer: Tokenizer,
    target_title: str | None = None,
    method: Method = "full",
) -> Passage:
    return find_passages(
        page, spots, tokenizer=tokenizer, target_title=target_title, method=method
    ).most_telling


def _cut(spot: Spot, extent: Extent) -> tuple[int, int]:
    start = extent.start
    if extent.end - start > MAX_PASSAGE and start <= spot.start < extent.end:
        start = max(start, min(spot.start - MAX_PASSAGE // 2, extent.end - MAX_PASSAGE))
    return start, min(extent.end, start + MAX_PASSAGE)


def _identity(page: Page, passage: Passage) -> object:
    """The same words are told once, unless they lead elsewhere or two commenters wrote them."""
    spot = passage.spot
    is_comment = page.derived(Landmarks).of(spot.element) & Landmark.COMMENTS
    return passage.text, isinstance(spot, Link) and spot.url, is_comment and spot.start


def _telling(passage: Passage) -> tuple[int, bool]:
    return min(text_weight(passage.text or ""), _ENOUGH), bool(passage.spot.anchor_text)
