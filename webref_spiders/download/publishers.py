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
from webref.store.background import read_aside, write_aside
from webref.store.database import Store
from webref.store.publishers import PublisherCache
from webref.text.words import Tokenizer
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.run.stopping import stopping

logger = logging.getLogger(__name__)


class PublisherGatherer:
    def __init__(
        self,
        fetcher: Fetcher,
        store: Store,
        account_id: int,
        tokenizer: Tokenizer,
        *,
        is_afresh: bool = False,
    ) -> None:
        """With `is_afresh`, the page behind what is remembered of a site is read again, once a run."""
        self._is_afresh = is_afresh
        self._renewed: set[str] = set()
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
            known = await self._recall(home, model, at)
            if is_settled(own):
                if not (known and is_settled(known)):
                    await self._remember(home, seen_at(own, page.url), model, at)
                return Answers(own)
            if (known is None or self._is_stale(home)) and home not in self._unreachable:
                own = await self._look_further(page, own, known, model, at)
                known = known if home in self._unreachable else None
            # A folder that names nobody is most likely one more part of its site.
            if own.name is None and not (known and known.name):
                known = await self._recall(publisher_site(page.url), model, at)
            return Answers(own, known)

    def _is_stale(self, home: str) -> bool:
        return self._is_afresh and home not in self._renewed

    async def _look_further(
        self, page: Page, own: Publisher, known: Publisher | None, model: PublisherModel, at: datetime
    ) -> Publisher:
        home = page.derived(home_of)
        if not is_sure(own):
            drawn = await self._fetcher.lay_out(page)
            own = drawn.derived(find_publisher, self._tokenizer, model)
        about = Publisher()
        source = next((one.url for one in known.evidence if one.url != page.url), None) if known else None
        if not is_settled(own) and (url := source or page.derived(about_url)):
            try:
                about = await self._read(url, model, is_about=url == page.derived(about_url))
                self._fetcher.crawler.stats.inc_value("webref/about pages")
            except PageError as error:
                logger.info("Could not read the About page %s: %s", url, error)
                self._unreachable.add(home)
                return own
        if not stopping.has_cut_work_short:  # or it may not have been drawn
            await self._remember(home, answer_for_site(own, page.url, about), model, at)
        return better_of(own, about)

    async def _read(self, url: str, model: PublisherModel, *, is_about: bool) -> Publisher:
        """A remembered page is either one that settles the matter by itself, or an About page."""
        page = await self._fetcher.fetch(url)
        if not is_about and is_settled(found := find_publisher(page, self._tokenizer, model)):
            return seen_at(found, url)
        return seen_at(find_publisher(page, self._tokenizer, model, is_about=True), url)

    def _cache(self, model: PublisherModel) -> PublisherCache:
        return PublisherCache(self._account_id, model.fingerprint, self._fetcher.config.store_text)

    async def _recall(self, site: str, model: PublisherModel, at: datetime) -> Publisher | None:
        return await read_aside(self._store, self._cache(model).recall, site, at)

    async def _remember(self, site: str, publisher: Publisher, model: PublisherModel, at: datetime) -> None:
        self._renewed.add(site)
        await write_aside(self._store, self._cache(model).remember, site, publisher, at)
