"""What other pages say about the targets."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import Any

from scrapy import Request, signals
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from twisted.python.failure import Failure

from webref.errors import InputError, PageError
from webref.inputs.feeds import masked_feed
from webref.items import Reference
from webref.page.formats.feed import FeedEntry
from webref.references.followed import Followed
from webref.references.redirects import is_sign_in
from webref.store.background import write_aside
from webref.store.leads import mask_argument
from webref.store.references import earlier_references
from webref.urls import ListedUrl, as_url, url_key
from webref_spiders.download.responses import feed_entries, is_passing
from webref_spiders.errors import LeftForLaterError, RunStoppingError
from webref_spiders.references.arguments import ReferencesArguments
from webref_spiders.references.asked import AskedSources
from webref_spiders.references.crawl import Crawl
from webref_spiders.references.discovery import Discovery, top_results
from webref_spiders.references.following import Following
from webref_spiders.references.frontier import sitemap_entries
from webref_spiders.references.leads import Lead, from_feeds, from_watched_sites, leads_in
from webref_spiders.references.places import place_of
from webref_spiders.references.readings import Readings
from webref_spiders.references.scan import archived_pages
from webref_spiders.references.targets import Targets
from webref_spiders.references.tracker import ReferenceTracker
from webref_spiders.references.uploaded import UploadedPages
from webref_spiders.run.stopping import stopping
from webref_spiders.sources.registry import make_source
from webref_spiders.sources.searxng import Searxng
from webref_spiders.spider import WebrefSpider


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
        arguments.check_something_to_look_for()
        self.pages = {url.key: url for url in self.read_list("pages", arguments.pages, role="referrer")}
        self._crawl = Crawl(self.read_list("seeds", arguments.seeds), self._request)
        self.seeds = self._crawl.seeds
        self._sources = AskedSources(self, arguments.sources)
        self._search = make_source(self, "searxng", Searxng) if arguments.query else None
        explicit = arguments.target_settings()
        self._following = Following(self, explicit)
        self._feeds = explicit.get("feeds", ())
        self._reads_all = bool(self.archive) or arguments.recheck == "all"
        self._uploaded = UploadedPages(self, self._following.remembered, again=self._reads_all)
        self.pages = self._uploaded.urls | self.pages
        self._is_scan = bool(self.archive) and not (self.pages or self.seeds or self._feeds)
        self._is_crawling = bool(self.seeds)
        self._leads: set[str] = set()
        self._check_somewhere_to_look()
        self.targets = Targets(self, self.pages)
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
            self._uploaded.save()

    async def start(self) -> AsyncIterator[Any]:
        await self._load_targets()
        self._ready.set()
        for seed in self._crawl.start(self.arguments.depth):
            yield seed
        for page in self.waiting.in_turn(self.pages.values(), lambda page: page.key):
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
        for key, old in self.waiting.in_turn(self.tracker.stored_pages.items(), lambda page: page[0]):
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
        try:
            # A resumed job has pages in its queue before `start` has run.
            if not self._ready.is_set():
                async with stopping.limit():
                    await self._ready.wait()
            async for result in self._results_of(response):
                yield result
        except RunStoppingError:
            assert response.request is not None
            yield response.request.replace(dont_filter=True)  # for JOBDIR or Redis to keep

    async def _results_of(self, response: Response) -> AsyncIterator[Reference | Request]:
        meta = response.meta
        self._crawl.arrive(response)
        if meta["source"] == "seeds" and (entries := sitemap_entries(response)) is not None:
            for request in self._crawl.from_sitemap(entries, meta["links_left"]):
                yield request
            return
        place = place_of(response, self.pages, self.tracker.stored_pages)
        asked = meta.get("redirect_urls", [response.url])[0]
        try:
            if "given" in meta and (listed := feed_entries(response)) is not None:
                for request in await self._from_listed_feed(meta["given"], listed):
                    yield request
                self._uploaded.tried(asked)
                return
            page = await self.fetcher.read(response)
            page.check_limits()
            if is_sign_in(asked, page):
                raise PageError("it redirects to a sign-in page")
        except RunStoppingError:
            raise
        except PageError as error:
            self.skip(place.url, error)
            self._tried(asked)
            if error.is_gone and not place.is_diverted and not self._is_absent(response.url):
                for lost in self.tracker.gone(place):
                    yield lost
            return
        self.count("pages")
        for item in await self.tracker.on_page(page, place):
            yield item
        self._tried(asked)
        for request in self._crawl.onward(page, response):
            yield request

    async def _from_listed_feed(self, given: str, entries: list[FeedEntry]) -> Iterator[Request]:
        await write_aside(self.store, mask_argument, self.context.run_id, given, masked_feed(as_url(given)))
        self.count("feeds")
        return filter(None, map(self._request_lead, leads_in(entries, self.targets.listed)))

    def download_failed(self, failure: Failure) -> Any:
        super().download_failed(failure)
        request: Request = failure.request  # type: ignore[attr-defined]
        if self._ready.is_set() and not isinstance(failure.value, LeftForLaterError):
            asked = request.meta.get("redirect_urls", [request.url])[0]
            self._tried(asked, is_final=not is_passing(failure.value))

    def _note_duplicate(self, request: Request) -> None:
        """A hit that redirects to a page that the run already has."""
        if self._ready.is_set() and (hops := request.meta.get("redirect_urls")):
            self._tried(hops[0])

    def _tried(self, url: str, *, is_final: bool = True) -> None:
        self._readings.tried(url, is_final=is_final)
        self._uploaded.tried(url, is_final=is_final)

    def _is_absent(self, url: str) -> bool:
        """An archive answers 404 for what it lacks, which says nothing of the page."""
        return self.archive is not None and self.archive.find(url) is None
