"""Stored text and URLs, made fit to show in any format."""

from dataclasses import replace

from webref.digest.model import Item
from webref.filters import Hit
from webref.output.changes import GLANCE, flat, in_short
from webref.output.excerpts import excerpt
from webref.output.links import web_link
from webref.store.digests import NewBlock
from webref.store.watching.inspection import change_of
from webref.store.watching.listing import StoredSite
from webref.text.cleaning import printable
from webref.urls import host_of
from webref.watching.naming import name_of

# A long paragraph. The whole text is in the store and its exports.
MAX_TEXT = 1000


def shown(text: str | None) -> str | None:
    return printable(excerpt(text, MAX_TEXT)) if text else None


class ShownSite:
    """How one watched site is named on its items."""

    def __init__(self, stored: StoredSite) -> None:
        self.url = printable(stored.site.url)
        self.name = shown(stored.site.title or name_of(stored.site.url, stored.title)) or self.url
        self.host = host_of(stored.site.listed.url).removeprefix("www.")

    def item(self, block: NewBlock, hit: Hit | None = None) -> Item:
        find = (hit or Hit()).find
        change, summary = change_of(block), ""
        title, _, rest = (block.text or "").partition("\n")
        # A card's first line is its headline, unless the others hold what the reader is to see.
        if block.kind == "added" and title and not find(rest):
            change, summary = replace(change, text=title), flat(rest)
        is_edit = bool(block.text and block.old_text)
        short = in_short(change, GLANCE if is_edit else MAX_TEXT, hit)
        text = short.text or short.old_text
        return Item(
            text=text,
            link=web_link(block.link),
            site=self.url,
            site_name=self.name,
            at=block.at.astimezone().replace(microsecond=0),
            kind=block.kind,
            gone=block.gone_at is not None,
            summary=excerpt(summary, MAX_TEXT) or None,
            highlights=tuple(find(text or "")),
            context=short.context,
            old_text=short.old_text if is_edit else None,
        )
