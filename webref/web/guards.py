"""What every request must pass, and the headers that every reply carries."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from webref.urls import host_of
from webref.web.addresses import is_loopback

SAFE_METHODS = ("GET", "HEAD")
_MAX_BODY_BYTES = 256 * 1024  # the largest form is a site's options
MAX_UPLOAD_MB = 10  # besides that, to a path that ends in /import

# It allows no script. A page that has one sends a wider policy itself.
POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-store",
}


def host_in(headers: Headers) -> str:
    text = headers.get("host", "")
    return "" if any(mark in text for mark in "@/\\?#") else host_of(f"http://{text}")


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], origin: str | None) -> None:
        self.app = app
        self.hosts = hosts
        self.origin = origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, reached_at = host_in(headers), (scope.get("server") or [None])[0]
        # Any site can point a name of its own at this machine, and its scripts could then read the pages.
        if not (is_loopback(host) or host in self.hosts or host == reached_at):
            return PlainTextResponse("Unknown host name. To use it, set WEBREF_WEB_URL.", 400)
        if scope["method"] in SAFE_METHODS:
            return None
        if "transfer-encoding" in headers:
            return PlainTextResponse("The request needs a Content-Length.", 411)
        upload = MAX_UPLOAD_MB << 20 if scope["path"].endswith("/import") else 0
        if int(headers.get("content-length", 0)) > _MAX_BODY_BYTES + upload:
            return PlainTextResponse("The request is too large.", 413)
        if self._is_from_elsewhere(headers):
            return PlainTextResponse("Another site cannot change anything here.", 403)
        return None

    def _is_from_elsewhere(self, headers: Headers) -> bool:
        if "sec-fetch-site" in headers:
            return headers["sec-fetch-site"] not in ("same-origin", "none")
        origin = headers.get("origin")
        return origin not in (None, self.origin, f"http://{headers['host']}", f"https://{headers['host']}")
