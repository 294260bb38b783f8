"""Collects garbage by pages. Python counts objects, and does not see the parsed tree behind a dead page."""

import gc
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from webref_spiders.start_up import OBJECTS_PER_COLLECTION

# So many dead pages take a few tens of megabytes at most.
_PAGES_PER_COLLECTION = 20
# A full collection walks every queued request.
_PAGES_PER_FULL_COLLECTION = 400


class GarbageCollector:
    def __init__(self) -> None:
        gc.freeze()  # the loaded modules need never be walked
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        self._pages = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        collector = cls()
        crawler.signals.connect(collector.count_page, signals.response_received)
        return collector

    def count_page(self) -> None:
        self._pages += 1
        if self._pages % _PAGES_PER_FULL_COLLECTION == 0:
            gc.collect()
        elif self._pages % _PAGES_PER_COLLECTION == 0:
            gc.collect(generation=1)
