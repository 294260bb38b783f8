"""Shares a browser between pages, and replaces it when it is worn or dead."""

import asyncio
import logging

from scrapy import signals
from scrapy.crawler import Crawler

from webref.config import Config
from webref.errors import PageError
from webref.page import Page
from webref_spiders.rendering.browser import Browser
from webref_spiders.rendering.chromium import HOW_TO_GET_ONE, NoBrowserError, system_chromium
from webref_spiders.rendering.drawing import Download, Drawing, Rendering

logger = logging.getLogger(__name__)

_TABS = 3
# Chromium and its driver grow with every page, and give memory back only on exit.
_PAGES_PER_BROWSER = 150


class Renderer:
    def __init__(self, crawler: Crawler, config: Config, download: Download) -> None:
        self.crawler = crawler
        self.config = config
        self.download = download
        self._tabs = asyncio.Semaphore(_TABS)
        self._starting = asyncio.Lock()
        self._browser: Browser | None = None
        self._has_no_browser = False
        crawler.signals.connect(self.close, signals.spider_closed)

    async def render(self, page: Page, *, scripts: bool = False, screenshot: bool = False) -> Rendering:
        """Raises PageError."""
        drawing = Drawing(page, self.download, scripts=scripts, screenshot=screenshot)
        async with self._tabs:
            # Once more if the browser died, which need not be this page's doing.
            if not await self._draw(drawing) and not await self._draw(drawing):
                raise PageError("the browser died twice on it")
        if drawing.rendering is None:
            raise PageError("the browser drew nothing")
        self.crawler.stats.inc_value("webref/rendered")
        return drawing.rendering

    async def _draw(self, drawing: Drawing) -> bool:
        """Whether the browser survived."""
        browser = await self._take_browser()
        request = drawing.request(self.crawler.settings["USER_AGENT"])
        try:
            await browser.draw(request, self.config.render_timeout, reuse_tab=not drawing.scripts)
        except Exception as error:
            if browser.is_broken:
                return False
            if isinstance(error, TimeoutError):
                raise PageError("rendering took longer than WEBREF_RENDER_TIMEOUT") from None
            raise PageError(f"the browser failed on it: {_first_line(error)}") from error
        finally:
            browser.users -= 1
            if browser is not self._browser and not browser.users:
                await browser.stop()
        return True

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


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
