"""The targets of a run, and which of a page's links lead to them."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse
from scrapy.utils.response import get_meta_refresh

from webref.errors import PageError
from webref.page import Link, Page
from webref.urls import ListedUrl, Scope, TargetIndex, host_key, resolve, site_of, url_key
from webref.wrappers import hides_address, unwrap
from webref_spiders.download.responses import check_status, decoded, page_of
from webref_spiders.spider import WebrefSpider

_FETCHED_AT_ONCE = 16
# Each costs a request, and a page with more is a list of adverts.
_MAX_FOLLOWED_PER_PAGE = 20
_MAX_HOPS = 4
_GONE = (404, 410)
_DEAD_END = re.compile(
    r"(?<![a-z0-9])(?:(?:log|sign)[_-]?(?:in|on)|auth(?:orize)?|sso|consent|not[_-]?found|40[34]|50[03]|errors?"
    r"|maintenance|sorry|captcha|challenge|blocked|suspended(?:page)?)(?:\.\w+)?(?:/|$)",
    re.IGNORECASE,
)


@dataclass
class Matches:
    links: defaultdict[ListedUrl, list[Link]] = field(default_factory=lambda: defaultdict(list))
    unchecked: list[Link] = field(default_factory=list)  # where these lead could not be learned


class Targets:
    def __init__(self, spider: WebrefSpider[Any], scope: Scope, pages: Collection[str]) -> None:
        """`pages` are the keys of the listed pages, which are not looked up as if they were redirects."""
        self.scope = scope
        self.listed: list[ListedUrl] = []
        self.titles: dict[ListedUrl, str] = {}
        self.unreached: set[ListedUrl] = set()  # these may have moved without our knowing
        self.downloaded: dict[str, str] = {}  # by key, the spelling that need not be downloaded again
        self._spider = spider
        self._pages = pages
        self._index = TargetIndex(scope=scope)
        # A domain that has moved into another site does not own all of that site.
        self._moved_scope: Scope = "page" if scope == "page" else "prefix"
        self._moved = TargetIndex(scope=self._moved_scope)
        self._homes: dict[ListedUrl, str] = {}
        self._sites: set[str] = set()
        self._hosts: set[str] = set()
        self._redirects: dict[str, asyncio.Task[str | None]] = {}

    async def add(self, targets: Sequence[ListedUrl], *, by_user: bool) -> None:
        """Learn each target's title and where it has moved. One that fails still has its backlinks."""
        known = {target.key for target in self.listed}
        new = [target for target in targets if target.key not in known]
        self.listed += new
        waiting = iter(new)

        async def work() -> None:
            for target in waiting:
                self._index.add(target)
                self._note_address(target.url)
                meta = {"keep": True} if by_user else {"keep": True, "listed_key": None}
                try:
                    await self._fetch(target, self._spider.listed_request(target, meta=meta))
                except PageError as error:
                    self._spider.skip(target.given, PageError(f"{error}; links to it are still collected"))

        await asyncio.gather(*(work() for _ in range(_FETCHED_AT_ONCE)))

    async def _fetch(self, target: ListedUrl, request: Request) -> None:
        self.unreached.add(target)
        response = await self._spider.fetcher.download(request)
        if response.status < 300 or response.status in _GONE:
            self.unreached.discard(target)
            self.downloaded[target.key] = request.url
        if is_dead_end(target.url, response.url):
            raise PageError(f"it redirects to {response.url}")
        # The new address counts even where it turns crawlers away.
        for url in (*response.meta.get("redirect_urls", ()), response.url):
            if target not in self.match(url):
                self._moved.add(target, alias=url)
                self._homes[target] = url
                self._note_address(url)
        check_status(response)
        if title := (await decoded(response, page_of)).title:
            self.titles[target] = title

    def _note_address(self, url: str) -> None:
        self._sites.add(site_of(url))
        self._hosts.add(host_key(url))

    def addresses(self, target: ListedUrl) -> Iterator[tuple[str, Scope]]:
        """Where to ask about a target: at its own URL, and at the one that it has moved to."""
        yield target.url, self.scope
        if target in self._homes:
            yield self._homes[target], self._moved_scope

    def match(self, url: str) -> list[ListedUrl]:
        """The targets that a URL stands for, itself or inside a wrapper. Makes no request."""
        inner = unwrap(url)
        found = self._match(url)
        return found if inner == url else list(dict.fromkeys(found + self._match(inner)))

    def _match(self, url: str) -> list[ListedUrl]:
        found = self._index.match(url)
        return list(dict.fromkeys(found + self._moved.match(url))) if self._homes else found

    async def links_on(self, page: Page, *, is_claimed: bool, remembered: Collection[str] = ()) -> Matches:
        """The page's links by target, in one pass however many targets there are.

        `is_claimed`: someone says that it links to a target. `remembered`: its links that once led to one.
        """
        matches = Matches()
        others: defaultdict[str, list[Link]] = defaultdict(list)
        own_key = url_key(page.url)
        for link in page.links:
            # Its own table of contents or share button says nothing about the page.
            if url_key(inner := unwrap(link.url)) == own_key:
                continue
            targets = self.match(link.url)
            for target in targets:
                matches.links[target].append(link)
            if not targets:
                others[inner.partition("#")[0]].append(link)
        own_host = None if is_claimed and not matches.links else host_key(page.url)
        suspects = self._suspects(others, own_host, {unwrap(url).partition("#")[0] for url in remembered})
        followed = list(islice(filter(self._can_ask, suspects), _MAX_FOLLOWED_PER_PAGE))
        ends = dict(zip(followed, await asyncio.gather(*map(self._follow, followed)), strict=True))
        for url in suspects:
            if (reached := ends.get(url)) is None:
                matches.unchecked += others[url]
            for target in reached or ():
                matches.links[target] += others[url]
        return matches

    def _suspects(self, urls: Collection[str], own_host: str | None, remembered: set[str]) -> list[str]:
        """The URLs that may redirect to a target, likeliest first: short links, and its old addresses."""
        may_be_old: Callable[[str], bool] = (
            (lambda url: site_of(url) in self._sites)
            if own_host is None
            else (lambda url: host_key(url) in self._hosts and host_key(url) != own_host)
        )
        suspects = [url for url in urls if hides_address(url, self._sites) or may_be_old(url)]
        suspects.sort(key=lambda url: (url not in remembered, not hides_address(url, self._sites)))
        return [url for url in suspects if url_key(url) not in self._pages]

    def _can_ask(self, url: str) -> bool:
        return self._spider.archive is None or self._spider.archive.find(url) is not None

    async def _follow(self, url: str) -> list[ListedUrl] | None:
        """The targets that a URL redirects to, or None where that cannot be learned."""
        for _ in range(_MAX_HOPS):
            if url not in self._redirects:
                self._redirects[url] = asyncio.create_task(self._redirect_from(url))
            onward = await self._redirects[url]
            if onward is None:
                return None
            if onward == url:
                return []
            if targets := self.match(onward):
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
            return url if response.status in _GONE else None
        refresh = get_meta_refresh(response)[1] if isinstance(response, HtmlResponse) else None
        return resolve(url, refresh) if refresh else url


def is_dead_end(old: str, new: str) -> bool:
    """Whether a redirect leads to the front page, a sign-in form or an error, and not to a new home."""
    old_path, new_path = (url_key(url).partition("?")[0].partition("/")[2] for url in (old, new))
    is_front_page = not new_path and "?" not in url_key(new)
    if old_path and is_front_page and host_key(new) in (host_key(old), site_of(old)):
        return True
    return bool(_DEAD_END.search(new_path)) and not _DEAD_END.search(old_path)
