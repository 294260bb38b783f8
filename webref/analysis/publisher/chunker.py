"""Stage 2: a CRF marks names in the chosen cells, the title and image alts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pycrfsuite

from webref.analysis.publisher.cells import GRID, pos_of, word_of
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lines import Cell, Line
from webref.analysis.publisher.mentions import Mention
from webref.analysis.publisher.names import tidy
from webref.text.scripts import HIRAGANA, KANJI, KATAKANA
from webref.text.words import Token

BEGIN, INSIDE, OUTSIDE = "B", "I", "O"
_SHAPES = (("A", "A-Z"), ("a", "a-z"), ("0", r"\d"), ("あ", HIRAGANA), ("ア", KATAKANA), ("漢", f"{KANJI}々"))
_SHAPE = re.compile("|".join(f"([{letters}]+)" for _, letters in _SHAPES))


@dataclass(frozen=True, slots=True)
class Snippet:
    """A text for the chunker, and where it is from."""

    text: str
    origin: str
    line: Line | None = None


def narrowed(clues: Clues, cells: set[Cell]) -> list[Snippet]:
    """The title has no place in the grid, so it is always read, as in the paper."""
    last = len(clues.title_ends) - 1
    snippets = [
        Snippet(part, "title_end" if 0 < index == last else "title")
        for index, part in enumerate(clues.title_ends)
    ]
    for line in clues.shortlist:
        if line.element.tag == "img":
            snippets.append(Snippet(line.plain, "alt", line))
        elif clues.page_lines.cell(line, GRID) in cells:
            snippets.append(Snippet(line.plain, "text", line))
    return snippets


def token_features(clues: Clues, snippet: Snippet) -> list[list[str]]:
    tokens = clues.tokens(snippet.text)
    title, host = clues.title, " ".join(clues.host_labels)
    words = ["^", "^", *map(word_of, tokens), "$", "$"]
    shapes = ["^", *(_shape(token.surface) for token in tokens), "$"]
    tags = ["^", *map(pos_of, tokens), "$"]
    place = [snippet.origin, *(sorted(clues.page_lines.zones(snippet.line.element)) if snippet.line else ())]
    place += ["notice"] if "©" in snippet.text or "copyright" in words else []
    rows = []
    for index, token in enumerate(tokens):
        word = words[index + 2]
        row = [f"w{step - 2}={words[index + step]}" for step in range(5)]
        row += [f"s{step - 1}={shapes[index + step]}" for step in range(3)]
        row += [f"p{step - 1}={tags[index + step]}" for step in range(3)]
        row += place
        row += (f"base={token.base}", f"last={words[-3]}", f"length={min(len(tokens), 8)}")
        if snippet.line and len(word) > 1 and word in title:
            row.append("in_title")
        if len(word) > 2 and word in host:
            row.append("in_host")
        rows.append(row)
    return rows


@lru_cache(maxsize=4096)
def _shape(word: str) -> str:
    return _SHAPE.sub(lambda match: _SHAPES[(match.lastindex or 1) - 1][0], word)[:4]


class Chunker:
    def __init__(self, crf: bytes) -> None:
        self.crf = crf  # crfsuite reads from these bytes for as long as it lives

    def mentions(self, clues: Clues, snippets: Iterable[Snippet]) -> Iterator[Mention]:
        # A tagger holds the sequence last given to it, so threads cannot share one.
        tagger = pycrfsuite.Tagger()
        tagger.open_inmemory(self.crf)
        for snippet in snippets:
            if not (tokens := clues.tokens(snippet.text)):
                continue
            labels = tagger.tag(token_features(clues, snippet))
            for first, last in _chunks(labels):
                if name := tidy(snippet.text[tokens[first].start : tokens[last].end]):
                    strength = min(tagger.marginal(labels[index], index) for index in range(first, last + 1))
                    yield Mention(name, "chunker", snippet.text, snippet.line, strength=strength)


def _chunks(labels: Sequence[str]) -> list[list[int]]:
    chunks: list[list[int]] = []
    for index, label in enumerate(labels):
        if label == INSIDE and chunks and chunks[-1][1] == index - 1:
            chunks[-1][1] = index
        elif label != OUTSIDE:
            chunks.append([index, index])
    return chunks


def labels_for(tokens: Sequence[Token], spans: Iterable[tuple[int, int]]) -> list[str]:
    labels = [OUTSIDE] * len(tokens)
    for start, end in spans:
        inside = [index for index, token in enumerate(tokens) if start <= token.start and token.end <= end]
        for index in inside:
            labels[index] = BEGIN if index == inside[0] else INSIDE
    return labels
