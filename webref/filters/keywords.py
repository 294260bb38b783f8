"""Finds a keyword whatever its width and case, and tells where it is in the original text."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

from webref.text.folding import fold, narrow
from webref.text.scripts import SPACED_LETTER

Span = tuple[int, int]

_IS_SPACED = re.compile(SPACED_LETTER).fullmatch
_SPACED_WORD = re.compile(f"{SPACED_LETTER}+")
# Typography that a keyboard lacks. Folded, "Acme™" would become the one word "acmetm".
_AS_TYPED = dict(zip("‘’ʼ´“”‐‑™℠", "''''\"\"--  ", strict=True))
_TYPOGRAPHY = re.compile(f"[{''.join(_AS_TYPED)}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_HALF_WIDTH_MARKS = "ﾞﾟ"
# Few keywords share this many first characters, and few places of a page do with any of them.
_START = 4
_LONGEST_DOTTED_GAP = 40
# In a folded text. It begins and ends where words do.
URL = re.compile(rf"(?<!{SPACED_LETTER})https?://(?:{SPACED_LETTER}|[-._~:/?#@!$&*+,;=%])*")
_ADDRESS = re.compile(r"[a-z0-9]\.[a-z]|/")


class Folded(NamedTuple):
    """Each character of `text` came from the original's `[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def original(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]


# Every keyword of every filter asks for the same two texts in turn.
@lru_cache(8)
def folded_text(original: str) -> Folded:
    typed = _TYPOGRAPHY.sub(lambda found: _AS_TYPED[found[0]], original)
    typed = typed if typed.isascii() else narrow(typed)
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
        words = folded_text(text).text.split()
        if not words:
            raise ValueError("a keyword needs a visible character")
        pattern = f"(?<!{SPACED_LETTER})" if _IS_SPACED(words[0][0]) else ""
        pattern += re.escape(words[0])
        pattern += "".join(starmap(_with_gap, pairwise(words)))
        if _IS_SPACED(words[-1][-1]):
            pattern += f"{SPACED_LETTER}*" if is_prefix else f"(?!{SPACED_LETTER})"
        self.words, self.is_prefix = words, is_prefix
        self.first_word = words[0]
        self.is_address = any(map(_ADDRESS.search, words))
        self._source = pattern

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For a folded text."""
        return re.compile(self._source)

    def find(self, text: str) -> list[Span]:
        folded = folded_text(text)
        if self.first_word not in folded.text:
            return []
        return [folded.original(*match.span()) for match in self.pattern.finditer(folded.text)]

    def find_in_prose(self, text: str) -> list[Span]:
        """A URL is no prose: only what looks like an address, as `acme.example`, is found in one."""
        spans = self.find(text)
        if not spans or self.is_address or "://" not in (folded := folded_text(text)).text:
            return spans
        urls = [folded.original(*url.span()) for url in URL.finditer(folded.text)]
        ends = [end for _, end in urls]
        following = ((span, bisect(ends, span[0])) for span in spans)
        return [span for span, at in following if at == len(urls) or span[1] <= urls[at][0]]


def _with_gap(before: str, word: str) -> str:
    """Where a word has the gap's own dot, the search must not try every way of sharing the dots out."""
    if before.endswith("・") or word.startswith("・"):
        return rf"(?>[\s・]{{0,{_LONGEST_DOTTED_GAP}}}?{re.escape(word)})"
    return (r"[\s-]+" if _IS_SPACED(before[-1]) and _IS_SPACED(word[0]) else r"[\s・]*") + re.escape(word)


class KeywordIndex:
    """Finds any number of whole-word keywords in one pass."""

    def __init__(self, keywords: Iterable[Keyword]) -> None:
        # By their first word, or where a script has no spaces, by their first characters.
        self._by_word: defaultdict[str, list[Keyword]] = defaultdict(list)
        self._by_start: defaultdict[str, list[Keyword]] = defaultdict(list)
        for keyword in keywords:
            if word := _SPACED_WORD.match(keyword.first_word):
                self._by_word[word[0]].append(keyword)
            else:
                self._by_start[keyword.first_word[:_START]].append(keyword)
        self._lengths = sorted(set(map(len, self._by_start)))
        initials = re.escape("".join(sorted({start[0] for start in self._by_start})))
        self._initials = re.compile(f"[{initials}]") if initials else None

    def find(self, folded: Folded) -> Iterator[tuple[Keyword, Span]]:
        """Each keyword's spans, in order. They are of the folded text."""
        text = folded.text
        words = _SPACED_WORD.finditer(text) if self._by_word else ()
        starts = [(word.start(), self._by_word[word[0]]) for word in words if word[0] in self._by_word]
        initials = list(map(re.Match.start, self._initials.finditer(text))) if self._initials else []
        for length in self._lengths:
            starts += [
                (at, self._by_start[key])
                for at in initials
                if (key := text[at : at + length]) in self._by_start and len(key) == length
            ]
        for at, keywords in starts:
            for keyword in keywords:
                if match := keyword.pattern.match(text, at):
                    yield keyword, match.span()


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
