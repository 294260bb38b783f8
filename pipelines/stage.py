"""The base of the analysis stages."""

import logging
from abc import ABC, abstractmethod
from itertools import takewhile
from typing import Any, ClassVar, Generic, Self, TypeVar

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from scrapy.utils.conf import build_component_list
from scrapy.utils.misc import load_object

from webref.context import Reader, RunContext
from webref.errors import PageError, WebrefError
from webref.items import PageItem, StageName
from webref.page import Page

logger = logging.getLogger(__name__)

Item = TypeVar("Item", bound=PageItem)


def context_of(crawler: Crawler) -> RunContext:
    context = getattr(crawler.spider, "context", None)
    if not isinstance(context, RunContext):
        raise NotConfigured
    return context


def reader_of(crawler: Crawler) -> Reader:
    if (reader := context_of(crawler).reader) is None:
        raise NotConfigured
    return reader


class Stage(ABC, Generic[Item]):
    """In Scrapy an exception would skip every later stage, storage too. Here it goes on the item."""

    name: ClassVar[StageName]
    item_classes: ClassVar[tuple[type[PageItem], ...]]
    needs: ClassVar[tuple[StageName, ...]] = ()  # the stages whose results it reads

    def __init__(self, crawler: Crawler) -> None:
        self.context = context_of(crawler)
        self.config = self.context.config
        self.tokenizer = self.context.tokenizer
        self.stats = crawler.stats

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not issubclass(getattr(crawler.spider, "item_class", object), cls.item_classes):
            raise NotConfigured
        stages = build_component_list(
            crawler.settings.get_component_priority_dict_with_base("ITEM_PIPELINES")
        )
        earlier = takewhile(lambda stage: stage is not cls, map(load_object, stages))
        for name in set(cls.needs) - {getattr(stage, "name", None) for stage in earlier}:
            logger.warning("ITEM_PIPELINES: the %s stage works better after the %s stage", cls.name, name)
        return cls(crawler)

    @abstractmethod
    async def analyse(self, item: Item, page: Page) -> None:
        """Fill in this stage's fields."""

    async def process_item(self, item: Any) -> Any:
        if isinstance(item, self.item_classes) and item.private.page is not None:
            try:
                await self.analyse(item, item.private.page)  # type: ignore[arg-type]
                self.stats.inc_value(f"stage/worked/{self.name}")
            except (WebrefError, DropItem):
                raise  # the run's trouble, not the page's
            except Exception as error:
                self._record(item, error)
        return item

    def _record(self, item: PageItem, error: Exception) -> None:
        reason = str(error)
        if not isinstance(error, PageError):
            reason = f"{type(error).__name__}: {error}"
            self.stats.inc_value(f"stage/broke/{self.name}")
        item.stage_failed(self.name, reason)
        self.stats.inc_value("webref/stage errors")
        logger.warning("The %s stage failed on %s: %s", self.name, item.url, reason)
        logger.debug("Traceback", exc_info=error)
