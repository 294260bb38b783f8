"""One page's trip through the browser: what it is fed, and what is read back."""

import asyncio
import json
from collections.abc import Awaitable, Callable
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

Download = Callable[[Request], Awaitable[Response]]

_MEASURE = (resources.files(__package__) / "measure.js").read_text(encoding="utf-8")
# Images and fonts are never loaded. They move text, so training and use must agree on that.
_LAYOUT_ASSETS = frozenset({"stylesheet"})
_SCRIPT_ASSETS = _LAYOUT_ASSETS | {"script", "xhr", "fetch"}
_MAX_ASSETS = 200
_ASSET_SECONDS = 10
# Pages that poll never fall quiet.
_SETTLE_MILLISECONDS = 5000
_PASSED_HEADERS = ("accept", "content-type", "x-requested-with")


@dataclass(frozen=True)
class Rendering:
    layout: Layout
    html: str  # only where scripts ran
    screenshot: bytes


class Drawing:
    """The browser opens no connection: the document comes from memory, and its assets through Scrapy."""

    def __init__(self, page: Page, download: Download, *, scripts: bool, screenshot: bool) -> None:
        self.page = page
        self.download = download
        self.scripts = scripts
        self.screenshot = screenshot
        self.rendering: Rendering | None = None
        self._is_loaded = False
        self._assets = 0

    def request(self, agent: str) -> Request:
        context = {
            "viewport": {"width": VIEWPORT_WIDTH, "height": VIEWPORT_HEIGHT},
            "java_script_enabled": self.scripts,
            "service_workers": "block",
            "accept_downloads": False,
            "user_agent": agent,
        }
        meta = {
            "playwright": True,
            "playwright_include_page": True,
            "playwright_context": "scripts" if self.scripts else "layout",
            "playwright_context_kwargs": context,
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
            elif response := await self._asset(route):
                content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
                await route.fulfill(
                    status=response.status, body=response.body, content_type=content_type or None
                )
            else:
                await route.abort()

    async def _asset(self, route: Route) -> Response | None:
        asked = route.request
        wanted = _SCRIPT_ASSETS if self.scripts else _LAYOUT_ASSETS
        if asked.resource_type not in wanted or self._assets >= _MAX_ASSETS:
            return None
        self._assets += 1
        meta = {
            "keep": asked.resource_type in ("stylesheet", "script"),
            "download_slot": "page assets",
            "download_timeout": _ASSET_SECONDS,
            "gap": 0,
            "dont_retry": True,
        }
        headers = {name: value for name, value in asked.headers.items() if name in _PASSED_HEADERS}
        try:
            request = Request(
                asked.url, method=asked.method, headers=headers, body=asked.post_data_buffer, meta=meta
            )
            return await asyncio.wait_for(asyncio.shield(self._download_or_none(request)), _ASSET_SECONDS)
        except (TimeoutError, ValueError):
            return None

    async def _download_or_none(self, request: Request) -> Response | None:
        try:
            return await self.download(request)
        except PageError:
            return None

    async def _measure(self, tab: Tab) -> None:
        if self.scripts:
            with suppress(PlaywrightError):
                await tab.wait_for_load_state("networkidle", timeout=_SETTLE_MILLISECONDS)
        found = json.loads(
            await tab.evaluate(_MEASURE, [HIDDEN_SELECTOR, sorted(TEXTLESS_TAGS), self.scripts])
        )
        layout = Layout(found["width"], found["height"], _boxes(found["texts"]), _boxes(found["images"]))
        picture = await tab.screenshot(full_page=True) if self.screenshot else b""
        self.rendering = Rendering(layout, found["html"], picture)


def _boxes(measured: list[Any]) -> list[tuple[str, Box | None]]:
    return [(name, Box(*box) if box else None) for name, box in measured]
