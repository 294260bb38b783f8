"""scrapy-redis's scheduler and duplicate filter, fitted to this project."""

import warnings
from typing import Any, cast

from scrapy import Request
from scrapy.exceptions import ScrapyDeprecationWarning
from scrapy_redis.dupefilter import RFPDupeFilter
from scrapy_redis.scheduler import Scheduler

from webref_spiders.cluster.connection import redis_errors
from webref_spiders.download.fingerprints import PageFingerprinter
from webref_spiders.run.failures import reported

warnings.filterwarnings("ignore", category=ScrapyDeprecationWarning, module="scrapy_redis")


class SharedDupeFilter(RFPDupeFilter):  # type: ignore[misc]
    def request_fingerprint(self, request: Request) -> str:
        return PageFingerprinter().fingerprint(request).hex()


class SharedScheduler(Scheduler):  # type: ignore[misc]
    """scrapy-redis's, except that losing Redis ends the run. Scrapy would wait for ever."""

    def _or_fail(self, method: Any, *arguments: Any) -> Any:
        with reported(self.spider.crawler), redis_errors():
            return method(*arguments)

    def enqueue_request(self, request: Request) -> bool:
        return bool(self._or_fail(super().enqueue_request, request))

    def next_request(self) -> Request | None:
        return cast(Request | None, self._or_fail(super().next_request))

    def has_pending_requests(self) -> bool:
        return bool(self._or_fail(super().has_pending_requests))
