"""Keeps the time between two requests to one host."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Protocol, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.robotstxt import RobotParser
from scrapy.utils.httpobj import urlparse_cached
from scrapy.utils.misc import build_from_crawler, load_object

from webref_spiders.errors import LeftForLaterError

# Longer than this, and the host's pages are left for the next run.
MAX_WAIT_SECONDS = 120
_CHECK_SECONDS = 0.5
# A host that asks for longer is asked again by then.
_LONGEST_ABSENCE = timedelta(days=1)


class Turns(Protocol):
    async def take(self, host: str, gap: float) -> float:
        """Take the host's turn and close it for `gap` seconds; or return the seconds until it opens."""

    def close_for(self, host: str, seconds: float) -> None: ...


class LocalTurns:
    def __init__(self) -> None:
        self._opens_at: dict[str, float] = {}

    async def take(self, host: str, gap: float) -> float:
        wait = self._opens_at.get(host, 0) - time.monotonic()
        if wait > 0:
            return wait
        self.close_for(host, gap)
        return 0

    def close_for(self, host: str, seconds: float) -> None:
        self._opens_at[host] = max(self._opens_at.get(host, 0), time.monotonic() + seconds)


class Pacer:
    """Applies `Crawl-delay` and `Retry-After`, which Scrapy does not."""

    def __init__(self, delay: float, agent: str, turns: Turns) -> None:
        self.delay = delay
        self.agent = agent
        self.turns = turns
        self._crawl_delays: dict[str, float] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        settings = crawler.settings
        turns = build_from_crawler(load_object(settings.get("HOST_TURNS_CLASS", LocalTurns)), crawler)
        pacer = cls(settings.getfloat("DOWNLOAD_DELAY"), settings["ROBOTSTXT_USER_AGENT"], turns)
        crawler.signals.connect(pacer.learn_crawl_delay, signals.robots_parsed)
        return pacer

    def learn_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        if delay := robotparser.crawl_delay(self.agent):
            self._crawl_delays[urlparse_cached(request).netloc] = delay

    async def wait_for_turn(self, request: Request, check: Callable[[], None]) -> None:
        """`check` may raise to end the wait. `meta["gap"]` replaces the delay, as for a style sheet."""
        host = _paced_as(request)
        gap = request.meta.get("gap", max(self.delay, self._crawl_delays.get(host, 0)))
        check()
        if gap > MAX_WAIT_SECONDS and request.meta.get("turn_at") == host:
            # Its redirect, or a page that always redirects could never be read.
            await asyncio.sleep(self.delay)
            return
        while wait := await self.turns.take(host, gap):
            if wait > MAX_WAIT_SECONDS:
                raise LeftForLaterError(f"the site asks us to wait {wait:.0f} s", _after(wait))
            await asyncio.sleep(min(wait, _CHECK_SECONDS))
            check()
        request.meta["turn_at"] = host
        _note_absence(request, gap)

    def back_off(self, request: Request, seconds: float) -> None:
        for host in {_paced_as(request), urlparse_cached(request).netloc}:
            self.turns.close_for(host, seconds)
        _note_absence(request, seconds)


def _note_absence(request: Request, seconds: float) -> None:
    """Where the host is closed for the rest of the run, `meta["not_before"]` says until when."""
    if seconds > MAX_WAIT_SECONDS:
        request.meta.update(dont_retry=True, not_before=_after(seconds))


def _after(seconds: float) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=min(seconds, _LONGEST_ABSENCE.total_seconds()))


def _paced_as(request: Request) -> str:
    """`meta["pace"]` joins hosts that have one limit between them."""
    return str(request.meta.get("pace") or urlparse_cached(request).netloc)


def retry_after_seconds(header: bytes) -> float:
    """The header holds seconds or a date. One that holds neither asks for nothing."""
    value = header.decode("latin-1").strip()
    try:
        return (
            float(value)
            if value.isdigit()
            else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
    except (TypeError, ValueError):
        return 0
