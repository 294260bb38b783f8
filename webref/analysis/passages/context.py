"""A link in its surroundings: what every rule of the full method starts from."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from webref.analysis.passages import cues
from webref.analysis.passages.geometry import Geometry
from webref.page import Element, Link, Page, Spot
from webref.text.folding import fold
from webref.text.words import Tokenizer
from webref.text.written_urls import WRITTEN_URL

Range = tuple[int, int]

# About a screenful. It also keeps the work for one link independent of the size of the page.
MAX_PASSAGE = 1500
# The wrappers that a blog engine puts round a link or an embedded box.
MAX_WRAPPERS = 6
_PLAIN_TAGS = frozenset({"p", "div", "blockquote", "section", "body", "center"})
# "Python:" or an author's name before a link still leaves it at the head of its entry.
_MAX_LABEL = 24
# A long sentence, and more than any title.
_VICINITY = 200
_STOP_WORDS = frozenset(
    "the and for with from this that these here there you your our their its are was "
    "were has have had not can "
    "will how what why when who which all any some more most new one use using about "
    "into also other see read "
    "click link page site home http https www com org net html official "
    "こちら ここ これ もの こと ため よう さん サイト ページ 公式 方法 リンク".split()
)


class _Outward:
    """The anchors that have text and lead off the page, so that they can be counted in any range."""

    def __init__(self, page: Page) -> None:
        anchors = [
            anchor
            for anchor in page.derived(Geometry).anchors
            if anchor.end > anchor.start and not anchor.get("href").startswith(("#", "mailto:", "tel:"))
        ]
        self.starts = [anchor.start for anchor in anchors]
        self.anchors = anchors


class TargetLinks:
    """All of a page's links to one target."""

    def __init__(self, links: Sequence[Link], title: str | None, tokenizer: Tokenizer) -> None:
        self.title = title
        self.tokenizer = tokenizer
        self.starts = sorted(link.start for link in links if link.end > link.start)
        self.elements = {link.element for link in links}


