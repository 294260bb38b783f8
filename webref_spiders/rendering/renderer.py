"""Shares a browser between pages, and replaces it when it is worn or dead."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from scrapy import signals
from scrapy.crawler import Crawler

from webref.config import Config
from webref.errors import PageError
from webref.page import Page
from webref_spiders.rendering.assets import Download
from webref_spiders.rendering.browser import Browser
from webref_spiders.rendering.chromium import HOW_TO_GET_ONE, NoBrowserError, system_chromium
from webref_spiders.rendering.drawing import Drawing, Rendering
from webref_spiders.rendering.script_tab import BuiltPage, Tabs
from webref_spiders.run.stopping import stopping

logger = logging.getLogger(__name__)

T = TypeVar("T")

_TABS = 3
# Chromium and its driver grow with every page, and give memory back only on exit.
_PAGES_PER_BROWSER = 150
# A page grows old while it waits for a tab, so only a full collection frees it.
_PAGES_PER_COLLECTION = 15


class Renderer:
    def __init__(self, crawler: Crawler, config: Config, download: Download) -> None:
        self.crawler = crawler
        self.config = config
        self.download = download
        self._agent: str = crawler.settings["USER_AGENT"]
        self._tabs = asyncio.Semaphore(_TABS)
        self._starting = asyncio.Lock()
        self._browser: Browser | None = None
        self._has_no_browser = False
        crawler.signals.connect(self.close, signals.spider_closed)

    @property
    def is_busy(self) -> bool:
        return self._tabs.locked()

    async def lay_out(self, page: Page, *, screenshot: bool = False) -> Rendering:
        """Raises PageError, as the next two do."""
        drawing = Drawing(page, self.download, screenshot=screenshot)
        await self._use(
            lambda browser: browser.draw(drawing.request(self._agent)), self.config.render_timeout
        )
        if drawing.rendering is None:
            raise PageError("the browser drew nothing")
        return drawing.rendering

    async def run_scripts(self, page: Page, cookies: Sequence[Any]) -> BuiltPage:
        return await self.in_tabs(
            lambda tabs: tabs.build(page, self.download, cookies), self.config.render_timeout
        )

    async def in_tabs(self, work: Callable[[Tabs], Awaitable[T]], seconds: float) -> T:
        return await self._use(lambda browser: work(Tabs(browser.browser, self._agent)), seconds)

    async def _use(self, work: Callable[[Browser], Awaitable[T]], seconds: float) -> T:
        async with stopping.limit(), self._tabs:
            # Once more if the browser died, which need not be this page's doing.
            for _ in range(2):
                browser = await self._take_browser()
                try:
                    # A script that spins after `load` is past all of Playwright's own timeouts.
                    async with asyncio.timeout(seconds):
                        result = await work(browser)
                    self.crawler.stats.inc_value("webref/rendered")
                    return result
                except Exception as error:
                    await browser.check_health()
                    if not browser.is_broken:
                        raise _as_page_error(error) from None
                finally:
                    browser.users -= 1
                    if browser is not self._browser and not browser.users:
                        await browser.stop()
        raise PageError("the browser died twice on it")

    async def _take_browser(self) -> Browser:
        async with self._starting:
            old = self._browser
            if old and (old.is_broken or old.uses >= _PAGES_PER_BROWSER):
                self._browser = None
                if not old.users:
                    await old.stop()
            self._browser = self._browser or await self._start_browser()
            self._browser.uses += 1
            self._browser.users += 1
            if self._browser.uses % _PAGES_PER_COLLECTION == 0:
                gc.collect()
            return self._browser

    async def _start_browser(self) -> Browser:
        if not self._has_no_browser:
            browser = Browser(self.crawler, system_chromium(self.config.chromium))
            try:
                await browser.start()
                return browser
            except Exception as error:
                self._has_no_browser = True
                logger.warning(
                    "No browser, so pages are not rendered: %s. (%s)", HOW_TO_GET_ONE, _first_line(error)
                )
                await browser.stop()
        raise NoBrowserError("it needs rendering, and there is no browser")

    async def close(self) -> None:
        if self._browser:
            await self._browser.stop()


def _as_page_error(error: Exception) -> PageError:
    if isinstance(error, TimeoutError):
        return PageError("rendering took longer than WEBREF_RENDER_TIMEOUT")
    return (
        error
        if isinstance(error, PageError)
        else PageError(f"the browser failed on it: {_first_line(error)}")
    )


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
