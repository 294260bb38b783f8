"""Keeps out of the log what webref says better. Nothing about how a run ends depends on it."""

import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from webref_spiders.run.failures import TOLD_IN_ONE_LINE
from webref_spiders.spider import WebrefSpider

# These give a traceback for a failure that gets its one line at the end.
_TRACING_LOGGERS = ("core.engine", "core.scraper", "utils.signal")
# These repeat, with tracebacks, what is said of a skipped page.
_REPEATING_LOGGERS = (
    "downloadermiddlewares.httpcompression",
    "core.downloader.handlers.http11",
)


class QuietLog:
    def __init__(self, crawler: Crawler) -> None:
        self.level = crawler.settings["LOG_LEVEL"]
        crawler.signals.connect(self.set_levels, signals.engine_started)
        for name in _TRACING_LOGGERS:
            logging.getLogger(f"scrapy.{name}").addFilter(_is_untold)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WebrefSpider):
            raise NotConfigured
        return cls(crawler)

    def set_levels(self) -> None:
        # Scrapy builds every debug record, only for the handler to drop it.
        for name in ("", "scrapy"):
            logging.getLogger(name).setLevel(self.level)
        if not logging.root.isEnabledFor(logging.DEBUG):
            for name in _REPEATING_LOGGERS:
                logging.getLogger(f"scrapy.{name}").setLevel(logging.CRITICAL)


def _is_untold(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    return record.levelno < logging.ERROR or not isinstance(error, TOLD_IN_ONE_LINE)
