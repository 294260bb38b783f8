"""Points at text on a page without holding it.

A quote is a list of runs of the page's letters, each known by its length and hash. Nearly always it is
one run. The page is read here and not by webref, so that labels outlive changes to the page model.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from evaluation.comparing import digest, letters

_BLOCKS = """address,article,aside,blockquote,br,button,dd,div,dt,figcaption,footer,h1,h2,h3,h4,h5,h6,header,
hr,li,nav,option,p,pre,section,td,th,title"""
_ASIDES = ["title", "noscript", "svg", "select", "textarea"]
_ATTRIBUTES = ("alt", "title", "content", "aria-label", "value", "placeholder")
_LINE_END = "\u2029"  # a newline in HTML is only a space
_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W_]+")
# One letter for one, so that places stay where they are.
_PLAIN_LETTERS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("ς"): ord("σ")}


class Run(NamedTuple):
    start: int  # in letters; only a hint, as another copy of the page may have more text before it
    length: int
    checksum: int  # finds the places worth hashing when the hint fails
    digest: str
    marks_before: int  # characters of punctuation that belong to the label
    marks_after: int


class Document:
    """The text of a page: what is shown, then its title, structured data and attributes."""

    def __init__(self, body: bytes, content_type: str) -> None:
        tree = LexborHTMLParser(html_to_unicode(content_type, body)[1])
        hidden = [node.text() for node in tree.css(",".join([*_ASIDES, 'script[type*="ld+json"]']))]
        for name in _ATTRIBUTES:
            hidden += [node.attrs.get(name) or "" for node in tree.css(f"[{name}]")]
        self.text = " ".join(" ".join([*shown_lines(tree), *hidden]).split())
        self._letters = _searchable(self.text)

    def quote(self, label: str, most_runs: int) -> list[Run]:
        """The runs that spell the label. None at all if it takes more than `most_runs`."""
        rest = " ".join(label.split())
        runs: list[Run] = []
        while wanted := _searchable(rest):
            length = self._longest_prefix(wanted)
            if not length or len(runs) == most_runs:
                return []
            places = [place for word in _WORD.finditer(rest) for place in range(*word.span())]
            cut = places[length] if length < len(places) else len(rest)
            runs.append(self._run(rest[:cut], places[0], places[length - 1] + 1))
            rest = rest[cut:]
        return runs if letters(self.read(runs)) == letters(label) else []

    def read(self, runs: Sequence[Run]) -> str | None:
        """The quoted text as the page writes it, or None if it is not there."""
        pieces = []
        for run in runs:
            start = next(filter(lambda start: self._holds(run, start), self._likely_starts(run)), None)
            if start is None:
                return None
            first, end = self._span(start, run.length)
            before, after = (
                self.text[max(0, first - run.marks_before) : first],
                self.text[end:][: run.marks_after],
            )
            pieces += [_WORD.split(before)[-1], self.text[first:end], _WORD.split(after)[0]]
        return "".join(pieces).strip() or None

    def _longest_prefix(self, wanted: str) -> int:
        return bisect_left(range(len(wanted)), True, key=lambda last: wanted[: last + 1] not in self._letters)

    def _run(self, piece: str, first_letter: int, letters_end: int) -> Run:
        wanted = _searchable(piece)
        # Of several places, prefer one that has the label's own case and punctuation.
        verbatim = self.text.find(piece)
        start = self._letters.find(wanted, len(_searchable(self.text[:verbatim])) if verbatim > 0 else 0)
        first, end = self._span(start, len(wanted))
        before = _shared_start(piece[:first_letter][::-1], self.text[:first][::-1])
        after = _shared_start(piece[letters_end:], self.text[end:])
        return Run(start, len(wanted), sum(map(ord, wanted)), digest(wanted), before, after)

    def _holds(self, run: Run, start: int) -> bool:
        return digest(self._letters[start : start + run.length]) == run.digest

    def _likely_starts(self, run: Run) -> Iterator[int]:
        yield run.start
        sums = [0, *accumulate(map(ord, self._letters))]
        ends = enumerate(sums[run.length :])
        starts = [start for start, total in ends if total - sums[start] == run.checksum]
        yield from sorted(starts, key=lambda start: abs(start - run.start))

    def _span(self, start: int, length: int) -> tuple[int, int]:
        """Where in the text a run of letters lies."""
        return self._place(start), self._place(start + length - 1) + 1

    def _place(self, letter: int) -> int:
        text_ends, letter_ends = self._word_ends
        word = bisect_left(letter_ends, letter + 1)
        return text_ends[word] - (letter_ends[word] - letter)

    @cached_property
    def _word_ends(self) -> tuple[list[int], list[int]]:
        spans = [word.span() for word in _WORD.finditer(self.text)]
        return [end for _, end in spans], list(accumulate(end - start for start, end in spans))


def shown_lines(tree: LexborHTMLParser) -> list[str]:
    """The text of each block. This uses up the tree."""
    tree.strip_tags(["script", "style", *_ASIDES])
    for node in tree.css(_BLOCKS):
        node.insert_before(_LINE_END)
        node.insert_after(_LINE_END)
    return [" ".join(line.split()) for line in tree.text().split(_LINE_END) if line.strip()]


def _searchable(text: str) -> str:
    return _NOT_LETTERS.sub("", text).replace("İ", "i").lower().translate(_PLAIN_LETTERS)


def _shared_start(marks: str, text: str) -> int:
    return max(length for length in range(len(marks) + 1) if text.startswith(marks[:length]))
