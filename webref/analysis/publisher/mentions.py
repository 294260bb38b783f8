"""A name as one rule found it."""

from collections.abc import Iterator
from typing import NamedTuple

from webref.analysis.publisher.cuts import shorter_forms
from webref.analysis.publisher.lines import Line
from webref.analysis.publisher.names import tidy


class Mention(NamedTuple):
    name: str
    rule: str
    source: str  # the text that the name was read from
    line: Line | None = None  # None in metadata
    cut: str | None = None  # how it was cut from a longer name
    holds: str | None = None  # how a better name can be cut from it
    strength: float = 1.0


def mentions_of(text: str | None, rule: str, source: str | Line) -> Iterator[Mention]:
    """The name in a text, if it holds one, and the shorter names inside that."""
    if not text or not (name := tidy(text)):
        return
    said, line = (source.plain, source) if isinstance(source, Line) else (source, None)
    inside = {cut: shorter for cut, inner in shorter_forms(name) if (shorter := tidy(inner))}
    yield Mention(
        name, rule, said, line, holds=next((cut for cut in inside if cut in ("owner", "core")), None)
    )
    for cut, shorter in inside.items():
        yield Mention(shorter, rule, said, line, cut)
