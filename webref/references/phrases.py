"""A page as its letters alone, in which a passage can be found again whatever its markup."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate, pairwise
from zlib import crc32

from webref.page import Link, Page, Spot
from webref.text.folding import fold, letters

# A phrase this many letters from the link or the old passage can be told to be new. Twice as far is kept,
# so that nothing looks new for having moved closer when an advert left.
REACH = 500
PUNCTUATION = re.compile(r"[^\w ]|_")
# Letters are counted ahead for every so many characters, so that placing a name does not read the page.
_STRIDE = 256

Range = tuple[int, int]  # of a page's letters


class Phrases:
    """A page's letters, cut at punctuation, line ends and links. Get it with `page.derived(Phrases)`."""

    def __init__(self, page: Page) -> None:
        self._text = page.text
        edges = sorted({0, len(page.text), *(edge for link in page.links for edge in (link.start, link.end))})
        self._phrases: list[str] = []
        self._first_at = {0: 0}
        for start, end in pairwise(edges):
            pieces = PUNCTUATION.split(fold(page.text[start:end]))
            self._phrases += filter(None, (piece.replace(" ", "") for piece in pieces))
            self._first_at[end] = len(self._phrases)
        self._starts = [0, *accumulate(map(len, self._phrases))]
        self._links = list(map(self.range_of, page.links))
        self.letters = "".join(self._phrases)
        self.markup = digest(page.html)

    def range_of(self, spot: Spot) -> Range:
        if isinstance(spot, Link):
            return self._starts[self._first_at[spot.start]], self._starts[self._first_at[spot.end]]
        stride = spot.start // _STRIDE
        start = self._counts[stride] + len(letters(self._text[stride * _STRIDE : spot.start]))
        return start, start + len(letters(spot.anchor_text))

    @cached_property
    def _counts(self) -> list[int]:
        strides = (self._text[at : at + _STRIDE] for at in range(0, len(self._text), _STRIDE))
        return [0, *accumulate(len(letters(stride)) for stride in strides)]

    def places_of(self, wanted: str, length: int, text: str | None) -> list[Range]:
        """Where a passage stands: by its text, or where none was kept, by the digest of its letters."""
        if text:
            return list(self._find(letters(text)))
        starts = range(len(self.letters) - length + 1 if length else 0)
        return [(at, at + length) for at in starts if digest(self.letters[at : at + length]) == wanted]

    def _find(self, wanted: str) -> Iterator[Range]:
        start = -1
        while wanted and (start := self.letters.find(wanted, start + 1)) >= 0:
            yield start, start + len(wanted)

    def passage_at(self, text: str, spot: Spot) -> Range:
        """The occurrence nearest to its spot. For one that is no stretch of the text, all near the spot."""
        (at, _), said = self.range_of(spot), letters(text)
        around = (at - REACH, at + REACH) if said else (at, at)
        return min(self._find(said), key=lambda place: max(place[0] - at, at + 1 - place[1]), default=around)

    def holds_link(self, place: Range) -> bool:
        return any(max(start, place[0]) < min(end, place[1]) for start, end in self._links)

    def near(self, places: Iterable[Range], reach: int) -> set[int]:
        """The numbers of the phrases that come within `reach`."""
        numbers: set[int] = set()
        for start, end in places:
            first = max(bisect_right(self._starts, start - reach) - 1, 0)
            numbers.update(range(first, min(bisect_left(self._starts, end + reach), len(self._phrases))))
        return numbers

    def ground(self, places: Iterable[Range]) -> set[int]:
        """The phrases that were kept last time, if they stood round these places then."""
        return self.near(places, REACH)

    def has_unseen(self, place: Range, ground: set[int], seen: set[int]) -> bool:
        """Whether a phrase that lies wholly in the place is on that ground, and yet was not seen."""
        inside = range(bisect_left(self._starts, place[0]), bisect_right(self._starts, place[1]) - 1)
        return not self.hashes(ground.intersection(inside)) <= seen

    def hashes(self, numbers: Iterable[int]) -> set[int]:
        return {short_hash(self._phrases[number]) for number in numbers}


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def letters_digest(text: str | None) -> str:
    return digest(letters(text or ""))


def short_hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
