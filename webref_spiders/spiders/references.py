"""What other pages say about the targets."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal

from pydantic import NonNegativeInt
from scrapy import Request, signals
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from twisted.python.failure import Failure

from webref.addresses import is_private
from webref.errors import InputError, PageError
from webref.inputs.feeds import masked_feed, read_feeds
from webref.items import Reference
from webref.page import Page
from webref.page.formats.feed import FeedEntry
from webref.references.followed import Followed
from webref.references.redirects import is_dead_end, is_sign_in
from webref.store.leads import mask_argument
from webref.store.references import earlier_references
from webref.urls import ListedUrl, Scope, as_url, site_of, url_key
from webref_spiders.download.responses import feed_entries, fetched_at, is_cut, is_passing
from webref_spiders.references.asked import AskedSources
from webref_spiders.references.discovery import Discovery, top_results
from webref_spiders.references.following import Following
from webref_spiders.references.frontier import Frontier, frame_urls, onward_urls, sitemap_entries
from webref_spiders.references.leads import Lead, from_feeds, from_watched_sites, leads_in
from webref_spiders.references.places import Place
from webref_spiders.references.readings import Readings
from webref_spiders.references.scan import archived_pages
from webref_spiders.references.targets import Targets
from webref_spiders.references.tracker import ReferenceTracker
from webref_spiders.sources.registry import make_source
from webref_spiders.sources.searxng import Searxng
from webref_spiders.spider import Arguments, WebrefSpider

# Framesets nest, but a page that frames itself under new URLs would never end.
_MAX_FRAME_DEPTH = 3


class ReferencesArguments(Arguments):
    targets: str | None = None
    query: str | None = None
    pages: str | None = None
    seeds: str | None = None
    depth: NonNegativeInt = 2
    sources: str | None = None
    scope: Scope = "page"
    names: str | None = None
    brands: str | None = None
    feeds: str | None = None
    recheck: Literal["due", "all"] = "due"


class ReferencesSpider(WebrefSpider[ReferencesArguments]):
    """Pages are requested in rounds: the crawl, then listed pages and hits, then stored references.

    A page is downloaded once, and a crawl that found one already visited would stop there.
    """

    name = "references"
    arguments_class = ReferencesArguments
    item_class = Reference
    tracker: ReferenceTracker
    _readings: Readings

    def prepare(self) -> None:
        arguments = self.arguments
        if not arguments.query and all(
            one is None for one in (arguments.targets, arguments.names, arguments.brands)
        ):
            raise InputError(
                "references needs -a targets=..., with a URL, several URLs or a file; or names=, or brands="
            )
        self.pages = {url.key: url for url in self.read_list("pages", arguments.pages, role="referrer")}
        self.seeds = {url.key: url for url in self.read_list("seeds", arguments.seeds)}
        self.seed_sites = {site_of(url.url) for url in self.seeds.values()}
        self._sources = AskedSources(self, arguments.sources)
        self._search = make_source(self, "searxng", Searxng) if arguments.query else None
        explicit = arguments.model_dump(include={"scope", "sources"}, exclude_unset=True)
        if arguments.feeds is not None:
            explicit["feeds"] = read_feeds(arguments.feeds)
        self._following = Following(self, explicit)
        self._feeds = explicit.get("feeds", ())
        self._is_scan = bool(self.archive) and not (self.pages or self.seeds or self._feeds)
        self._reads_all = bool(self.archive) or arguments.recheck == "all"
        self._is_crawling = bool(self.seeds)
        self._leads: set[str] = set()
        self._check_somewhere_to_look()
        self.targets = Targets(self, self.pages)
        self._frontier = Frontier()
        self._rounds: list[Iterable[Request]] = []
        self._after_crawl: list[Request] = []
        self._ready = asyncio.Event()
        self.crawler.signals.connect(self._next_round, signals.spider_idle)
        self.crawler.signals.connect(self._note_duplicate, signals.request_dropped)

    def _check_somewhere_to_look(self) -> None:
        if self.pages or self.seeds or self._feeds or self.archive or self._following.takes_stored:
            return
        targets = [*self._following.listed, *self._following.stored]
        if (self._search and self._sources.of_run) or any(map(self._sources.about, targets)):
            return
        if any(target.feeds for target in targets) or any(from_watched_sites(self, targets)):
            return
        with self.store.read() as connection:
            if not list(earlier_references(connection, self.account_id, targets)):
                raise InputError("references has nowhere to look: give pages, seeds, feeds or sources")

    def closed(self, reason: str) -> None:
        if reason != "finished":
            self._following.give_back()
        if reason != "failed" and self._ready.is_set():
            self._readings.save()

    async def start(self) -> AsyncIterator[Any]:
        await self._load_targets()
        self._ready.set()
        for url, left in self._frontier.reach(
            (seed.url, self.arguments.depth) for seed in self.seeds.values()
        ):
            yield self._request(url, "seeds", left)
        for page in self.pages.values():
            if request := self._request_known(page.url, "pages"):
                yield request
        async for lead in from_feeds(self, self.targets.listed, self._feeds):
            if request := self._request_lead(lead):
                yield request
        for lead in from_watched_sites(self, self.targets.listed):
            if request := self._request_lead(lead):
                yield request
        discovery = Discovery(self, self.targets, self.tracker, self._request_lead, in_full=self._reads_all)
        async for result in discovery.run(*self._sources.plan(self.targets.listed)):
            yield result
        if self._is_scan:
            # Stored pages are left to their recheck, which tells why one is missing.
            async for archived, place in archived_pages(self, self._leads.union(self.tracker.stored_pages)):
                for item in await self.tracker.on_page(archived, place):
                    yield item
        self._rounds = [self._after_crawl, self._rechecks()]

    async def _load_targets(self) -> None:
        found: list[Followed] = []
        if self._search and self.arguments.query:
            results = await top_results(self._search, self.arguments.query)
            if not results:
                self.logger.warning("query: the search found nothing")
            found = self._following.as_run(map(Followed.of_url, results))
        self._following.begin(found)
        await self.targets.add(self._following.listed, by_user=True)
        # Any account of the web page can store a target, so these get no way into a private network.
        await self.targets.add(self._following.stored, by_user=False)
        await self.targets.add(found, by_user=False)
        self.tracker = ReferenceTracker(self, self.targets)
        self._readings = Readings(self, self.targets.listed, self.tracker, again=self._reads_all)

    def _request_lead(self, lead: Lead) -> Request | None:
        if not self._readings.wants(lead.url, lead.question):
            return None
        self._leads.add(url_key(lead.url))
        return self._request_known(lead.url, lead.source, lead.published_at)

    def _request_known(self, url: str, source: str, published_at: str | None = None) -> Request | None:
        """A request for a page that is said to link to a target, or None where it must wait for the crawl."""
        with suppress(ValueError):  # a service's URL that Scrapy cannot request
            request = self._request(url, source)
            # The page is not told which feed listed it.
            request.meta.update(published_at=published_at, referrer_policy="no-referrer")
            if not self._is_crawling:
                return request
            self._after_crawl.append(request)
        return None

    def _rechecks(self) -> Iterator[Request]:
        for key, old in self.tracker.stored_pages.items():
            url = ListedUrl(old.url, as_url(old.url))
            if key in self._readings.due and not self._is_absent(url.url):
                request = self._request(
                    url.url, old.source, listed=url if old.private.origin == "listed" else None
                )
                request.meta["dont_obey_robotstxt"] = self._is_scan
                yield request

    def _next_round(self) -> None:
        while self._rounds:
            self._is_crawling = False
            if requests := list(self._rounds.pop(0)):
                for request in requests:
                    self.crawler.engine.crawl(request)
                raise DontCloseSpider

    def _request(
        self,
        url: str,
        source: str,
        links_left: int = 0,
        frame_depth: int = 0,
        listed: ListedUrl | None = None,
    ) -> Request:
        key = url_key(url)
        meta = {"source": source, "links_left": links_left, "frame_depth": frame_depth}
        meta["handle_httpstatus_list"] = [404, 410]
        # Breadth first, so that a page is reached by its shortest way.
        if listed := self.pages.get(key) or self.seeds.get(key) or listed:
            return self.listed_request(listed, self.parse_page, meta=meta, priority=links_left)
        url = self.targets.downloaded.get(key, url)
        return Request(url, self.parse_page, errback=self.download_failed, meta=meta, priority=links_left)

    async def parse_page(self, response: Response) -> AsyncIterator[Reference | Request]:
        # A resumed job has pages in its queue before `start` has run.
        await self._ready.wait()
        meta = response.meta
        if meta.get("listed_key") in self.seeds:  # a seed may have moved to another site
            self.seed_sites.add(site_of(response.url))
        if meta["source"] == "seeds" and (entries := sitemap_entries(response)) is not None:
            for request in self._from_sitemap(entries, meta["links_left"]):
                yield request
            return
        place, asked = self._place(response), meta.get("redirect_urls", [response.url])[0]
        try:
            if "given" in meta and (listed := feed_entries(response)) is not None:
                for request in self._from_listed_feed(meta["given"], listed):
                    yield request
                return
            page = await self.fetcher.read(response)
            page.check_limits()
            if is_sign_in(asked, page):
                raise PageError("it redirects to a sign-in page")
        except PageError as error:
            self.skip(place.url, error)
            self._readings.tried(asked)
            if error.is_gone and not place.is_diverted and not self._is_absent(response.url):
                for lost in self.tracker.gone(place):
                    yield lost
            return
        self.count("pages")
        for item in await self.tracker.on_page(page, place):
            yield item
        self._readings.tried(asked)
        for request in self._onward(page, response):
            yield request

    def _from_listed_feed(self, given: str, entries: list[FeedEntry]) -> Iterator[Request]:
        with self.store.write() as connection:
            mask_argument(connection, self.context.run_id, given, masked_feed(as_url(given)))
        self.count("feeds")
        return filter(None, map(self._request_lead, leads_in(entries, self.targets.listed)))

    def download_failed(self, failure: Failure) -> Any:
        super().download_failed(failure)
        request: Request = failure.request  # type: ignore[attr-defined]
        if self._ready.is_set():
            asked = request.meta.get("redirect_urls", [request.url])[0]
            self._readings.tried(asked, is_final=not is_passing(failure.value))

    def _note_duplicate(self, request: Request) -> None:
        """A hit that redirects to a page that the run already has."""
        if self._ready.is_set() and (hops := request.meta.get("redirect_urls")):
            self._readings.tried(hops[0])

    def _place(self, response: Response) -> Place:
        """A page behind redirects keeps the name that the user gave, or else that an earlier run stored."""
        assert response.request is not None
        urls = [*response.meta.get("redirect_urls", ()), response.url]
        keys = list(map(url_key, urls))
        listed = next(filter(None, map(self.pages.get, keys)), None)
        old = next(filter(None, map(self.tracker.stored_pages.get, keys)), None)
        given = response.meta.get("given") or (listed and listed.given)
        source = "pages" if listed else response.meta["source"]
        # The entry that gave its date has long left the feed.
        dated = old.published_at if old and old.source == "feeds" else None
        return Place(
            url=given or (old.url if old else response.url.partition("#")[0]),
            source=source,
            origin="listed" if given or (old and old.private.origin == "listed") else "found",
            at=fetched_at(response.request),
            is_claimed=source not in ("seeds", "feeds", "watch") or old is not None,
            is_diverted=is_dead_end(urls[0], response.url),
            is_inside=response.ip_address is not None and is_private(str(response.ip_address)),
            is_cut=is_cut(response),
            published_at=response.meta.get("published_at") or dated,
        )

    def _is_absent(self, url: str) -> bool:
        """An archive answers 404 for what it lacks, which says nothing of the page."""
        return self.archive is not None and self.archive.find(url) is None

    def _from_sitemap(self, entries: list[tuple[str, bool]], left: int) -> Iterator[Request]:
        """A sitemap's pages are one link away, but are read even at depth 0."""
        steps = (
            (url, left if is_sitemap else max(left - 1, 0))
            for url, is_sitemap in entries
            if is_sitemap or site_of(url) in self.seed_sites
        )
        return self._crawl_to(self._frontier.reach(steps))

    def _onward(self, page: Page, response: Response) -> Iterator[Request]:
        meta = response.meta
        frames = frame_urls(page) if meta["frame_depth"] < _MAX_FRAME_DEPTH else []
        for url in frames:
            with suppress(ValueError):
                yield self._request(url, meta["source"], meta["links_left"], meta["frame_depth"] + 1)
        if meta["source"] == "seeds" and self.seeds:
            links = onward_urls(page, self.seed_sites, with_pdfs=True)
            onward = [(url, 0) for url in frames] + [(url, 1) for url in links]
            requested = meta.get("redirect_urls", [response.url])[0]
            yield from self._crawl_to(self._frontier.leave(requested, meta["links_left"], onward))

    def _crawl_to(self, steps: Iterable[tuple[str, int]]) -> Iterator[Request]:
        for url, left in steps:
            with suppress(ValueError):  # a host name that cannot be encoded
                yield self._request(url, "seeds", left)
