"""The words of class names and ids."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
# Utility frameworks write hundreds of characters, of which the first say the most.
_LONGEST = 300


@lru_cache(16384)
def name_words(names: str) -> tuple[str, ...]:
    """In any spelling: post-author, postAuthor, post__author."""
    return tuple(" ".join(_WORD.findall(names[:_LONGEST])).lower().split())
