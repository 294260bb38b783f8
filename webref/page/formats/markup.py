"""HTML, which is also what a resource of no stated type is taken for."""

from webref.errors import PageError
from webref.page.formats.resource import Resource
from webref.page.model import Page

# Servers do label these text/html.
_BINARY_STARTS = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"RIFF")


def read(resource: Resource) -> Page | None:
    if resource.body.startswith(_BINARY_STARTS):
        sent_as = resource.media_type or "no type"
        raise PageError(f"not an HTML page: an image or archive, sent as {sent_as}")
    return Page(resource.text, resource.url) if resource.is_html or not resource.media_type else None
