"""Groups texts that are nearly the same, in time linear in their number."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from webref.text.folding import fold

# A word of an alphabet, or one character of a script without spaces.
_UNIT = re.compile(r"[0-9a-zà-ɏͰ-ӿ]+|[^\W_]")
_NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b|ない|なかった|ません")
# The Dice coefficient of pairs of units. A copy with a changed word or an added date is above it, and
# two writers' own sentences on one subject are far below.
_MIN_LIKENESS = 0.7
# Texts that alike share one of their smallest eight hashes 998 times in 1,000 or more.
_SKETCH = 8
# A pair that this many groups share tells nothing about any of them.
_MAX_SHARED = 12
_MAX_COMPARED = 5


class _Shingles(NamedTuple):
    pairs: frozenset[int]
    negations: int  # "supports X" and "does not support X" are alike only on paper


def group_alike(texts: Sequence[str]) -> list[list[int]]:
    """The indexes of the texts in groups, each led by its most repeated, then longest, wording.

    A text is compared with leaders only, so a chain of small edits does not join unlike texts.
    """
    copies: defaultdict[_Shingles, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        copies[_shingles(text)].append(index)
    groups: dict[_Shingles, list[int]] = {}
    leaders_by_hash: defaultdict[int, list[_Shingles]] = defaultdict(list)
    for shingles in sorted(copies, key=lambda shingles: (-len(copies[shingles]), -len(shingles.pairs))):
        buckets = [leaders_by_hash[value] for value in nsmallest(_SKETCH, shingles.pairs)]
        candidates = Counter(leader for bucket in buckets for leader in bucket).most_common(_MAX_COMPARED)
        leader = next((other for other, _ in candidates if _is_alike(shingles, other)), shingles)
        groups.setdefault(leader, []).extend(copies[shingles])
        for bucket in buckets if leader is shingles else ():
            if len(bucket) < _MAX_SHARED:
                bucket.append(shingles)
    return list(groups.values())


def _shingles(text: str) -> _Shingles:
    folded = fold(text)
    units = ["", *(_UNIT.findall(folded) or folded), ""]
    pairs = frozenset(crc32(f"{one} {other}".encode(errors="replace")) for one, other in pairwise(units))
    return _Shingles(pairs, len(_NEGATION.findall(folded)))


def _is_alike(one: _Shingles, other: _Shingles) -> bool:
    likeness = 2 * len(one.pairs & other.pairs) / (len(one.pairs) + len(other.pairs))
    return likeness >= _MIN_LIKENESS and one.negations == other.negations
