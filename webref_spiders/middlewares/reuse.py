"""Answers a request from memory when this run has already downloaded its URL."""

from datetime import datetime

from scrapy import Request
from scrapy.http import Response

from webref_spiders.download.responses import fetched_at

MAX_KEPT_BYTES = 64 * 1024 * 1024
_BYTES_OF_AN_ENTRY = 2048


def reuse_key(request: Request) -> str:
    """Empty for a request that needs its own answer, as a watched site with its own headers does."""
    is_personal = (
        "identity" in request.meta or "Cookie" in request.headers or "Authorization" in request.headers
    )
    return request.url.partition("#")[0] if request.method == "GET" and not is_personal else ""


def is_worth_keeping(response: Response) -> bool:
    if 300 <= response.status < 400:
        return "Set-Cookie" not in response.headers  # without its cookie it may lead in a circle
    return response.status < 400 or response.status == 404


def without_cookies(response: Response) -> Response:
    """A copy for others."""
    copy = response.replace()
    copy.headers.pop("Set-Cookie", None)
    return copy


class ReuseResponses:
    """Keeps what is marked `meta["keep"]`: targets, style sheets and other pages fetched on the side."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Response, datetime]] = {}
        self._bytes = 0

    def process_request(self, request: Request) -> Response | None:
        if kept := self._kept.get(reuse_key(request)):
            response, request.meta["captured_at"] = kept
            return response.replace()
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        url = reuse_key(request)
        if url and request.meta.get("keep") and is_worth_keeping(response) and url not in self._kept:
            self._kept[url] = without_cookies(response), fetched_at(request)
            self._bytes += len(response.body) + _BYTES_OF_AN_ENTRY
        while self._bytes > MAX_KEPT_BYTES:
            oldest, _ = self._kept.pop(next(iter(self._kept)))
            self._bytes -= len(oldest.body) + _BYTES_OF_AN_ENTRY
        return response
