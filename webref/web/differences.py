"""Which words an edit took out and put in."""

import re
from collections.abc import Iterator
from typing import Literal

from rapidfuzz.distance import Indel

from webref.text.scripts import ANY_KANJI, HALF_WIDTH_KANA, HIRAGANA, KATAKANA

Part = tuple[Literal["same", "out", "in"], str]

_SCRIPTS = (ANY_KANJI, KATAKANA + HALF_WIDTH_KANA, HIRAGANA)
# Japanese has no spaces, but its words mostly end where the script changes.
_WORD = re.compile(
    "".join(f"[{script}]+|" for script in _SCRIPTS)
    + rf"\d+(?:[.,:]\d+)*|[^\W\d{''.join(_SCRIPTS)}]+(?:['’][a-z]+)?|\s+|.",
    re.DOTALL,
)
# Aligning takes time and memory by the product of the lengths: here 3 MB.
_MAX_WORDS = 5000


def word_differences(old: str, new: str) -> list[Part]:
    before, after = _WORD.findall(old), _WORD.findall(new)
    if max(len(before), len(after)) > _MAX_WORDS:
        return [("out", old), ("in", new)]
    return [part for part in _parts(before, after) if part[1]]


def _parts(before: list[str], after: list[str]) -> Iterator[Part]:
    old_end = new_end = 0
    for old_start, new_start, size in Indel.editops(before, after).as_matching_blocks():
        same = "".join(before[old_start : old_start + size])
        # A space shared by two rewritten phrases would cut them into confetti.
        if same.isspace() and old_start > old_end and new_start > new_end:
            continue
        yield "out", "".join(before[old_end:old_start])
        yield "in", "".join(after[new_end:new_start])
        yield "same", same
        old_end, new_end = old_start + size, new_start + size
