"""Answers the requests of a tab that runs scripts, through Scrapy. The browser itself opens no connection.

Playwright's routes never see the request that follows a redirect, so this uses Chromium's own protocol. The
browser then follows redirects and keeps cookies by its own rules, and each hop passes the guards.
"""

import asyncio
import time
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Frame
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as Tab
from scrapy import Request
from scrapy.http import HtmlResponse, Response
from w3lib.encoding import resolve_encoding

from webref.errors import PageError
from webref.page import Page
from webref.watching.data_requests import Exchange
from webref_spiders.rendering.assets import ASSET_SECONDS, MAX_ASSETS, Download, download_asset

_DATA = ("XHR", "Fetch")
# Images and fonts are never loaded. They move text, so training and use must agree on that.
_ASSETS = ("Stylesheet", "Script", *_DATA)
# Scrapy's own stand in for these.
_UNSENT = ("user-agent", "accept-language", "accept-encoding", "content-length", "host", "if-", "sec-ch-")
_UNTOLD = ("content-", "transfer-encoding", "access-control-", "cross-origin-", "strict-transport-security")
_REDIRECTS = (301, 302, 303, 307, 308)
_HTML = "text/html; charset=utf-8"
_LABELS = {"cp932": "shift_jis", "iso2022_jp": "iso-2022-jp"}
_QUIET_SECONDS = 0.5
# Pages that poll never fall quiet.
_SETTLE_SECONDS = 5
_POLL_SECONDS = 0.05

_Headers = Iterable[tuple[str, str]]
_Paused = dict[str, Any]


