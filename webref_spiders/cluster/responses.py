"""Lets one worker download, for all, the pages that are fetched outside the queue, such as targets."""

import asyncio
import time
from datetime import datetime
from typing import Self, cast

import msgspec
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from webref_spiders.cluster.connection import connect
from webref_spiders.download.responses import fetched_at
from webref_spiders.middlewares.reuse import MAX_KEPT_BYTES, is_worth_keeping, reuse_key, without_cookies

_ON_ITS_WAY = b""
# The worker that claimed a page may have been killed.
_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.1


class _Shared(msgspec.Struct):
    status: int
    headers: dict[bytes, list[bytes]]
    body: bytes
    at: datetime


class SharedResponses:
    def __init__(self, url: str, key: str) -> None:
        self._redis = connect(url)
        self._key = key
        self._claimed: set[Request] = set()
        self._bytes = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings["REDIS_URL"], crawler.settings["SHARED_RESPONSES_KEY"])

    async def process_request(self, request: Request) -> Response | None:
        url, deadline = reuse_key(request), time.monotonic() + _PATIENCE_SECONDS
        while url and time.monotonic() < deadline:
            if request.meta.get("keep") and await asyncio.to_thread(
                self._redis.hsetnx, self._key, url, _ON_ITS_WAY
            ):
                self._claimed.add(request)
                break
            found = cast(bytes | None, await asyncio.to_thread(self._redis.hget, self._key, url))
            if found is None:
                break
            if found != _ON_ITS_WAY:
                shared = msgspec.msgpack.decode(found, type=_Shared)
                request.meta["captured_at"] = shared.at
                response = Response(url, status=shared.status, headers=shared.headers, body=shared.body)
                return response.replace(cls=responsetypes.from_args(response.headers, url, body=shared.body))
            await asyncio.sleep(_POLL_SECONDS)
        return None

    async def process_response(self, request: Request, response: Response) -> Response:
        if request in self._claimed and is_worth_keeping(response) and self._bytes < MAX_KEPT_BYTES:
            self._claimed.remove(request)
            self._bytes += len(response.body)
            shared = _Shared(
                response.status,
                dict(without_cookies(response).headers.items()),
                response.body,
                fetched_at(request),
            )
            await asyncio.to_thread(
                self._redis.hset, self._key, reuse_key(request), msgspec.msgpack.encode(shared)
            )
        await self._give_up_claim(request)
        return response

    async def process_exception(self, request: Request, exception: Exception) -> None:
        await self._give_up_claim(request)

    async def _give_up_claim(self, request: Request) -> None:
        if request in self._claimed:
            self._claimed.remove(request)
            await asyncio.to_thread(self._redis.hdel, self._key, reuse_key(request))
