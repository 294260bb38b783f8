"""Gets pages and layouts for the spiders, outside the scheduler's queue."""

import asyncio
import logging
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from webref.config import Config
from webref.errors import PageError
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.watching.shells import SCRIPT, TEXT_OF_A_SHELL
from webref_spiders.download.cookies import cookies_of
from webref_spiders.download.pacing import Pacer
from webref_spiders.download.responses import page_error, page_of
from webref_spiders.download.slow_work import SlowWork
from webref_spiders.errors import RunStoppingError
from webref_spiders.rendering.chromium import NoBrowserError

if TYPE_CHECKING:
    from webref_spiders.rendering.renderer import Renderer
    from webref_spiders.rendering.script_tab import BuiltPage

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Fetcher:
    def __init__(self, crawler: Crawler, config: Config) -> None:
        self.crawler = crawler
        self.config = config
        self.slow_work = SlowWork(config.expression_timeout)
        self.pdf_work = SlowWork()

    async def download(self, request: Request) -> Response:
        """Through every middleware, so robots.txt, the address guard and the archive apply."""
        try:
            response = await self.crawler.engine.download_async(request)
        except Exception as error:
            raise page_error(error) from error
        return response

    def back_off(self, request: Request, seconds: float) -> None:
        """Ask nothing more of the request's host for so long."""
        pacer = self.crawler.get_extension(Pacer)
        assert pacer
        pacer.back_off(request, seconds)

    async def decoded(self, response: Response, read: Callable[[Response], T]) -> T:
        """`read(response)`. A PDF may take seconds, in which other downloads must go on."""
        return await self.pdf_work.do(urlparse_cached(response).netloc, partial(read, response))

    async def fetch(self, url: str) -> Page:
        """A page found on the way. Raises PageError."""
        try:
            request = Request(url, meta={"keep": True})
        except ValueError as error:
            raise PageError(f"not a usable URL: {error}") from error
        return await self.decoded(await self.download(request), page_of)

    async def read(self, response: Response) -> Page:
        """The page as a reader would get it: its scripts run if it has no text without them."""
        page = await self.decoded(response, page_of)
        if isinstance(page, PdfText):
            return page
        if self.config.render == "always" or (self.config.render == "auto" and _is_built_by_script(page)):
            try:
                return (await self.run_scripts(page, response)).page
            except RunStoppingError:
                raise
            except PageError as error:
                self._go_on_unrendered(page, error)
        return page

    async def run_scripts(self, page: Page, response: Response) -> "BuiltPage":
        """The page that the scripts build, measured. They get the cookies of its reply. Raises PageError."""
        return await self.renderer.run_scripts(page, cookies_of(response))

    async def lay_out(self, page: Page) -> Page:
        """The page with a browser's measurements, or the page as it is where none can be had."""
        if page.layout or isinstance(page, PdfText):
            return page
        return await page.derived(self._start_layout)

    def _start_layout(self, page: Page) -> asyncio.Task[Page]:
        return asyncio.create_task(self._lay_out(page))

    async def _lay_out(self, page: Page) -> Page:
        try:
            return page.with_layout((await self.renderer.lay_out(page)).layout)
        except PageError as error:
            self._go_on_unrendered(page, error)
            return page

    async def screenshot(self, page: Page) -> tuple[Page, bytes]:
        """The measured page and a PNG of all of it. Raises PageError."""
        if isinstance(page, PdfText):
            raise PageError("a PDF is not drawn")
        rendering = await self.renderer.lay_out(page, screenshot=True)
        return page.with_layout(rendering.layout), rendering.screenshot

    def _go_on_unrendered(self, page: Page, error: PageError) -> None:
        if not isinstance(error, NoBrowserError | RunStoppingError):
            logger.warning("Read %s without rendering: %s", page.url, error)
            self.crawler.stats.inc_value("webref/renders failed")

    @property
    def is_browser_busy(self) -> bool:
        return "renderer" in vars(self) and self.renderer.is_busy

    @cached_property
    def renderer(self) -> "Renderer":
        if self.config.render == "never":
            raise NoBrowserError("it needs rendering, and WEBREF_RENDER is never")
        # Imported late: Playwright is slow to load, and most runs render nothing.
        from webref_spiders.rendering.renderer import Renderer

        return Renderer(self.crawler, self.config, self.download)


def _is_built_by_script(page: Page) -> bool:
    return len(page.text) < TEXT_OF_A_SHELL and page.tree.css_first(SCRIPT) is not None
