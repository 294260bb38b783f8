"""What a page is there for: one text, or a collection of things."""

import re
from enum import StrEnum, auto
from urllib.parse import urlsplit

from webref.page.metadata import metadata_of
from webref.page.model import Page
from webref.page.regions import Regions


class Genre(StrEnum):
    LEGAL = auto()
    ARTICLE = auto()
    PROSE = auto()  # another long text, such as a guide
    OTHER = auto()  # a front page, a list, a shop or a board of figures


_LEGAL = re.compile(
    r"\b(?:terms|privacy|polic(?:y|ies)|legal|agreement|conditions|guidelines|standards|rules|addendum"
    r"|tos|eula|dpa|sub-?processors|imprint)\b|規約|約款|ポリシー|個人情報|特定商取引|免責",
    re.I,
)
# In bytes of content. A page on "foreign policy" may be a list of links, and then has less prose than this.
_LEAST_PROSE = 1500
_LONG_PROSE = 5000
# The share of the content that is in lines too short to be prose, past which the page is a collection.
_MOST_SHORT_LINES = 0.25
_SHORT_LINE = 80


def genre(page: Page) -> Genre:
    """Get it with `page.derived(genre)`."""
    sizes = [len(text.encode(errors="replace")) for text in page.derived(Regions).content_text.split("\n\n")]
    prose = sum(size for size in sizes if size >= _SHORT_LINE)
    is_mostly_prose = prose >= (1 - _MOST_SHORT_LINES) * sum(sizes)
    names = f"{titles(page)} {urlsplit(page.url).path.replace('_', ' ')}"
    if (prose >= _LEAST_PROSE or is_mostly_prose) and _LEGAL.search(names):
        return Genre.LEGAL
    if _is_called_article(page) and 2 * prose >= sum(sizes):
        return Genre.ARTICLE
    is_long = prose >= _LONG_PROSE and is_mostly_prose
    return Genre.PROSE if is_long and not _lists_articles(page) else Genre.OTHER


def titles(page: Page) -> str:
    heading = page.tree.css_first("h1")
    return f"{page.title or ''}\n{heading.text()[:200] if heading else ''}"


def _is_called_article(page: Page) -> bool:
    metadata = metadata_of(page)
    if _lists_articles(page):
        return False
    if metadata.tagged("article:published_time") or sum(each.is_article for each in metadata.entities) == 1:
        return True
    return page.tree.css_first("article h1") is not None and page.tree.css_first("article time") is not None


def _lists_articles(page: Page) -> bool:
    """Much of its content stands under headings that lead to other pages, as on a blog's front."""
    regions = page.derived(Regions)
    titled = page.css(":is(h1, h2, h3) > a[href]:not([href*='#']), a[href] :is(h2, h3)")
    return sum(regions.content_chance(each.start) > 0.5 for each in titled) >= 4
