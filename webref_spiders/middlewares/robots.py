"""robots.txt as RFC 9309 has it: one that a server or network error hides bars the whole site."""

import asyncio
from copy import copy

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http.request import NO_CALLBACK
from scrapy.robotstxt import RobotParser
from scrapy.utils.misc import build_from_crawler

from webref.errors import PageError
from webref_spiders.download.responses import page_error
from webref_spiders.download.silence import origin_of

# The rules, None where there are none, or what each of the site's pages fails with.
_Verdict = RobotParser | Exception | None


class Robots(RobotsTxtMiddleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._verdicts: dict[str, _Verdict] = {}
        self._readings: dict[str, asyncio.Task[None]] = {}

    async def robot_parser(self, request: Request) -> RobotParser | None:
        origin = origin_of(request)
        if origin not in self._verdicts:
            if origin not in self._readings:
                self._readings[origin] = asyncio.create_task(self._remember(origin, request))
            await asyncio.shield(self._readings[origin])
        if isinstance(verdict := self._verdicts[origin], Exception):
            raise copy(verdict)  # or its traceback would keep every request
        return verdict

    async def _remember(self, origin: str, page: Request) -> None:
        self._verdicts[origin] = await self._read(origin, page)
        del self._readings[origin]

    async def _read(self, origin: str, page: Request) -> _Verdict:
        meta = {"dont_obey_robotstxt": True, "is_robots_txt": True}
        try:
            response = await self.crawler.engine.download_async(
                Request(f"{origin}/robots.txt", NO_CALLBACK, meta=meta)
            )
        except (IgnoreRequest, DownloadCancelledError):
            return None  # it redirects without end or to where we may not go, or is some huge file
        except Exception as error:
            verdict: PageError = copy(page_error(error))
            return verdict
        if response.status >= 500:
            return IgnoreRequest(f"robots.txt cannot be read: HTTP {response.status}")
        rules: RobotParser = build_from_crawler(self._parserimpl, self.crawler, response.body)
        await self.crawler.signals.send_catch_log_async(
            signals.robots_parsed, robotparser=rules, request=page
        )
        return rules
