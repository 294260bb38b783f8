"""Where a page writes the names that are looked for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webref.analysis.names.boundaries import is_whole_word
from webref.analysis.names.places import is_in_frame
from webref.filters.keywords import Keyword, KeywordIndex, Span, folded_text, merge
from webref.page import Occurrence, Page
from webref.page.paragraphs import Paragraphs
from webref.text.words import Tokenizer

# In characters: a sentence or two.
_NEAR = 200


@dataclass(frozen=True, slots=True)
class Name:
    aliases: tuple[str, ...]
    near: tuple[str, ...] = ()  # if there are any, one of these must stand near it
    not_near: tuple[str, ...] = ()  # none of these may, in its own paragraph


class Written(NamedTuple):
    """Both in the page's order."""

    occurrences: list[Occurrence]
    namesakes: list[Occurrence]  # beside a word of `not_near`, and so of something else


class NameIndex:
    def __init__(self, names: Iterable[Name], tokenizer: Tokenizer) -> None:
        names = list(dict.fromkeys(names))
        self._names = {keyword: name for name in names for keyword in _spellings(name.aliases)}
        words = {word for name in names for word in (*name.near, *name.not_near)}
        self._words = {Keyword(word): word for word in words}
        self._index = KeywordIndex([*self._names, *self._words])
        self._tokenizer = tokenizer

    def find(self, page: Page) -> dict[Name, list[Occurrence]]:
        """The names that the page mentions, each with its occurrences in order."""
        return {name: each.occurrences for name, each in self.read(page).items() if each.occurrences}

    def read(self, page: Page) -> dict[Name, Written]:
        if not self._names:
            return {}
        folded = folded_text(page.text)
        written: defaultdict[Name, list[Span]] = defaultdict(list)
        words: defaultdict[str, list[int]] = defaultdict(list)
        for keyword, span in self._index.find(folded):
            if keyword in self._words:
                words[self._words[keyword]].append(folded.starts[span[0]])
            elif is_whole_word(folded.text, *span, self._tokenizer):
                written[self._names[keyword]].append(folded.original(*span))
        return {name: _sorted_out(page, name, merge(spans), words) for name, spans in written.items()}


def wherever_written(page: Page, aliases: Sequence[str]) -> list[Occurrence]:
    """Also in a menu or inside a longer word: all that any release or setting might take for a mention."""
    spans = merge(span for keyword in _spellings(aliases) for span in keyword.find(page.text))
    return [_occurrence(page, span) for span in spans]


def _spellings(aliases: Sequence[str]) -> Iterator[Keyword]:
    for alias in aliases:
        typed = folded_text(alias).text
        # People write McDonalds for McDonald's, and Coca Cola for Coca-Cola.
        spellings = (typed, typed.replace("'", ""), typed.replace("-", " "), typed.replace("・", " "))
        least = len(typed.strip()) - typed.count("'")
        yield from (Keyword(one) for one in dict.fromkeys(spellings) if len(one.strip()) >= max(least, 1))


def _occurrence(page: Page, span: Span) -> Occurrence:
    start, end = span
    return Occurrence(page.runs_between(start, end)[0].element, start, end, page.text[start:end])


def _sorted_out(page: Page, name: Name, spans: Iterable[Span], words: dict[str, list[int]]) -> Written:
    def is_between(wanted: Iterable[str], start: int, end: int) -> bool:
        places = (words.get(word, ()) for word in wanted)
        return any(bisect_left(starts, start) < bisect_left(starts, end) for starts in places)

    written = Written([], [])
    for span in spans:
        start, end = span[0] - _NEAR, span[1] + _NEAR
        paragraph = page.derived(Paragraphs).at(span[0])
        if is_between(name.not_near, max(start, paragraph.start), min(end, paragraph.end)):
            written.namesakes.append(_occurrence(page, span))
        elif (not name.near or is_between(name.near, start, end)) and not is_in_frame(page, span[0]):
            written.occurrences.append(_occurrence(page, span))
    return written
