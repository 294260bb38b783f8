"""From a response to a page, or from a failure to a reason that a person can read."""

from collections.abc import Collection
from datetime import UTC, datetime

from scrapy import Request, exceptions
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.httperror import HttpError

from webref.errors import PageError
from webref.page import Page
from webref.page.decoding import ALL_KINDS, DocumentKind, decode
from webref.page.formats import feed
from webref.page.formats.resource import Resource
from webref_spiders.download.connections import ConnectTimeoutError

_REASONS: dict[type[BaseException], str] = {
    exceptions.CannotResolveHostError: "the host name does not exist",
    exceptions.DownloadConnectionRefusedError: "the connection was refused",
    ConnectTimeoutError: "no connection could be made in time",
    exceptions.DownloadTimeoutError: "the reply took longer than DOWNLOAD_TIMEOUT",
    exceptions.DownloadCancelledError: "the reply is larger than DOWNLOAD_MAXSIZE",
    exceptions.ResponseDataLossError: "the reply was cut short",
}


def fetched_at(request: Request) -> datetime:
    """The capture's date when replaying an archive, else now."""
    captured: datetime | None = request.meta.get("captured_at")
    return captured or datetime.now(UTC).replace(microsecond=0)


def is_cut(response: Response) -> bool:
    """Whether an archive holds only its beginning."""
    return "truncated" in response.flags


def is_passing(error: BaseException | None) -> bool:
    """Whether the same download may well work in the next run."""
    if isinstance(error, HttpError):
        return error.response.status >= 500 or error.response.status in (408, 429)
    is_barred = isinstance(error, exceptions.IgnoreRequest) and "Forbidden by robots.txt" in str(error)
    return not (is_barred or isinstance(error, exceptions.DownloadCancelledError))


def check_status(response: Response) -> None:
    if not 200 <= response.status < 300:
        raise PageError(f"HTTP {response.status}", response.status)


def document_of(
    response: Response,
    encoding: str | None = None,
    kinds: Collection[DocumentKind] = ALL_KINDS,
    *,
    trusts_type: bool = False,
) -> tuple[Page, DocumentKind]:
    check_status(response)
    if response.headers.get("Content-Encoding") and not isinstance(response, TextResponse):
        raise PageError("the reply is compressed in an unknown way")
    content_type = _content_type(response)
    return decode(response.body, content_type, response.url, encoding, kinds, trusts_type=trusts_type)


def _content_type(response: Response) -> str:
    return (response.headers.get("Content-Type") or b"").decode("latin-1")


def feed_entries(response: Response) -> list[feed.FeedEntry] | None:
    """None if the reply is no feed. Raises PageError."""
    check_status(response)
    return feed.entries(Resource(response.body, _content_type(response), response.url))


def page_of(response: Response) -> Page:
    return document_of(response, kinds=["page"])[0]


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
