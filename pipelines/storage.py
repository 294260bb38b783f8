"""Saves items in batches. An item goes on to the feeds only once it is committed."""

from typing import Any, Self

import sqlalchemy as sa
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from pipelines.stage import context_of
from webref.alerts.notices import queue_alerts
from webref.items import PageItem, Profile, Reference, Visit
from webref.store.background import Batches, write_aside
from webref.store.profiles import save_profiles
from webref.store.saving_references import as_corrected, save_references
from webref.store.watching.saving import save_visits

# Scrapy holds a response until its items are through, so a longer wait would slow the crawl.
_BATCH_SECONDS = 0.05
# A visit is its response's only item, and is so cheap that small batches would be much of its cost.
_BATCH_SECONDS_OF_VISITS = 0.2


class StorageStage:
    def __init__(self, crawler: Crawler) -> None:
        self.context = context_of(crawler)
        self.stats = crawler.stats
        is_watch = getattr(crawler.spider, "item_class", None) is Visit
        self._batches = Batches[PageItem, PageItem | None](
            lambda batch: write_aside(self.context.store, self._save, batch),
            _BATCH_SECONDS_OF_VISITS if is_watch else _BATCH_SECONDS,
        )

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        if not isinstance(item, PageItem):
            return item
        if isinstance(item, Visit):
            item.private.page = None  # it is not saved, and may take megabytes while the visit waits
        seen = await self._batches.result_for(item)
        if seen is None:
            self.stats.inc_value("webref/hidden")
            raise DropItem("hidden by a correction")
        self.stats.inc_value(f"webref/{_counted_as(item)}")
        return seen

    def _save(self, connection: sa.Connection, batch: list[PageItem]) -> list[PageItem | None]:
        """Returns what each item's account sees of it."""
        store_text = self.context.config.store_text
        references = [item for item in batch if isinstance(item, Reference)]
        visits = [item for item in batch if isinstance(item, Visit)]
        profiles = [item for item in batch if isinstance(item, Profile)]
        save_profiles(connection, profiles, self.context.account_id, store_text)
        states, events = save_references(connection, references, store_text, self.context.account_id)
        saved_visits = save_visits(connection, visits, store_text)
        queue_alerts(connection, saved_visits, events, self.context.config)
        for reference, state in zip(references, states, strict=True):
            reference.state = state
        for item in batch:
            item.private.page = None
        corrected = as_corrected(connection, references, self.context.account_id)
        seen = dict(zip(map(id, references), corrected, strict=True))
        return [seen.get(id(item), item) for item in batch]


def _counted_as(item: PageItem) -> str:
    if isinstance(item, Visit):
        return item.status
    return f"{item.state} references" if isinstance(item, Reference) else "profiles"
