"""One Chromium with its driver, from launch to close."""

import asyncio
from contextlib import suppress

from playwright.async_api import Page as Tab
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

CLOSE_SECONDS = 10
_NO_NETWORK = [
    # WebSockets, prefetches and the browser's own services do not pass through Playwright's routes.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]


class Browser(ScrapyPlaywrightDownloadHandler):  # type: ignore[misc]
    """scrapy-playwright's handler, started by us: as Scrapy's own it would start a driver in every run."""

    def __init__(self, crawler: Crawler, executable: str | None) -> None:
        super().__init__(crawler)
        # Should our route fail to attach, nothing loads.
        self.abort_request = lambda _: True
        # The renderer replaces a dead browser, together with its driver.
        self.config.target_closed_max_retries = 0
        options = self.config.launch_options
        options.setdefault("executable_path", executable)
        # Ctrl-C is Scrapy's to handle, so that the pages in hand are finished.
        options |= {
            "args": [*options.get("args", ()), *_NO_NETWORK],
            "handle_sigint": False,
            "handle_sigterm": False,
        }
        self.uses = 0
        self.users = 0
        self.is_broken = False
        self._idle_tabs: list[Tab] = []

    async def start(self) -> None:
        """The handler would do this when the engine starts, and on its first request."""
        self.browser_provider = self.browser_provider_cls(self.config)
        await self.browser_provider.start()
        self.browser = await self.browser_provider.launch_browser()

    async def draw(self, request: Request) -> None:
        """Reusing a tab saves a third of the time, and is safe since no script has run in it."""
        if self._idle_tabs:
            request.meta["playwright_page"] = self._idle_tabs.pop()
        try:
            await self.download_request(request)
            self._idle_tabs.append(request.meta.pop("playwright_page"))
        finally:
            if tab := request.meta.pop("playwright_page", None):
                with suppress(Exception):
                    await asyncio.wait_for(tab.close(), CLOSE_SECONDS)

    async def check_health(self) -> None:
        """A dead driver leaves `is_connected` true, so ask the browser for something."""
        try:
            session = await asyncio.wait_for(self.browser.new_browser_cdp_session(), CLOSE_SECONDS)
            await asyncio.wait_for(session.detach(), CLOSE_SECONDS)
        except Exception:
            self.is_broken = True

    async def stop(self) -> None:
        # Each step fails or hangs once the browser or its driver has been killed.
        with suppress(Exception):
            await asyncio.wait_for(self.close(), CLOSE_SECONDS)
            return
        with suppress(Exception):
            await asyncio.wait_for(self.browser_provider.close(), CLOSE_SECONDS)
