"""From a response to a page, or from a failure to a reason that a person can read."""

from datetime import UTC, datetime

from scrapy import Request, exceptions
from scrapy.http import HtmlResponse, Response
from scrapy.spidermiddlewares.httperror import HttpError
from w3lib.encoding import html_to_unicode

from webref.errors import PageError
from webref.page import Page

# Servers do label these text/html.
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"RIFF")
_REASONS: dict[type[BaseException], str] = {
    exceptions.CannotResolveHostError: "the host name does not exist",
    exceptions.DownloadConnectionRefusedError: "the connection was refused",
    exceptions.DownloadTimeoutError: "the reply took longer than DOWNLOAD_TIMEOUT",
    exceptions.DownloadCancelledError: "the reply is larger than DOWNLOAD_MAXSIZE",
    exceptions.ResponseDataLossError: "the reply was cut short",
}


def fetched_at(request: Request) -> datetime:
    """The capture's date when replaying an archive, else now."""
    captured: datetime | None = request.meta.get("captured_at")
    return captured or datetime.now(UTC).replace(microsecond=0)


def media_type(response: Response) -> str:
    return _content_type(response).partition(";")[0].strip().lower()


def _content_type(response: Response) -> str:
    return (response.headers.get("Content-Type") or b"").decode("latin-1")


def text_of(response: Response, encoding: str | None = None) -> str:
    """The decoded body. `response.text` would garble a page that declares no encoding."""
    content_type = f"text/html; charset={encoding}" if encoding else _content_type(response)
    return html_to_unicode(content_type, response.body, url=response.url)[1]


def check_status(response: Response) -> None:
    if not 200 <= response.status < 300:
        raise PageError(f"HTTP {response.status}", response.status)


def page_of(response: Response, encoding: str | None = None) -> Page:
    check_status(response)
    if response.body.startswith(_BINARY_STARTS):
        raise PageError(
            f"not an HTML page: a PDF, image or archive, sent as {media_type(response) or 'no type'}"
        )
    if not isinstance(response, HtmlResponse) and media_type(response):
        raise PageError(f"not an HTML page: {media_type(response)}")
    return Page(text_of(response, encoding), response.url)


def page_error(error: BaseException | None) -> PageError:
    """Why a download failed."""
    if isinstance(error, PageError):
        return error
    if isinstance(error, HttpError):
        return PageError(f"HTTP {error.response.status}", error.response.status)
    if isinstance(error, exceptions.DownloadFailedError):
        is_tls = "SSL" in str(error) or "Verification" in str(error) or "Certificate" in str(error)
        return PageError(
            "TLS failed, or its certificate did" if is_tls else "the connection closed without a reply"
        )
    known = _REASONS.get(type(error)) if error else None
    return PageError(known or " ".join(str(error).split()) or type(error).__name__)
