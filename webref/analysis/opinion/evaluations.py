"""Each cue of a passage in its context: which way it points, and the signs that it is meant of the target."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webref.analysis.opinion.clauses import Clause
from webref.analysis.opinion.cues import Cue
from webref.analysis.opinion.negation import is_negated
from webref.analysis.opinion.target import MARK
from webref.text.scripts import HIRAGANA, JAPANESE_LETTER, KANJI, KATAKANA
from webref.text.words import Token

_INTENSIFIER = re.compile(
    r"(?:とて?っ?ても|とても|非常に|かなり|大変|たいへん|すごく|凄く|めっちゃ|めちゃ"
    r"|超|本当に|実に|結構|けっこう|なかなか|やや|ちょっと|少し|少々"
    r"|若干|割と|わりと|とにかく|ずいぶん|随分|相当|驚くほど|意外と|より|一番|とんでもなく"
    r"|最も|極めて|きわめて|特に|大いに|すごい|ものすごく|めちゃくちゃ|相当に|だいぶ|あまりに"
    r"|\b(?:very|really|so|super|extremely|incredibly|quite|pretty|fairly|too|highly"
    r"|surprisingly|the most|especially|particularly|absolutely|remarkably"
    r"|a bit|a little|rather|a lot|much|significant|somewhat|truly) )$",
    re.IGNORECASE,
)
_SUPPOSED_BEFORE = re.compile(
    r"\b(?:if|whether|when|unless|how to|to (?:get|find|make))\b[^,;]*$", re.IGNORECASE
)
_SUPPOSED_AFTER = re.compile(
    rf"(?:な|の|い)?[{KANJI}{KATAKANA}]{{1,8}}を(?:紹介|お届け|提供|募集)"
    rf"|[{HIRAGANA}]{{0,4}}(?:場合|とき|時[はに]|なら(?!な)|たら|れば|[人方子][はにの向]|のか)"
    r"|[^、。]{0,4}(?:にするため|にしたい|を目指|を実現)"
)
_PRONOUN_BEFORE = re.compile(r"\b(?:[Ii]t|[Tt]hey)(?:'s|'re)?(?: \w+){0,2} $")
_READER = re.compile(r"\b[Yy]our?\b")
_SELLER = re.compile(r"\b(?:[Oo]ur|[Ww]e)\b|当社|弊社|当店|お客様")
# More than a negation or an intensifier spans.
_CONTEXT = 40
# In letters of English: next to the target, and within about a clause of it.
_BESIDE, _NEAR = 12, 45
# A Japanese character says as much as this many.
_DENSITY = 2.5
# Room for a full stop, and in Japanese for an inflection such as でしたが.
_ENDING, _JAPANESE_ENDING = 3, 7


class Evaluation(NamedTuple):
    clause: Clause
    cue: Cue
    is_praise: bool
    traits: list[str]


def evaluate(clause: Clause, cues: Sequence[Cue], tokens: Sequence[Token]) -> Iterator[Evaluation]:
    """`cues` and `tokens` are those of the clause's sentence."""
    sentence = clause.sentence
    is_japanese = bool(JAPANESE_LETTER.search(sentence))
    of_clause = {
        clause.tie: True,
        f"own_{clause.role}": clause.role,
        "japanese": is_japanese,
        "follows_but": clause.follows_but,
        "conceded": clause.is_conceded,
        "asked": sentence.endswith("?"),
        "reader": _READER.search(clause.text),
        "seller": _SELLER.search(clause.text),
    }
    for cue in (cue for cue in cues if clause.start <= cue.start < clause.end):
        before = sentence[max(0, cue.start - _CONTEXT) : cue.start]
        following = bisect_left(tokens, cue.end, key=lambda token: token.start)
        negated = cue.source not in ("denial", "rating") and is_negated(before, tokens[following:])
        traits = {
            **of_clause,
            cue.source: True,
            "negated": negated,
            "ends_clause": clause.end - cue.end < (_JAPANESE_ENDING if is_japanese else _ENDING),
            "said_of_it": _PRONOUN_BEFORE.search(before),
            "stressed": _INTENSIFIER.search(before),
            "supposed": _SUPPOSED_BEFORE.search(before) or _SUPPOSED_AFTER.match(sentence, cue.end),
            "quoted": before.count("「") > before.count("」") or before.count("“") > before.count("”"),
            _place(sentence, cue, is_japanese): True,
        }
        # What the target is reported to say is no verdict on it, however near or strong.
        held = ["reported"] if clause.role == "speaker" else [name for name in traits if traits[name]]
        yield Evaluation(clause, cue, cue.is_praise != negated, held)


def _place(sentence: str, cue: Cue, is_japanese: bool) -> str:
    """On which side of the nearest mention of the target in the sentence, and how far from it."""
    left, right = sentence.rfind(MARK, 0, cue.start), sentence.find(MARK, cue.start)
    gaps = [(cue.start - left, "after")] * (left >= 0) + [(right - cue.end, "before")] * (right >= 0)
    if not gaps:
        return "apart"
    gap, side = min(gaps)
    letters = gap * (_DENSITY if is_japanese else 1)
    distance = "just" if letters < _BESIDE else "near" if letters < _NEAR else "far"
    return f"{distance}_{side}_{'ja' if is_japanese else 'en'}"
