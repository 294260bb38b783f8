"""What a selector's matches stand under in the whole page, which cutting them out would lose."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from webref.analysis.changes.context import context_at
from webref.bounded.selecting import Likeness, Match
from webref.page import Page

# A longer match brings its own headings and items, and one context would not fit all of it.
_LONGEST_SNIPPET = 300

_Span = tuple[int, int]


class MatchContexts:
    """Selectors run on another parser's tree. A match is found in the page by its rank among its like."""

    def __init__(self, page: Page, matches: Sequence[Match]) -> None:
        self._page = page
        texts = [_spaced(match.content) for match in matches if not match.tag]
        tags = {match.tag for match in matches if match.tag}
        self._elements: defaultdict[Likeness, list[_Span]] = defaultdict(list)
        for element in page.find(*tags) if tags else ():
            self._elements[element.tag, element.get("class")].append((element.start, element.end))
        self._texts = _text_spans(page, texts) if texts else {}

    def _span(self, match: Match) -> _Span | None:
        if not match.tag:
            spans = self._texts.get(_spaced(match.content))
            return spans.popleft() if spans else None
        if match.rank is None or match.tag == "tr":  # a row names its own label and cells
            return None
        alike = self._elements[match.rank.likeness]
        return alike[match.rank.place] if len(alike) == match.rank.total else None

    def __call__(self, match: Match) -> str | None:
        """Texts must be asked for in their order."""
        span = self._span(match)
        if span is None or span[0] == span[1]:
            return None
        start, end = span
        if self._page.text.find("\n\n", start, end) < 0:
            return context_at(self._page, start)
        if end - start > _LONGEST_SNIPPET:
            return None
        first, last = context_at(self._page, start), context_at(self._page, end - 1)
        return first if first == last else None


def _text_spans(page: Page, texts: list[str]) -> dict[str, deque[_Span]]:
    counts = Counter(texts)
    spans: defaultdict[str, deque[_Span]] = defaultdict(deque)
    for run in page.runs:
        spans[page.text_of(run)].append((run.start, run.end))
    return {text: spans[text] for text, count in counts.items() if len(spans[text]) == count}


def _spaced(text: str) -> str:
    return " ".join(text.split())
