"""Which links may lead to a target by a redirect, and whether they do."""

import asyncio
from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse

from webref.errors import PageError
from webref.references.followed import Followed
from webref.references.redirects import forwards_to, is_dead_end
from webref.urls import host_key, resolve, site_of, url_key
from webref.wrappers import hides_address, is_doi
from webref_spiders.download.responses import page_of
from webref_spiders.spider import WebrefSpider

_MAX_HOPS = 4
GONE = (404, 410)


class Reach(Enum):
    """Which of a page's links are worth a request, beside those that once led to a target."""

    NONE = auto()
    SHORT_LINKS = auto()
    OTHER_HOSTS = auto()  # and links to a target's host, unless that is the page's own
    WHOLE_SITES = auto()  # and any link to a target's site


class Lookups:
    def __init__(self, spider: WebrefSpider[Any], match: Callable[[str], list[Followed]]) -> None:
        self._spider, self._match = spider, match
        self._sites: set[str] = set()
        self._hosts: set[str] = set()
        self._sites_of_inner_pages: set[str] = set()
        self._may_have_doi = False
        self._redirects: dict[str, asyncio.Task[str | None]] = {}

    def note_address(self, url: str) -> None:
        self._sites.add(site_of(url))
        self._hosts.add(host_key(url))

    def note_target(self, url: str, *, is_one_page: bool) -> None:
        is_inner = url_key(url) != host_key(url)
        self._may_have_doi |= is_inner or not is_one_page
        if is_inner:
            self._sites_of_inner_pages.add(site_of(url))

    def suspects(
        self, urls: Collection[str], page_url: str, reach: Reach, remembered: Collection[str], with_dois: bool
    ) -> list[str]:
        """The URLs that may redirect to a target, likeliest first: short links, and its old addresses."""
        own_host = host_key(page_url)

        def is_suspect(url: str) -> bool:
            if hides_address(url, self._sites):
                return reach != Reach.NONE and (not is_doi(url) or (with_dois and self._may_have_doi))
            host = host_key(url)
            # An inner page that redirects to its front page is dead, and no old address of that.
            if host in self._hosts and site_of(url) not in self._sites_of_inner_pages:
                return False
            if reach == Reach.WHOLE_SITES:
                return site_of(url) in self._sites
            return reach == Reach.OTHER_HOSTS and host in self._hosts and host != own_host

        suspects = [url for url in urls if url in remembered or is_suspect(url)]
        return sorted(suspects, key=lambda url: (url not in remembered, not hides_address(url, self._sites)))

    def can_ask(self, url: str) -> bool:
        return self._spider.archive is None or self._spider.archive.find(url) is not None

    async def follow(self, url: str) -> list[Followed] | None:
        """The targets that a URL redirects to, or None where that cannot be learned."""
        for _ in range(_MAX_HOPS):
            if url not in self._redirects:
                self._redirects[url] = asyncio.create_task(self._redirect_from(url))
            onward = await self._redirects[url]
            if onward is None:
                return None
            if onward == url:
                return []
            if targets := self._match(onward):
                # A dead page that is sent to the front page is no old address of the front page.
                return [] if not hides_address(url, self._sites) and is_dead_end(url, onward) else targets
            if not hides_address(onward, self._sites) and site_of(onward) not in self._sites:
                return []
            url = onward
        return None

    async def _redirect_from(self, url: str) -> str | None:
        """Where the URL leads: itself if it is no redirect, and None if its server will not say."""
        try:
            request = Request(url, meta={"dont_redirect": True, "keep": True})
            response = await self._spider.fetcher.download(request)
        except (PageError, ValueError):
            return None
        if 300 <= response.status < 400:
            return resolve(url, (response.headers.get("Location") or b"").decode(errors="replace"))
        if response.status >= 400:
            return url if response.status in GONE else None
        if not isinstance(response, HtmlResponse):
            return url
        try:
            return forwards_to(await self._spider.fetcher.decoded(response, page_of)) or url
        except PageError:
            return url
