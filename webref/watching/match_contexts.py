"""What a selector's matches stand under in the whole page, which cutting them out would lose."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import Any

from lxml import etree

from webref.analysis.changes.context import context_at
from webref.page import Page
from webref.page.outline import TEXTLESS_TAGS

# A longer match brings its own headings and items, and one context would not fit all of it.
_LONGEST_SNIPPET = 300

_Span = tuple[int, int]


class MatchContexts:
    """Selectors run on another parser's tree. A match is found in the page by its rank among its like."""

    def __init__(self, page: Page, root: Any, matches: Sequence[Any]) -> None:
        self._page = page
        elements = {match for match in matches if etree.iselement(match)}
        texts = [_spaced(match) for match in matches if not etree.iselement(match)]
        self._elements = (
            _element_spans(page, root, {_likeness(node) for node in elements}) if elements else {}
        )
        self._texts = _text_spans(page, texts) if texts else {}

    def __call__(self, match: Any) -> str | None:
        """Texts must be asked for in their order."""
        if etree.iselement(match):
            # A row names its own label and cells.
            span = None if match.tag == "tr" else self._elements.get(match)
        else:
            spans = self._texts.get(_spaced(match))
            span = spans.popleft() if spans else None
        if span is None or span[0] == span[1]:
            return None
        start, end = span
        if self._page.text.find("\n\n", start, end) < 0:
            return context_at(self._page, start)
        if end - start > _LONGEST_SNIPPET:
            return None
        first, last = context_at(self._page, start), context_at(self._page, end - 1)
        return first if first == last else None


def _element_spans(page: Page, root: Any, wanted: set[tuple[str, str]]) -> dict[Any, _Span]:
    nodes: defaultdict[tuple[str, str], list[Any]] = defaultdict(list)
    walk = etree.iterwalk(root, events=("start",))
    for _, node in walk:
        nodes[_likeness(node)].append(node)
        if node.tag in TEXTLESS_TAGS:
            walk.skip_subtree()
    spans = defaultdict(list)
    for element in page.find(*(tag for tag, _ in wanted)):
        spans[element.tag, element.get("class")].append((element.start, element.end))
    alike = (likeness for likeness in wanted if len(nodes[likeness]) == len(spans[likeness]))
    return {node: span for each in alike for node, span in zip(nodes[each], spans[each], strict=True)}


def _text_spans(page: Page, texts: list[str]) -> dict[str, deque[_Span]]:
    counts = Counter(texts)
    spans: defaultdict[str, deque[_Span]] = defaultdict(deque)
    for run in page.runs:
        spans[page.text_of(run)].append((run.start, run.end))
    return {text: spans[text] for text, count in counts.items() if len(spans[text]) == count}


def _likeness(node: Any) -> tuple[str, str]:
    return str(node.tag), node.get("class") or ""


def _spaced(text: object) -> str:
    return " ".join(str(text).split())
