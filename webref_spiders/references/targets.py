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
from webref.references.followed import Followed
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
    links: defaultdict[Followed, list[Link]] = field(default_factory=lambda: defaultdict(list))
    unchecked: list[Link] = field(default_factory=list)  # where these lead could not be learned


class Targets:
    def __init__(self, spider: WebrefSpider[Any], pages: Collection[str]) -> None:
        """`pages` are the keys of the listed pages, which are not looked up as if they were redirects."""
        self.listed: list[Followed] = []
        self.titles: dict[Followed, str] = {}
        self.unreached: set[Followed] = set()  # these may have moved without our knowing
        self.downloaded: dict[str, str] = {}  # by key, the spelling that need not be downloaded again
        self._spider = spider
        self._pages = pages
        self._indexes: dict[Scope, TargetIndex] = {}
        self._owners: defaultdict[tuple[Scope, str], list[Followed]] = defaultdict(list)
        self._homes: defaultdict[Followed, dict[str, tuple[str, Scope]]] = defaultdict(dict)
        self._sites: set[str] = set()
        self._hosts: set[str] = set()
        self._redirects: dict[str, asyncio.Task[str | None]] = {}

    async def add(self, targets: Sequence[Followed], *, by_user: bool) -> None:
        """Learn each address's title and where it has moved. One that fails still has its backlinks."""
        known = {target.key for target in self.listed}
        new = [target for target in targets if target.key not in known]
        self.listed += new
        addresses = [(target, url, scope) for target in new for url, scope in target.addresses]
        for target, url, scope in addresses:
            self._index(target, url.url, scope)
        waiting = iter(addresses)

        async def work() -> None:
            for target, url, scope in waiting:
                meta = {"keep": True} if by_user else {"keep": True, "listed_key": None}
                try:
                    await self._fetch(target, url, scope, self._spider.listed_request(url, meta=meta))
                except PageError as error:
                    self._spider.skip(url.given, PageError(f"{error}; links to it are still collected"))

        await asyncio.gather(*(work() for _ in range(_FETCHED_AT_ONCE)))

    async def _fetch(self, target: Followed, address: ListedUrl, scope: Scope, request: Request) -> None:
        try:
            response = await self._spider.fetcher.download(request)
        except PageError:
            self.unreached.add(target)
            raise
        if response.status < 300 or response.status in _GONE:
            self.downloaded[address.key] = request.url
        else:
            self.unreached.add(target)
        if is_dead_end(address.url, response.url):
            raise PageError(f"it redirects to {response.url}")
        # A domain that has moved into another site does not own all of that site.
        moved_scope: Scope = "page" if scope == "page" else "prefix"
        # The new address counts even where it turns crawlers away.
        for url in (*response.meta.get("redirect_urls", ()), response.url):
            if target not in self.match(url):
                self._index(target, url, moved_scope)
                self._homes[target][address.key] = url, moved_scope
        check_status(response)
        title = (await decoded(response, page_of)).title
        if title and address is target.addresses[0][0]:
            self.titles[target] = title

    def _index(self, target: Followed, url: str, scope: Scope) -> None:
        self._indexes.setdefault(scope, TargetIndex(scope=scope)).add(ListedUrl(url, url))
        self._owners[scope, url_key(url)].append(target)
        self._sites.add(site_of(url))
        self._hosts.add(host_key(url))

    def addresses(self, target: Followed) -> Iterator[tuple[str, Scope]]:
        """Where to ask about a target: at its own URLs, and at those that they have moved to."""
        yield from ((url.url, scope) for url, scope in target.addresses)
        yield from self._homes[target].values()

    def match(self, url: str) -> list[Followed]:
        """The targets that a URL stands for, itself or inside a wrapper. Makes no request."""
        found = (
            target
            for spelling in dict.fromkeys((url, unwrap(url)))
            for scope, index in self._indexes.items()
            for address in index.match(spelling)
            for target in self._owners[scope, address.key]
        )
        return list(dict.fromkeys(found))

    async def links_on(self, page: Page, *, is_claimed: bool, remembered: Collection[str] = ()) -> Matches:
        """The page's links by target, in one pass however many targets there are.

        `is_claimed`: someone says that it links to a target. `remembered`: its links that once led to one.
        """
        matches = Matches()
        if not self._indexes:
            return matches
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

    async def _follow(self, url: str) -> list[Followed] | None:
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
