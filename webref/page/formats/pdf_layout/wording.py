"""The text of several lines as one, without the spaces and hyphens that wrapping put in."""

import re
from collections.abc import Iterable
from itertools import pairwise

from webref.page.formats.pdf_layout.lines import UNSPACED, Line, Span, merged

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*(?=[-‐\xad]$)")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*$")
# These start more compounds than words, which decides where the document itself does not.
_COMPOUNDING = frozenset(
    "all cross first full half high long low non one second self short third three two well year".split()
)


class Wording:
    def __init__(self, lines: Iterable[Line]) -> None:
        """Takes all the document's lines, to learn how it spells its words."""
        self.words: set[str] = set()
        is_broken = False
        for line in lines:
            words = _WORD.findall(line.text.lower().replace("‐", "-"))[is_broken:]
            is_broken = line.text.endswith(("-", "‐", "\xad"))
            self.words.update(words[:-1] if is_broken else words)

    def join(self, lines: list[Line]) -> list[Span]:
        spans = list(lines[0].spans)
        for one, other in pairwise(lines):
            text, href = spans[-1]
            is_one_link = href is not None and href == other.spans[0][1]
            if _is_within_address(one.text, other.text, href if is_one_link else None):
                pass
            elif self._is_hyphenated(one.text, other.text):
                spans[-1] = text[:-1], href
            elif _needs_space(one.text, other.text):
                spans.append((" ", href if is_one_link else None))
            spans += other.spans
        return merged(spans)

    def _is_hyphenated(self, before: str, after: str) -> bool:
        """Whether a hyphen at the end of the line is the typesetter's."""
        if before.endswith("\xad"):
            return True
        first, second = _BROKEN_WORD.search(before[-50:]), _WORD.match(after)
        if not first or not second or UNSPACED.match(after):
            return False
        head, tail = first[0].lower(), second[0].lower()
        if f"{head}-{tail}" in self.words:
            return False
        if head + tail in self.words:
            return True
        is_compound = "-" in head + tail or head in _COMPOUNDING or {head, tail} <= self.words
        return after[0].islower() and not is_compound


def _needs_space(before: str, after: str) -> bool:
    is_after_dash = before.endswith(("-", "‐", "—", "–")) and not before[-2:-1].isspace()
    return not (UNSPACED.match(before[-1:]) or UNSPACED.match(after) or is_after_dash)


def _is_within_address(before: str, after: str, href: str | None) -> bool:
    head, tail = before.rpartition(" ")[2], after.partition(" ")[0]
    if href and head[-10:] + tail[:3] in href:
        return True
    goes_on = head.endswith(("-", "_", "=", "?", "&", "//")) or "/" in tail
    return goes_on and _ADDRESS.search(head) is not None and not _ADDRESS.match(tail)
