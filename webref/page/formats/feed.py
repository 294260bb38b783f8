"""RSS and Atom: one `<article>` for each entry."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from webref.errors import PageError
from webref.page.formats.resource import Resource
from webref.page.model import Page
from webref.text.timestamps import iso_timestamp
from webref.urls import resolve, same_site
from webref.wrappers import unwrap

_FEED = re.compile(r"\s*(?:<\?[^>]*>\s*|<!--(?>.*?-->)\s*|<!DOCTYPE[^>]*>\s*)*+<(?:rss|feed|rdf:RDF)\b", re.S)
_FEED_END = re.compile(r"</(?:rss|feed|rdf:RDF)\s*>")


@dataclass(frozen=True, slots=True)
class FeedEntry:
    url: str
    published_at: str | None


def _is_feed(resource: Resource) -> bool:
    """By its root element: servers send feeds under every media type."""
    if resource.is_html and not any(
        root in resource.body[:2048] for root in (b"<rss", b"<feed", b"<rdf:RDF")
    ):
        return False
    return _FEED.match(resource.text) is not None


def read(resource: Resource) -> Page | None:
    if not _is_feed(resource):
        return None
    feed, url = _parsed(resource), resource.url
    articles = "".join(_article(entry, url) for entry in feed.entries)
    return Page(f"<title>{escape(_plain(feed.feed, 'title', url))}</title><body>{articles}", url)


def entries(resource: Resource) -> list[FeedEntry] | None:
    """The pages that a feed lists, or None if it is no feed. Raises PageError."""
    if not _is_feed(resource):
        return None
    feed = _parsed(resource)
    links = (
        (resolve(resource.url, entry.get("link", "")), entry) for entry in feed.entries if entry.get("link")
    )
    return [
        FeedEntry(unwrap(link), _published(entry, link, feed, resource.url)) for link, entry in links if link
    ]


def _published(entry: Mapping[str, Any], link: str, feed: Any, url: str) -> str | None:
    """An alert, a bookmark or a submission has a time of its own, which is not the page's."""
    is_rdf = feed.version == "rss10"
    is_relayed = (
        unwrap(link) != link
        or any(name.startswith("hatena_bookmark") for name in entry)
        or not same_site(resolve(link, entry.get("comments", "")) or link, link)
        or (is_rdf and not any(same_site(link, home) for home in (url, feed.feed.get("link", ""))))
    )
    fields = dict(entry.items())  # feedparser itself would answer for one date with the other
    # It files dc:date, which is all that RSS 1.0 has, under `updated`.
    written = fields.get("published") or (fields.get("updated") if feed.version.startswith("rss") else None)
    return None if is_relayed else iso_timestamp(written)


def _parsed(resource: Resource) -> Any:
    import feedparser

    text, url = resource.text, resource.url
    if not _FEED_END.search(text):
        raise PageError("the feed is cut short")
    # As a stream: feedparser would take a text or bytes for a URL or a file's name.
    feed = feedparser.parse(
        io.BytesIO(text.encode(errors="replace")),
        response_headers={"content-type": "application/xml; charset=utf-8", "content-location": url},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if feed.bozo and not feed.entries:
        raise PageError("the feed is malformed")
    return feed


def _article(entry: Mapping[str, Any], url: str) -> str:
    title, summary = _plain(entry, "title", url), _plain(entry, "summary", url)
    heading = escape(title or summary or entry.get("link", ""))
    if link := entry.get("link"):
        heading = f'<a href="{escape(link)}">{heading}</a>'
    return (
        f"<article><h2>{heading}</h2><p>{escape(summary if title and summary != title else '')}</p></article>"
    )


def _plain(part: Mapping[str, Any], name: str, url: str) -> str:
    value: str = part.get(name, "")
    is_markup = "html" in part.get(f"{name}_detail", {}).get("type", "html")
    return " ".join((Page(value, url).text if is_markup and value else value).split())
