"""Decides how a run ended, records that, and logs the summary."""

import asyncio
import logging
from datetime import UTC, datetime
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler, CrawlerProcessBase
from scrapy.exceptions import NotConfigured

from webref.errors import StoreError, WebrefError
from webref.store.runs import RunStatus, finish_run
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)

# Above WARNING, the default level, so that a scheduled run logs this line and little else.
SUMMARY = logging.WARNING + 1
logging.addLevelName(SUMMARY, "SUMMARY")

# Scrapy logs an exception in a callback, stage or feed to one of these, and carries on.
_SWALLOWING_LOGGERS = ("core.engine", "core.scraper", "utils.signal", "extensions.feedexport")
# These repeat, with tracebacks, what the spider says of a skipped page.
_REPEATING_LOGGERS = (
    "downloadermiddlewares.robotstxt",
    "downloadermiddlewares.httpcompression",
    "core.downloader.handlers.http11",
)
_COUNT_PREFIX = "webref/"
# A stage that fails on this many items and works on none is broken; on fewer, the pages may be.
_FAILURES_OF_A_BUG = 3


class Outcome:
    def __init__(self, crawler: Crawler) -> None:
        assert isinstance(crawler.spider, WebrefSpider)
        self.crawler = crawler
        self.spider = crawler.spider
        self.reason = "shutdown"
        self._bug: WebrefError | None = None
        crawler.signals.connect(self.watch_logs, signals.engine_started)
        crawler.signals.connect(self.note_reason, signals.spider_closed)
        crawler.signals.connect(self.finish, signals.engine_stopped)
        for name in _SWALLOWING_LOGGERS:
            logging.getLogger(f"scrapy.{name}").addFilter(self.notice)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WebrefSpider):
            raise NotConfigured
        return cls(crawler)

    def watch_logs(self) -> None:
        # Scrapy builds every debug record, only for the handler to drop it.
        for name in ("", "scrapy"):
            logging.getLogger(name).setLevel(self.crawler.settings["LOG_LEVEL"])
        if not logger.isEnabledFor(logging.DEBUG):
            for name in _REPEATING_LOGGERS:
                logging.getLogger(f"scrapy.{name}").setLevel(logging.CRITICAL)

    def notice(self, record: logging.LogRecord) -> bool:
        """A logging filter: an error fails the run, and only a bug keeps its traceback."""
        if record.levelno < logging.ERROR:
            return True
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, WebrefError):
            self.spider.fail(error)
        elif isinstance(error, OSError):
            self.spider.fail(WebrefError(f"cannot write the output: {error}"))
        else:
            self._bug = self._bug or WebrefError(
                f"a bug stopped part of the work: {error or record.getMessage()}"
            )
            return True
        return False

    def note_reason(self, reason: str) -> None:
        self.reason = reason

    def finish(self) -> None:
        for name in _SWALLOWING_LOGGERS:
            logging.getLogger(f"scrapy.{name}").removeFilter(self.notice)
        counts, context = self._counts(), self.spider.context
        failure = self.spider.failure or self._bug or self._silent_failure()
        status: RunStatus = "failed" if failure else "finished" if self.reason == "finished" else "stopped"
        try:
            with context.store, context.store.write() as connection:
                finish_run(
                    connection,
                    context.run_id,
                    status=status,
                    failure=str(failure) if failure else None,
                    counts=counts,
                    skipped=self.spider.skipped,
                    at=datetime.now(UTC),
                )
        except StoreError as error:
            failure, status = failure or error, "failed"
        if self.reason == "shutdown":
            failure = failure or WebrefError("stopped before the end; what was done is stored")
        self.spider.failure = failure
        said = ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items())) or "nothing to do"
        seconds = self.crawler.stats.get_value("elapsed_time_seconds", 0)
        summary = f"{self.spider.name} {status} in {seconds:.0f} s: {said}. Store: {context.store.name}"
        logger.log(SUMMARY, summary)

    def _counts(self) -> dict[str, int]:
        stats = self.crawler.stats.get_stats()
        return {
            name.removeprefix(_COUNT_PREFIX): stats[name] for name in stats if name.startswith(_COUNT_PREFIX)
        }

    def _silent_failure(self) -> WebrefError | None:
        stats = self.crawler.stats.get_stats()
        if self.spider.archive and self.spider.archive.damage:
            return WebrefError(f"the archive {self.spider.archive.damage[0]}; the whole ones were used")
        if self.spider.skipped and not stats.get("downloader/response_count"):
            return WebrefError(f"nothing could be reached: {self.spider.skipped[0][1]}")
        for name, count in stats.items():
            stage = name.removeprefix("stage/broke/")
            if stage != name and count >= _FAILURES_OF_A_BUG and not stats.get(f"stage/worked/{stage}"):
                return WebrefError(f"a bug broke the {stage} stage on every page")
        return None


def crawl_to_end(process: CrawlerProcessBase, crawler: Crawler, **arguments: str) -> None:
    """Run a crawl, and raise its failure if it has one."""
    task = process.crawl(crawler, **arguments)
    process.start()
    assert isinstance(task, asyncio.Task)
    if not task.done() or task.cancelled():
        raise WebrefError("stopped before the end")
    task.result()
    if isinstance(crawler.spider, WebrefSpider) and crawler.spider.failure:
        raise crawler.spider.failure
