"""Marks out of some total: ★★☆☆☆, 4.5/5, "two stars", 10点満点で3点."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webref.analysis.opinion.target import MARK

_STARS = re.compile(r"(?<![★☆])(?=[★☆]{5}(?![★☆]))★+☆*|⭐(?:\ufe0f?⭐){3,4}")
_NUMBER = r"(?<![\d/.,])(?P<marks>\d{1,3}(?:\.\d{1,2})?)"
_OUT_OF = re.compile(rf"{_NUMBER} ?(?:/|out of) ?(?P<total>5|10|100)(?:\.0)?(?![\d/]|,\d)")
_FULL_MARKS = re.compile(rf"(?<!\d)(?P<total>5|10|100)点(?:満点|中)[でのなら中 、]{{0,2}}{_NUMBER}")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "一": 1, "二": 2, "三": 3, "四": 4, "五": 5}
_COUNT = rf"(?<![\d.,])([1-5](?:\.\d)?|{'|'.join(_COUNTS)})"
# A five-star hotel is a class of hotel.
_STAR_COUNT = re.compile(rf"[星★☆]{_COUNT}つ|\b{_COUNT}(?: stars?\b|-star (?:rating|review))", re.IGNORECASE)
# 3/5 is also a date or a page, and 3 out of 5 a share of people.
_RATES = re.compile(
    rf"(?i:\b(?:rating|rated?|score[ds]?|stars?|verdict|g[ai]ve)\b)|評価|点|おすすめ度|満足度|{MARK}: ?\d"
)


class Marks(NamedTuple):
    start: int
    end: int
    share: float  # of full marks


def find_ratings(sentence: str) -> list[Marks]:
    """Of two that overlap, as in "2 out of 5 stars", the first is the right reading."""
    return [Marks(*match.span(), share) for match, share in _shares(sentence) if share <= 1]


def _shares(sentence: str) -> Iterator[tuple[re.Match[str], float]]:
    for match in _STARS.finditer(sentence):
        yield match, (match[0].count("★") + match[0].count("⭐")) / 5
    for match in (*_OUT_OF.finditer(sentence), *_FULL_MARKS.finditer(sentence)):
        if "." in match["marks"] or _RATES.search(sentence):
            yield match, float(match["marks"]) / int(match["total"])
    for match in _STAR_COUNT.finditer(sentence):
        count = (match[1] or match[2]).casefold()
        if count in _COUNTS or count[0].isdigit():
            yield match, float(_COUNTS.get(count, count)) / 5
