"""Takes a site's steps in the browser, and leaves out its login while the last one holds."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from playwright.async_api import Error as PlaywrightError

from webref.config import Config
from webref.errors import PageError
from webref.watching import Site
from webref.watching.data_requests import DataRequestError
from webref.watching.scrubbing import Scrubber
from webref.watching.session import BrowserSession
from webref.watching.steps import Action
from webref_spiders.errors import NotNowError
from webref_spiders.rendering.assets import Download
from webref_spiders.rendering.script_tab import Tabs
from webref_spiders.rendering.traffic import Traffic
from webref_spiders.watching.steps.actions import ONE_WINDOW, reason_of
from webref_spiders.watching.steps.walk import Arrival, Walk

logger = logging.getLogger(__name__)


class Journey:
    """Serves one visit. `session` is what to keep for the next, also when this one fails."""

    def __init__(
        self,
        site: Site,
        session: BrowserSession | None,
        download: Download,
        config: Config,
        meta: Mapping[str, Any],
        check: Callable[[Arrival], Awaitable[None]],
    ) -> None:
        """`meta` goes on each request. `check` may refuse the page with a PageError."""
        self.site = site
        self.session = session
        self.scrubber = Scrubber(step.value or "" for step in site.steps if step.action is Action.FILL)
        self._download = download
        self._config = config
        self._meta = {**meta, "scrubber": self.scrubber}
        self._check = check
        for place in session.passwords if session else ():
            self.scrubber.add_password(site.steps[place].value or "")
        # For the rest of the run, since a download can outlast its tab.
        for handler in logging.root.handlers:
            handler.addFilter(self.scrubber)

    @property
    def seconds(self) -> float:
        """Each step has its own limit. This one is for a page that hangs between two."""
        waits = sum(step.seconds or 0 for step in self.site.steps)
        return 2 * (self._config.render_timeout * (len(self.site.steps) + 2) + waits)

    async def take(self, tabs: Tabs) -> Arrival:
        """Raises PageError."""
        try:
            if self.session and (arrival := await self._resume(tabs, self.session)):
                return arrival
            return await self._start_afresh(tabs)
        except NotNowError:
            raise
        except PageError as error:
            raise PageError(self.scrubber.line(str(error)), error.status) from None
        except PlaywrightError as error:
            raise PageError(f"the browser failed on it: {self.scrubber.line(reason_of(error))}") from None

    async def _resume(self, tabs: Tabs, session: BrowserSession) -> Arrival | None:
        """None if the session has lapsed, or may have."""
        async with self._walk(tabs, session.storage) as walk:
            try:
                arrival = await walk.resume(session)
            except PageError as error:
                if walk.has_typed_password or walk.is_outage:
                    raise
                logger.info("Starting afresh on %s: %s", self.site.url, error)
                return None
            is_there = session.leads_to(await walk.marks())
            try:
                await self._check(arrival)
            except DataRequestError as error:
                if error.is_refusal:
                    return None
                raise
            finally:
                self.session = replace(session, storage=await walk.storage())
            return arrival if is_there else None

    async def _start_afresh(self, tabs: Tabs) -> Arrival:
        self.session = None
        async with self._walk(tabs, None) as walk:
            arrival, session = await walk.from_the_start()
        if any(session.storage.values()):
            self.session = session
        await self._check(arrival)
        return arrival

    @asynccontextmanager
    async def _walk(self, tabs: Tabs, storage: dict[str, Any] | None) -> AsyncIterator[Walk]:
        traffic = Traffic(self._download, meta=self._meta, encoding=self.site.encoding)
        async with tabs.open(traffic, storage) as tab:
            await tab.tab.add_init_script(ONE_WINDOW)
            tab.tab.on("dialog", lambda dialog: dialog.accept())
            yield Walk(tab, self.site, self.scrubber, self._config)
