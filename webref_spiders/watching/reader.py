"""Turns a site's reply into its pages: the listed one, its frames, and those within `depth` links."""

import re
import zlib
from collections import deque
from functools import partial

from scrapy import Request
from scrapy.http import Response

from webref.errors import PageError
from webref.page import Page
from webref.page.decoding import DocumentKind
from webref.urls import site_of, url_key
from webref.watching import Site, SiteReading
from webref.watching.snapshots import is_frameset
from webref_spiders.download.cookies import cookies_of
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.download.responses import check_status, document_of
from webref_spiders.references.frontier import frame_urls, onward_urls
from webref_spiders.watching.building import PageBuilder
from webref_spiders.watching.headers import is_same_server, own_headers

# All pages of a visit are in memory together, and at the polite rate these take two minutes.
MAX_PAGES = 100
_MAX_BYTES = 20 * 1024 * 1024
_LOG_OUT = re.compile(r"\b(?:log|sign)[-_]?(?:out|off)\b", re.IGNORECASE)


class SiteReader:
    """Serves one visit."""

    def __init__(self, fetcher: Fetcher, site: Site, last: SiteReading | None, account_id: int) -> None:
        self.fetcher = fetcher
        self.site = site
        self.kind: DocumentKind = "page"
        self.builder = PageBuilder(fetcher, site, last, account_id)
        self.trusts_type = last is not None and not last.is_typed_by_content
        self.checksum = 0
        self.problems: list[str] = []
        self.meta = own_headers(site.listed.url, site.headers)  # of the visit's further requests
        self._bytes = 0

    async def read(self, response: Response) -> list[Page]:
        """Raises PageError if the listed page fails. Another page's failure goes in `problems`."""
        if self.site.steps:
            response, shown = await self.builder.take_steps(self.meta, response.meta)
            front, self.kind = await self._page(response)
            front = shown if self.kind == "page" and shown else front
        else:
            self.meta["cookies"] = cookies_of(response)
            front, self.kind = await self._page(response)
            front = await self.builder.front(front, response) if self.kind == "page" else front
        if self.kind != "page" or not (self.site.depth or is_frameset(front)):
            return [front]
        pages = [front, *await self._pages_from(front)]
        if self.problems and len(pages) == 1 and is_frameset(front):
            raise PageError(f"no frame could be read ({self.problems[0]})")
        return pages

    async def _page(self, response: Response) -> tuple[Page, DocumentKind]:
        check_status(response)
        self.checksum = zlib.crc32(response.body, self.checksum)
        self._bytes += len(response.body)
        read = partial(document_of, encoding=self.site.encoding, trusts_type=self.trusts_type)
        return await self.fetcher.decoded(response, read)

    async def _pages_from(self, front: Page) -> list[Page]:
        """The nearest first, so that a limit cuts off the farthest."""
        pages: list[Page] = []
        known = {url_key(front.url), self.site.listed.key}
        pending = deque(await self._onward(front, 0))
        tried = 1
        while pending:
            url, distance = pending.popleft()
            if url_key(url) in known:
                continue
            if tried >= MAX_PAGES or self._bytes > _MAX_BYTES:
                self.problems.append(f"only the nearest {tried} pages were read; lower depth, or set include")
                break
            tried += 1
            try:
                if page := await self._fetch(url, known):
                    pending += await self._onward(page, distance)
                    pages.append(page)
            except PageError as error:
                self.problems.append(f"{url}: {error}")
        return pages

    async def _fetch(self, url: str, known: set[str]) -> Page | None:
        """None for a feed or a PDF, and for a link that redirects to a known page or away from the site."""
        known.add(url_key(url))
        try:
            request = Request(url, meta=self.meta)
        except ValueError as error:
            raise PageError("not a usable URL") from error
        response = await self.fetcher.download(request)
        self.meta["cookies"] = cookies_of(response)
        key = url_key(response.url)
        if key != url_key(url) and (key in known or not is_same_server(url, response.url)):
            return None
        known.add(key)
        if scrubber := self.meta.get("scrubber"):
            response = response.replace(body=scrubber.body(response.body))
        page, kind = await self._page(response)
        if kind == "page":
            return await self.builder.onward(page, response)
        return None if kind in ("feed", "pdf") else page

    async def _onward(self, page: Page, distance: int) -> list[tuple[str, int]]:
        """A frame is as near as the page that shows it."""
        kept = page if is_frameset(page) else await self.builder.kept(page)
        if kept is None:
            return []
        found = [(url, distance) for url in frame_urls(kept)] if self.site.depth or is_frameset(page) else []
        if distance < self.site.depth:
            links = onward_urls(kept, {site_of(page.url)})
            links = (url for url in links if not (self.site.steps and _LOG_OUT.search(url)))
            found += ((url, distance + 1) for url in links if is_same_server(url, page.url))
        return found
