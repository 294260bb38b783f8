"""Records a run's start, decides from signals and stats how it ended, and records and logs that."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler, CrawlerProcessBase
from scrapy.utils.defer import deferred_from_coro
from twisted.python.failure import Failure

from webref.errors import PageError, StoreError, WebrefError
from webref.store.runs import RunStatus, finish_run
from webref_spiders.run.failures import TOLD_IN_ONE_LINE
from webref_spiders.run.feeds import is_a_feed_missing
from webref_spiders.run.signals import page_skipped, run_failed, run_judged, start_failed
from webref_spiders.run.stopping import stopping
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)

# Above WARNING, the default level, so that a scheduled run logs this line and little else.
SUMMARY = logging.WARNING + 1
logging.addLevelName(SUMMARY, "SUMMARY")

_COUNT_PREFIX = "webref/"
# A stage that fails on this many items and works on none is broken; on fewer, the pages may be.
_FAILURES_OF_A_BUG = 3
# The log names this many skipped pages, and the store this many; all are counted.
_SKIPS_LOGGED = 20
_SKIPS_STORED = 10_000
_STOPPED = WebrefError("stopped before the end; what was done is stored")


class RunStatusTracker:
    def __init__(self, crawler: Crawler) -> None:
        assert isinstance(crawler.spider, WebrefSpider)
        self.crawler = crawler
        self.spider = crawler.spider
        self.context = self.spider.start_run()
        self.failure: WebrefError | None = None
        self._bug: WebrefError | None = None
        self._skipped: list[tuple[str, str]] = []
        crawler.signals.connect(self.note_skip, page_skipped)
        crawler.signals.connect(self.note_error, run_failed)
        crawler.signals.connect(self.note_failure, signals.spider_error)
        crawler.signals.connect(self.note_failure, signals.item_error)
        crawler.signals.connect(self.abandon, start_failed)
        crawler.signals.connect(self.finish, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def note_skip(self, url: str, error: PageError) -> None:
        self.spider.count("skipped")
        if len(self._skipped) < _SKIPS_LOGGED:
            logger.warning("Skipped %s: %s", url, error)
        elif len(self._skipped) == _SKIPS_LOGGED:
            logger.warning("More pages are skipped; the store's skipped_pages table names them")
        if len(self._skipped) < _SKIPS_STORED:
            self._skipped.append((url, str(error)))

    def note_failure(self, failure: Failure) -> None:
        assert failure.value
        self.note_error(failure.value)

    def note_error(self, error: BaseException) -> None:
        """After a bug the rest is still done. Any other failure ends the run, and the first is told."""
        if not isinstance(error, TOLD_IN_ONE_LINE):
            self._bug = self._bug or _told(error)
        elif self.failure is None:
            self.failure = _told(error)
            if self.crawler.engine.running:
                deferred_from_coro(self.crawler.engine.close_spider_async(reason="failed"))

    def abandon(self, error: BaseException) -> None:
        self.failure = _told(error)
        self._record("failed")

    def finish(self) -> None:
        reason = self.crawler.stats.get_value("finish_reason", "shutdown")
        self.failure = self.failure or self._bug or self._silent_failure(reason)
        self.crawler.signals.send_catch_log(run_judged, has_failed=bool(self.failure) or reason == "shutdown")
        status = self._record("failed" if self.failure else "finished" if reason == "finished" else "stopped")
        if reason == "shutdown":
            self.failure = self.failure or _STOPPED
        seconds = self.crawler.stats.get_value("elapsed_time_seconds", 0)
        said = summary(self.spider.name, status, seconds, self._stats(_COUNT_PREFIX))
        logger.log(SUMMARY, "%s. Store: %s", said, self.context.store.name)

    def _record(self, status: RunStatus) -> RunStatus:
        try:
            with self.context.store as store, store.write() as connection:
                finish_run(
                    connection,
                    self.context.run_id,
                    status=status,
                    failure=str(self.failure) if self.failure else None,
                    counts=self._stats(_COUNT_PREFIX),
                    skipped=self._skipped,
                    at=datetime.now(UTC),
                )
        except StoreError as error:
            self.failure = self.failure or error
            return "failed"
        return status

    def _stats(self, prefix: str) -> dict[str, int]:
        stats = self.crawler.stats.get_stats()
        return {name.removeprefix(prefix): stats[name] for name in stats if name.startswith(prefix)}

    def _silent_failure(self, reason: str) -> WebrefError | None:
        stored = sum(self._stats("feedexport/success_count/").values())
        if self._stats("feedexport/failed_count/") or (
            reason != "shutdown" and is_a_feed_missing(self.crawler.settings, stored)
        ):
            return WebrefError("cannot write the output: a feed was not stored")
        if self.spider.archive and self.spider.archive.damage:
            return WebrefError(f"the archive {self.spider.archive.damage[0]}; the whole ones were used")
        if self._skipped and not self.crawler.stats.get_value("downloader/response_count"):
            return WebrefError(f"nothing could be reached: {self._skipped[0][1]}")
        for stage, count in self._stats("stage/broke/").items():
            if count >= _FAILURES_OF_A_BUG and stage not in self._stats("stage/worked/"):
                return WebrefError(f"a bug broke the {stage} stage on every page")
        return None


def summary(spider: str, status: RunStatus, seconds: float, counts: Mapping[str, int]) -> str:
    said = ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items())) or "nothing to do"
    return f"{spider} {status} in {seconds:.0f} s: {said}"


def _told(error: BaseException) -> WebrefError:
    if isinstance(error, WebrefError):
        return error
    what = "cannot write the output" if isinstance(error, OSError) else "a bug stopped part of the work"
    return WebrefError(f"{what}: {error}")


def crawl_to_end(
    process: CrawlerProcessBase, crawler: Crawler, tell: Callable[[WebrefError], int], /, **arguments: str
) -> None:
    """Run a crawl, and raise its failure if it has one. `tell` gets that of a stop which cannot wait."""
    task = process.crawl(crawler, **arguments)
    stopping.listen(process, partial(tell, _STOPPED))
    process.start()
    assert isinstance(task, asyncio.Task)
    if not task.done() or task.cancelled():
        raise WebrefError("stopped before the end")
    if error := task.exception():
        crawler.signals.send_catch_log(start_failed, error=error)
        raise error
    if (tracker := crawler.get_extension(RunStatusTracker)) and tracker.failure:
        raise tracker.failure
