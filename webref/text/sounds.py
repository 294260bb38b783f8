"""Whether a Japanese name and one in Latin letters sound alike: 横浜 and Yokohama, カイト and Kite."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from webref.text.folding import letters
from webref.text.words import Token

_KANA_NAME = re.compile(r"(?:KATAKANA|HIRAGANA) LETTER (?:SMALL )?(\w+)")
# Spellings of one sound, in Hepburn, Kunrei and English, and sounds that Japanese does not tell apart.
_SPELLINGS = re.compile(
    r"(?P<s>sh|th|c(?=[eiy])|ti(?=on))|(?P<t>t?ch|ts)|(?P<k>ck|[cq])|(?P<ks>x)|(?P<h>ph|f)|(?P<r>l)|(?P<b>v)"
    r"|(?P<z>j)|(?P<n>m(?=[bp])|ng\b)"
)
# A vowel after r is what makes it sound, in English as in its katakana.
_SILENT = re.compile(r"(?<=[aeiou])r(?![aeiouy])")
_VOWELS = re.compile("[aeiouyw]")
_DOUBLED = re.compile(r"(.)\1+")


def romanised(tokens: Iterable[Token]) -> str:
    """In lower case and without spaces. A word that the dictionary cannot read stays as it is written."""
    return "".join(map(_syllable, letters("".join(token.reading or token.surface for token in tokens))))


@lru_cache(maxsize=4096)
def _syllable(char: str) -> str:
    kana = _KANA_NAME.match(unicodedata.name(char, ""))
    return "" if char in "ッっー" else kana[1].lower() if kana else char


def consonants(latin: str) -> str:
    """What is left of a word in every way of writing it, since a loanword's vowels are unpredictable."""
    spelled = _SPELLINGS.sub(lambda match: str(match.lastgroup), _SILENT.sub("", latin.lower()))
    return _DOUBLED.sub(r"\1", _VOWELS.sub("", letters(spelled)))
