"""Names the page's publisher, looking further into the site where the page leaves doubt."""

import asyncio
import logging
from dataclasses import asdict
from datetime import datetime
from weakref import WeakValueDictionary

from scrapy.crawler import Crawler

from pipelines.stage import Stage
from webref.analysis.publisher import Publisher, find_publisher, load_model
from webref.analysis.publisher.merging import better_of, is_settled, is_sure, may_be_one_site, seen_at
from webref.analysis.publisher.sites import about_url, home_of, publisher_site
from webref.errors import PageError
from webref.items import Profile, Reference, StageName
from webref.page import Page
from webref.store.publishers import SiteMemory

logger = logging.getLogger(__name__)


class PublisherStage(Stage[Reference | Profile]):
    name = StageName.PUBLISHER
    item_classes = (Reference, Profile)

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.model = load_model(self.config.publisher_model)
        self.memory = SiteMemory(self.context.account_id, self.model.fingerprint, self.config.store_text)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Sites whose About page failed. It may be back for the next run, so the store is not told.
        self._unreachable: set[str] = set()

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        if item.publisher:  # a post from a backlink source, which is its publisher
            return
        if isinstance(item, Profile):
            page = await self.fetcher.lay_out(page)
        publisher = await page.derived(self._start, item.fetched_at)
        item.publisher, item.publisher_kind = publisher.name, publisher.kind
        if isinstance(item, Reference):
            item.private.site_name = publisher.site_name
        else:
            item.site_name = publisher.site_name
            item.publisher_confidence = publisher.confidence
            item.publisher_evidence = [asdict(evidence) for evidence in publisher.evidence]

    def _start(self, page: Page, at: datetime) -> asyncio.Task[Publisher]:
        """One task, and so one answer, for all the items of a page."""
        return asyncio.create_task(self._in_turn(page, at))

    async def _in_turn(self, page: Page, at: datetime) -> Publisher:
        """A site's pages take turns, so that only the first looks further and the rest share its find."""
        async with self._turns.setdefault(publisher_site(page.url), asyncio.Lock()):
            return await self._publisher_of(page, at)

    async def _publisher_of(self, page: Page, at: datetime) -> Publisher:
        own = page.derived(find_publisher, self.tokenizer, self.model)
        home = page.derived(home_of)
        known = self._recall(home, at)
        if is_settled(own):
            if not (known and is_settled(known)):
                self._remember(home, seen_at(own, page.url), at)
            return own
        if known is None and home not in self._unreachable:
            own = await self._look_further(page, own, home, at)
        # A folder that names nobody is most likely one more part of its site.
        if own.name is None and not (known and known.name):
            known = self._recall(publisher_site(page.url), at)
        return better_of(own, known) if known and may_be_one_site(own, known) else own

    async def _look_further(self, page: Page, own: Publisher, home: str, at: datetime) -> Publisher:
        if not is_sure(own):
            drawn = await self.fetcher.lay_out(page)
            own = drawn.derived(find_publisher, self.tokenizer, self.model)
        about = Publisher()
        if not is_settled(own) and (url := page.derived(about_url)):
            try:
                about_page = await self.fetcher.fetch(url)
                about = seen_at(find_publisher(about_page, self.tokenizer, self.model, is_about=True), url)
                self.stats.inc_value("webref/about pages")
            except PageError as error:
                logger.info("Could not read the About page %s: %s", url, error)
                self._unreachable.add(home)
                return own
        # A guess from one page must not spread to the site's other pages.
        trusted = seen_at(own, page.url) if is_sure(own) else Publisher(site_name=own.site_name)
        self._remember(home, better_of(trusted, about), at)
        return better_of(own, about)

    def _recall(self, site: str, at: datetime) -> Publisher | None:
        with self.context.store.read() as connection:
            return self.memory.recall(connection, site, at)

    def _remember(self, site: str, publisher: Publisher, at: datetime) -> None:
        with self.context.store.write() as connection:
            self.memory.remember(connection, site, publisher, at)
