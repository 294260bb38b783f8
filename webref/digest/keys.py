"""Finds a term in many texts without a tokeniser, which would be too slow for weeks of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import add

from webref.text.folding import fold
from webref.text.scripts import ANY_KANJI, HIRAGANA, KATAKANA

_UNSPACED = f"{HIRAGANA}{ANY_KANJI}〆ヶ"
_RUN = re.compile(rf"[{_UNSPACED}]+|(?:(?!ヶ)[{KATAKANA}])+|[^\W_{KATAKANA}{_UNSPACED}]+[+#]*")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_POSSESSIVE = re.compile(r"['’]s\b")


def key_of(text: str) -> str:
    """What all spellings of a term share: folded, singular, with a space wherever the script changes."""
    return " ".join(map(_singular, _RUN.findall(_POSSESSIVE.sub("", fold(text)))))


@lru_cache(65_536)
def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "sis", "virus", "news")):
        return word
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else word[:-1]


def contains(key: str, part: str) -> bool:
    """Latin and katakana words must match whole: タイ is not in タイトル."""
    return part in key and _needle(part) in f" {key} "


def _needle(key: str) -> str:
    return f"{'' if _IS_UNSPACED(key[0]) else ' '}{key}{'' if _IS_UNSPACED(key[-1]) else ' '}"


def _atoms(key: str) -> set[str]:
    """Words, and each pair of neighbouring kanji or hiragana."""
    atoms: set[str] = set()
    for run in key.split():
        atoms.update(map(add, run, run[1:]) if _IS_UNSPACED(run) else (run,))
    return atoms


class TextIndex:
    def __init__(self, texts: Iterable[str]) -> None:
        self._keys = [f" {key_of(text)} " for text in texts]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, key in enumerate(self._keys):
            for atom in _atoms(key):
                self._holders[atom].append(number)

    def find(self, key: str) -> list[int]:
        """The numbers of the texts that hold the term."""
        needle = _needle(key)
        holders = (self._holders.get(atom, ()) for atom in _atoms(key))
        fewest = min(holders, key=len, default=range(len(self._keys)))
        return [number for number in fewest if needle in self._keys[number]]
