"""The two ways to answer a request: over the network, or from an archive."""

from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import (
    DownloadCancelledError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
)
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from webref_spiders.download.connections import ConnectionPool, allow_many_connections
from webref_spiders.download.pacing import Pacer, retry_after_seconds
from webref_spiders.download.silence import SilentHosts
from webref_spiders.errors import NotNowError, RunStoppingError
from webref_spiders.run.stopping import stopping

if TYPE_CHECKING:
    from webref.archive import Archive

_BUSY_STATUSES = (429, 503)


class PacedHandler(HTTP11DownloadHandler):
    """Waits here and not in a middleware, so that the scheduler sees the host as busy."""

    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        allow_many_connections()
        # Private API, under a tight pin: Scrapy has no timeout for connecting alone.
        plain, self._pool = self._pool, ConnectionPool(self._pool._reactor)  # type: ignore[no-untyped-call]
        self._pool.maxPersistentPerHost, self._pool._factory = plain.maxPersistentPerHost, plain._factory

    async def download_request(self, request: Request) -> Response:
        pacer, hosts = self.crawler.get_extension(Pacer), self.crawler.get_extension(SilentHosts)
        if pacer is None or hosts is None:
            return await super().download_request(request)
        try:
            async with stopping.limit():
                await pacer.wait_for_turn(request, partial(self._check, hosts, request))
                response = await super().download_request(request)
        except DownloadTimeoutError as error:
            hosts.note_timeout(request, error)
            raise
        except NotNowError:
            self._hurry(request)
            raise
        hosts.note_answer(request)
        # Read once, so that a recording and the items made from it have the same time.
        request.meta["captured_at"] = datetime.now(UTC).replace(microsecond=0)
        if response.status in _BUSY_STATUSES and (header := response.headers.get("Retry-After")):
            pacer.back_off(request, retry_after_seconds(header))
        return response

    def _check(self, hosts: SilentHosts, request: Request) -> None:
        # Without an errback, it is fetched on the side of a page in hand, which may still be finished.
        if not self.crawler.engine.running and request.errback:
            raise RunStoppingError
        hosts.check(request)

    def _hurry(self, request: Request) -> None:
        """The host's other requests need not wait a second each to be refused. The pacer keeps the delay."""
        self.crawler.engine.downloader.slots[request.meta["download_slot"]].delay = 0


def archived_url(request: Request) -> str:
    """For a site with steps: without what was typed, and so that a form's reply does not replace the form."""
    if (scrubber := request.meta.get("scrubber")) is None:
        return request.url
    url: str = scrubber.line(request.url)
    # The parameter is pywb's.
    return (
        url if request.method == "GET" else f"{url}{'&' if '?' in url else '?'}__wb_method={request.method}"
    )


class ArchiveHandler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        spider: Any = self.crawler.spider
        archive: Archive = spider.archive
        entry = archive.find(archived_url(request)) or archive.find(request.url)
        request.meta["captured_at"] = entry.at if entry else archive.latest
        if entry is None and archive.damage:
            raise IgnoreRequest("not in the readable part of the archive")
        if entry is None:
            return Response(request.url, status=404)
        if entry.is_cut and spider.needs_whole_pages:
            raise ResponseDataLossError
        limit = request.meta.get("download_maxsize", self.crawler.settings.getint("DOWNLOAD_MAXSIZE"))
        capture = archive.read(entry, limit + 1 if limit else None)
        if limit and len(capture.body) > limit:
            raise DownloadCancelledError
        headers = Headers()
        for name, value in capture.headers:
            headers.appendlist(name, value)
        kind = responsetypes.from_args(headers=headers, url=request.url, body=capture.body)
        flags = ["truncated"] if entry.is_cut else []
        # The archived spelling, since relative links depend on its trailing slash.
        return kind(capture.url, status=capture.status, headers=headers, body=capture.body, flags=flags)
