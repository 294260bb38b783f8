"""What is worth knowing of a block's text later on, when the text itself may not have been kept."""

import re
from zlib import crc32

import msgspec

from webref.analysis.changes import noise_patterns as patterns
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.fingerprints import hashed, normalise
from webref.analysis.changes.links import entry_address
from webref.analysis.changes.markup import LONGEST_LABEL, markup_round
from webref.analysis.changes.masking import LETTER, LONGEST_LABELLED, Flag, MaskedText
from webref.text.dates import Moment, Period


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
    rules: int = 1  # the `RULES` that described it
    letters: int = 0  # a hash without punctuation, or the order of hashtags

    @property
    def is_stale(self) -> bool:
        return self.rules != RULES


# Raise it when the same block would get other features or another region. The earlier rules need not be kept.
RULES = 3

_SHORTEST_HEADLINE = 20
_END_LENGTH = 8
_PRIME = 2**31 - 1
# Without a factor, the residue of a very short text would be its own bytes.
_SCRAMBLE = 1_103_515_245

_FIGURE = re.compile(r"\d[\d,.]*")
# Not what is part of a figure: "1.5", "-5", "9:00", "1/2".
_PUNCTUATION = re.compile(
    r"[\"'‘’“”«»「」『』()\[\]{}【】!?;、。・•|…_*.,:/–—-]"
    r"(?:(?<![.,:/–—-])|(?<=[–—-])(?! ?\d)|(?<=[.,:/])(?:(?!\d)|(?<=[^\d\s].)))"
)
_PLAIN_MARKS = dict(zip("‘’“”–—‐−〜", "''\"\"----~", strict=True))
_TYPOGRAPHY = re.compile(f"[{''.join(_PLAIN_MARKS)}]")


def joined_residue(parts: list[BlockFeatures]) -> int:
    """The residue that the parts' texts would have if they were one block."""
    joined = 0
    for part in parts:
        joined = (joined * pow(256, part.size, _PRIME) + part.residue) % _PRIME
    return joined


def residue(text: str) -> int:
    return _residue(normalise(text).encode(errors="replace"))


def _residue(plain: bytes) -> int:
    return int.from_bytes(plain) % _PRIME * _SCRAMBLE % _PRIME


def hash_of_words(masked_text: str, block: Block, is_feed: bool) -> bytes:
    return _hash_of(_words(masked_text), block, is_feed)


def _hash_of(words: str, block: Block, is_feed: bool) -> bytes:
    key = hashed(f"{words} picture" if block.is_picture else words)
    return hashed(key.hex() + entry_address(block)) if is_feed else key


def _words(masked_text: str) -> str:
    if not masked_text.isascii():
        masked_text = _TYPOGRAPHY.sub(lambda mark: _PLAIN_MARKS[mark[0]], masked_text)
    return normalise(masked_text).replace("\0", "").strip("|·•,:()[]")


def describe(masked: MaskedText, is_feed: bool) -> BlockFeatures:
    plain, words = normalise(masked.compared).encode(errors="replace"), _words(masked.text)
    flags = masked.flags | _kind_flags(masked, len(plain))
    if flags & Flag.WORDLESS and patterns.BARE_NUMBER.fullmatch(words) and not _is_labelled(masked):
        flags |= Flag.UNLABELLED
    return BlockFeatures(
        flags=flags,
        words=_hash_of(words, masked.block, is_feed),
        shape=_checksum(_FIGURE.sub("0", words) if masked.has_digits else words),
        tokenless=_checksum(patterns.TOKEN.sub("", masked.text) if masked.has_digits else masked.text),
        head=_checksum(words[:_END_LENGTH]) >> 8,
        tail=_checksum(words[-_END_LENGTH:]) >> 8,
        moments=tuple([moment for _, moment in masked.parts if moment]),
        ages=masked.ages,
        size=len(plain),
        residue=_residue(plain),
        period=masked.period,
        rules=RULES,
        letters=_checksum(_letters(masked)),
    )


def _letters(masked: MaskedText) -> str:
    letters = normalise(_PUNCTUATION.sub("", masked.text))
    return "#".join(sorted(letters.split("#"))) if letters.startswith("#") else letters


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _kind_flags(masked: MaskedText, size: int) -> int:
    block, text, flags = masked.block, masked.text, 0
    if block.is_picture:
        return Flag.PICTURE
    if not LETTER.search(text):
        flags |= Flag.WORDLESS
        if masked.flags and not any(moment for _, moment in masked.parts) and not _FIGURE.search(text):
            flags |= Flag.ONLY_VOLATILE
    elif block.hrefs and block.block_type in ("link", "heading") and len(text.encode()) >= _SHORTEST_HEADLINE:
        flags |= Flag.HEADLINE
    if size <= LONGEST_LABELLED:
        flags |= Flag.PRICE if masked.has_digits and patterns.PRICE.search(text) else 0
        flags |= Flag.STATE if patterns.STATE.search(text) else 0
    return flags | Flag.WEATHER if _is_weather(masked) else flags


def _is_weather(masked: MaskedText) -> bool:
    """A temperature and a word for the sky, in this block or shared with the one beside it."""
    text = masked.text
    if len(text) > 2 * LONGEST_LABEL:
        return False
    if masked.has_digits and patterns.TEMPERATURE.search(text):
        has_both = any(map(patterns.SKY.search, [text, *masked.neighbours]))
    else:
        has_both = bool(patterns.SKY.search(text)) and any(
            map(patterns.TEMPERATURE.search, masked.neighbours)
        )
    return has_both and not patterns.is_announcement(text)


def _is_labelled(number: MaskedText) -> bool:
    if number.block.block_type == "heading" or any(map(LETTER.search, number.neighbours)):
        return True
    return patterns.FIGURE_MARKUP.search(markup_round(number.block.holder)[0]) is not None
