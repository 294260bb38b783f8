"""Finds a keyword whatever its width and case, and tells where it is in the original text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from webref.text.folding import fold
from webref.text.scripts import SPACED_LETTER

Span = tuple[int, int]

_IS_SPACED = re.compile(SPACED_LETTER).fullmatch
# Typography that a keyboard lacks. Folded, "Acme™" would become the one word "acmetm".
_AS_TYPED = dict(zip("‘’“”‐‑™℠", "''\"\"--  ", strict=True))
_TYPOGRAPHY = re.compile(f"[{''.join(_AS_TYPED)}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_HALF_WIDTH_MARKS = "ﾞﾟ"


class Folded(NamedTuple):
    """Each character of `text` came from the original's `[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


# Every keyword of every filter asks for the same two texts in turn.
@lru_cache(8)
def _folded(original: str) -> Folded:
    typed = _TYPOGRAPHY.sub(lambda found: _AS_TYPED[found[0]], original)
    folded = typed.casefold()
    if (
        len(folded) == len(typed)
        and unicodedata.is_normalized("NFKC", typed)
        and not _INVISIBLE.search(typed)
    ):
        return Folded(folded, range(len(typed)), range(1, len(typed) + 1))
    parts, starts, ends = [], [], []
    for start, end in _clusters(typed):
        part = fold(_INVISIBLE.sub("", typed[start:end]))
        parts.append(part)
        starts += [start] * len(part)
        ends += [end] * len(part)
    return Folded("".join(parts), starts, ends)


def _clusters(text: str) -> Iterator[Span]:
    """Each character with the marks that fold into it, as in ｶﾞ."""
    start = 0
    for index in range(1, len(text)):
        if text[index] not in _HALF_WIDTH_MARKS and not unicodedata.combining(text[index]):
            yield start, index
            start = index
    yield start, len(text)


class Keyword:
    """A word or phrase. Japanese matches anywhere; English, whole words or with `is_prefix` their starts."""

    def __init__(self, text: str, *, is_prefix: bool = False) -> None:
        words = _folded(text).text.split()
        if not words:
            raise ValueError("a keyword needs a visible character")
        pattern = f"(?<!{SPACED_LETTER})" if _IS_SPACED(words[0][0]) else ""
        pattern += re.escape(words[0])
        for before, word in pairwise(words):
            pattern += r"[\s-]+" if _IS_SPACED(before[-1]) and _IS_SPACED(word[0]) else r"[\s・]*"
            pattern += re.escape(word)
        if _IS_SPACED(words[-1][-1]):
            pattern += f"{SPACED_LETTER}*" if is_prefix else f"(?!{SPACED_LETTER})"
        self._first_word = words[0]
        self._pattern = pattern

    def find(self, text: str) -> list[Span]:
        folded = _folded(text)
        if self._first_word not in folded.text:
            return []
        found = re.finditer(self._pattern, folded.text)
        return [(folded.starts[match.start()], folded.ends[match.end() - 1]) for match in found]


def merge(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch made one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def pieces(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, bool]]:
    """The whole text in order, each piece with whether it is highlighted. The spans must be merged."""
    position = 0
    for start, end in spans:
        if start > position:
            yield text[position:start], False
        yield text[start:end], True
        position = end
    if position < len(text):
        yield text[position:], False
