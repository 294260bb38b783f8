"""Where a crawl goes next from a page or a sitemap."""

import sys
import zlib
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import urlsplit

from lxml.etree import XMLSyntaxError
from scrapy.http import Response
from scrapy.linkextractors import IGNORED_EXTENSIONS
from scrapy.utils.gz import gunzip, gzip_magic_number
from scrapy.utils.sitemap import Sitemap, sitemap_urls_from_robots

from webref.page import Page
from webref.urls import resolve, same_site, site_of, url_key

_NOT_PAGES = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)
# The sitemap protocol's own limit.
_MAX_SITEMAP_BYTES = 50 * 1024 * 1024
_MAX_FRAMES = 20


class Frontier:
    """How many more links may be followed from each page.

    Replies come in any order, so a page may be read before its shortest way from a seed is known.
    Its links are kept, to go further from it then without downloading it again.
    """

    def __init__(self) -> None:
        self._links_left: dict[str, int] = {}
        self._onward: dict[str, list[tuple[str, int]]] = {}

    def reach(self, steps: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
        """Take URLs with their links left, and yield those that are now to be requested."""
        pending = deque(steps)
        while pending:
            url, left = pending.popleft()
            key = url_key(url)
            before = self._links_left.get(key, -1)
            if left > before:
                self._links_left[key] = left
                pending += ((onward, left - cost) for onward, cost in self._onward.get(key, ()))
                if before < 0:
                    yield url, left

    def leave(self, url: str, left: int, onward: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
        """As `reach`, for a page that has been read. `onward`: where it leads, and the cost in depth."""
        key = url_key(url)
        left = self._links_left[key] = max(left, self._links_left.get(key, 0))
        self._onward[key] = [(sys.intern(url), cost) for url, cost in onward]
        return self.reach((url, left - cost) for url, cost in self._onward[key])


def frame_urls(page: Page) -> list[str]:
    """The frames that are part of the page. Another site's iframe is an embed or an advert."""
    frames = (link for link in page.links if link.is_frame)
    own = [link.url for link in frames if link.element.tag == "frame" or same_site(link.url, page.url)]
    return own[:_MAX_FRAMES]


def onward_urls(page: Page, sites: Collection[str], *, with_pdfs: bool = False) -> Iterator[str]:
    """The page's links to other pages of these sites."""
    for url in dict.fromkeys(link.url.partition("#")[0] for link in page.links if not link.is_frame):
        if site_of(url) in sites and may_be_page(url, with_pdfs=with_pdfs):
            yield url


def may_be_page(url: str, *, with_pdfs: bool) -> bool:
    path = urlsplit(url).path.lower()
    return not path.endswith(_NOT_PAGES) or (with_pdfs and path.endswith(".pdf"))


def sitemap_entries(response: Response) -> list[tuple[str, bool]] | None:
    """Each URL in a sitemap, index or robots.txt, and whether it is a sitemap. None for anything else."""
    if urlsplit(response.url).path == "/robots.txt":
        found = [(url, True) for url in sitemap_urls_from_robots(response.body)]
    else:
        try:
            body = (
                gunzip(response.body, max_size=_MAX_SITEMAP_BYTES)
                if gzip_magic_number(response)
                else response.body
            )
            if b"<urlset" not in body[:2048] and b"<sitemapindex" not in body[:2048]:
                return None
            sitemap = Sitemap(body)
            found = [(entry["loc"], sitemap.type == "sitemapindex") for entry in sitemap]
        except (OSError, EOFError, ValueError, zlib.error, XMLSyntaxError):
            return None
    return [(url, is_sitemap) for href, is_sitemap in found if (url := resolve(response.url, href))]
