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
# "/2024/05/kites", "/blog/kites"; but not "/2024/05/" or "/blog/page/2"
_POST_ADDRESS = re.compile(
    r"/(?:(?:19|20)\d\d[/-]\d\d|blog|posts?|entry|articles?)[/-](?!page\b|tags?\b|categor|index\b)(?!\d\d/?$)\w"
)
_FEW_TITLES = 3
# In bytes of content. A page on "foreign policy" may be a list of links, and then has less prose than this.
_LEAST_PROSE = 1500
_MOST_LINKED = 0.3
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
    if _is_product(page):
        return Genre.OTHER
    if _LEGAL.search(names) and (prose >= _LEAST_PROSE or not _is_mostly_links(page)):
        return Genre.LEGAL
    if 2 * prose < sum(sizes) or _titles_of_others(page) * _LEAST_PROSE > max(
        prose, _FEW_TITLES * _LEAST_PROSE
    ):
        return Genre.OTHER
    if _is_called_article(page):
        return Genre.ARTICLE
    return Genre.PROSE if prose >= _LONG_PROSE and is_mostly_prose else Genre.OTHER


def is_news_story(page: Page) -> bool:
    return any(each.is_a("NewsArticle") for each in metadata_of(page).entities)


def titles(page: Page) -> str:
    heading = page.tree.css_first("h1")
    return f"{page.title or ''}\n{heading.text()[:200] if heading else ''}"


def _is_product(page: Page) -> bool:
    metadata = metadata_of(page)
    is_marked = any(each.is_a("^Product") for each in metadata.entities)
    return is_marked or any("product" in each for each in metadata.tagged("og:type"))


def _is_mostly_links(page: Page) -> bool:
    core = page.derived(Regions).core
    linked = sum(link.end - link.start for link in page.find("a") if core.start <= link.start < core.end)
    return linked > _MOST_LINKED * (core.end - core.start)


def _is_called_article(page: Page) -> bool:
    metadata = metadata_of(page)
    if metadata.tagged("article:published_time") or sum(each.is_article for each in metadata.entities) == 1:
        return True
    has_dated_title = all(page.tree.css_first(f"article {tag}") for tag in ("h1", "time"))
    return has_dated_title or _POST_ADDRESS.search(urlsplit(page.url).path) is not None


def _titles_of_others(page: Page) -> int:
    """The content's headings that lead to other pages of the site, as on a blog's front."""
    regions, host = page.derived(Regions), urlsplit(page.url).netloc
    links = page.css(":is(h1, h2, h3, h4) a[href], a[href]:has(h2, h3)")
    targets = ((link, link.get("href")) for link in links)
    titles = (link for link, href in targets if "#" not in href and ("//" not in href or host in href))
    return sum(regions.content_chance(link.start) > 0.5 for link in titles)
