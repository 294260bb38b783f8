"""Which workers belong to one run.

Workers given the same spider and arguments join one run while any of them is busy. The queue and the
seen set belong to that run alone: what a killed worker had taken is lost to it, and found due by the next.
"""

import json
import uuid
from collections.abc import Mapping
from typing import cast

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider

from webref.store.schema import digest
from webref_spiders.cluster.connection import WAIT_SECONDS, connect, redis_errors
from webref_spiders.cluster.queue import SharedHostQueue
from webref_spiders.cluster.scheduling import SharedDupeFilter, SharedScheduler
from webref_spiders.cluster.turns import SharedTurns


class SharedRun:
    """A busy worker subscribes to the run's channel, so Redis knows at once when one is killed."""

    def __init__(self, crawler: Crawler, url: str, job: Mapping[str, object]) -> None:
        self._redis = connect(url)
        self._presence = self._redis.pubsub()
        with redis_errors():
            self._join(f"webref:job:{digest(json.dumps(job, sort_keys=True, default=str))}")
        self.settings = {
            "SCHEDULER": SharedScheduler,
            "SCHEDULER_QUEUE_CLASS": SharedHostQueue,
            "DUPEFILTER_CLASS": SharedDupeFilter,
            "REDIS_URL": url,
            "SCHEDULER_PERSIST": True,  # or the first worker to leave would empty the others' queue
            "SCHEDULER_QUEUE_KEY": f"{self._run}:queue",
            "SCHEDULER_DUPEFILTER_KEY": f"{self._run}:seen",
            "SHARED_RESPONSES_KEY": f"{self._run}:responses",
            "HOST_TURNS_CLASS": SharedTurns,
        }
        crawler.signals.connect(self._be_busy, signals.request_reached_downloader)
        crawler.signals.connect(self._wait_for_others, signals.spider_idle)
        crawler.signals.connect(self._leave, signals.spider_closed)

    def _join(self, job: str) -> None:
        with self._redis.lock(f"{job}:lock", timeout=WAIT_SECONDS):
            self._run = cast(bytes, self._redis.get(job) or b"webref:run:none").decode()
            if not self._anyone_busy():
                self._forget_run()
                self._run = f"webref:run:{uuid.uuid4().hex}"
                self._redis.set(job, self._run)
            self._be_busy()

    def _anyone_busy(self) -> bool:
        return bool(cast(list[tuple[bytes, int]], self._redis.pubsub_numsub(self._run))[0][1])

    def _forget_run(self) -> None:
        parts = ("queue", "queue:hosts", "queue:count", "seen", "responses")
        self._redis.delete(*(f"{self._run}:{part}" for part in parts))

    def _be_busy(self) -> None:
        if not self._presence.subscribed:
            with redis_errors():
                self._presence.subscribe(self._run)
                self._presence.get_message(timeout=WAIT_SECONDS)

    def _be_idle(self) -> None:
        if self._presence.subscribed:
            self._presence.unsubscribe()  # type: ignore[no-untyped-call]
            self._presence.get_message(timeout=WAIT_SECONDS)

    def _wait_for_others(self) -> None:
        """A busy worker may still add to the queue."""
        with redis_errors():
            self._be_idle()
            if self._anyone_busy():
                raise DontCloseSpider

    def _leave(self) -> None:
        with redis_errors():
            self._be_idle()
            if not self._anyone_busy():
                self._forget_run()
