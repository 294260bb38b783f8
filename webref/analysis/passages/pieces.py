"""A page as the pieces that passages are made of: sentences, lines, cells, and links that stand in a row."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from webref.analysis.passages import cues
from webref.analysis.passages.extent import MAX_PASSAGE, Range
from webref.analysis.passages.footnotes import Footnotes
from webref.analysis.passages.geometry import Geometry
from webref.page import Element, Page
from webref.page.paragraphs import Paragraphs
from webref.text.sentences import is_unfinished, split_sentences

_INNER_STOP = re.compile(r"[。．！？!?.\n](?=.)", re.DOTALL)
_ASIDE = re.compile(r"[(（][^()（）\0]{1,80}[)）]")
_SEPARATORS = " \n|｜/／・·•-–—,、"
_LETTER = re.compile(r"[^\W_]")
# "Related sites:" may lead in to a run of links. More text than this is what they belong to.
_MAX_LABEL = 30


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    start: int
    end: int
    text: str  # at most as much as a passage can hold
    block: Element
    paragraph: int  # its number in the page
    place: int  # in the paragraph


class Pieces:
    """Get it with `page.derived(Pieces)`. Only the paragraphs that are asked about are cut."""

    def __init__(self, page: Page) -> None:
        self._text = page.text
        self._geometry = page.derived(Geometry)
        self._paragraphs = page.derived(Paragraphs)
        self._marks = set(page.derived(Footnotes).marks)
        self._cut: dict[int, list[Piece]] = {}

    def of_paragraph(self, number: int) -> list[Piece]:
        if number not in self._cut:
            start, end, block = self._paragraphs.all[number]
            parts = [part for sentence in self._sentences(start, end) for part in self._entries(*sentence)]
            self._cut[number] = [
                Piece(first, last, self._text[first : min(last, first + MAX_PASSAGE)], block, number, place)
                for place, (first, last) in enumerate(self._without_strays(parts) or [(start, end)])
            ]
        return self._cut[number]

    def at(self, offset: int) -> Piece:
        """The gap after a piece counts as its own. The page must have text."""
        pieces = self.of_paragraph(self._paragraphs.index_at(offset))
        return pieces[max(0, bisect_right(pieces, offset, key=lambda piece: piece.start) - 1)]

    def beside(self, piece: Piece, way: int) -> Piece | None:
        """The next (way 1) or the one before (way -1)."""
        pieces = self._cut[piece.paragraph]
        if 0 <= piece.place + way < len(pieces):
            return pieces[piece.place + way]
        if 0 <= piece.paragraph + way < len(self._paragraphs.all):
            return self.of_paragraph(piece.paragraph + way)[min(way, 0)]
        return None

    def _sentences(self, start: int, end: int) -> list[Range]:
        text = list(self._text[start:end])
        for anchor in self._geometry.anchors_in(start, end):
            label = self._text[anchor.start : min(anchor.end, end)]
            # A note's mark closes the sentence as a bracket would, and a title is not cut at its own stops.
            masked = "]" * len(label) if anchor in self._marks else _INNER_STOP.sub("_", label)
            text[anchor.start - start : anchor.start - start + len(label)] = masked
        return [(start + first, start + last) for first, last in split_sentences("".join(text))]

    def _entries(self, start: int, end: int) -> Iterator[Range]:
        """A sentence, or the entries that only looked like one."""
        links = [link for link in self._geometry.links_in(start, end) if link.start >= start]
        cuts = []
        if len(links) > 1:
            between = _ASIDE.sub("", self._geometry.unlinked(links[0].start, end))
            is_run = not _LETTER.search(between) and not cues.SENTENCE_END.search(between)
            if is_run and links[0].start - start <= _MAX_LABEL:
                cuts = [link.start for link in links[1:] if self._text[link.start - 1] not in "(（"]
            elif links[0].start == start:
                heads = (link.start for link in links[1:] if self._text[link.start - 1] == "\n")
                cuts = [at for at in heads if not is_unfinished(self._text[max(start, at - 20) : at - 1])]
        for first, last in pairwise([start, *cuts, end]):
            yield first, first + len(self._text[first:last].rstrip(_SEPARATORS)) if cuts else last

    def _without_strays(self, parts: list[Range]) -> list[Range]:
        """Signs alone, such as a face, go with the piece before them on their line."""
        kept: list[Range] = []
        for start, end in parts:
            if kept and not _LETTER.search(self._text, start, end) and self._text[start - 1] != "\n":
                kept[-1] = kept[-1][0], end
            elif end > start:
                kept.append((start, end))
        return kept
