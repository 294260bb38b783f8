"""What is worth knowing of a block's text later on, when the text itself may not have been kept."""

import re
from zlib import crc32

import msgspec

from webref.analysis.changes import wording
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.fingerprints import hashed, normalise
from webref.analysis.changes.marks import LETTER, LONGEST_LABELLED, Mark, Struck
from webref.analysis.changes.markup import LONGEST_LABEL, markup_round
from webref.analysis.changes.times import Moment, Span
from webref.text.folding import fold


class Traits(msgspec.Struct, array_like=True, gc=False):
    marks: int
    words: bytes  # a hash without the dates and whatever ticks
    shape: int  # a hash without the figures as well
    tokenless: int  # a hash without the words that look like identifiers
    head: int  # hashes of either end: a single edit spares one of them
    tail: int
    moments: tuple[Moment, ...]
    ages: int
    size: int  # in UTF-8 bytes, which weigh Japanese and English about alike
    residue: int  # see `joined_residue`
    span: Span | None = None  # an age that may be a deadline, which only its next change will tell


_SHORTEST_HEADLINE = 20
_END_LENGTH = 8
_PRIME = 2**31 - 1
# Without a factor, the residue of a very short text would be its own bytes.
_SCRAMBLE = 1_103_515_245

_FIGURE = re.compile(r"\d[\d,.]*")
_TYPOGRAPHY = str.maketrans("‘’“”–—‐−〜", "''\"\"----~")


def joined_residue(parts: list[Traits]) -> int:
    """The residue that the parts' texts would have if they were one block."""
    residue = 0
    for part in parts:
        residue = (residue * pow(256, part.size, _PRIME) + part.residue) % _PRIME
    return residue


def describe(block: Block, text: str, before: Block | None, after: Block | None, now: int) -> Traits:
    """`text` is the block's, less what the user ignores."""
    neighbours = [
        fold(other.text)
        for other in (before, after)
        if other and 0 < other.end - other.start <= LONGEST_LABEL
    ]
    has_label = before and not before.hrefs and before.end - before.start <= LONGEST_LABEL
    struck = Struck(block, text, neighbours, before.text if before and has_label else "", now)
    plain = normalise(text).encode(errors="replace")
    words = normalise(struck.text.translate(_TYPOGRAPHY)).replace("\0", "").strip("|·•,:()[]")
    marks = struck.marks | _kind_marks(block, struck, len(plain))
    if marks & Mark.WORDLESS and wording.BARE_NUMBER.fullmatch(words) and not _is_labelled(block, neighbours):
        marks |= Mark.UNLABELLED
    return Traits(
        marks=marks,
        words=hashed(f"{words} picture" if block.is_picture else words),
        shape=_checksum(_FIGURE.sub("0", words)),
        tokenless=_checksum(wording.TOKEN.sub("", struck.text)),
        head=_checksum(words[:_END_LENGTH]) >> 8,
        tail=_checksum(words[-_END_LENGTH:]) >> 8,
        moments=tuple(struck.moments),
        ages=struck.ages,
        size=len(plain),
        residue=int.from_bytes(plain) * _SCRAMBLE % _PRIME,
        span=struck.span,
    )


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _kind_marks(block: Block, struck: Struck, size: int) -> int:
    text, marks = struck.text, 0
    if block.is_picture:
        return Mark.PICTURE
    if not LETTER.search(text):
        marks |= Mark.WORDLESS
        if struck.marks and not struck.moments and not _FIGURE.search(text):
            marks |= Mark.HOLLOW
    elif block.hrefs and block.block_type in ("link", "heading") and len(text.encode()) >= _SHORTEST_HEADLINE:
        marks |= Mark.HEADLINE
    if size <= LONGEST_LABELLED:
        for mark, pattern in ((Mark.PRICE, wording.PRICE), (Mark.STATE, wording.STATE)):
            if pattern.search(text):
                marks |= mark
        if wording.READING.search(text):
            marks |= Mark.READING
    return marks | Mark.WEATHER if _is_weather(text, struck.neighbours) else marks


def _is_weather(text: str, neighbours: list[str]) -> bool:
    """A temperature and a word for the sky, in this block or shared with the one beside it."""
    if len(text) > 2 * LONGEST_LABEL:
        return False
    if wording.TEMPERATURE.search(text):
        has_both = any(map(wording.SKY.search, [text, *neighbours]))
    else:
        has_both = any(map(wording.TEMPERATURE.search, neighbours)) and wording.SKY.search(text) is not None
    return has_both and not wording.is_announcement(text)


def _is_labelled(number: Block, neighbours: list[str]) -> bool:
    if number.block_type == "heading" or any(map(LETTER.search, neighbours)):
        return True
    return wording.FIGURE_MARKUP.search(markup_round(number.holder)[0]) is not None
