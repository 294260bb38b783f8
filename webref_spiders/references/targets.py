"""The targets of a run, and which of a page's links lead to them."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from scrapy import Request

from webref.errors import PageError
from webref.page import Link, Page
from webref.references.followed import Followed
from webref.references.redirects import is_dead_end
from webref.urls import ListedUrl, Scope, TargetIndex, url_key, without_referral
from webref.wrappers import unwrap
from webref_spiders.download.responses import check_status, page_of
from webref_spiders.references.lookups import GONE, Lookups, Reach
from webref_spiders.spider import WebrefSpider

_FETCHED_AT_ONCE = 64
# Each costs a request, and a page with more is a list of adverts.
_MAX_FOLLOWED_PER_PAGE = 20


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
        self._lookups = Lookups(spider, self.match)

    async def add(self, targets: Sequence[Followed], *, by_user: bool) -> None:
        """Learn each address's title and where it has moved. One that fails still has its backlinks."""
        known = {target.key for target in self.listed}
        new = [target for target in targets if target.key not in known]
        self.listed += new
        addresses = [(target, url, scope) for target in new for url, scope in target.addresses]
        for target, url, scope in addresses:
            self._index(target, url.url, scope)
            self._lookups.note_target(url.url, is_one_page=scope == "page")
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
        if response.status < 300 or response.status in GONE:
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
        title = (await self._spider.fetcher.decoded(response, page_of)).title
        if title and address is target.addresses[0][0]:
            self.titles[target] = title

    def _index(self, target: Followed, url: str, scope: Scope) -> None:
        self._indexes.setdefault(scope, TargetIndex(scope=scope)).add(ListedUrl(url, url))
        self._owners[scope, url_key(url)].append(target)
        self._lookups.note_address(url)

    def addresses(self, target: Followed) -> Iterator[tuple[str, Scope]]:
        """Where to ask about a target: at its own URLs, and at those that they have moved to."""
        yield from ((url.url, scope) for url, scope in target.addresses)
        yield from self._homes[target].values()

    def match(self, url: str, referrer: str = "") -> list[Followed]:
        """The targets that a URL stands for, itself or inside a wrapper. Makes no request."""
        inner = unwrap(url)
        found = (
            target
            for spelling in dict.fromkeys((url, inner, without_referral(inner, referrer)))
            for scope, index in self._indexes.items()
            for address in index.match(spelling)
            for target in self._owners[scope, address.key]
        )
        return list(dict.fromkeys(found))

    async def links_on(
        self, page: Page, reach: Callable[[bool], Reach], remembered: Collection[str], *, with_dois: bool
    ) -> Matches:
        """The page's links by target, in one pass however many targets there are.

        `reach` is told whether a link was found without a request. `remembered` once led to a target.
        """
        matches = Matches()
        if not self._indexes:
            return matches
        others: defaultdict[str, list[Link]] = defaultdict(list)
        own_key = url_key(page.url)
        for link in page.links:
            # Its own table of contents or share button says nothing about the page.
            if url_key(without_referral(inner := unwrap(link.url), page.url)) == own_key:
                continue
            targets = self.match(link.url, page.url)
            for target in targets:
                matches.links[target].append(link)
            if not targets:
                others[inner.partition("#")[0]].append(link)
        lookups, known = self._lookups, {unwrap(url).partition("#")[0] for url in remembered}
        unlisted = [url for url in others if url_key(url) not in self._pages]
        suspects = lookups.suspects(unlisted, page.url, reach(bool(matches.links)), known, with_dois)
        followed = list(islice(filter(lookups.can_ask, suspects), _MAX_FOLLOWED_PER_PAGE))
        ends = dict(zip(followed, await asyncio.gather(*map(lookups.follow, followed)), strict=True))
        for url in suspects:
            if (reached := ends.get(url)) is None:
                matches.unchecked += others[url]
            for target in reached or ():
                matches.links[target] += others[url]
        return matches
