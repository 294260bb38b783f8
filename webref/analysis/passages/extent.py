"""What a rule finds."""

from typing import NamedTuple


class Extent(NamedTuple):
    """`page.text[start:end]`, and the rule that chose it. An empty one means that nothing is said."""

    pattern: str
    start: int = 0
    end: int = 0

    def __bool__(self) -> bool:
        return self.end > self.start
