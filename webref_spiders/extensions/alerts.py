"""Sends the waiting alerts during a crawl, and at its end."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.asyncio import run_in_thread

from webref.alerts.delivery import deliver
from webref.errors import StoreError
from webref_spiders.errors import RunStoppingError
from webref_spiders.run.stopping import GRACE_OF_ALERTS, stopping
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)

# Soon enough for "at once", and long enough that one pass is a few messages, not one a page.
_ROUND_SECONDS = 60


class AlertSender:
    def __init__(self, crawler: Crawler, spider: WebrefSpider[Any]) -> None:
        self.spider = spider
        self._closing = asyncio.Event()
        self._rounds: asyncio.Task[None] | None = None
        crawler.signals.connect(self.open, signals.spider_opened)
        crawler.signals.connect(self.close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WebrefSpider):
            raise NotConfigured
        return cls(crawler, crawler.spider)

    def open(self) -> None:
        self._rounds = asyncio.create_task(self._send_in_rounds())

    async def close(self) -> None:
        self._closing.set()
        with suppress(RunStoppingError):  # what is not sent stays in the outbox
            async with stopping.limit(GRACE_OF_ALERTS):
                if self._rounds:
                    await self._rounds
                await self._send()

    async def _send_in_rounds(self) -> None:
        while True:
            try:
                await asyncio.wait_for(self._closing.wait(), _ROUND_SECONDS)
                return
            except TimeoutError:
                # The last round reports a store that is still failing.
                with suppress(StoreError):
                    await self._send()

    async def _send(self) -> None:
        for destination, error in await run_in_thread(deliver, self.spider.store, self.spider.config):
            self.spider.count("alerts failed" if error else "alerts sent")
            if error:
                logger.warning(
                    "The alert to %s failed, and stays in the outbox: %s", destination.shown_url, error
                )
