"""A user's regular expression. It is Python's own `re`, with a time limit."""

import re

from webref.bounded.allowances import Task, interruptible, named


class BoundedPattern:
    """Its methods raise PageError."""

    def __init__(self, compiled: re.Pattern[str], given: str) -> None:
        """`given` is what the user wrote."""
        self.pattern, self.flags = compiled.pattern, compiled.flags
        self._compiled = compiled
        self._sub = Task(named("expression", given), f"{__name__}:_sub")
        self._spans = Task(self._sub.name, f"{__name__}:_spans")

    def sub(self, replacement: str, text: str, /) -> str:
        return interruptible(self._sub, _sub, self._compiled, replacement, text)

    def spans(self, text: str) -> list[tuple[int, int]]:
        return interruptible(self._spans, _spans, self._compiled, text)


def _sub(pattern: re.Pattern[str], replacement: str, text: str) -> str:
    return pattern.sub(replacement, text)


def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]
