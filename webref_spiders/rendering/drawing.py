"""Lays a page out with its scripts off, and measures what a tab shows."""

import json
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as Tab
from playwright.async_api import Route
from scrapy import Request
from scrapy.http import Response
from scrapy_playwright.page import PageMethod

from webref.errors import PageError
from webref.page import Box, Layout, Page
from webref.page.layout import VIEWPORT_HEIGHT, VIEWPORT_WIDTH
from webref.page.outline import HIDDEN_SELECTOR, TEXTLESS_TAGS
from webref_spiders.rendering.assets import MAX_ASSETS, Download, download_asset

_MEASURE = (resources.files(__package__) / "measure.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Rendering:
    layout: Layout
    screenshot: bytes


class Drawing:
    """The browser opens no connection: the document comes from memory, and its assets through Scrapy."""

    def __init__(self, page: Page, download: Download, *, screenshot: bool) -> None:
        self.page = page
        self.download = download
        self.screenshot = screenshot
        self.rendering: Rendering | None = None
        self._is_loaded = False
        self._assets = 0

    def request(self, agent: str) -> Request:
        meta = {
            "playwright": True,
            "playwright_include_page": True,
            "playwright_context": "layout",
            "playwright_context_kwargs": context_options(agent, scripts=False),
            "playwright_page_init_callback": self._take_over,
            "playwright_page_goto_kwargs": {"timeout": 0},  # the renderer keeps one deadline for everything
            "playwright_page_methods": [PageMethod(self._measure)],
        }
        return Request(self.page.url, meta=meta)

    async def _take_over(self, tab: Tab, _: Request) -> None:
        self._is_loaded = False
        await tab.route("**", self._answer)

    async def _answer(self, route: Route) -> None:
        # The tab may close while an asset is on its way.
        with suppress(PlaywrightError):
            asked = route.request
            if asked.is_navigation_request() and not self._is_loaded:
                self._is_loaded = True
                await route.fulfill(body=self.page.html, content_type="text/html; charset=utf-8")
            elif asked.is_navigation_request():
                await route.fulfill(status=204)  # a refresh or a frame: the browser stays where it is
            elif response := await self._style_sheet(route):
                content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
                await route.fulfill(
                    status=response.status, body=response.body, content_type=content_type or None
                )
            else:
                await route.abort()

    async def _style_sheet(self, route: Route) -> Response | None:
        # Images and fonts are never loaded. They move text, so training and use must agree on that.
        if route.request.resource_type != "stylesheet" or self._assets >= MAX_ASSETS:
            return None
        self._assets += 1
        with suppress(PageError, ValueError):
            request = Request(
                route.request.url, headers={"Accept": "text/css,*/*;q=0.1"}, meta={"keep": True}
            )
            return await download_asset(self.download, request)
        return None

    async def _measure(self, tab: Tab) -> None:
        layout, _ = await measure(tab, with_html=False)
        self.rendering = Rendering(layout, await tab.screenshot(full_page=True) if self.screenshot else b"")


def context_options(agent: str, *, scripts: bool) -> dict[str, Any]:
    return {
        "viewport": {"width": VIEWPORT_WIDTH, "height": VIEWPORT_HEIGHT},
        "java_script_enabled": scripts,
        "service_workers": "block",
        "accept_downloads": False,
        "user_agent": agent,
    }


async def measure(tab: Tab, *, with_html: bool) -> tuple[Layout, str]:
    found = json.loads(await tab.evaluate(_MEASURE, [HIDDEN_SELECTOR, sorted(TEXTLESS_TAGS), with_html]))
    return Layout(found["width"], found["height"], _boxes(found["texts"]), _boxes(found["images"])), found[
        "html"
    ]


def _boxes(measured: list[Any]) -> list[tuple[str, Box | None]]:
    return [(name, Box(*box) if box else None) for name, box in measured]
