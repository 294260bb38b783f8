"""Asks one service: its address, token, pace and quota."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit

from scrapy import Request
from scrapy.http import Response
from w3lib.http import basic_auth_header

from webref.errors import InputError, PageError
from webref.urls import host_of, url_key
from webref_spiders.download.responses import fetched_at
from webref_spiders.spider import WebrefSpider

# After so many refusals in a row, each already retried, the other targets are left for the next run.
_REFUSALS_OF_AN_OUTAGE = 3
_REFUSING_STATUSES = (401, 403, 429)
_LONGEST_REASON = 200


class SourceError(Exception):
    """The source cannot answer for this target. The message says why."""

    status: int | None = None  # of the reply, if there was one


class Client:
    """Reads the settings WEBREF_<NAME>_URL, _TOKEN and _DELAY. Secrets travel in a header, never in a URL."""

    def __init__(self, spider: WebrefSpider[Any], name: str, base_url: str, delay: float) -> None:
        self.spider = spider
        self.answered_at = datetime.now(UTC).replace(microsecond=0)
        self.accept = "application/json"
        self.pace: str | None = None  # a name under which all its hosts take turns as one
        self._prefix = f"WEBREF_{name.upper()}_"
        self._authorization: dict[str, str] = {}  # by address
        self._secrets: list[str] = []
        self._addresses: list[str] = []
        self._refusals = 0
        self._stopped: str | None = None
        self.base_url = self.address("URL", base_url)
        if token := self.setting("TOKEN"):
            self._secrets.append(token)
            self._authorization[self.base_url] = f"Bearer {token}"
        try:
            self.delay = float(self.setting("DELAY", str(delay)))
        except ValueError:
            raise InputError(f"{self._prefix}DELAY must be a number of seconds") from None

    def setting(self, suffix: str, default: str = "") -> str:
        value = self.spider.settings.get(self._prefix + suffix)
        return default if value is None else str(value).strip() or default

    def setting_list(self, suffix: str, default: list[str]) -> list[str]:
        value = self.spider.settings.getlist(self._prefix + suffix)
        return " ".join(value).split() or default

    def address(self, suffix: str, default: str, language: str = "en") -> str:
        """A base URL of the service. The operator chose it, so it may be a private address."""
        url = self.setting(suffix, default).replace("{language}", language).rstrip("/")
        if not url.lower().startswith(("http://", "https://")) or not host_of(url) or "?" in url:
            raise InputError(f"set {self._prefix}{suffix} to the service's http(s) address, without a query")
        parts = urlsplit(url)
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        if parts.username:
            password = unquote(parts.password or "")
            self._secrets += filter(None, [password])
            self._authorization[url] = basic_auth_header(unquote(parts.username), password, "utf-8").decode()
        self._addresses.append(url)
        return url

    async def get_json(
        self, path: str, parameters: Mapping[str, Any], heed: Callable[[Response, Any], None]
    ) -> Any:
        """`path` is under the base URL, or a whole URL."""
        response = await self._download(path, parameters, self.accept, {})
        try:
            data, is_json = json.loads(response.body), True
        except (ValueError, RecursionError):
            data, is_json = None, False
        heed(response, data)
        self._check_status(response, data)
        if not is_json:
            raise self._failure("the reply is not JSON", is_refusal=True)
        self._refusals = 0
        return data

    async def get_file(self, path: str, parameters: Mapping[str, Any], meta: Mapping[str, Any]) -> Response:
        """As `get_json`, for a reply of any type."""
        response = await self._download(path, parameters, "*/*", meta)
        self._check_status(response, None)
        self._refusals = 0
        return response

    async def _download(
        self, path: str, parameters: Mapping[str, Any], accept: str, meta: Mapping[str, Any]
    ) -> Response:
        if self._stopped:
            raise SourceError(self._stopped)
        request = self._request(self.base_url + path if path.startswith("/") else path, parameters)
        request.headers["Accept"] = accept
        request.meta.update(meta)
        try:
            response = await self.spider.fetcher.download(request)
        except PageError as error:
            raise self._failure(str(error), is_refusal=True) from None
        self.answered_at = fetched_at(response.request or request)
        return response

    def _check_status(self, response: Response, data: Any) -> None:
        if response.status != 200:
            is_refusal = response.status >= 500 or response.status in _REFUSING_STATUSES
            error = self._failure(f"HTTP {response.status}{_complaint(data)}", is_refusal)
            error.status = response.status
            raise error

    def _request(self, url: str, parameters: Mapping[str, Any]) -> Request:
        if parameters:
            url += ("&" if "?" in url else "?") + urlencode(parameters, doseq=True)
        # robots.txt speaks to crawlers of pages: several services bar the very API that they document.
        request = Request(url, meta={"dont_obey_robotstxt": True, "gap": self.delay})
        if self.pace:  # and in a queue of its own, not behind the pages that it has named
            request.meta["pace"] = request.meta["download_slot"] = self.pace
        for address in self._addresses:
            if _is_under(address, url):
                request.meta["listed_key"] = url_key(request.url)
                if address in self._authorization:
                    request.headers["Authorization"] = self._authorization[address]
        return request

    def _failure(self, reason: str, is_refusal: bool) -> SourceError:
        self._refusals = self._refusals + 1 if is_refusal else 0
        if self._refusals >= _REFUSALS_OF_AN_OUTAGE:
            self.stop(reason)
        return SourceError(reason)

    def stop(self, reason: str) -> None:
        """Ask nothing more in this run."""
        self._stopped = self._stopped or reason

    def reason_for(self, error: Exception) -> str:
        """Why the source failed, whatever it raised."""
        is_told = isinstance(error, SourceError)
        return self.tellable(str(error) if is_told else f"unexpected reply ({type(error).__name__}: {error})")

    def tellable(self, reason: str) -> str:
        """One short line for the log and the store. A service may quote the token that it refuses."""
        for secret in self._secrets:
            reason = reason.replace(secret, "***")
        return " ".join(reason.split())[:_LONGEST_REASON]


def _is_under(address: str, url: str) -> bool:
    return url.startswith((f"{address}/", f"{address}?"))


def _complaint(data: Any) -> str:
    said = (data.get(name) for name in ("error_message", "message", "error") if isinstance(data, dict))
    return next((f": {text}" for text in said if isinstance(text, str)), "")
