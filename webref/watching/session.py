"""What a site with steps keeps of its browser between visits, and whether that still works."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from webref.page import Page

# A sample this large gives a share to within a few hundredths.
_MARKS_KEPT = 200
# A page's text turns over while its frame stays. Below this, the cost of doubt is one more login.
_LEAST_SHARE = 0.25


@dataclass(frozen=True, kw_only=True, repr=False)
class BrowserSession:
    """Plain data, stored as JSON. Steps are counted from 0."""

    storage: dict[str, Any]  # cookies and local storage, as Playwright has them
    passwords: list[int] = field(default_factory=list)  # the steps that filled one in
    after_login: int = 0  # the first step that is no part of logging in
    home: str | None = None  # where that step starts, if not at the site's URL
    gained: list[int] = field(default_factory=list)  # marks that the steps put on the page
    lost: list[int] = field(default_factory=list)  # and those that they took off it

    def leads_to(self, marks: set[int]) -> bool:
        """Whether a page is like the one that all the steps led to, and not the one that they began at."""
        gained = len(marks.intersection(self.gained)) / len(self.gained) if self.gained else 1
        lost = len(marks.intersection(self.lost)) / len(self.lost) if self.lost else 0
        return gained >= _LEAST_SHARE and gained > lost


def marks_of(page: Page) -> set[int]:
    """Hashes of its words and of its kinds of element."""
    words = re.findall(r"\w+", f"{page.title or ''} {page.text}")
    kinds = (f"<{element.tag} {element.names}" for element in page.elements if not element.hidden)
    return {zlib.crc32(mark.encode(errors="replace")) for mark in (*words, *kinds)}


def sample(marks: Iterable[int]) -> list[int]:
    return sorted(marks)[:_MARKS_KEPT]
