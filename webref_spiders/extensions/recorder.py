"""Records a crawl as WARC, when WEBREF_RECORD names a file."""

from pathlib import Path
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from webref.config import Config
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
        headers = [
            (name.decode("latin-1"), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
        ]
        self.writer.write(response.url, fetched_at(request), response.status, headers, response.body)

    def close(self) -> None:
        self.writer.close()
