"""Forms of a text for comparing it with another, and its width."""

import re
import unicodedata

_NOT_LETTER = re.compile(r"[\W_]+")
_TO_ASCII = {ord("\u3000"): " "} | {wide: chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
_WIDE = re.compile("[\u3000！-～]+")


def fold(text: str) -> str:
    """Blind to width and case."""
    return unicodedata.normalize("NFKC", text).casefold()


def narrow(text: str) -> str:
    """With full-width letters, digits and signs in ASCII. Unlike folding, it moves no position."""
    return _WIDE.sub(lambda wide: wide[0].translate(_TO_ASCII), text)  # translating it all is slow


def letters(text: str) -> str:
    """The folded letters and digits alone."""
    return _NOT_LETTER.sub("", fold(text))


def display_width(text: str) -> int:
    """In columns, of which a Japanese letter takes two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
