"""Shortens a text to the words round what matters in it."""

import re
from collections.abc import Iterator, Sequence

from webref.filters import Span, merge
from webref.text.differences import edit_spans

# The margin round a span is the length divided by the first of these that lets all the spans fit.
_SHARES = (5, 8, 12, 24, 40)
_MAX_SPANS = 40
# A span longer than this many margins loses its middle.
_LONG_SPAN = 4
# Of scripts that put spaces between words. Japanese may be cut anywhere.
_IN_WORD = re.compile(r"[!-~¡-\u1fff]{2}")
_LONGEST_WORD = 15


def excerpt(text: str, length: int, spans: Sequence[Span] = ()) -> str:
    """The opening, and the words round each span."""
    if len(text) <= length or all(end < length for _, end in spans):
        return _cut(text, length)
    return _shortened([(text, [spans[0], (0, 0), *spans[1:]])], length)[0]


def edit_excerpts(
    old: str, new: str, length: int, old_spans: Sequence[Span] = (), new_spans: Sequence[Span] = ()
) -> list[str]:
    """Both sides, with the same words round each edit. Where not all fit, the given spans come first."""
    if old == new or max(len(old), len(new)) <= length:
        return [excerpt(new if old == new else text, length, new_spans) for text in (old, new)]
    taken_out, put_in = edit_spans(old, new)
    return _shortened([(old, [*old_spans, *taken_out]), (new, [*new_spans, *put_in])], length)


def _shortened(sides: Sequence[tuple[str, Sequence[Span]]], length: int) -> list[str]:
    most = max(len(spans) for _, spans in sides)
    attempts = [(share, most) for share in _SHARES if most <= _MAX_SPANS]
    attempts += [(_SHARES[-2], count) for count in range(min(most, _MAX_SPANS), 0, -1)]
    for share, count in attempts:
        texts = [_round(text, spans[:count], length // share) for text, spans in sides]
        if max(map(len, texts)) <= length:
            break
    return [_cut(text, length) for text in texts]


def _round(text: str, spans: Sequence[Span], margin: int) -> str:
    kept = merge(
        (_word_edge(text, start, -1), _word_edge(text, end, 1)) for start, end in _widened(spans, margin)
    )
    words = " … ".join(text[start:end].strip() for start, end in kept)
    return "…" * (kept[0][0] > 0) + words + "…" * (kept[-1][1] < len(text))


def _widened(spans: Sequence[Span], margin: int) -> Iterator[Span]:
    for start, end in spans:
        if end - start > _LONG_SPAN * margin:
            yield from ((start - margin, start + margin), (end - margin, end + margin))
        else:
            yield start - margin, end + margin


def _word_edge(text: str, place: int, step: int) -> int:
    place = min(max(place, 0), len(text))
    nearby = range(place, place + step * _LONGEST_WORD, step)
    return next((edge for edge in nearby if not edge or not _IN_WORD.match(text, edge - 1)), place)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
