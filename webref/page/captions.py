"""Lines that head a text without being marked up as headings."""

import re
from bisect import bisect_right
from typing import NamedTuple

from webref.page.headings import Headings, box_of
from webref.page.model import Page
from webref.page.outline import HEADING_TAGS, Element
from webref.page.paragraphs import Paragraphs

_LONGEST = 80
_MARKED = (
    "b, strong, caption, summary, legend, [role=heading], [aria-expanded], "
    "[class*=title i], [class*=heading i], [class*=ttl], [class*=midashi]"
)
# "4.1 Fees", "第3条（料金）", "■料金", "【料金】", "We collect:"
_TYPED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.? [A-Z]|第.{1,4}[条章節]|[■◆【]).*[^.。]|.*\w[:：]")
_WORD = re.compile(r"[^\W\d_]{2}")
_ENTRY_TAGS = ("li", "td", "th", "dt", "dd")


class Caption(NamedTuple):
    start: int
    end: int  # of what it heads
    title: str


class Captions:
    """Get it with `page.derived(Captions)`. Each reaches to the next caption or heading, within its box."""

    def __init__(self, page: Page) -> None:
        marked = {(each.start, each.end): each for each in page.css(_MARKED)}
        linked = {link.start for link in page.find("a")}
        headings = [section.heading.start for section in page.derived(Headings).sections]
        self._all: list[Caption] = []
        for start, end, block in page.derived(Paragraphs).all:
            line = page.text[start : min(end, start + _LONGEST + 1)].partition("\n")[0]
            if len(line) > _LONGEST or block.tag in HEADING_TAGS or not _WORD.search(line) or "://" in line:
                continue
            mark = marked.get((start, start + len(line)))
            is_typed = block.tag not in _ENTRY_TAGS and _TYPED.fullmatch(line)
            if (is_typed and start not in linked) or (mark and not line.endswith((".", "。"))):
                following = bisect_right(headings, start)
                reach = [_reach(block, start + len(line)), *headings[following : following + 1]]
                self._all.append(Caption(start, min(reach), line.rstrip(":： ")))

    def over(self, offset: int) -> Caption | None:
        """A caption does not head itself."""
        place = bisect_right(self._all, offset, key=lambda caption: caption.start)
        caption = self._all[place - 1] if place else None
        return caption if caption and caption.start < offset < caption.end else None


def _reach(block: Element, end_of_line: int) -> int:
    return block.end if block.end > end_of_line or block.tag in _ENTRY_TAGS else box_of(block).end
