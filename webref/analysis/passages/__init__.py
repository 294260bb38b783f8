"""What a page says about a page that it links to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webref.analysis.passages.cues import heft
from webref.analysis.passages.full import full_span
from webref.analysis.passages.opinion import Opinion, judge
from webref.analysis.passages.paper import paper_span
from webref.analysis.passages.span import Span
from webref.analysis.passages.spot import MAX_PASSAGE, Spot, Target
from webref.page import Link, Page
from webref.text.words import Tokenizer

__all__ = ["Method", "Opinion", "Passage", "find_passage", "judge"]

Method = Literal["full", "paper"]

# Among passages that say this much, about two sentences, the first on the page wins.
_ENOUGH = 150


@dataclass(frozen=True, slots=True)
class Passage:
    link: Link
    text: str | None  # None where nothing is said
    pattern: str  # the rule that decided


def find_passage(
    page: Page,
    links: Sequence[Link],
    *,
    tokenizer: Tokenizer,
    target_title: str | None = None,
    method: Method = "full",
) -> Passage:
    """The most telling passage around `links`, which are all of the page's links to one target."""
    if method == "paper":
        spans = (paper_span(page, link) for link in links)
    else:
        target = Target(links, target_title, tokenizer)
        spans = (full_span(Spot(page, link, target)) for link in links)
    passages = (
        Passage(link, _text(page, link, span), span.pattern) for link, span in zip(links, spans, strict=True)
    )
    return max(passages, key=_telling)


def _text(page: Page, link: Link, span: Span) -> str | None:
    start = span.start
    if span.end - start > MAX_PASSAGE and start <= link.start < span.end:
        start = max(start, min(link.start - MAX_PASSAGE // 2, span.end - MAX_PASSAGE))
    return " ".join(page.text[start : min(span.end, start + MAX_PASSAGE)].split()) or None


def _telling(passage: Passage) -> tuple[int, bool]:
    return min(heft(passage.text or ""), _ENOUGH), bool(passage.link.anchor_text)
