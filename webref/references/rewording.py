"""Tells an author's edit from a change in how we find passages.

Two passages that differ prove nothing, since either may have come from another release or setting. So the
question is put to the page: is the old passage still there, and was all of the new one there before?
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate, pairwise
from zlib import crc32

import msgspec

from webref.items import Reference
from webref.page import Link, Page
from webref.text.folding import fold, letters
from webref.urls import url_key

# Of `Surroundings` and the cutting of phrases. Nothing about finding passages bears on it.
VERSION = 1
# A phrase this many letters from the link or the old passage can be told to be new. Twice as far is kept,
# so that nothing looks new for having moved closer when an advert left.
_REACH = 500
_PUNCTUATION = re.compile(r"[^\w ]|_")
# Where the release that kept no surroundings cut a long passage short, in characters.
_FIRST_RELEASE_LIMIT = 1500

_Range = tuple[int, int]  # of a page's letters


class Surroundings(msgspec.Struct, array_like=True):
    """What stood round a passage, as hashes. Add fields at the end, with a default, and change none."""

    version: int
    markup: str  # of the whole page
    length: int  # of the passage, in letters; 0 where there is none to look for
    holds_link: bool
    links: list[int]  # the addresses that were taken to lead to the target
    phrases: list[int]


@dataclass(frozen=True, slots=True)
class Wording:
    """What is kept of a passage even where no text is."""

    digest: str  # of its letters
    surroundings: bytes | None = None


class _Phrases:
    """A page's letters, cut at punctuation, line ends and links."""

    def __init__(self, page: Page) -> None:
        edges = sorted({0, len(page.text), *(edge for link in page.links for edge in (link.start, link.end))})
        self._phrases: list[str] = []
        self._first_at = {0: 0}
        for start, end in pairwise(edges):
            pieces = _PUNCTUATION.split(fold(page.text[start:end]))
            self._phrases += filter(None, (piece.replace(" ", "") for piece in pieces))
            self._first_at[end] = len(self._phrases)
        self._starts = [0, *accumulate(map(len, self._phrases))]
        self._links = list(map(self.range_of, page.links))
        self.letters = "".join(self._phrases)
        self.markup = _digest(page.html)

    def range_of(self, link: Link) -> _Range:
        return self._starts[self._first_at[link.start]], self._starts[self._first_at[link.end]]

    def find(self, wanted: str) -> Iterator[_Range]:
        start = -1
        while wanted and (start := self.letters.find(wanted, start + 1)) >= 0:
            yield start, start + len(wanted)

    def find_digest(self, digest: str, length: int) -> Iterator[_Range]:
        starts = range(len(self.letters) - length + 1 if length else 0)
        return ((at, at + length) for at in starts if _digest(self.letters[at : at + length]) == digest)

    def passage_of(self, item: Reference) -> _Range:
        """The occurrence nearest to its link. For one that is no stretch of the text, all near the link."""
        link, _ = self.range_of(item.private.link or item.private.links[0])
        said = letters(item.passage or "")
        around = (link - _REACH, link + _REACH) if said else (link, link)
        return min(self.find(said), key=lambda at: max(at[0] - link, link + 1 - at[1]), default=around)

    def holds_link(self, place: _Range) -> bool:
        return any(max(start, place[0]) < min(end, place[1]) for start, end in self._links)

    def inside(self, place: _Range) -> range:
        """The numbers of the phrases that lie wholly in it."""
        return range(bisect_left(self._starts, place[0]), bisect_right(self._starts, place[1]) - 1)

    def near(self, places: Iterable[_Range], reach: int) -> set[int]:
        """The numbers of the phrases that come within `reach`."""
        numbers: set[int] = set()
        for start, end in places:
            first = max(bisect_right(self._starts, start - reach) - 1, 0)
            numbers.update(range(first, min(bisect_left(self._starts, end + reach), len(self._phrases))))
        return numbers

    def hashes(self, numbers: Iterable[int]) -> set[int]:
        return {_hash(self._phrases[number]) for number in numbers}


def wording_of(item: Reference) -> Wording:
    said, page, links = letters(item.passage or ""), item.private.page, item.private.links
    if page is None or not links:
        return Wording(_digest(said))
    phrases = page.derived(_Phrases)
    passage = phrases.passage_of(item)
    surroundings = Surroundings(
        version=VERSION,
        markup=phrases.markup,
        length=len(said) if said in phrases.letters else 0,
        holds_link=phrases.holds_link(passage),
        links=sorted(set(map(_address, links))),
        phrases=sorted(phrases.hashes(phrases.near([passage, *map(phrases.range_of, links)], 2 * _REACH))),
    )
    return Wording(_digest(said), msgspec.msgpack.encode(surroundings))


def is_reworded(old: Reference, wording: Wording, item: Reference) -> bool:
    """`wording` is that of `old`. Where the evidence cannot tell, the answer is no."""
    page = item.private.page
    if _digest(letters(item.passage or "")) == wording.digest:
        return False
    if page is None or not item.private.links:
        return True  # a service's comment comes whole, so no reading of ours is in it
    if old.private.rendered and not item.private.rendered:
        return False
    phrases, before = page.derived(_Phrases), _unpacked(wording.surroundings)
    if before is None:
        return not _still_says(page, item.private.links, old.passage, wording.digest)
    if before.markup == phrases.markup:
        return False
    found = (
        phrases.find(letters(old.passage))
        if old.passage
        else phrases.find_digest(wording.digest, before.length)
    )
    # A copy in a teaser or a quotation is not the passage, nor are the same words with the link taken out.
    places = [place for place in found if not before.holds_link or phrases.holds_link(place)]
    if before.length and not places:
        return True
    if old.private.rendered != item.private.rendered:
        return False  # what scripts add would look new
    places += (phrases.range_of(link) for link in item.private.links if _address(link) in before.links)
    known_ground = phrases.near(places, _REACH).intersection(phrases.inside(phrases.passage_of(item)))
    return not phrases.hashes(known_ground).issubset(before.phrases)


def _unpacked(stored: bytes | None) -> Surroundings | None:
    try:
        surroundings = msgspec.msgpack.decode(stored or b"", type=Surroundings)
    except msgspec.DecodeError:
        return None
    return surroundings if surroundings.version == VERSION else None


def _still_says(page: Page, links: Iterable[Link], passage: str | None, digest: str) -> bool:
    """For a passage without surroundings. It began and ended at punctuation or markup, or was cut short."""
    if digest == _digest(""):
        return True
    if letters(passage or "") not in page.derived(_Phrases).letters:
        return False
    text, limit = page.text, _FIRST_RELEASE_LIMIT
    marks = {0, len(text), *(edge for run in page.runs for edge in (run.start, run.end))}
    cuts = sorted(marks.union(*(match.span() for match in _PUNCTUATION.finditer(text))))
    pieces = [letters(text[start:end]).encode() for start, end in pairwise(cuts)]
    for first in filter(pieces.__getitem__, range(len(pieces))):
        so_far = blake2b(digest_size=16)
        for piece in filter(None, pieces[first : bisect_right(cuts, cuts[first] + limit) - 1]):
            so_far.update(piece)
            if so_far.hexdigest() == digest:
                return True
    starts = {*cuts, *(cut - limit for cut in cuts), *(link.start - limit // 2 for link in links)}
    return any(_digest(letters(text[at : at + limit])) == digest for at in starts)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _address(link: Link) -> int:
    return _hash(url_key(link.url))
