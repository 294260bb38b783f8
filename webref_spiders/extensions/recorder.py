"""Records a crawl as WARC, when WEBREF_RECORD names a file."""

import zlib
from pathlib import Path
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.utils.gz import gunzip

from webref.config import Config
from webref.page.limits import MAX_BYTES
from webref.watching.scrubbing import Scrubber
from webref_spiders.download.handlers import archived_url
from webref_spiders.download.responses import fetched_at


class Recorder:
    def __init__(self, crawler: Crawler, path: Path) -> None:
        from webref.archive import ArchiveWriter

        self.writer = ArchiveWriter(path)
        crawler.signals.connect(self.record, signals.response_downloaded)
        crawler.signals.connect(self.close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not (path := Config.read(crawler.settings).record):
            raise NotConfigured
        return cls(crawler, path)

    def record(self, response: Response, request: Request) -> None:
        if request.meta.get("dont_record"):
            return
        scrubber: Scrubber | None = request.meta.get("scrubber")
        if scrubber:
            try:
                response = _scrubbed(response, request, scrubber)
            except (OSError, EOFError, ValueError, zlib.error):
                return  # what cannot be looked into may hold a password
        is_logged_in = (
            scrubber
            or "Cookie" in request.headers
            or request.meta.keys() & {"own_headers", "headers_of_site"}
        )
        headers = [
            (name.decode("latin-1"), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
            if not (is_logged_in and name == b"Set-Cookie")
        ]
        self.writer.write(response.url, fetched_at(request), response.status, headers, response.body)

    def close(self) -> None:
        self.writer.close()


def _scrubbed(response: Response, request: Request, scrubber: Scrubber) -> Response:
    headers = {
        name: [scrubber.line(value.decode("latin-1")).encode("latin-1") for value in values]
        for name, values in response.headers.items()
        if name not in (b"Content-Encoding", b"Content-Length")
    }
    is_plain = response.headers.get("Content-Encoding") in (None, b"identity")
    body = response.body if is_plain else gunzip(response.body, max_size=MAX_BYTES)
    return Response(archived_url(request), response.status, headers, scrubber.body(body))
