"""A progress bar, on a terminal only."""

import logging
import sys
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.asyncio import create_looping_call
from scrapy.utils.log import get_scrapy_root_handler

_REDRAW_SECONDS = 0.5


class ProgressBar:
    def __init__(self, crawler: Crawler) -> None:
        from tqdm import tqdm

        self.stats = crawler.stats
        # A short run ends before the bar would show.
        self.bar = tqdm(unit=" requests", leave=False, delay=1, miniters=0, dynamic_ncols=True)
        self.ticks = create_looping_call(self.redraw)
        crawler.signals.connect(self.open, signals.engine_started)
        crawler.signals.connect(self.close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not sys.stderr.isatty() or not crawler.settings.getbool("LOG_ENABLED"):
            raise NotConfigured
        return cls(crawler)

    def open(self) -> None:
        self.ticks.start(_REDRAW_SECONDS)
        if handler := get_scrapy_root_handler():
            handler.addFilter(self.make_room)

    def make_room(self, _: logging.LogRecord) -> bool:
        self.bar.clear()
        return True

    def redraw(self) -> None:
        done = sum(self.stats.get_value(f"downloader/{end}_count", 0) for end in ("response", "exception"))
        started = self.stats.get_value("downloader/request_count", 0)
        waiting = self.stats.get_value("scheduler/enqueued", 0) - self.stats.get_value(
            "scheduler/dequeued", 0
        )
        self.bar.total = max(done, started + waiting)
        self.bar.set_postfix_str(f"{self.stats.get_value('item_scraped_count', 0):,} results", refresh=False)
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.ticks.running:
            self.ticks.stop()
        self.bar.close()
