"""The shared queue, kept by host, so that a worker can pass over a host that it is already waiting for."""

from collections import Counter
from typing import cast

from scrapy import Request
from scrapy_redis.queue import Base

from webref_spiders.download.queueing import CountingDownloader

# KEYS: the requests by host, priority and age; the ring of their hosts; and a counter.
# A member is a host, a line break, two numbers of 16 digits and the request. They sort as text.
_PUSH = """
local from, to = '[' .. ARGV[1] .. '\\n', '(' .. ARGV[1] .. '\\v'
if redis.call('zlexcount', KEYS[1], from, to) == 0 then redis.call('rpush', KEYS[2], ARGV[1]) end
local place = string.format('%016.0f', redis.call('incr', KEYS[3]))
redis.call('zadd', KEYS[1], 0, ARGV[1] .. '\\n' .. ARGV[2] .. place .. ARGV[3])
"""
_POP = """
local is_full = {}
for _, host in ipairs(ARGV) do is_full[host] = true end
for _ = 1, redis.call('llen', KEYS[2]) do
  local host = redis.call('lpop', KEYS[2])
  if is_full[host] then
    redis.call('rpush', KEYS[2], host)
  else
    local from, to = '[' .. host .. '\\n', '(' .. host .. '\\v'
    local first = redis.call('zrangebylex', KEYS[1], from, to, 'limit', 0, 2)
    if first[2] then redis.call('rpush', KEYS[2], host) end
    redis.call('zrem', KEYS[1], first[1])
    return string.sub(first[1], #host + 1 + 16 + 16 + 1)
  end
end
"""
_RANK_OF_NO_PRIORITY = 10**15


class SharedHostQueue(Base):  # type: ignore[misc]
    """As `HostQueue`, with the hosts taking turns in Redis."""

    def __len__(self) -> int:
        return int(self.server.zcard(self.key))

    def push(self, request: Request) -> None:
        host, rank = self._downloader.get_slot_key(request), f"{_RANK_OF_NO_PRIORITY - request.priority:016}"
        self._run(_PUSH, host, rank, self._encode_request(request))

    def take(self, count: int, in_hand: Counter[str]) -> list[Request]:
        """Up to so many, and no more of a host than it has places beside those `in_hand`, a copy."""
        downloader = self._downloader
        taken: list[Request] = []
        while len(taken) < count:
            full = [slot for slot, number in in_hand.items() if number >= downloader.places_of(slot)]
            if not (data := self._run(_POP, *full)):
                break
            taken.append(self._decode_request(data))
            in_hand[downloader.get_slot_key(taken[-1])] += 1
        return taken

    def _run(self, script: str, *arguments: str | bytes) -> object:
        return self.server.eval(script, 3, self.key, f"{self.key}:hosts", f"{self.key}:count", *arguments)

    @property
    def _downloader(self) -> CountingDownloader:
        return cast(CountingDownloader, self.spider.crawler.engine.downloader)