class Traffic:
    """With a `page`, the tab is fed that and stays on it. Without one, it goes where it is led."""

    def __init__(
        self,
        download: Download,
        *,
        page: Page | None = None,
        meta: Mapping[str, Any] | None = None,
        encoding: str | None = None,
    ) -> None:
        self._download = download
        self._page = page
        self._meta = dict(meta or {})
        self._encoding = encoding
        self.navigations = 0
        self.is_navigating = False
        self.document: Response | None = None  # the reply that the tab shows
        self.is_redirected = False  # to that reply
        self.failure: PageError | None = None  # of the last navigation, if it got no reply
        self._exchanges: dict[object, Exchange] = {}
        self._first_hops: dict[str, _Paused] = {}
        self._assets = 0
        self._pending: set[asyncio.Task[None]] = set()
        self._last_heard = 0.0

    @property
    def exchanges(self) -> list[Exchange]:
        """Those of the present document. Of a request that was repeated, the last."""
        return list(self._exchanges.values())

    async def take_over(self, tab: Tab) -> None:
        self._session: CDPSession = await tab.context.new_cdp_session(tab)
        self._main_frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        self._session.on("Fetch.requestPaused", self._hear)
        tab.on("framenavigated", self._arrive)
        await self._session.send("Fetch.enable")

    def _arrive(self, frame: Frame) -> None:
        if frame.parent_frame is None:
            self.is_navigating = False

    async def navigation(self) -> None:
        while self.is_navigating:
            await asyncio.sleep(_POLL_SECONDS)

    async def silence(self) -> None:
        """Slow data is waited for, but a page that keeps asking is not."""
        start, awaited = time.monotonic(), set(self._pending)
        while (now := time.monotonic()) - start < _SETTLE_SECONDS:
            if not self._pending and now - max(start, self._last_heard) >= _QUIET_SECONDS:
                return
            await asyncio.sleep(_POLL_SECONDS)
            awaited = set(self._pending)
        if awaited:
            await asyncio.wait(awaited, timeout=ASSET_SECONDS)
            await asyncio.sleep(_QUIET_SECONDS)

    def _hear(self, paused: _Paused) -> None:
        task = asyncio.create_task(self._answer(paused))
        self._pending.add(task)
        task.add_done_callback(self._pending.discard)

    async def _answer(self, paused: _Paused) -> None:
        # The tab may close while a reply is on its way.
        with suppress(PlaywrightError):
            if paused["resourceType"] == "Document":
                await self._navigate(paused)
            elif paused["request"]["method"] == "OPTIONS":
                await self._fulfil(paused, 204)
            elif paused["resourceType"] in _ASSETS and (response := await self._asset(paused)):
                await self._pass_on(paused, response)
            else:
                await self._session.send(
                    "Fetch.failRequest", {"requestId": paused["requestId"], "errorReason": "Failed"}
                )
        self._last_heard = time.monotonic()

    async def _navigate(self, paused: _Paused) -> None:
        if paused["frameId"] != self._main_frame or (self._page and self.navigations):
            await self._fulfil(paused, 204)  # a frame or a refresh: the browser stays where it is
            return
        self.navigations += 1
        self.is_navigating, self.failure = True, None
        if self._page:
            await self._fulfil(
                paused, 200, [("Content-Type", _HTML)], self._page.html.encode(errors="replace")
            )
            return
        try:
            # A form that is sent twice may lock an account.
            request = self._request(paused, {"dont_retry": paused["request"]["method"] != "GET"})
            await self._show(paused, await self._download(request))
        except PageError as error:
            self.is_navigating, self.failure = False, error
            await self._fulfil(paused, 204)

    async def _show(self, paused: _Paused, response: Response) -> None:
        if response.url.startswith("http:") and paused["request"]["url"].startswith("https:"):
            await self._fulfil(paused, 307, [("Location", response.url)])  # its scheme was a guess
        elif _is_redirect(response):
            await self._pass_on(paused, response)
        elif response.status in (204, 205):
            await self._pass_on(paused, response)
            self.is_navigating = False
        else:
            self.document, self._exchanges, self._assets = response, {}, 0
            self.is_redirected = "redirectedRequestId" in paused
            if isinstance(response, HtmlResponse) and response.body:
                await self._pass_on(paused, response, _content_type(response, self._encoding))
            else:  # Chromium would show a page of its own for a file, and for an error with no text
                await self._pass_on(paused, response.replace(body=b" "), _HTML)

    async def _asset(self, paused: _Paused) -> Response | None:
        first = self._first_hops.pop(paused.get("redirectedRequestId", ""), paused)["request"]
        exchanges, kind = self._exchanges, paused["resourceType"]
        key = first["method"], first["url"], first.get("postData")

        def note(data: bytes = b"", failure: PageError | None = None) -> None:
            if kind != "Stylesheet":
                exchanges[key] = Exchange(first["url"], data if kind in _DATA else b"", failure)

        if key not in exchanges:
            note(failure=PageError("no reply came in time"))
        self._assets += 1
        try:
            if self._assets > MAX_ASSETS:
                raise PageError(f"the page makes more than {MAX_ASSETS} requests")
            response = await download_asset(
                self._download, self._request(paused, {"keep": kind not in _DATA})
            )
        except PageError as error:
            note(failure=error)
            return None
        if _is_redirect(response):
            self._first_hops[paused["requestId"]] = {"request": first}
        elif response.status >= 400:
            note(failure=PageError(f"HTTP {response.status}", response.status))
        else:
            note(response.body)
        return response

    def _request(self, paused: _Paused, meta: dict[str, Any]) -> Request:
        asked = paused["request"]
        headers = {
            name: value for name, value in asked["headers"].items() if not name.lower().startswith(_UNSENT)
        }
        body = b"".join(b64decode(entry.get("bytes", "")) for entry in asked.get("postDataEntries", ()))
        meta = self._meta | meta | {"dont_redirect": True}
        # Only the first request may fall back to http: a later one may hold a password.
        self._meta.pop("scheme_guessed", None)
        try:
            return Request(asked["url"], method=asked["method"], headers=headers, body=body, meta=meta)
        except ValueError:
            raise PageError("not a usable URL") from None

    async def _pass_on(self, paused: _Paused, response: Response, content_type: str = "") -> None:
        headers = [
            (name.decode("latin-1"), value.decode(errors="replace"))
            for name, values in response.headers.items()
            for value in values
            if not name.decode("latin-1").lower().startswith(_UNTOLD)
        ]
        if content_type := content_type or (response.headers.get("Content-Type") or b"").decode("latin-1"):
            headers.append(("Content-Type", content_type))
        await self._fulfil(paused, response.status, headers, response.body)

    async def _fulfil(self, paused: _Paused, status: int, headers: _Headers = (), body: bytes = b"") -> None:
        told = [*headers, *_permission(paused["request"]["headers"])]
        reply = {
            "requestId": paused["requestId"],
            "responseCode": status,
            "responsePhrase": "-",  # Chromium refuses a status whose phrase it does not know
            "responseHeaders": [
                {"name": name, "value": value} for name, value in told if value.isprintable()
            ],
            "body": b64encode(body).decode(),
        }
        await self._session.send("Fetch.fulfillRequest", reply)


def _is_redirect(response: Response) -> bool:
    return response.status in _REDIRECTS and "Location" in response.headers


def _content_type(response: HtmlResponse, encoding: str | None) -> str:
    """The page keeps its own encoding, in which its forms are sent. Chromium detects any but UTF-8."""
    if codec := encoding and resolve_encoding(encoding):
        return f"text/html; charset={_LABELS.get(codec, codec.replace('_', '-'))}"
    return _HTML if response.encoding == "utf-8" else ""


def _permission(asked: dict[str, str]) -> _Headers:
    """An archive has no preflights, so every origin is allowed."""
    if "Origin" not in asked:
        return []
    return [
        ("Access-Control-Allow-Origin", asked["Origin"]),
        ("Access-Control-Allow-Credentials", "true"),
        ("Access-Control-Allow-Methods", asked.get("Access-Control-Request-Method", "GET")),
        ("Access-Control-Allow-Headers", asked.get("Access-Control-Request-Headers", "")),
    ]
