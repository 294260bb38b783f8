"""Each host's delay, kept by all workers and runs together."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import redis
from scrapy.crawler import Crawler

from webref_spiders.cluster.connection import connect

# Keeps the later of two closing times.
_CLOSE_FOR = (
    "if redis.call('pttl', KEYS[1]) < tonumber(ARGV[1]) then redis.call('set', KEYS[1], 1, 'px', ARGV[1]) end"
)


class SharedTurns:
    def __init__(self, client: redis.Redis) -> None:
        self._redis = client
        # Downloads go on while Redis is slow. One thread keeps the calls in order.
        self._thread = ThreadPoolExecutor(1)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(connect(crawler.settings["REDIS_URL"]))

    async def take(self, host: str, gap: float) -> float:
        return await asyncio.wrap_future(self._thread.submit(self._take, host, gap))

    def _take(self, host: str, gap: float) -> float:
        key = f"webref:host:{host}"
        if gap and self._redis.set(key, 1, nx=True, px=math.ceil(gap * 1000)):
            return 0
        # Where the key ran out just now, the turn must still be taken: ask again.
        return max(self._redis.pttl(key), 1 if gap else 0) / 1000

    def close_for(self, host: str, seconds: float) -> None:
        if seconds > 0:
            key, milliseconds = f"webref:host:{host}", str(math.ceil(seconds * 1000))
            self._thread.submit(self._redis.eval, _CLOSE_FOR, 1, key, milliseconds)
