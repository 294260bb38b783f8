"""Gets a visit's pages as a browser shows them: after the site's steps, and with their scripts run."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Any

from scrapy.http import Response

from webref.bounded.allowances import TooSlowError
from webref.errors import PageError
from webref.page import Page
from webref.urls import url_key
from webref.watching import Site, SiteReading
from webref.watching.data_requests import Build, check_build
from webref.watching.selectors import narrow
from webref.watching.session import BrowserSession
from webref.watching.shells import Need, need_for_scripts
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.download.responses import document_of

if TYPE_CHECKING:
    from webref_spiders.rendering.script_tab import BuiltPage
    from webref_spiders.watching.steps.walk import Arrival

logger = logging.getLogger(__name__)

# The listed page's key, wherever it redirects to.
_FRONT = ""


class PageBuilder:
    """Serves one visit. Its methods raise PageError."""

    def __init__(self, fetcher: Fetcher, site: Site, last: SiteReading | None, account_id: int) -> None:
        self._account_id = account_id
        self._fetcher = fetcher
        self._site = site
        self._is_known = last is None or last.builds is not None
        self._last = (last and last.builds) or {}
        self._is_read_alike = last is not None and last.view == site.view
        self.builds: dict[str, Build] | None = {}
        self.is_second_look = False  # the last visit failed for the shape of a reply alone
        self.session: BrowserSession | None = None  # the stored one, and then the one to store
        self.unrendered: list[Page] = []  # the page as earlier visits read it, if they left out its scripts

    async def take_steps(self, meta: dict[str, Any], queued: dict[str, Any]) -> tuple[Response, Page | None]:
        """The reply that the steps end at, and the page that it shows. `meta` gains their cookies."""
        renderer = self._fetcher.renderer
        from webref_spiders.watching.steps.journey import Journey  # it loads Playwright

        inherited = {
            name: queued[name] for name in ("identity", "listed_key", "scheme_guessed") if name in queued
        }
        journey = Journey(
            self._site,
            self.session,
            self._fetcher.download,
            self._fetcher.config,
            meta | inherited,
            self._arrive,
        )
        try:
            arrival = await renderer.in_tabs(journey.take, journey.seconds)
        finally:
            self.session = journey.session
        meta |= {
            "cookies": self.session.storage["cookies"] if self.session else [],
            "scrubber": journey.scrubber,
        }
        page = arrival.built.page
        response = arrival.response.replace(url=page.url, body=journey.scrubber.body(arrival.response.body))
        return response, page if arrival.is_page else None

    async def _arrive(self, arrival: "Arrival") -> None:
        if arrival.is_page:
            read = partial(document_of, encoding=self._site.encoding)
            served, _ = await self._fetcher.decoded(arrival.response, read)
            await self._check(_FRONT, served, arrival.built)

    async def front(self, page: Page, response: Response) -> Page:
        if self._site.render:
            return await self._build(_FRONT, page, response)
        last = self._last.get(_FRONT) if self._is_read_alike else None
        need = Need.PLAINLY if last and last["words"] else need_for_scripts(page, await self.kept(page))
        if need is Need.NONE:
            return page
        try:
            built = await self._build(_FRONT, page, response)
        except PageError as error:
            if need is Need.PLAINLY or isinstance(error, TooSlowError):
                raise
            level = logging.WARNING if need is Need.IN_PART else logging.INFO
            logger.log(level, "Read %s without what its scripts add: %s", page.url, error)
            self.builds = self._last if last else None
            return page
        self.unrendered = [] if self._is_known else [page]
        return built

    async def onward(self, page: Page, response: Response) -> Page:
        """A frame or a linked page."""
        is_wanted = self._site.render or (self.builds and await self._is_shell(page))
        return await self._build(url_key(page.url), page, response) if is_wanted else page

    async def _is_shell(self, page: Page) -> bool:
        return need_for_scripts(page, await self.kept(page)) is Need.PLAINLY

    async def _build(self, key: str, page: Page, response: Response) -> Page:
        built = await self._fetcher.run_scripts(page, response)
        await self._check(key, page, built)
        return built.page

    async def _check(self, key: str, served: Page, built: "BuiltPage") -> None:
        assert self.builds is not None
        last = self._last.get(key) if self._is_read_alike else None
        if last:
            self.builds[key] = last | {"is_doubted": True}  # a linked page that fails is judged by it again
            last = self.builds[key] if self.is_second_look else last
        # Where the selectors find nothing, the page is as good as empty.
        before, after = [await self.kept(page) or Page("", page.url) for page in (served, built.page)]
        self.builds[key] = check_build(before, after, built.exchanges, last)

    async def kept(self, page: Page) -> Page | None:
        """What the site's selectors leave of it."""
        narrowing = partial(narrow, page, self._site.include, self._site.drop)
        return await self._fetcher.slow_work.do(self._account_id, narrowing)
