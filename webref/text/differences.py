"""Which words an edit took out and put in."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Indel, Postfix, Prefix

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
    head = Prefix.similarity(before, after)
    tail = Postfix.similarity(before[head:], after[head:])
    parts: list[Part] = [
        ("same", "".join(before[:head])),
        *_parts(before[head : len(before) - tail], after[head : len(after) - tail]),
        ("same", "".join(before[len(before) - tail :])),
    ]
    return [part for part in parts if part[1]]


def edit_spans(old: str, new: str) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Where each edit is in the old text and in the new. One of the two may be an empty span."""
    taken_out, put_in, in_old, in_new = [], [], 0, 0
    for is_same, parts in groupby(word_differences(old, new), lambda part: part[0] == "same"):
        old_start, new_start = in_old, in_new
        for state, words in parts:
            in_old += len(words) * (state != "in")
            in_new += len(words) * (state != "out")
        if not is_same:
            taken_out.append((old_start, in_old))
            put_in.append((new_start, in_new))
    return taken_out, put_in


def deleted_words(old: str, new: str) -> list[str]:
    """What the edit took out with no words in its place."""
    edits = zip(*edit_spans(old, new), strict=True)
    return [old[slice(*out)] for out, put in edits if not any(map(str.isalnum, new[slice(*put)]))]


def _parts(before: list[str], after: list[str]) -> Iterator[Part]:
    if max(len(before), len(after)) > _MAX_WORDS:
        yield from (("out", "".join(before)), ("in", "".join(after)))
        return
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
