"""Stored text becomes a link only if it is an http(s) URL."""

from webref.text.cleaning import printable
from webref.urls import as_url, resolve


def web_link(url: str | None) -> str | None:
    """Of a link that a page had."""
    return resolve("", printable(url, blank="")) if url else None


def href(url: str | None) -> str | None:
    """Of a link, or of a URL as its user typed it."""
    try:
        return web_link(as_url(url)) if url else None
    except ValueError:
        return None
