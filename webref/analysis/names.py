"""Where a page writes the names that are looked for."""

from collections.abc import Iterable
from dataclasses import dataclass

from webref.filters.keywords import Keyword, merge
from webref.page import Occurrence, Page
from webref.text.words import Tokenizer


@dataclass(frozen=True, slots=True)
class Name:
    aliases: tuple[str, ...]


class NameIndex:
    def __init__(self, names: Iterable[Name], tokenizer: Tokenizer) -> None:
        self._keywords = {name: list(map(Keyword, name.aliases)) for name in names}
        self._tokenizer = tokenizer

    def find(self, page: Page) -> dict[Name, list[Occurrence]]:
        """The names that the page has, each with its occurrences in order."""
        found = {}
        for name, keywords in self._keywords.items():
            if spans := merge(span for keyword in keywords for span in keyword.find(page.text)):
                found[name] = [
                    Occurrence(page.runs_between(start, end)[0].element, start, end, page.text[start:end])
                    for start, end in spans
                ]
        return found
