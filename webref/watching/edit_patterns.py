"""One edit of a line, as the words that stayed and the slots whose contents moved."""

import re
from bisect import bisect
from difflib import SequenceMatcher
from itertools import pairwise

from webref.analysis.changes.noise_patterns import PRICE, STATE
from webref.text import dates
from webref.text.folding import fold

# A text is a token that stays. A number is a slot: for one figure if it is 0, or else for so many tokens.
Pattern = list[str | int]
_FIGURE_SLOT = 0

# Comparing is quadratic, and a line that moves by itself is short.
_LONGEST = 2000
_MOST_WORD_SLOTS = 3
# Two unrelated sentences share a "the" or a particle by chance.
_FEWEST_THAT_STAY = 3
# It opens a figure, and no other token has it.
_FIGURE = "\1"
_TOKEN = re.compile(
    rf"(?P<figure>{dates.MOMENT.pattern}|\d++(?:[,.]\d++)*+(?![a-z_]))"
    r"|[a-z\d]++(?:[-_][a-z\d]++)*+|[一-龥々]+|[ァ-ヶー]+|[ぁ-ん]+|[^\s\x00\x01]"
)
_SENTENCE_END = re.compile(r"[.!?。] \S")


def tokens_of(text: str) -> list[str]:
    found = _TOKEN.finditer(fold(text)) if len(text) <= _LONGEST else ()
    return [_FIGURE * bool(match["figure"]) + match[0] for match in found]


def pattern_of(old_text: str, text: str) -> Pattern:
    """Empty where words only came or went, which says nothing of what else might."""
    old, new = tokens_of(old_text), tokens_of(text)
    if len(old) == len(new) and all(a == b or _are_figures(a, b) for a, b in zip(old, new, strict=True)):
        pattern: Pattern = [a if a == b else _FIGURE_SLOT for a, b in zip(old, new, strict=True)]
        return pattern if old != new else []
    pattern = []
    for stays, before, after in _stretches(old, new):
        if stays:
            pattern += after
        elif not (before and after):
            return []
        else:
            is_figure = len(before) == len(after) == 1 and _are_figures(*before, *after)
            pattern.append(_FIGURE_SLOT if is_figure else 2 * max(len(before), len(after)) + 2)
    return pattern if len(_word_slots(pattern)) <= _MOST_WORD_SLOTS else []


def fillings(pattern: Pattern, text: str) -> list[list[str]] | None:
    """What the text has in each slot for words. None if it does not fit."""
    tokens = tokens_of(text)
    # From the end: where each tail of the pattern can start. A regular expression would try every split.
    starts = [[len(tokens)]]
    for each in reversed(pattern):
        starts.append(_starts_of(each, tokens, starts[-1]))
    if not pattern or 0 not in starts.pop():
        return None
    filled, at = [], 0
    for each, following in zip(pattern, reversed(starts), strict=True):
        end = following[bisect(following, at)]  # the shortest that lets the rest fit
        filled += [tokens[at:end]] if _word_slots([each]) else []
        at = end
    return filled


def _starts_of(piece: str | int, tokens: list[str], ends: list[int]) -> list[int]:
    if isinstance(piece, str):
        return [end - 1 for end in ends if end and tokens[end - 1] == piece]
    if piece == _FIGURE_SLOT:
        return [end - 1 for end in ends if end and _are_figures(tokens[end - 1])]
    return [at for before, end in pairwise([0, *ends]) for at in range(max(before, end - piece), end)]


def signs_in(filled: list[list[str]]) -> set[tuple[int, str]]:
    """What makes news of a slot that had none of it: a price, a state such as "sold out", or a sentence."""
    texts = (" ".join(tokens).replace(_FIGURE, "") for tokens in filled)
    return {
        (slot, sign.pattern)
        for slot, text in enumerate(texts)
        for sign in (PRICE, STATE, _SENTENCE_END)
        if sign.search(text) or sign.search(text.replace(" ", ""))
    }


def moved_to(pattern: Pattern, text: str) -> Pattern:
    """The same slots in a line that has been edited elsewhere. Empty if they cannot be found."""
    new: Pattern = [*tokens_of(text)]
    moved: Pattern = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, pattern, new, False).get_opcodes():
        was, now = pattern[start:end], new[new_start:new_end]
        if all(isinstance(each, str) for each in was):
            moved += now
        elif len(was) == len(now):
            moved += (a if isinstance(a, int) else b for a, b in zip(was, now, strict=True))
        elif len(was) == 1 and was[0]:
            moved += was
        elif was.count(_FIGURE_SLOT) == 1 and len(figures := [t for t in now if _are_figures(str(t))]) == 1:
            moved += (_FIGURE_SLOT if token in figures else token for token in now)
        else:
            return []
    return moved if fillings(moved, text) is not None else []


def _are_figures(*tokens: str) -> bool:
    return all(token.startswith(_FIGURE) for token in tokens)


def _word_slots(pattern: Pattern) -> list[int]:
    return [each for each in pattern if isinstance(each, int) and each]


def _stretches(old: list[str], new: list[str]) -> list[tuple[bool, list[str], list[str]]]:
    """Whether each stays, with its old and its new tokens."""
    codes = SequenceMatcher(None, old, new, False).get_opcodes()
    stretches: list[tuple[bool, list[str], list[str]]] = []
    for place, (code, start, end, new_start, new_end) in enumerate(codes):
        before, after = old[start:end], new[new_start:new_end]
        is_sure = (
            place in (0, len(codes) - 1) or len(before) >= _FEWEST_THAT_STAY or any(map(_are_figures, before))
        )
        stays = code == "equal" and is_sure
        if stretches and not (stays or stretches[-1][0]):
            stretches[-1][1].extend(before)
            stretches[-1][2].extend(after)
        else:
            stretches.append((stays, before, after))
    return stretches
