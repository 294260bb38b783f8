"""Lets a command get pages as a crawl gets them, with no stage run and nothing stored."""

import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from scrapy import Request
from scrapy.crawler import Crawler, CrawlerProcessBase
from scrapy.http import Response

from webref.errors import PageError
from webref.items import Profile
from webref.page import Page
from webref.urls import ListedUrl
from webref_spiders.cli.command import WebrefCommand, tell_failure
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.extensions import run_status
from webref_spiders.spider import Arguments, WebrefSpider

Visitor = Callable[[ListedUrl, Page, Fetcher], Awaitable[None]]


class VisitingCommand(WebrefCommand):
    requires_crawler_process = True

    def visit(
        self, urls: Sequence[ListedUrl], visitor: Visitor, archive: Path | None = None
    ) -> dict[str, str]:
        """Hand each page to `visitor`, and return why the others failed, by URL. Can be called once."""
        assert self.crawler_process is not None
        failures: dict[str, str] = {}
        crawl_aside(self.crawler_process, _spider_for(urls, visitor, failures), archive)
        return failures


class AsideSpider(WebrefSpider[Arguments]):
    name = "visit"
    arguments_class = Arguments
    item_class = Profile
    forced: ClassVar[dict[str, Any]]

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        # Only here do these outlast the user's own.
        crawler.settings.update(cls.forced, "cmdline")
        return super().from_crawler(crawler, *args, **kwargs)


def crawl_aside(process: CrawlerProcessBase, spider: type[AsideSpider], archive: Path | None = None) -> None:
    run_status.logger.disabled = True  # the command gives its own summary
    with tempfile.TemporaryDirectory() as folder:
        spider.forced = {"WEBREF_ACCOUNT": "", "WEBREF_REDIS_URL": "", "ITEM_PIPELINES": {}}
        spider.forced["WEBREF_DATABASE_URL"] = f"sqlite:///{folder}/run.db"
        if archive:
            spider.forced["WEBREF_ARCHIVE"] = str(archive)
        run_status.crawl_to_end(process, process.create_crawler(spider), tell_failure)


def _spider_for(urls: Sequence[ListedUrl], visitor: Visitor, failures: dict[str, str]) -> type[AsideSpider]:
    class VisitingSpider(AsideSpider):
        async def start(self) -> AsyncIterator[Request]:
            for url in urls:
                yield self.listed_request(url, self.hand_over, cb_kwargs={"listed": url})

        async def hand_over(self, response: Response, listed: ListedUrl) -> None:
            try:
                page = await self.fetcher.read(response)
                page.check_limits()
                await visitor(listed, page, self.fetcher)
            except PageError as error:
                self.skip(listed.given, error)

        def skip(self, url: str, error: PageError) -> None:
            failures[url] = str(error)

    return VisitingSpider
