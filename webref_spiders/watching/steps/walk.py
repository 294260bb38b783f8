"""One pass through a site's steps. The login is not marked: it ends where the password's field goes away."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error as PlaywrightError
from scrapy.http import HtmlResponse, Response

from webref.config import Config
from webref.errors import PageError
from webref.urls import url_key
from webref.watching import Site
from webref.watching.scrubbing import Scrubber
from webref.watching.session import BrowserSession, marks_of, sample
from webref.watching.steps import Action, Step
from webref_spiders.download.responses import check_status
from webref_spiders.rendering.script_tab import BuiltPage, ScriptTab
from webref_spiders.watching.steps.actions import Hands, reason_of

# Of WEBREF_RENDER_TIMEOUT, which a whole step may take, the part for its element to appear.
_PATIENCE = 1 / 3
_SECONDS_TO_ACCEPT_A_LOGIN = 2
# Local storage beyond this is a cache, and not worth a write at every visit.
_MAX_STORAGE = 256 * 1024
_STILL_ASKING = "the page still asks for the password"
# A page that wants a login may come with one of these.
_WALLS = (401, 403, 404)
_ON_AN_ELEMENT = (Action.CLICK, Action.FILL, Action.SELECT, Action.CHECK, Action.UNCHECK)


@dataclass(frozen=True, repr=False)
class Arrival:
    response: Response  # the last document, as served
    built: BuiltPage

    @property
    def is_page(self) -> bool:
        """Of a file, the browser shows nothing."""
        return isinstance(self.response, HtmlResponse)


class Walk:
    def __init__(self, tab: ScriptTab, site: Site, scrubber: Scrubber, config: Config) -> None:
        self._tab = tab
        self._steps = site.steps
        self._url = site.listed.url
        self._scrubber = scrubber
        self._config = config
        self._hands = Hands(tab, self._url, config.render_timeout * _PATIENCE)
        self._passwords: list[int] = []
        self._form_page = ""
        self._is_logging_in = False
        self._proofs: list[Step] = []  # the waits for what was not there before the login
        self._is_proven = False
        self._last_act = 0
        self._after_login = 0
        self._home: str | None = None

    @property
    def has_typed_password(self) -> bool:
        return bool(self._passwords)

    @property
    def is_outage(self) -> bool:
        """The site is down, which says nothing of a session."""
        document = self._tab.traffic.document
        return document is None or document.status == 429 or document.status >= 500

    async def resume(self, session: BrowserSession) -> Arrival:
        """The steps after the login. Raises PageError where the site wants one."""
        rest = self._steps[session.after_login :]
        if not (rest and rest[0].action is Action.GO_TO):
            await self._open(session.home or self._url)
            await self._refuse_a_form(session.passwords, "the session has ended")
        await self._take(session.after_login, may_skip=not session.passwords)
        await self._refuse_a_form(session.passwords, "the session has ended")
        return await self._arrival()

    async def from_the_start(self) -> tuple[Arrival, BrowserSession]:
        await self._open(self._url)
        start, was_turned_away = await self.marks(), self._is_turned_away()
        # An archive keeps the latest capture of a page, which is from after the login.
        await self._take(0, may_skip=self._config.archive is not None)
        if self._is_logging_in:
            await self._await_login()
        if self._passwords:
            await self._come_home(was_turned_away)
        arrival = await self._arrival()
        end, storage = await self.marks(), await self.storage()
        if self._passwords and not (self._is_proven or self._config.archive):
            if end == start:
                raise self._refusal("the page is as it was before")
            links = {_page_of(link.url) for link in arrival.built.page.links if not link.href.startswith("#")}
            if self._form_page in links and not any(storage.values()):
                raise self._refusal("the site set no cookie, and links back to its form")
        return arrival, BrowserSession(
            storage=storage,
            passwords=self._passwords,
            after_login=self._after_login,
            home=self._home,
            gained=sample(end - start),
            lost=sample(start - end),
        )

    async def storage(self) -> dict[str, Any]:
        storage = dict(await self._tab.tab.context.storage_state())
        return storage if len(json.dumps(storage)) <= _MAX_STORAGE else storage | {"origins": []}

    async def _take(self, first: int, *, may_skip: bool) -> None:
        """With `may_skip`, the opening steps are left out while their elements are not there."""
        is_form_skipped = False
        for place, step in enumerate(self._steps[first:], first):
            if self._is_logging_in and step.action is Action.GO_TO:
                await self._await_login()
            async with self._naming(place):
                if may_skip and (step.action in _ON_AN_ELEMENT or step.action is Action.PRESS):
                    if is_form_skipped or (
                        step.action is not Action.PRESS and not await self._hands.sees(step)
                    ):
                        # Up to the click or key that would have sent it.
                        is_form_skipped = step.action not in (Action.CLICK, Action.PRESS)
                        continue
                    may_skip = False
                await self._do(place, step, may_skip)

    async def _do(self, place: int, step: Step, may_skip: bool) -> None:
        document = self._tab.traffic.document
        if not await self._hands.find(step):
            return
        if step.action is Action.FILL and await self._hands.is_password(step):
            await self._begin_login(place, step)
        await self._hands.do(step)
        if step.action is not Action.WAIT_FOR:
            self._last_act = place
        now = self._tab.traffic.document
        if now and now is not document:
            if may_skip and now.status == 404 and self._config.archive:
                await self._open(self._url)  # it was recorded at a visit that needed no login
            elif self._is_logging_in or now.status not in (401, 403):
                check_status(now)
        if self._is_logging_in and step.action is not Action.FILL:
            self._is_proven = step in self._proofs
            if self._is_proven or not await self._hands.sees(self._steps[self._passwords[-1]]):
                self._end_login()

    async def _begin_login(self, place: int, step: Step) -> None:
        self._scrubber.add_password(step.value or "")
        self._passwords.append(place)
        self._is_logging_in, self._form_page = True, _page_of(self._tab.tab.url)
        waits = [
            later
            for later in self._steps[place:]
            if later.action is Action.WAIT_FOR and later.seconds is None
        ]
        self._proofs = [wait for wait in waits if not await self._hands.sees(wait)]

    async def _await_login(self) -> None:
        if not await self._hands.loses_sight_of(self._steps[self._passwords[-1]], _SECONDS_TO_ACCEPT_A_LOGIN):
            self._after_login = self._last_act + 1
            raise self._refusal(_STILL_ASKING)
        self._end_login()

    def _end_login(self) -> None:
        self._is_logging_in, self._after_login = False, self._last_act + 1
        url, document = self._tab.tab.url, self._tab.traffic.document
        is_repeatable = document and document.request and document.request.method == "GET"
        self._home = url if is_repeatable and self._scrubber.line(url) == url else None

    async def _come_home(self, was_turned_away: bool) -> None:
        """Read the page as later visits will: without the "Welcome back" that follows a login."""
        rest = self._steps[self._after_login :]
        is_elsewhere = was_turned_away or self._steps[0].action is Action.GO_TO
        if not rest and is_elsewhere and _page_of(self._url) != self._form_page:
            self._home = None
            await self._open(self._url)
            if (document := self._tab.traffic.document) and document.status in (401, 403):
                raise self._refusal(f"the page is still HTTP {document.status}")
        elif (
            self._home
            and self._tab.traffic.is_redirected
            and all(step.action is Action.WAIT_FOR for step in rest)
        ):
            await self._open(self._home)
            with suppress(PageError):
                await self._take(self._after_login, may_skip=False)
        if not self._is_proven:
            await self._refuse_a_form(self._passwords, str(self._refusal(_STILL_ASKING)))

    def _is_turned_away(self) -> bool:
        document = self._tab.traffic.document
        return _page_of(self._tab.tab.url) != _page_of(self._url) or bool(
            document and document.status in _WALLS
        )

    async def _refuse_a_form(self, passwords: list[int], reason: str) -> None:
        if passwords and await self._hands.sees(self._steps[passwords[-1]]):
            raise PageError(reason)

    def _refusal(self, reason: str) -> PageError:
        return PageError(f"{self._name(self._after_login - 1)}: the login was refused; {reason}")

    async def _open(self, url: str) -> None:
        try:
            async with asyncio.timeout(self._config.render_timeout):
                await self._tab.go_to(url)
        except TimeoutError:
            raise PageError("rendering took longer than WEBREF_RENDER_TIMEOUT") from None
        document = self._tab.traffic.document
        if document and document.status not in _WALLS:
            check_status(document)

    @asynccontextmanager
    async def _naming(self, place: int) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._config.render_timeout + (self._steps[place].seconds or 0)):
                yield
            return
        except TimeoutError:
            raise PageError(f"{self._name(place)}: it took longer than WEBREF_RENDER_TIMEOUT") from None
        except PlaywrightError as error:
            reason = reason_of(error)
        except PageError as error:
            reason = str(error)
        document = self._tab.traffic.document
        status = document.status if document and document.status >= 400 else None
        if status and str(status) not in reason:
            reason += f"; the page is HTTP {status}"
        elif self._is_logging_in and self._last_act > self._passwords[-1]:
            reason += f"; {_STILL_ASKING}"
        raise PageError(f"{self._name(place)}: {reason}", status)

    def _name(self, place: int) -> str:
        return f"step {place + 1} ({self._steps[place]})"

    async def _read(self) -> BuiltPage:
        return await self._tab.read(
            self._scrubber.line(self._tab.tab.url.partition("#")[0]), self._scrubber.content
        )

    async def marks(self) -> set[int]:
        """A file is known by its type."""
        document = self._tab.traffic.document
        if document and not isinstance(document, HtmlResponse):
            return {zlib.crc32(document.headers.get("Content-Type") or b""), document.status}
        return marks_of((await self._read()).page)

    async def _arrival(self) -> Arrival:
        if self._steps[-1].action is Action.FILL:
            await self._tab.settle()
        document = self._tab.traffic.document
        if document is None:
            raise PageError("the reply is empty")
        check_status(document)
        return Arrival(document, await self._read())


def _page_of(url: str) -> str:
    return url_key(url).partition("?")[0]
