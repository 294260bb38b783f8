"""What is worth knowing of a block's text later on, when the text itself may not have been kept."""

import re
from zlib import crc32

import msgspec

from webref.analysis.changes import noise_patterns as patterns
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.fingerprints import hashed, normalise
from webref.analysis.changes.markup import LONGEST_LABEL, markup_round
from webref.analysis.changes.masking import LETTER, LONGEST_LABELLED, Flag, MaskedText
from webref.text.dates import Moment, Period
from webref.text.folding import fold


class BlockFeatures(msgspec.Struct, array_like=True, gc=False):
    flags: int
    words: bytes  # a hash without the dates and whatever ticks
    shape: int  # a hash without the figures as well
    tokenless: int  # a hash without the words that look like identifiers
    head: int  # hashes of either end: a single edit spares one of them
    tail: int
    moments: tuple[Moment, ...]
    ages: int
    size: int  # in UTF-8 bytes, which weigh Japanese and English about alike
    residue: int  # see `joined_residue`
    period: Period | None = None  # an age that may be a deadline, which only its next change will tell


_SHORTEST_HEADLINE = 20
_END_LENGTH = 8
_PRIME = 2**31 - 1
# Without a factor, the residue of a very short text would be its own bytes.
_SCRAMBLE = 1_103_515_245

_FIGURE = re.compile(r"\d[\d,.]*")
_TYPOGRAPHY = str.maketrans("‘’“”–—‐−〜", "''\"\"----~")


def joined_residue(parts: list[BlockFeatures]) -> int:
    """The residue that the parts' texts would have if they were one block."""
    residue = 0
    for part in parts:
        residue = (residue * pow(256, part.size, _PRIME) + part.residue) % _PRIME
    return residue


def describe(block: Block, text: str, before: Block | None, after: Block | None, now: int) -> BlockFeatures:
    """`text` is the block's, less what the user ignores."""
    neighbours = [
        fold(other.text)
        for other in (before, after)
        if other and 0 < other.end - other.start <= LONGEST_LABEL
    ]
    has_label = before and not before.hrefs and before.end - before.start <= LONGEST_LABEL
    masked = MaskedText(block, text, neighbours, before.text if before and has_label else "", now)
    plain = normalise(text).encode(errors="replace")
    words = normalise(masked.text.translate(_TYPOGRAPHY)).replace("\0", "").strip("|·•,:()[]")
    flags = masked.flags | _kind_flags(block, masked, len(plain))
    if (
        flags & Flag.WORDLESS
        and patterns.BARE_NUMBER.fullmatch(words)
        and not _is_labelled(block, neighbours)
    ):
        flags |= Flag.UNLABELLED
    return BlockFeatures(
        flags=flags,
        words=hashed(f"{words} picture" if block.is_picture else words),
        shape=_checksum(_FIGURE.sub("0", words)),
        tokenless=_checksum(patterns.TOKEN.sub("", masked.text)),
        head=_checksum(words[:_END_LENGTH]) >> 8,
        tail=_checksum(words[-_END_LENGTH:]) >> 8,
        moments=tuple(masked.moments),
        ages=masked.ages,
        size=len(plain),
        residue=int.from_bytes(plain) * _SCRAMBLE % _PRIME,
        period=masked.period,
    )


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _kind_flags(block: Block, masked: MaskedText, size: int) -> int:
    text, flags = masked.text, 0
    if block.is_picture:
        return Flag.PICTURE
    if not LETTER.search(text):
        flags |= Flag.WORDLESS
        if masked.flags and not masked.moments and not _FIGURE.search(text):
            flags |= Flag.ONLY_VOLATILE
    elif block.hrefs and block.block_type in ("link", "heading") and len(text.encode()) >= _SHORTEST_HEADLINE:
        flags |= Flag.HEADLINE
    if size <= LONGEST_LABELLED:
        for flag, pattern in ((Flag.PRICE, patterns.PRICE), (Flag.STATE, patterns.STATE)):
            if pattern.search(text):
                flags |= flag
        if patterns.TICKER.search(text):
            flags |= Flag.TICKER
    return flags | Flag.WEATHER if _is_weather(text, masked.neighbours) else flags


def _is_weather(text: str, neighbours: list[str]) -> bool:
    """A temperature and a word for the sky, in this block or shared with the one beside it."""
    if len(text) > 2 * LONGEST_LABEL:
        return False
    if patterns.TEMPERATURE.search(text):
        has_both = any(map(patterns.SKY.search, [text, *neighbours]))
    else:
        has_both = any(map(patterns.TEMPERATURE.search, neighbours)) and patterns.SKY.search(text) is not None
    return has_both and not patterns.is_announcement(text)


def _is_labelled(number: Block, neighbours: list[str]) -> bool:
    if number.block_type == "heading" or any(map(LETTER.search, neighbours)):
        return True
    return patterns.FIGURE_MARKUP.search(markup_round(number.holder)[0]) is not None
