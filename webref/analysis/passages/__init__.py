"""What a page says about a page that it links to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webref.analysis.passages.context import MAX_PASSAGE, LinkContext, TargetLinks
from webref.analysis.passages.cues import text_weight
from webref.analysis.passages.extent import Extent
from webref.analysis.passages.full import full_extent
from webref.analysis.passages.paper import paper_extent
from webref.page import Link, Page
from webref.text.words import Tokenizer

__all__ = ["Method", "Passage", "find_passage", "find_passages"]

Method = Literal["full", "paper"]

# Among passages that say this much, about two sentences, the first on the page wins.
_ENOUGH = 150


@dataclass(frozen=True, slots=True)
class Passage:
    link: Link
    text: str | None  # None where nothing is said
    pattern: str  # the rule that decided


@dataclass(frozen=True, slots=True)
class Passages:
    distinct: list[Passage]  # those that say something, in the page's order
    most_telling: Passage


def find_passages(
    page: Page,
    links: Sequence[Link],
    *,
    tokenizer: Tokenizer,
    target_title: str | None = None,
    method: Method = "full",
) -> Passages:
    """The passages around `links`, which are all of the page's links to one target."""
    if method == "paper":
        extents = (paper_extent(page, link) for link in links)
    else:
        target = TargetLinks(links, target_title, tokenizer)
        extents = (full_extent(LinkContext(page, link, target)) for link in links)
    passages = [
        Passage(link, _text(page, link, extent), extent.pattern)
        for link, extent in zip(links, extents, strict=True)
    ]
    distinct: dict[str, Passage] = {}
    for passage in passages:
        if passage.text:
            distinct.setdefault(passage.text, passage)
    return Passages(list(distinct.values()), max(passages, key=_telling))


def find_passage(
    page: Page,
    links: Sequence[Link],
    *,
    tokenizer: Tokenizer,
    target_title: str | None = None,
    method: Method = "full",
) -> Passage:
    return find_passages(
        page, links, tokenizer=tokenizer, target_title=target_title, method=method
    ).most_telling


def _text(page: Page, link: Link, extent: Extent) -> str | None:
    start = extent.start
    if extent.end - start > MAX_PASSAGE and start <= link.start < extent.end:
        start = max(start, min(link.start - MAX_PASSAGE // 2, extent.end - MAX_PASSAGE))
    return " ".join(page.text[start : min(extent.end, start + MAX_PASSAGE)].split()) or None


def _telling(passage: Passage) -> tuple[int, bool]:
    return min(text_weight(passage.text or ""), _ENOUGH), bool(passage.link.anchor_text)