class LinkContext:
    def __init__(self, page: Page, link: Spot, target: TargetLinks) -> None:
        self.page, self.link, self.target = page, link, target
        self.text = page.text
        self.geometry = page.derived(Geometry)
        self._outward = page.derived(_Outward)
        self.block = link.element.block
        self.anchor = self.text[link.start : min(link.end, link.start + MAX_PASSAGE)]
        self.line = self._within_block(self.geometry.line_at(link.start), self.geometry.line_at(link.end))
        self.paragraph = self._within_block(
            self.geometry.paragraph_at(link.start), self.geometry.paragraph_at(link.end)
        )
        self.before = self.text[max(self.line[0], link.start - MAX_PASSAGE) : link.start]
        self.after = self.text[link.end : min(self.line[1], link.end + MAX_PASSAGE)]

    def _within_block(self, first: Range, last: Range) -> Range:
        # An image alone in its block has the offset of a neighbour's text.
        start, end = max(first[0], self.block.start), min(last[1], self.block.end)
        return min(start, self.link.start), max(end, self.link.end)

    def read(self, part: Range) -> str:
        return self.text[part[0] : min(part[1], part[0] + MAX_PASSAGE)]

    def links_in(self, start: int, end: int) -> int:
        return _count(self._outward.starts, start, end)

    def rivals_in(self, start: int, end: int) -> int:
        """How many links in the range lead somewhere other than the target."""
        return max(0, self.links_in(start, end) - _count(self.target.starts, start, end))

    def anchors_in(self, start: int, end: int) -> list[Element]:
        """Those that start in the range, or in as much of it as a passage can hold."""
        starts = self._outward.starts
        last = bisect_left(starts, min(end, start + MAX_PASSAGE))
        return self._outward.anchors[bisect_left(starts, start) : last]

    def unlinked_text(self, start: int, end: int) -> str:
        pieces, end = [], min(end, start + MAX_PASSAGE)
        if place := bisect_left(self._outward.starts, start):
            start = max(start, self._outward.anchors[place - 1].end)
        for anchor in self.anchors_in(start, end):
            pieces.append(self.text[start : anchor.start])
            start = anchor.end
        return " ".join([*pieces, self.text[start:end]])

    def vicinity(self) -> Range:
        """The link, and as much of its line as a reader takes in with it."""
        return max(self.line[0], self.link.start - _VICINITY), min(self.line[1], self.link.end + _VICINITY)

    def opens_with_link(self, part: Range) -> bool:
        """Whether the range reads as the entry of a link, rather than as text with a link in it."""
        first = next(iter(self.anchors_in(*part)), None)
        return first is not None and bool(cues.BULLET.fullmatch(self.text, part[0], first.start))

    def is_entry(self, part: Range) -> bool:
        """Whether a link heads the range, at most after a label such as "Python:"."""
        first = next(iter(self.anchors_in(*part)), None)
        lead = self.text[part[0] : first.start].rstrip() if first else ""
        return self.opens_with_link(part) or (
            lead.endswith((":", "：")) and cues.text_weight(lead) <= _MAX_LABEL
        )

    def is_only_links(self, part: Range) -> bool:
        return bool(self.links_in(*part) and cues.BULLET.fullmatch(self.unlinked_text(*part)))

    def paragraph_before(self, offset: int) -> Range | None:
        end = offset
        while end and self.text[end - 1].isspace():
            end -= 1
        return (self.geometry.paragraph_at(end - 1)[0], end) if end else None

    def paragraph_after(self, offset: int) -> Range | None:
        start = offset
        while start < len(self.text) and self.text[start].isspace():
            start += 1
        return (start, self.geometry.paragraph_at(start)[1]) if start < len(self.text) else None

    def block_at(self, offset: int) -> Element:
        return self.page.runs_between(offset, offset + 1)[0].element.block

    def is_neighbour(self, paragraph: Range) -> bool:
        """Plain text in the same container as the link, and not just the next thing on the page."""
        block = self.block_at(paragraph[0])
        if block is not self.block and block.tag not in _PLAIN_TAGS:
            return False
        family = {block, *islice(block.ancestors(), 2 if block.tag == "p" else 1)}
        return any(up in family for up in islice(self.link.element.ancestors(), MAX_WRAPPERS))

    @cached_property
    def is_address(self) -> bool:
        return cues.is_address(self.anchor)

    @cached_property
    def is_nameless(self) -> bool:
        """The anchor is an address, an image or a word like "here"."""
        return self.is_address or bool(cues.EMPTY_ANCHOR.fullmatch(self.anchor))

    @cached_property
    def is_first(self) -> bool:
        """Nothing but a bullet stands before the link on its line."""
        return bool(cues.BULLET.fullmatch(self.before))

    @cached_property
    def is_alone(self) -> bool:
        return self.is_first and not cues.text_weight(self.after)

    @cached_property
    def is_label(self) -> bool:
        """The link heads its line as a name does, and is no part of a sentence."""
        if cues.CONTINUATION.match(self.after):
            return self.is_first and self._is_in_series()
        if not self.anchor:
            return self.is_first
        is_short = cues.text_weight(self.before) <= _MAX_LABEL and not self.links_in(
            self.line[0], self.link.start
        )
        return self.is_first or (is_short and not cues.ENDS_MID_SENTENCE.search(self.before))

    def _is_in_series(self) -> bool:
        """The line above or below opens with a link too."""
        offsets = (self.line[0] - 1, self.line[1] + 1)
        near = (offset for offset in offsets if self.paragraph[0] < offset < self.paragraph[1])
        return any(self.opens_with_link(self.geometry.line_at(offset)) for offset in near)

    @cached_property
    def keywords(self) -> frozenset[str]:
        """The nouns of the anchor text and the target's title, which start a lexical chain."""
        anchor = WRITTEN_URL.sub(" ", self.link.anchor_text[:_VICINITY])
        names = f"{anchor}\n{(self.target.title or '')[:_VICINITY]}"
        words = (
            fold(token.surface)
            for token in self.target.tokenizer.tokenize(names)
            if token.pos[0] in ("word", "名詞") and token.pos[1] not in ("数", "非自立", "代名詞", "接尾")
        )
        return frozenset(
            word.removesuffix("s") if len(word) > 4 else word
            for word in words
            if cues.text_weight(word) > 2 and word not in _STOP_WORDS
        )


def _count(offsets: list[int], start: int, end: int) -> int:
    return bisect_left(offsets, end) - bisect_left(offsets, start)
