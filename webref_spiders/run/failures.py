"""Scrapy signals the failure of a callback or a stage, and only logs the others. These parts signal them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Self

from scrapy import Request, Spider
from scrapy.core.scheduler import Scheduler
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DontCloseSpider, IgnoreRequest, StopDownload
from scrapy.extensions.feedexport import FileFeedStorage
from scrapy.pipelines import ItemPipelineManager
from scrapy.signalmanager import SignalManager
from twisted.python.failure import Failure

from webref.errors import WebrefError
from webref.output.files import Draft
from webref_spiders.run.signals import run_failed, run_judged

# Any other exception is a bug, and keeps its traceback.
TOLD_IN_ONE_LINE = (WebrefError, OSError)
# How a signal's handler answers Scrapy.
_ANSWERS = (CloseSpider, DontCloseSpider, IgnoreRequest, StopDownload)


@contextmanager
def reported(crawler: Crawler | None) -> Iterator[None]:
    """Signal an exception. It ends here if it was heard and needs no traceback."""
    try:
        yield
    except Exception as error:
        heard = crawler and crawler.signals.send_catch_log(run_failed, error=error)
        if not (heard and isinstance(error, TOLD_IN_ONE_LINE)):
            raise


class ReportingSignals(SignalManager):
    """Feeds, alerts and every other extension do their work in signal handlers."""

    def send_catch_log(self, signal: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return self._checked(super().send_catch_log(signal, **kwargs))

    async def send_catch_log_async(self, signal: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return self._checked(await super().send_catch_log_async(signal, **kwargs))

    def _checked(self, results: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
        for _, result in results:
            error = result.value if isinstance(result, Failure) else result
            if isinstance(error, Exception) and not isinstance(error, _ANSWERS):
                super().send_catch_log(run_failed, error=error)
        return results


class ReportingPipelines(ItemPipelineManager):
    async def close_spider_async(self) -> None:
        with reported(self.crawler):
            await super().close_spider_async()


class ReportingScheduler(Scheduler):
    """With JOBDIR, the queue is written to disk."""

    def enqueue_request(self, request: Request) -> bool:
        with reported(self.crawler):
            return super().enqueue_request(request)
        return False

    def close(self, reason: str) -> Any:
        with reported(self.crawler):
            return super().close(reason)


class ReportingFileStorage(FileFeedStorage):
    """An earlier run's file is replaced only by a whole one, and never by a failed run's empty one."""

    crawler: Crawler
    _draft: Draft | None = None
    _is_stored = _is_spoilt = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, **options: Any) -> Self:
        storage = cls(uri, **options)
        storage.crawler = crawler
        return storage

    def open(self, spider: Spider) -> IO[bytes]:
        path = Path(self.path)
        if self.write_mode != "wb" or not path.is_file() or not _can_be_replaced(path):
            return super().open(spider)
        self._draft = Draft(path)
        self.crawler.signals.connect(self._note_error, run_failed, weak=False)
        self.crawler.signals.connect(self._settle, run_judged, weak=False)
        return self._draft.open()

    def store(self, file: IO[bytes]) -> None:
        with reported(self.crawler):
            super().store(file)
            self._is_stored = True

    def _note_error(self, error: BaseException) -> None:
        self._is_spoilt |= not isinstance(error, WebrefError)  # it may have been the feed's

    def _settle(self, has_failed: bool) -> None:
        assert self._draft
        is_void = has_failed and not self.crawler.stats.get_value("item_scraped_count")
        try:
            if self._is_stored and not (self._is_spoilt or is_void):
                self._draft.publish()
        finally:
            self._draft.discard()


def _can_be_replaced(path: Path) -> bool:
    """Not /dev/stdout sent to a file, a file mounted into a container, or one in a closed folder."""
    folder = path.resolve().parent
    is_stream = path.absolute().is_relative_to("/dev") and path.is_symlink()
    return not is_stream and os.access(folder, os.W_OK) and folder.stat().st_dev == path.stat().st_dev
