"""Gathers what a page's site says of its publisher, looking further where the page leaves doubt."""

import asyncio
import logging
from datetime import datetime
from weakref import WeakValueDictionary

from webref.analysis.publisher import Publisher, PublisherModel, find_publisher
from webref.analysis.publisher.merging import (
    Answers,
    answer_for_site,
    better_of,
    is_settled,
    is_sure,
    seen_at,
)
from webref.analysis.publisher.sites import about_url, home_of, publisher_site
from webref.errors import PageError
from webref.items import Profile, Reference
from webref.page import Page
from webref.store.database import Store
from webref.store.publishers import PublisherCache
from webref.text.words import Tokenizer
from webref_spiders.download.fetcher import Fetcher

logger = logging.getLogger(__name__)


class PublisherGatherer:
    def __init__(self, fetcher: Fetcher, store: Store, account_id: int, tokenizer: Tokenizer) -> None:
        self._fetcher = fetcher
        self._store = store
        self._account_id = account_id
        self._tokenizer = tokenizer
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Sites whose About page failed. It may be back for the next run, so the store is not told.
        self._unreachable: set[str] = set()

    async def gather(self, item: Reference | Profile, page: Page, model: PublisherModel) -> Answers:
        return await page.derived(self._start, model, item.fetched_at)

    def _start(self, page: Page, model: PublisherModel, at: datetime) -> asyncio.Task[Answers]:
        """One task, and so one answer, for all the items of a page."""
        return asyncio.create_task(self._in_turn(page, model, at))

    async def _in_turn(self, page: Page, model: PublisherModel, at: datetime) -> Answers:
        """A site's pages take turns, so that only the first looks further and the rest share its find."""
        async with self._turns.setdefault(publisher_site(page.url), asyncio.Lock()):
            own = page.derived(find_publisher, self._tokenizer, model)
            home = page.derived(home_of)
            known = self._recall(home, model, at)
            if is_settled(own):
                if not (known and is_settled(known)):
                    self._remember(home, seen_at(own, page.url), model, at)
                return Answers(own)
            if known is None and home not in self._unreachable:
                own = await self._look_further(page, own, model, at)
            # A folder that names nobody is most likely one more part of its site.
            if own.name is None and not (known and known.name):
                known = self._recall(publisher_site(page.url), model, at)
            return Answers(own, known)

    async def _look_further(
        self, page: Page, own: Publisher, model: PublisherModel, at: datetime
    ) -> Publisher:
        home = page.derived(home_of)
        if not is_sure(own):
            drawn = await self._fetcher.lay_out(page)
            own = drawn.derived(find_publisher, self._tokenizer, model)
        about = Publisher()
        if not is_settled(own) and (url := page.derived(about_url)):
            try:
                about_page = await self._fetcher.fetch(url)
                about = seen_at(find_publisher(about_page, self._tokenizer, model, is_about=True), url)
                self._fetcher.crawler.stats.inc_value("webref/about pages")
            except PageError as error:
                logger.info("Could not read the About page %s: %s", url, error)
                self._unreachable.add(home)
                return own
        self._remember(home, answer_for_site(own, page.url, about), model, at)
        return better_of(own, about)

    def _cache(self, model: PublisherModel) -> PublisherCache:
        return PublisherCache(self._account_id, model.fingerprint, self._fetcher.config.store_text)

    def _recall(self, site: str, model: PublisherModel, at: datetime) -> Publisher | None:
        with self._store.read() as connection:
            return self._cache(model).recall(connection, site, at)

    def _remember(self, site: str, publisher: Publisher, model: PublisherModel, at: datetime) -> None:
        with self._store.write() as connection:
            self._cache(model).remember(connection, site, publisher, at)
