"""Finds the evaluative words and faces of a text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from webref.text.folding import fold
from webref.text.scripts import KANJI
from webref.text.words import Token

# The longest entry, as a tokeniser cuts it.
_MAX_TOKENS = 8
# Forms that make a verdict of almost any word, by their weight.
_PATTERNS = {
    2: re.compile(
        r"(?<=[いきしちみりべめけえ見])(?:やす|易)(?=[いくかさそ])|\b[Ww]ell[- ](?!known|being)[a-z]+ed\b"
    ),
    1: re.compile(r"(?<=[てで])くれ(?=[るてま])|\b(?:[Ll]ots|[Tt]ons|[Pp]lenty|[Ll]oads) of\b"),
    -1: re.compile(r"(?<=[てで])(?:ほし|欲し)かった|(?<=ば)(?:よ|良)かった|\b(?:I wish|not enough)\b"),
    -2: re.compile(
        rf"(?<=[いきしちみりべめけえ見])(?:にく|づら|辛)(?=[いくかさそ])|(?<=[{KANJI}いし])(?:すぎ|過ぎ)(?=[るてま。])|だらけ"
        r"|\b(?:is|are|was|way|far|bit) too [a-z]+|\bless [a-z]+ than\b"
    ),
}


class Rating(NamedTuple):
    weight: int
    is_about_page: bool = False


class Hit(NamedTuple):
    start: int
    end: int
    rating: Rating


@dataclass(frozen=True)
class _Lexicon:
    words: dict[str, Rating]  # folded, without spaces
    faces: dict[str, Rating]
    face_pattern: re.Pattern[str]


@cache
def _lexicon() -> _Lexicon:
    words: dict[str, Rating] = {}
    faces: dict[str, Rating] = {}
    for language in ("ja", "en"):
        for face, weight, page, body in re.findall(
            r"^\[(face )?(-?\d)( page)?\]\n([^\[]*)", _source(language), re.MULTILINE
        ):
            rating = Rating(int(weight), bool(page))
            for term in re.split(r",\s", body.strip()):
                if face:
                    faces[normal(term)] = rating
                else:
                    words[fold(term).replace(" ", "")] = rating
    # A face made of letters, like "orz", must not be part of a word or an address.
    alternatives = (
        rf"(?<![A-Za-z0-9]){re.escape(face)}(?![A-Za-z0-9])" if face.isascii() else re.escape(face)
        for face in sorted(faces, key=len, reverse=True)
    )
    return _Lexicon(words, faces, re.compile("|".join(alternatives)))


def normal(text: str) -> str:
    """The form of a text in which words and faces are looked up."""
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def rated_words(text: str, tokens: Sequence[Token]) -> list[Hit]:
    """Listed words, and phrases built on a pattern where no listed word is."""
    listed = list(_listed_words(tokens))
    taken = {offset for hit in listed for offset in range(hit.start, hit.end)}
    built = (
        Hit(*match.span(), Rating(weight))
        for weight, pattern in _PATTERNS.items()
        for match in pattern.finditer(text)
        if taken.isdisjoint(range(*match.span()))
    )
    return sorted([*listed, *built])


def _listed_words(tokens: Sequence[Token]) -> Iterator[Hit]:
    """The longest entry at each place. Its last token may be inflected."""
    words, place = _lexicon().words, 0
    while place < len(tokens):
        stem, found = "", None
        for length, token in enumerate(tokens[place : place + _MAX_TOKENS], 1):
            surface = token.surface.casefold()
            if rating := words.get(stem + surface) or words.get(stem + token.base.rpartition("-")[2]):
                found = length, rating
            stem += surface
        if found and (found[1].weight or not _is_negated_adverb(tokens, place)):
            yield Hit(tokens[place].start, tokens[place + found[0] - 1].end, found[1])
        elif found:
            yield Hit(tokens[place].start, tokens[place].end, Rating(2))
        place += found[0] if found else 1


def _is_negated_adverb(tokens: Sequence[Token], place: int) -> bool:
    """よく mostly means "often", but よくない is "not good"."""
    following = "".join(token.surface for token in tokens[place + 1 : place + 3])
    return tokens[place].surface in ("よく", "良く") and bool(
        re.match("[はも]?(?:な[いくかさ]|あり)", following)
    )


def faces(text: str) -> Iterator[Hit]:
    lexicon = _lexicon()
    return (Hit(*match.span(), lexicon.faces[match[0]]) for match in lexicon.face_pattern.finditer(text))


def scales(text: str) -> Iterator[Hit]:
    """Much or little of something good or bad: 精度が低い, "fewer errors"."""
    for pattern in _scale_patterns():
        for match in pattern.finditer(text):
            yield Hit(*match.span(), Rating(1 if bool(match["good"]) == bool(match["much"]) else -1))


@cache
def _scale_patterns() -> tuple[re.Pattern[str], ...]:
    terms = {
        name: "|".join(sorted(re.split(r",\s", body.strip()), key=len, reverse=True))
        for name, body in re.findall(r"^\[(\w+ \w+)\]\n((?:.+\n)+)", _source("scales"), re.MULTILINE)
    }

    def parts(language: str) -> tuple[str, str]:
        good, bad, much, little = (terms[f"{language} {name}"] for name in ("good", "bad", "much", "little"))
        return f"(?:(?P<good>{good})|{bad})", f"(?:(?P<much>{much})|{little})"

    (thing, amount), (noun, size) = parts("ja"), parts("en")
    return (
        re.compile(rf"{thing}[がはものにを](?:[^、。がはを]{{0,5}}?){amount}"),
        re.compile(
            rf"\b{size} (?:(?<!more )(?<!most )(?<!less )(?!of |to |and |for |in )[\w-]+ )?{noun}s?\b",
            re.IGNORECASE,
        ),
        re.compile(
            rf"\b{noun}s? (?:is|are|was|were|can be|gets?) (?:(?!not )\w+ ){{0,2}}{size}\b", re.IGNORECASE
        ),
    )


def _source(name: str) -> str:
    return files(__package__).joinpath(f"lexicons/{name}.txt").read_text(encoding="utf-8")
