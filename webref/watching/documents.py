"""Feeds, JSON and plain text as pages, so that one comparison serves them all."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any

from webref.errors import PageError
from webref.page import Page, limits

_FEED = re.compile(r"\s*(?:<\?[^>]*>\s*|<!--(?>.*?-->)\s*|<!DOCTYPE[^>]*>\s*)*+<(?:rss|feed|rdf:RDF)\b", re.S)
_FEED_END = re.compile(r"</(?:rss|feed|rdf:RDF)\s*>")
_TEXT_TYPES = re.compile(r"text/(?!html).+|application/(?:x-)?(?:javascript|yaml|ndjson|jsonl|csv)")


def is_feed(text: str) -> bool:
    """By its root element: servers send feeds under every media type."""
    return _FEED.match(text) is not None


def feed_page(text: str, url: str) -> Page:
    """One `<article>` for each entry. Raises PageError."""
    import feedparser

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
    articles = "".join(_article(entry, url) for entry in feed.entries)
    return Page(f"<title>{escape(_plain(feed.feed, 'title', url))}</title><body>{articles}", url)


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


def lines_page(text: str, media_type: str, url: str) -> Page | None:
    """One paragraph for each line. None for a media type that is not text. Raises PageError."""
    if media_type.endswith(("/json", "+json")):
        lines: Iterable[str] = _json_lines(text)
    elif media_type.endswith(("/xml", "+xml")):
        lines = text.replace("><", ">\n<").splitlines()
    elif _TEXT_TYPES.fullmatch(media_type):
        lines = text.splitlines()
    else:
        return None
    paragraphs = []
    for line in filter(str.strip, lines):
        paragraphs.append(f"<p>{escape(line)}")
        limits.refuse_over(limits.MAX_BLOCKS, len(paragraphs), "lines")
    return Page("".join(paragraphs), url)


def _json_lines(text: str) -> Iterator[str]:
    """`path: value`, and an object in a list on one line. No indexes: one new item would shift them all."""
    try:
        pending = [("", json.loads(text, parse_float=str, parse_int=str, strict=False), False)]
    except (ValueError, RecursionError):
        raise PageError("the reply is not valid JSON") from None
    while pending:
        path, value, is_item = pending.pop()
        label = f"{path}: " if path else ""
        if isinstance(value, list) and value:
            pending += ((path, item, True) for item in reversed(value))
        elif isinstance(value, dict) and value:
            names = sorted(value)
            flat = dict.fromkeys(
                name for name in names if is_item and not isinstance(value[name], dict | list)
            )
            if flat:
                yield label + ", ".join(f"{name}: {_scalar(value[name])}" for name in flat)
            inner = (name for name in reversed(names) if name not in flat)
            pending += (
                (_shortened(f"{path}.{name}" if path else name), value[name], False) for name in inner
            )
        else:
            yield label + _scalar(value)


def _shortened(path: str) -> str:
    # Every line repeats its path, so a long one would multiply the size of the reply.
    return path[-200:]


def _scalar(value: object) -> str:
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)
