"""Tells an author's edit from a change in how we find passages.

Two passages that differ prove nothing, since either may have come from another release or setting. So the
question is put to the page: is the old passage still there, and was all of the new one there before?
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import pairwise

import msgspec

from webref.analysis.names import wherever_written
from webref.analysis.names.places import is_around_content
from webref.items import Reference
from webref.page import Link, Occurrence, Page, Spot
from webref.references.phrases import PUNCTUATION, REACH, Phrases, Range, digest, letters_digest, short_hash
from webref.text.folding import letters
from webref.urls import url_key

# Of `Surroundings` and the cutting of phrases. Nothing about finding passages bears on it.
VERSION = 1
# Where the release that kept no surroundings cut a long passage short, in characters.
_FIRST_RELEASE_LIMIT = 1500


class Said(msgspec.Struct, array_like=True, frozen=True):
    digest: str  # of a passage's letters
    length: int


class Surroundings(msgspec.Struct, array_like=True):
    """What stood round a passage, as hashes. Add fields at the end, with a default, and change none."""

    version: int
    markup: str  # of the whole page
    length: int  # of the passage, in letters; 0 where there is none to look for
    holds_link: bool
    links: list[int]  # the addresses that were taken to lead to the target
    phrases: list[int]
    passages: list[Said] | None = None  # None: from before every passage was kept
    names: list[int] = []  # those that were looked for
    hrefs: list[int] | None = None  # of all the page's links, to tell a new link from a newly counted one


@dataclass(frozen=True, slots=True)
class Wording:
    """What is kept of a passage even where no text is."""

    digest: str  # of its letters
    surroundings: bytes | None = None

    def unpacked(self) -> Surroundings | None:
        try:
            surroundings = msgspec.msgpack.decode(self.surroundings or b"", type=Surroundings)
        except msgspec.DecodeError:
            return None
        return surroundings if surroundings.version == VERSION else None


def spots_of(item: Reference) -> list[Spot]:
    return [*item.private.links, *item.private.occurrences]


def content_passages(item: Reference) -> list[tuple[str, Spot]]:
    """Its most telling passage, and those of the others that are no teaser or side box."""
    page, spots = item.private.page, item.private.mention_spots
    return [
        (text, spot)
        for text, spot in zip((mention["passage"] for mention in item.mentions), spots, strict=False)
        if page and text and spot and (text == item.passage or not is_around_content(page, spot.start))
    ]


def wording_of(item: Reference) -> Wording:
    said, page, spots = letters(item.passage or ""), item.private.page, spots_of(item)
    if page is None or not spots:
        return Wording(digest(said))
    phrases = page.derived(Phrases)
    passage, passages = _own_passage(phrases, item), content_passages(item)
    places = [passage, *(phrases.passage_at(text, spot) for text, spot in passages)]
    places += map(phrases.range_of, [*spots, *wherever_written(page, item.private.aliases)])
    surroundings = Surroundings(
        version=VERSION,
        markup=phrases.markup,
        length=len(said) if said in phrases.letters else 0,
        holds_link=not isinstance(item.private.link, Occurrence) and phrases.holds_link(passage),
        links=sorted(set(map(_address, item.private.links))),
        phrases=sorted(phrases.hashes(phrases.near(places, 2 * REACH))),
        passages=[
            Said(letters_digest(text), len(letters(text)))
            for text, _ in passages
            if letters(text) in phrases.letters
        ],
        names=sorted({short_hash(letters(alias)) for alias in item.private.aliases}),
        hrefs=sorted(page.derived(_hrefs)),
    )
    return Wording(digest(said), msgspec.msgpack.encode(surroundings))


def is_reworded(old: Reference, wording: Wording, item: Reference) -> bool:
    """Of the most telling passage. `wording` is that of `old`. Where the evidence cannot tell, it is not."""
    page = item.private.page
    if letters_digest(item.passage) == wording.digest:
        return False
    if page is None or not spots_of(item):
        return True  # a service's comment comes whole, so no reading of ours is in it
    if old.private.rendered and not item.private.rendered:
        return False
    phrases, before = page.derived(Phrases), wording.unpacked()
    if before is None:
        return not _still_says(page, item.private.links, old.passage, wording.digest)
    if before.markup == phrases.markup:
        return False
    found = phrases.places_of(wording.digest, before.length, old.passage)
    # A copy in a teaser or a quotation is not the passage, nor are the same words with the link taken out.
    places = [place for place in found if not before.holds_link or phrases.holds_link(place)]
    if before.length and not places:
        return True
    if old.private.rendered != item.private.rendered:
        return False  # what scripts add would look new
    ground = phrases.ground([*places, *known_places(before, item)])
    return phrases.has_unseen(_own_passage(phrases, item), ground, set(before.phrases))


def known_places(before: Surroundings, item: Reference) -> list[Range]:
    """The item's links and names that, if the page had them before, had their surroundings kept."""
    assert item.private.page
    counted, hrefs, names = set(before.links), set(before.hrefs or ()), set(before.names)
    spots: list[Spot] = [
        link
        for link in item.private.links
        if _address(link) in counted or (before.hrefs is not None and short_hash(link.href) not in hrefs)
    ]
    spots += (one for one in item.private.occurrences if short_hash(letters(one.anchor_text)) in names)
    return list(map(item.private.page.derived(Phrases).range_of, spots))


def _own_passage(phrases: Phrases, item: Reference) -> Range:
    return phrases.passage_at(item.passage or "", item.private.link or spots_of(item)[0])


def _hrefs(page: Page) -> set[int]:
    return {short_hash(link.href) for link in page.links}


def _still_says(page: Page, links: Iterable[Link], passage: str | None, stored: str) -> bool:
    """For a passage without surroundings. It began and ended at punctuation or markup, or was cut short."""
    if stored == digest(""):
        return True
    if letters(passage or "") not in page.derived(Phrases).letters:
        return False
    text, limit = page.text, _FIRST_RELEASE_LIMIT
    marks = {0, len(text), *(edge for run in page.runs for edge in (run.start, run.end))}
    cuts = sorted(marks.union(*(match.span() for match in PUNCTUATION.finditer(text))))
    pieces = [letters(text[start:end]).encode() for start, end in pairwise(cuts)]
    for first in filter(pieces.__getitem__, range(len(pieces))):
        so_far = blake2b(digest_size=16)
        for piece in filter(None, pieces[first : bisect_right(cuts, cuts[first] + limit) - 1]):
            so_far.update(piece)
            if so_far.hexdigest() == stored:
                return True
    starts = {*cuts, *(cut - limit for cut in cuts), *(link.start - limit // 2 for link in links)}
    return any(letters_digest(text[at : at + limit]) == stored for at in starts)


def _address(link: Link) -> int:
    return short_hash(url_key(link.url))
