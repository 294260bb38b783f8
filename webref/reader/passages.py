"""Asks which of the numbered sentences round a link or a name are its passage.

The sentences come from the page's markup alone, so retraining a model changes no question.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from webref.analysis.passages.extent import MAX_PASSAGE, Range
from webref.analysis.passages.geometry import ancestors, around
from webref.analysis.passages.pieces import Piece
from webref.analysis.passages.place import Place, Referent
from webref.page import HEADING_TAGS, Page, Spot
from webref.page.landmarks import Landmark, Landmarks
from webref.reader.opinions import STANCE_RULES, STANCES, Stance
from webref.reader.questions import CAUTION, Question, Reply, UnusableReplyError, heading
from webref.text.cleaning import one_line

# Pieces and bytes to show on each side. Passages reach further forward than back.
_BEFORE, _AFTER = (8, 550), (10, 800)
# Of a longer piece, the start and the words round the target tell what it is about.
_SHOWN = 260
# A "Read more" or a picture may stand this many pieces from its passage. Any other link or name is in it.
_APART = 3
_OPEN, _CLOSE = "⟦", "⟧"
_NO_MARKS = str.maketrans(_OPEN + _CLOSE, "[]")
_TELLING_TAGS = (*HEADING_TAGS, "li", "dt", "dd", "td", "th", "figcaption", "blockquote", "pre")
_RANK = re.compile(r"\d{1,3}[.)．]\s+(?=\w)")
_FRAME = Landmark.MENU | Landmark.FOOTER | Landmark.SIDE | Landmark.SHARE | Landmark.COMMENTS


class Reading(NamedTuple):
    span: Range  # of the page's text; empty where nothing is said
    stance: Stance


class PassageQuestion(Question[Reading]):
    instructions = f"""\
You are given numbered lines from a web page. A link to a target, or its name, is marked \
{_OPEN}thus{_CLOSE}, and other links [thus]. A tag such as <p> opens each block; <li><li> is an entry within \
an entry. {CAUTION}

"first" and "last" are the lines that an analyst would clip as what the page says about the target:
- In prose: the sentence with the mark, and the adjacent sentences that are still about the target itself. \
Stop where the writer moves on, and in doubt stop early. Where the target is only cited for a fact or named \
in passing, that sentence alone.
- In a list, table or card, or under a heading: the marked title and the description that belongs to it, \
and nothing of the neighbouring entries or of a heading over several. A listed title with no description \
is its own passage.
- Where the heading above names the target, start at that heading, and end with the description that opens \
the section: the whole of a short one, the first paragraph of a long one.
- In an embedded post: the post's text, with its signature only if the mark is in that.
- Where the link is only an address, a picture, or a word such as "Download" or "here": the heading or \
sentences that present it too.
- 0 and 0 where nothing is said: navigation, share and follow buttons, credits, legal footers, advert \
buttons, and an address with no words about it. A name without a link always has a passage.

{STANCE_RULES}

Reply with JSON alone, such as {{"first": 3, "last": 4, "opinion": "neutral"}}."""

    def __init__(self, page: Page, spot: Spot, target: str) -> None:
        """`target` is a `target_line`."""
        place = self._place = Place(page, spot, Referent([spot], None))
        before = list(_within(place.outward(-1), *_BEFORE))[::-1]
        own: list[Piece | None] = [*_own_pieces(place)]
        own = own or [None]  # a picture on a line of its own
        self._lines = [*before, *own, *_within(place.outward(1), *_AFTER)]
        opening, closing = len(before) + 1, len(before) + len(own)
        nothing, apart = [0] if place.url else [], _APART if place.url and place.is_nameless else 0
        self.fields = {
            "first": [*nothing, *range(1, min(closing + apart, len(self._lines)) + 1)],
            "last": [*nothing, *range(max(opening - apart, 1), len(self._lines) + 1)],
            "opinion": list(STANCES),
        }
        boxes = page.derived(Landmarks).of(spot.element) & _FRAME
        inside = [f"Inside: {', '.join(str(box.name).lower() for box in boxes)}"] if boxes else []
        self.text = "\n".join((*heading(page), target, *inside, *self._numbered()))

    def meaning(self, reply: Reply) -> Reading:
        first, last = int(str(reply["first"])), int(str(reply["last"]))
        if first > last or (last and not first):
            raise UnusableReplyError("its lines are no run")
        pieces = list(filter(None, self._lines[first - 1 : last])) if first else []
        span = (_start_of(pieces[0]), pieces[-1].end) if pieces else (0, 0)
        return Reading(span, STANCES[str(reply["opinion"])])

    def _numbered(self) -> Iterator[str]:
        paragraph = None
        for number, piece in enumerate(self._lines, 1):
            if piece is None:
                yield f"{number} {self._picture}"
                continue
            tag = "" if piece.paragraph == paragraph else f"{_tag(piece)} "
            paragraph = piece.paragraph
            yield f"{number} {tag}{_clipped(self._marked(piece))}"

    @property
    def _picture(self) -> str:
        spot = self._place.spot
        kind = "embedded" if spot.element.tag == "iframe" else "picture"
        return f"{_OPEN}{one_line(f'{kind} {spot.anchor_text[:60]}').translate(_NO_MARKS)}{_CLOSE}"

    def _marked(self, piece: Piece) -> str:
        place, spot = self._place, self._place.spot
        start = (
            max(piece.start, min(spot.start, piece.end) - MAX_PASSAGE) if self._holds(piece) else piece.start
        )
        end = min(piece.end, start + 2 * MAX_PASSAGE)
        letters = list(place.page.text[start:end].translate(_NO_MARKS))
        links = [link for link in place.geometry.links_in(start, end) if link is not spot.element]
        marks = [(link.start, link.end, "[", "]") for link in links]
        for first, last, opening, closing in (*marks, (spot.start, spot.end, _OPEN, _CLOSE)):
            first, last = max(first, start) - start, min(last, end) - start
            if first < last:
                letters[first] = opening + letters[first]
                letters[last - 1] += closing
        if spot.start == spot.end and self._holds(piece):
            letters.insert(max(spot.start - start, 0), self._picture)
        return one_line("".join(letters))

    def _holds(self, piece: Piece) -> bool:
        return piece in (self._place.own or ())


def _tag(piece: Piece) -> str:
    """An entry of a list within a list has two."""
    holder = piece.block if piece.block.tag in _TELLING_TAGS else around(piece.block, *_TELLING_TAGS)
    is_nested = holder and holder.tag == "li" and any(outer.tag == "li" for outer in ancestors(holder))
    return "<li><li>" if is_nested else f"<{holder.tag if holder else 'p'}>"


def _start_of(piece: Piece) -> int:
    """A heading's place in a ranking is not said of its target."""
    rank = _RANK.match(piece.text) if piece.block.tag in HEADING_TAGS else None
    return piece.start + (rank.end() if rank else 0)


def _own_pieces(place: Place) -> Iterator[Piece]:
    """A link round a whole article is cut short."""
    piece, last = place.own or (None, None)
    for _ in range(_AFTER[0]):
        if piece:
            yield piece
            piece = None if piece is last else place.pieces.beside(piece, 1)


def _within(pieces: Iterator[Piece], most: int, room: int) -> Iterator[Piece]:
    for piece in islice(pieces, most):
        yield piece
        if (room := room - len(piece.text[:_SHOWN].encode(errors="replace"))) <= 0:
            return


def _clipped(line: str) -> str:
    mark = line.find(_OPEN)
    start, end = max(0, mark - _SHOWN), mark + 2 * _SHOWN if mark >= 0 else _SHOWN
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))
