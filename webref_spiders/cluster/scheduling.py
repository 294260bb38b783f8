"""scrapy-redis's scheduler and duplicate filter, fitted to this project."""

import asyncio
import warnings
from collections import Counter, deque
from itertools import filterfalse
from typing import Any

from scrapy import Request, signals
from scrapy.exceptions import ScrapyDeprecationWarning
from scrapy.utils.defer import deferred_from_coro
from scrapy_redis.dupefilter import RFPDupeFilter
from scrapy_redis.scheduler import Scheduler
from twisted.internet.defer import Deferred

from webref_spiders.cluster.connection import redis_errors
from webref_spiders.download.fingerprints import PageFingerprinter
from webref_spiders.run.failures import reported

warnings.filterwarnings("ignore", category=ScrapyDeprecationWarning, module="scrapy_redis")

# Few, since no other worker can have them.
_TAKEN_AT_ONCE = 8


class SharedDupeFilter(RFPDupeFilter):  # type: ignore[misc]
    def request_fingerprint(self, request: Request) -> str:
        return PageFingerprinter().fingerprint(request).hex()


class SharedScheduler(Scheduler):  # type: ignore[misc]
    """scrapy-redis's, except that it talks to Redis in a thread, and that losing Redis ends the run."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._outgoing: list[Request] = []
        self._taken: deque[Request] = deque()
        self._is_wanted = False
        self._exchange: asyncio.Task[None] | None = None

    def enqueue_request(self, request: Request) -> bool:
        """A duplicate is signalled as dropped once Redis has said so."""
        self._outgoing.append(request)
        self._exchange_soon()
        return True

    def next_request(self) -> Request | None:
        if self._taken:
            return self._taken.popleft()
        # With nothing in hand, nothing can be held up, and the engine must learn at once that it is idle.
        if self._is_at_rest() and not self.has_pending_requests():
            return None
        self._is_wanted = True
        self._exchange_soon()
        return None

    def _is_at_rest(self) -> bool:
        engine = self.spider.crawler.engine
        return not (self._exchange or engine.downloader.active) and engine.scraper.slot.is_idle()

    def has_pending_requests(self) -> bool:
        with reported(self.spider.crawler), redis_errors():
            return bool(self._exchange or self._taken or super().has_pending_requests())
        return False

    def close(self, reason: str) -> Deferred[None]:
        return deferred_from_coro(self._give_back())

    async def _give_back(self) -> None:
        """What was taken and not begun goes back, for the other workers."""
        self._is_wanted = False
        if self._exchange:
            await self._exchange
        with reported(self.spider.crawler), redis_errors():
            while self._taken:
                self.queue.push(self._taken.popleft())

    def _exchange_soon(self) -> None:
        self._exchange = self._exchange or asyncio.create_task(self._keep_exchanging())

    async def _keep_exchanging(self) -> None:
        try:
            with reported(self.spider.crawler), redis_errors():
                while self._outgoing or self._is_wanted:
                    await self._exchange_once()
        finally:
            self._exchange = None
        if self._is_at_rest():
            self._wake_engine()

    async def _exchange_once(self) -> None:
        outgoing, count = self._outgoing, _TAKEN_AT_ONCE if self._is_wanted and not self._taken else 0
        self._outgoing, self._is_wanted = [], False
        in_hand = self.spider.crawler.engine.downloader.in_hand.copy()
        duplicates, taken = await asyncio.to_thread(self._give_and_take, outgoing, count, in_hand)
        self._taken += taken
        for request in duplicates:
            self.spider.crawler.signals.send_catch_log(
                signals.request_dropped, request=request, spider=self.spider
            )
        if taken or outgoing:
            self._wake_engine()

    def _give_and_take(
        self, outgoing: list[Request], count: int, in_hand: Counter[str]
    ) -> tuple[list[Request], list[Request]]:
        duplicates = list(filterfalse(super().enqueue_request, outgoing))
        return duplicates, self.queue.take(count, in_hand)

    def _wake_engine(self) -> None:
        # Private API, under a tight pin: the engine would not ask again for five seconds.
        if slot := self.spider.crawler.engine._slot:
            slot.nextcall.schedule()
