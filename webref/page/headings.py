"""Which headings any position of a page stands under."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from webref.page.model import Page
from webref.page.names import name_words
from webref.page.outline import HEADING_TAGS, Element

# A box with one of these names holds a heading with its date or byline, and the text comes after it.
_HEAD_WORDS = frozenset({"head", "header", "heading", "headline", "hero", "title", "ttl"})
_MOST_WRAPPERS = 8
# Longer than this is a paragraph in large type.
LONGEST_HEADING = 160


@dataclass(slots=True)
class HeadedText:
    """A heading and what it governs: `page.text[heading.start:end]`."""

    heading: Element
    title: str
    end: int
    outer: "HeadedText | None"


class Headings:
    """Get it with `page.derived(Headings)`."""

    def __init__(self, page: Page) -> None:
        self.sections: list[HeadedText] = []
        last: HeadedText | None = None
        for heading in page.find(*HEADING_TAGS):
            if not 0 < heading.end - heading.start <= LONGEST_HEADING:
                continue
            box = box_of(heading)
            # A card's heading ends no heading outside the card, whatever their ranks.
            while last and (
                last.end <= heading.start
                or (last.heading.tag >= heading.tag and last.heading.start >= box.start)
            ):
                last.end, last = min(last.end, heading.start), last.outer
            title = " ".join(page.text_of(heading).split())
            last = HeadedText(heading, title, min(box.end, last.end) if last else box.end, last)
            self.sections.append(last)
        self._starts = [section.heading.start for section in self.sections]

    def sections_at(self, offset: int) -> Iterator[HeadedText]:
        """Innermost first. A heading is in its own section."""
        section = self.last_before(offset)
        while section:
            if offset < section.end:
                yield section
            section = section.outer

    def last_before(self, offset: int) -> HeadedText | None:
        """The nearest heading at or before the position, whether or not it reaches that far."""
        place = bisect_right(self._starts, offset)
        return self.sections[place - 1] if place else None

    def path(self, offset: int) -> list[str]:
        """The headings that the position stands under, outermost first."""
        return [section.title for section in self.sections_at(offset)][::-1]


def box_of(heading: Element) -> Element:
    """The element that holds the heading with its text."""
    box = heading
    for box in islice(heading.ancestors(), _MOST_WRAPPERS):
        is_head = box.tag in ("header", "hgroup") or not _HEAD_WORDS.isdisjoint(name_words(box.names))
        if box.end > heading.end and not is_head:
            break
    return box
