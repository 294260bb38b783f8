"""A tab that runs scripts. Each has a browser context of its own, so no cookie passes to another site."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Browser as Chromium
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as Tab

from webref.page import Page
from webref.watching.data_requests import Exchange
from webref_spiders.rendering.assets import Download
from webref_spiders.rendering.browser import CLOSE_SECONDS
from webref_spiders.rendering.drawing import context_options, measure
from webref_spiders.rendering.traffic import Traffic


@dataclass(frozen=True, repr=False)
class BuiltPage:
    page: Page
    exchanges: Sequence[Exchange]


class ScriptTab:
    def __init__(self, tab: Tab, traffic: Traffic) -> None:
        self.tab = tab
        self.traffic = traffic

    async def go_to(self, url: str) -> None:
        """Raises PageError if no reply comes."""
        if url.partition("#")[0] == self.tab.url.partition("#")[0]:
            await self.tab.goto("about:blank")  # or a URL with a fragment would not be loaded again
        try:
            await self.tab.goto(url, timeout=0, wait_until="commit")
        except PlaywrightError:
            if not self.traffic.failure:
                raise
        await self.settle()

    async def settle(self) -> None:
        """Until the page has loaded and leads to no other. Raises PageError if that other gives no reply."""
        navigations = None
        while navigations != self.traffic.navigations:
            await self.traffic.navigation()
            navigations = self.traffic.navigations
            if failure := self.traffic.failure:
                self.traffic.failure = None
                raise failure
            await self.tab.wait_for_load_state(timeout=0)
            await self.traffic.silence()

    async def read(self, url: str, clean: Callable[[str], str] = str) -> BuiltPage:
        exchanges = self.traffic.exchanges
        layout, html = await measure(self.tab, with_html=True)
        return BuiltPage(Page(clean(html), url).with_layout(layout), exchanges)


class Tabs:
    def __init__(self, chromium: Chromium, agent: str) -> None:
        self._chromium = chromium
        self._options = context_options(agent, scripts=True)

    @asynccontextmanager
    async def open(self, traffic: Traffic, storage: dict[str, Any] | None = None) -> AsyncIterator[ScriptTab]:
        options: dict[str, Any] = self._options | {"storage_state": storage}
        context = await self._chromium.new_context(**options)
        try:
            tab = await context.new_page()
            await traffic.take_over(tab)
            yield ScriptTab(tab, traffic)
        finally:
            with suppress(Exception):
                await asyncio.wait_for(context.close(), CLOSE_SECONDS)

    async def build(self, page: Page, download: Download, cookies: Sequence[Any]) -> BuiltPage:
        """Run the scripts of a page that is already fetched."""
        async with self.open(Traffic(download, page=page)) as tab:
            for cookie in cookies:
                with suppress(PlaywrightError):  # one that a browser would not have taken
                    await tab.tab.context.add_cookies([cookie])
            await tab.go_to(page.url)
            return await tab.read(page.url)
