"""Shares the downloader between hosts, so that a slow one holds a few places and no more."""

from collections import Counter, deque
from typing import Any

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.pqueues import DownloaderAwarePriorityQueue
from twisted.internet.defer import Deferred


class CountingDownloader(Downloader):
    """Scrapy's slots do not see a request that waits for a name to resolve, or for robots.txt."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.in_hand: Counter[str] = Counter()  # by slot
        self._total = 0

    def fetch(self, request: Request) -> Deferred[Response | Request]:  # type: ignore[override]
        # robots.txt goes in the place of the page that waits for it.
        if request.meta.get("is_robots_txt"):
            return super().fetch(request)
        slot = self.get_slot_key(request)
        self.in_hand[slot] += 1
        self._total += 1
        return super().fetch(request).addBoth(self._leave, slot)

    def _leave(self, result: Any, slot: str) -> Any:
        self._total -= 1
        self.in_hand[slot] -= 1
        if not self.in_hand[slot]:
            del self.in_hand[slot]
        return result

    def needs_backout(self) -> bool:
        return 0 < self.total_concurrency <= self._total

    def places_of(self, slot: str) -> int:
        return int(self.per_slot_settings.get(slot, {}).get("concurrency", self.domain_concurrency))

    def is_full(self, slot: str) -> bool:
        return self.in_hand[slot] >= self.places_of(slot)


class HostQueue(DownloaderAwarePriorityQueue):
    """The hosts take turns, and one that is full is passed over.

    Scrapy's own hands out a busy host's requests when it has no others, and looks at every host for each.
    """

    def __init__(self, crawler: Crawler, *args: Any, **kwargs: Any) -> None:
        super().__init__(crawler, *args, **kwargs)
        assert isinstance(crawler.engine.downloader, CountingDownloader)
        self._downloader = crawler.engine.downloader
        self._ring = deque(self.pqueues)

    def push(self, request: Request) -> None:
        slot = self._downloader.get_slot_key(request)
        if slot not in self.pqueues:
            self._ring.append(slot)
        super().push(request)

    def pop(self) -> Request | None:
        for _ in range(len(self._ring)):
            slot = self._ring[0]
            self._ring.rotate(-1)
            if self._downloader.is_full(slot):
                continue
            queue = self.pqueues[slot]
            request = queue.pop()
            if not len(queue):
                self.pqueues.pop(self._ring.pop()).close()
            if request:
                return request
        return None
