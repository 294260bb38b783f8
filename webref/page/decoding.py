"""From bytes to a page. Every file type becomes HTML, so that each analysis serves them all."""

from collections.abc import Callable, Collection
from typing import Literal, get_args

from webref.errors import PageError
from webref.page.formats import feed, lines, markup, pdf
from webref.page.formats.resource import Resource
from webref.page.model import Page

DocumentKind = Literal["page", "feed", "text", "pdf"]
ALL_KINDS: tuple[DocumentKind, ...] = get_args(DocumentKind)

# The first that knows a resource reads it.
_READERS: dict[Callable[[Resource], Page | None], DocumentKind] = {
    pdf.read: "pdf",
    pdf.read_text: "page",
    feed.read: "feed",
    lines.read: "text",
    markup.read: "page",
}


def decode(
    body: bytes,
    content_type: str,
    url: str,
    encoding: str | None = None,
    kinds: Collection[DocumentKind] = ALL_KINDS,
    *,
    trusts_type: bool = False,
) -> tuple[Page, DocumentKind]:
    """`content_type` is the header, or empty. Raises PageError for what is of none of these kinds."""
    resource = Resource(body, content_type, url, encoding, trusts_type)
    for read, kind in _READERS.items():
        if kind in kinds and (page := read(resource)):
            pdf.refuse_stand_in(resource, page)
            return page, kind
    pdf.refuse_stand_in(resource, None)
    raise PageError(f"not an HTML page: {resource.media_type}")


def decode_page(body: bytes, content_type: str, url: str, encoding: str | None = None) -> Page:
    """A page or a PDF, which were made for readers, and so no feed or data. Raises PageError."""
    return decode(body, content_type, url, encoding, ["page"])[0]
