"""Tokenisers. Both Japanese ones use the IPA dictionary, so their parts of speech agree."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from webref.errors import InputError, import_extra
from webref.text.scripts import JAPANESE_LETTER

_REMEMBERED_LINES = 1024
_LINE = re.compile(r"[^\n\t\0]+")
_PLAIN_TOKEN = re.compile(r"(?P<number>\d+(?:[.,]\d+)*(?!\w))|(?P<word>\w+(?:['’&-]\w+)*)|(?P<symbol>\S)")


# A surface, its base form, part of speech and reading.
_Morpheme = tuple[str, str, tuple[str, ...], str]


class Token(NamedTuple):
    """`pos` has IPADIC's four levels, as in ("名詞", "固有名詞", "人名", "姓").

    In a line without Japanese its first level is "word", "number" or "symbol", and `base` is lower case.
    """

    surface: str
    base: str
    pos: tuple[str, ...]
    start: int
    reading: str = ""  # in katakana, where the dictionary has the word

    @property
    def end(self) -> int:
        return self.start + len(self.surface)


class Tokenizer(ABC):
    def __init__(self) -> None:
        # Titles, headings and footers recur, between the analyses of a page and between a site's pages.
        self._remembered = lru_cache(_REMEMBERED_LINES)(lambda line: tuple(self._morphemes(line)))

    def tokenize(self, text: str) -> list[Token]:
        """The tokens of a text, without white space. Only lines with Japanese cost a dictionary."""
        tokens: list[Token] = []
        for line in _LINE.finditer(text):
            split = self._japanese if JAPANESE_LETTER.search(line[0]) else _plain
            tokens += split(line[0], line.start())
        return tokens

    def _japanese(self, line: str, offset: int) -> Iterator[Token]:
        position = 0
        for surface, base, pos, reading in self._remembered(line):
            start = line.find(surface, position)
            if surface.strip() and start >= 0:
                position = start + len(surface)
                yield Token(
                    surface, surface if base == "*" else base, pos, offset + start, reading.strip("*")
                )

    @abstractmethod
    def _morphemes(self, line: str) -> Iterator[_Morpheme]: ...


def _plain(line: str, offset: int) -> Iterator[Token]:
    for match in _PLAIN_TOKEN.finditer(line):
        yield Token(match[0], match[0].lower(), (str(match.lastgroup), "*", "*", "*"), offset + match.start())


class _Janome(Tokenizer):
    @cached_property
    def _janome(self) -> Any:
        # Imported late: the dictionary takes 140 MB, and many runs need no words.
        from janome.tokenizer import Tokenizer as JanomeTokenizer

        return JanomeTokenizer()

    def _morphemes(self, line: str) -> Iterator[_Morpheme]:
        for token in self._janome.tokenize(line):
            yield token.surface, token.base_form, tuple(token.part_of_speech.split(",")), token.reading


class _Fugashi(Tokenizer):
    def __init__(self) -> None:
        super().__init__()
        self._tagger = import_extra("fugashi", "fast").GenericTagger(
            import_extra("ipadic", "fast").MECAB_ARGS
        )

    def _morphemes(self, line: str) -> Iterator[_Morpheme]:
        for word in self._tagger(line):
            yield word.surface, word.feature[6], tuple(word.feature[:4]), "".join(word.feature[7:8])


def quickest_tokenizer() -> str:
    return "fugashi" if find_spec("fugashi") and find_spec("ipadic") else "janome"


@cache
def get_tokenizer(name: str = "janome") -> Tokenizer:
    if name not in ("janome", "fugashi"):
        raise InputError(f"WEBREF_TOKENIZER must be janome or fugashi, not {name!r}")
    return _Janome() if name == "janome" else _Fugashi()
