"""Downloads feeds, whose addresses must reach no log, store or recording."""

import logging
from html import escape
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy import Request
from scrapy.http import Response
from w3lib.http import basic_auth_header

from webref.errors import PageError
from webref.inputs.feeds import masked_feed
from webref.page.formats.feed import FeedEntry
from webref.urls import ListedUrl, resolve, url_key
from webref.watching.scrubbing import Scrubber
from webref_spiders.download.responses import feed_entries, fetched_at
from webref_spiders.extensions.recorder import Recorder
from webref_spiders.spider import WebrefSpider

_MAX_REDIRECTS = 5
_ACCEPT = "application/atom+xml,application/rss+xml,application/xml;q=0.9,*/*;q=0.8"


class FeedReader:
    def __init__(self, spider: WebrefSpider[Any]) -> None:
        self._spider = spider
        self._scrubber = Scrubber(())

    async def entries(self, url: str) -> list[FeedEntry]:
        """A feed that cannot be read is skipped, under its masked name."""
        try:
            response = await self._download(url)
            # A relative link must not bring the secret along.
            entries = feed_entries(response.replace(url=response.urljoin("/")))
            if entries is None:
                raise PageError("not an RSS or Atom feed")
        except (PageError, ValueError) as error:
            self._spider.skip(f"the feed {masked_feed(url)}", PageError(self._scrubber.line(str(error))))
            return []
        own = {url_key(url), url_key(response.url)}
        entries = [entry for entry in entries if url_key(entry.url) not in own]
        self._record(url, response, entries)
        self._spider.count("feeds")
        return entries

    def is_archived(self, url: str) -> bool:
        archive = self._spider.archive
        return archive is not None and bool(archive.find(url) or archive.find(_recorded_as(url)))

    async def _download(self, url: str) -> Response:
        """Follows redirects itself, to hide each address before Scrapy can log it."""
        archive, onward = self._spider.archive, url
        if archive and archive.find(_recorded_as(url)):
            onward = _recorded_as(url)
        for _ in range(_MAX_REDIRECTS + 1):
            request = self._request(onward, is_listed=url_key(onward) == url_key(url))
            response = await self._spider.fetcher.download(request)
            location = (response.headers.get("Location") or b"").decode(errors="replace")
            if not (300 <= response.status < 400 and (moved := resolve(request.url, location))):
                return response.replace(request=request)
            onward = moved
        raise PageError("too many redirects")

    def _request(self, url: str, *, is_listed: bool) -> Request:
        parts = urlsplit(url)
        plain = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="").geturl()
        # A feed is published to be polled, and Google's robots.txt bars the very feeds that it hands out.
        meta: dict[str, Any] = {"dont_redirect": True, "dont_obey_robotstxt": True, "dont_record": True}
        if not is_listed:
            meta["listed_key"] = None
        request = self._spider.listed_request(ListedUrl(plain, plain), meta=meta, headers={"Accept": _ACCEPT})
        if parts.username:
            user, password = unquote(parts.username), unquote(parts.password or "")
            request.headers["Authorization"] = basic_auth_header(user, password, "utf-8")
        if parts.query or parts.path.strip("/"):
            self._scrubber.add_password(request.url.partition("://")[2])
        for handler in logging.root.handlers:
            handler.addFilter(self._scrubber)
        return request

    def _record(self, url: str, response: Response, entries: list[FeedEntry]) -> None:
        """Only the entries, since a feed quotes its own address."""
        if (recorder := self._spider.crawler.get_extension(Recorder)) and response.request:
            items = "".join(
                f"<item><link>{escape(entry.url)}</link><pubDate>{entry.published_at or ''}</pubDate></item>"
                for entry in entries
            )
            body = f'<rss version="2.0"><channel>{items}</channel></rss>'.encode(errors="replace")
            headers = [("Content-Type", "application/rss+xml; charset=utf-8")]
            recorder.writer.write(_recorded_as(url), fetched_at(response.request), 200, headers, body)


def _recorded_as(url: str) -> str:
    return Request(f"https://{masked_feed(url)}").url
