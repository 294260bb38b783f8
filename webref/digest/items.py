"""Stored text and URLs, made fit to show in any format."""

from collections.abc import Sequence

from webref.digest.model import Item
from webref.filters import Span
from webref.output.links import web_link
from webref.page.metadata.titles import split_title
from webref.store.digests import NewBlock
from webref.store.watching.listing import StoredSite
from webref.text.cleaning import printable
from webref.urls import as_url, host_of

# A long paragraph. The whole text is in the store and its exports.
MAX_TEXT = 1000
# Context for a keyword deep in a longer text.
_LEAD_IN = 100


def shown(text: str | None) -> str | None:
    return printable(text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…") if text else None


def site_name(stored: StoredSite) -> str:
    """The owner's title, or the page's own without its tagline, or the address."""
    title = stored.site.title or next(iter(split_title(stored.title or "")), "").partition(": ")[0]
    url = as_url(stored.site.url)
    path = url.partition("://")[2].partition("/")[2].rstrip("/")
    return shown(title.strip() or f"{host_of(url).removeprefix('www.')}/{path}".rstrip("/")) or url


class ShownSite:
    """How one watched site is named on its items."""

    def __init__(self, stored: StoredSite) -> None:
        self.url = printable(stored.site.url)
        self.name = site_name(stored)
        self.host = host_of(stored.site.listed.url).removeprefix("www.")

    def item(self, block: NewBlock, highlights: Sequence[Span] = ()) -> Item:
        text = block.text
        if text and highlights and highlights[0][1] >= MAX_TEXT:
            skipped = max(highlights[0][0] - _LEAD_IN, 1)
            text = "…" + text[skipped:]
            highlights = [(max(start - skipped + 1, 0), end - skipped + 1) for start, end in highlights]
        return Item(
            text=shown(text),
            link=web_link(block.link),
            site=self.url,
            site_name=self.name,
            at=block.at.astimezone().replace(microsecond=0),
            kind=block.kind,
            gone=block.gone_at is not None,
            highlights=tuple(span for span in highlights if span[1] < MAX_TEXT),
        )
