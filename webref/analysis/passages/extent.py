"""A stretch of a page's text that may be a passage."""

from typing import NamedTuple

Range = tuple[int, int]

# About a screenful. It also keeps the work for one spot independent of the size of the page.
MAX_PASSAGE = 1500


class Extent(NamedTuple):
    """`page.text[start:end]`, and what kind of span it is. An empty one means that nothing is said."""

    pattern: str
    start: int = 0
    end: int = 0
