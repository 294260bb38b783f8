"""Puts cookies and a site's own headers on a request, for the time of its download alone."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from webref.store.background import read_aside
from webref.store.watching.visiting import appointments
from webref_spiders.download.cookies import cookie_header, with_cookies
from webref_spiders.spider import WebrefSpider
from webref_spiders.watching.headers import headers_for


class Credentials:
    """Next to the network, so that no redirect or retry takes them elsewhere, or into a queue on disk.

    There is no shared jar. `meta["cookies"]` follows a request's redirects, and ends with them.
    """

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        added = headers_for(request.url, *await self._own_headers(request))
        in_browser = (request.headers.get("Cookie") or b"").decode(errors="replace")
        kept = cookie_header(request.meta.get("cookies", ()), request.url)
        if kept or "Cookie" in added:
            added["Cookie"] = _joined(added.get("Cookie", ""), kept, in_browser)
        if "scrubber" in request.meta:
            added["Accept-Encoding"] = "gzip"  # which the recorder can look into
        if added:
            request.meta["replaced_headers"] = {name: request.headers.getlist(name) for name in added}
            request.headers.update(added)

    async def _own_headers(self, request: Request) -> tuple[str, dict[str, str]]:
        spider = self.crawler.spider
        if "headers_of_site" in request.meta and isinstance(spider, WebrefSpider):
            for due in await read_aside(spider.store, appointments, [request.meta["headers_of_site"]]):
                return due.site.listed.url, due.site.headers
        own: tuple[str, dict[str, str]] = request.meta.get("own_headers", (request.url, {}))
        return own

    def process_response(self, request: Request, response: Response) -> Response:
        _take_off(request)
        if lines := response.headers.getlist("Set-Cookie"):
            request.meta["cookies"] = with_cookies(request.meta.get("cookies", ()), lines, request.url)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        _take_off(request)


def _joined(own: str, *others: str) -> str:
    """A cookie that the owner wrote down outranks one of the same name that the site sets."""
    written = {pair.partition("=")[0].strip() for pair in own.split(";")}
    pairs = (
        pair for header in others for pair in header.split("; ") if pair.partition("=")[0] not in written
    )
    return "; ".join(filter(None, dict.fromkeys((own, *pairs))))


def _take_off(request: Request) -> None:
    for name, values in request.meta.pop("replaced_headers", {}).items():
        request.headers.pop(name, None)
        if values:
            request.headers.setlist(name, values)
