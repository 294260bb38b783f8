"""A page's text as paragraphs."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from webref.page.model import Page
from webref.page.outline import Element

_PARAGRAPH = re.compile(r"[^\n\t]+(?:\n[^\n\t]+)*")
_OWN_PARAGRAPHS = "p:not(:is(nav, aside, noscript, header, footer, dialog, [hidden]) *)"


class Paragraph(NamedTuple):
    """The lines of `page.text[start:end]`, between the edges of blocks or cells, or blank lines."""

    start: int
    end: int
    block: Element


class Paragraphs:
    """Get it with `page.derived(Paragraphs)`."""

    def __init__(self, page: Page) -> None:
        runs = page.runs
        run_starts = [run.start for run in runs]
        self.all = [
            Paragraph(start, end, runs[bisect_right(run_starts, start) - 1].element.block)
            for start, end in map(re.Match.span, _PARAGRAPH.finditer(page.text))
        ]
        self.starts = [paragraph.start for paragraph in self.all]

    def index_at(self, offset: int) -> int:
        """The gap after a paragraph counts as its own."""
        return max(bisect_right(self.starts, offset) - 1, 0)

    def at(self, offset: int) -> Paragraph:
        return self.all[self.index_at(offset)]


def marked_prose(page: Page) -> Iterator[str]:
    """Each <p> outside the page's frame. It is read from the parser's tree, and so costs no `page.text`."""
    return (node.text(strip=True) for node in page.tree.css(_OWN_PARAGRAPHS))
