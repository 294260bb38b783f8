"""A labelled page, as each part of the model sees it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from webref.analysis.publisher.cells import GRID, cell_features
from webref.analysis.publisher.chunker import labels_for, narrowed, token_features
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lexicon import LEGAL_FORM
from webref.analysis.publisher.lines import Cell
from webref.analysis.publisher.names import name_key
from webref.page import Page
from webref.text.scripts import JAPANESE_LETTER
from webref.text.words import Tokenizer
from webref.urls import site_of
from webref.vocabulary import PublisherKind


class Example:
    def __init__(
        self, page: Page, names: Sequence[str], kind: PublisherKind | None, tokenizer: Tokenizer
    ) -> None:
        self.clues = Clues(page, tokenizer)
        self.site = site_of(page.url)
        self.kind = kind
        self.keys = {name_key(name) for name in names}
        # A Japanese body that is named in both scripts.
        self.has_two_names = (
            page.language == "ja"
            and kind not in (None, "individual")
            and len({bool(JAPANESE_LETTER.search(name)) for name in names}) == 2
        )
        spellings = {form for name in names for form in (name, LEGAL_FORM.sub("", name).strip(" ,")) if form}
        longest_first = sorted(spellings, key=lambda form: (-len(form), form))
        self._names = re.compile(
            rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?![A-Za-z])",
            re.IGNORECASE,
        )
        # Stage 1 learns from both, since a crawl may or may not render.
        self.views = [self]
        if page.layout:
            self.views.append(Example(Page(page.html, page.url), names, kind, tokenizer))
        self._cells: dict[int, list[tuple[Cell, set[str], bool]]] = {}

    def is_right(self, name: str | None) -> bool:
        return name_key(name) in self.keys if name else not self.keys

    def cells(self, grid: int) -> list[tuple[Cell, set[str], bool]]:
        """Each cell with its features, and whether it names the publisher."""
        if grid not in self._cells:
            naming = set(self._naming_cells(grid))
            features = cell_features(self.clues, grid)
            self._cells[grid] = [(cell, features[cell], cell in naming) for cell in sorted(features)]
        return self._cells[grid]

    def _naming_cells(self, grid: int) -> Iterator[Cell]:
        """Labels give names, not places. A place is a line that is mostly the name, or a telling one."""
        page_lines = self.clues.page_lines
        for match in self._names.finditer(page_lines.text):
            line = page_lines.line_at(match.start())
            if 2 * len(match[0]) >= len(line.text):
                yield page_lines.cell(line, grid)
        cued = (
            mention.line for mention in self.clues.mentions if mention.line and self.is_right(mention.name)
        )
        shortlisted = (line for line in self.clues.shortlist if self._names.search(line.plain))
        for line in (*cued, *shortlisted):
            yield page_lines.cell(line, grid)

    @cached_property
    def sequences(self) -> list[tuple[list[list[str]], list[str]]]:
        """What stage 2 learns from: the text that a faultless stage 1 would give it."""
        naming = {cell for cell, _, names in self.cells(GRID) if names}
        return [
            (
                token_features(self.clues, snippet),
                labels_for(tokens, (match.span() for match in self._names.finditer(snippet.text))),
            )
            for snippet in narrowed(self.clues, naming)
            if (tokens := self.clues.tokens(snippet.text))
        ]
