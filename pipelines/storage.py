"""Saves items in batches. An item goes on to the feeds only once it is committed."""

import asyncio
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from pipelines.stage import context_of
from webref.alerts.notices import queue_alerts
from webref.items import PageItem, Profile, Reference, Visit
from webref.store.profiles import save_profiles
from webref.store.saving_references import as_corrected, save_references
from webref.store.watching.saving import save_visits

# Scrapy holds a response until its items are through, so a longer wait would slow the crawl.
_BATCH_SECONDS = 0.05
# By the identity of each reference: what its account sees of it.
_Seen = dict[int, Reference | None]


class StorageStage:
    def __init__(self, crawler: Crawler) -> None:
        self.context = context_of(crawler)
        self.stats = crawler.stats
        self._batch: list[PageItem] = []
        self._commit: asyncio.Task[_Seen] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        if not isinstance(item, PageItem):
            return item
        self._batch.append(item)
        self._commit = self._commit or asyncio.create_task(self._commit_soon())
        seen = (await self._commit).get(id(item), item)
        if seen is None:
            self.stats.inc_value("webref/hidden")
            raise DropItem("hidden by a correction")
        self.stats.inc_value(f"webref/{_counted_as(item)}")
        return seen

    async def _commit_soon(self) -> _Seen:
        await asyncio.sleep(_BATCH_SECONDS)
        batch, self._batch, self._commit = self._batch, [], None
        store_text = self.context.config.store_text
        references = [item for item in batch if isinstance(item, Reference)]
        visits = [item for item in batch if isinstance(item, Visit)]
        with self.context.store.write() as connection:
            profiles = [item for item in batch if isinstance(item, Profile)]
            save_profiles(connection, profiles, self.context.account_id, store_text)
            states, events = save_references(connection, references, store_text, self.context.account_id)
            saved_visits = save_visits(connection, visits, store_text)
            queue_alerts(connection, saved_visits, events, self.context.config)
            for reference, state in zip(references, states, strict=True):
                reference.state = state
            for item in batch:
                item.private.page = None
            seen = as_corrected(connection, references, self.context.account_id)
        return dict(zip(map(id, references), seen, strict=True))


def _counted_as(item: PageItem) -> str:
    if isinstance(item, Visit):
        return item.status
    return f"{item.state} references" if isinstance(item, Reference) else "profiles"
