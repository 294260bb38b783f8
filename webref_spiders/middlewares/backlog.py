"""Keeps replies as bytes while the browser is behind. A page that is read takes a hundred times the room."""

import asyncio
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from webref_spiders.download.fetcher import Fetcher
from webref_spiders.spider import WebrefSpider

# Enough to keep the tabs busy. Scrapy's own limit is 5 MB of replies, which may be thousands of pages.
_PAGES_IN_HAND = 12
_POLL_SECONDS = 0.05


class Backlog:
    def __init__(self, crawler: Crawler, fetcher: Fetcher) -> None:
        self._crawler, self._fetcher = crawler, fetcher
        self._door = asyncio.Lock()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WebrefSpider):
            raise NotConfigured
        return cls(crawler, crawler.spider.fetcher)

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        # Without an errback, a page in hand is waiting for it.
        if request.errback:
            async with self._door:
                while self._is_full():
                    if not self._crawler.engine.running:
                        return request.replace(dont_filter=True)
                    await asyncio.sleep(_POLL_SECONDS)
        return response

    def _is_full(self) -> bool:
        pages = self._crawler.engine.scraper.slot
        assert pages is not None
        return self._fetcher.is_browser_busy and len(pages.active) + len(pages.queue) >= _PAGES_IN_HAND
