"""Stops a crawl within ten seconds of a signal, whatever it waits for."""

import asyncio
import os
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from scrapy.crawler import CrawlerProcessBase

from webref_spiders.errors import RunStoppingError

# Seconds after the signal. What has begun may end by itself until the first, and alerts until the second.
GRACE, GRACE_OF_ALERTS, _EXIT = 4, 6, 8
# A process that uses less of a core is waiting. One that writes a large feed is left to finish.
_SHARE_OF_WORK = 0.05


class Stopping:
    def __init__(self) -> None:
        self._asked_at: float | None = None
        self._waits: dict[asyncio.Timeout, float] = {}

    @property
    def has_cut_work_short(self) -> bool:
        return self._asked_at is not None and time.monotonic() >= self._asked_at + GRACE

    @asynccontextmanager
    async def limit(self, grace: float = GRACE) -> AsyncIterator[None]:
        """Around a wait for the network or the browser. Raises RunStoppingError."""
        if self._asked_at is not None and time.monotonic() >= self._asked_at + grace:
            raise RunStoppingError
        wait = asyncio.timeout_at(None if self._asked_at is None else self._asked_at + grace)
        try:
            async with wait:
                self._waits[wait] = grace
                yield
        except TimeoutError:
            if wait.expired():
                raise RunStoppingError from None
            raise
        finally:
            del self._waits[wait]

    def listen(self, process: CrawlerProcessBase, say_so: Callable[[], int]) -> None:
        """`say_so` tells the user and gives the exit status, should the process have to be ended."""
        # Private API, under a tight pin: Scrapy tells nobody of a signal until the downloads have ended.
        shut_down, loop = process._signal_shutdown, asyncio.get_event_loop()

        def hear(number: int, frame: Any) -> None:
            shut_down(number, frame)
            loop.call_soon_threadsafe(self._begin, time.monotonic())
            threading.Thread(target=_exit_when_stuck, args=(say_so,), daemon=True).start()

        process._signal_shutdown = hear  # type: ignore[method-assign,assignment]

    def _begin(self, at: float) -> None:
        self._asked_at = at
        for wait, grace in self._waits.items():
            wait.reschedule(at + grace)


def _exit_when_stuck(say_so: Callable[[], int]) -> None:
    """For what cannot be cancelled: a lookup, a mail server, the database. The store survives a kill."""
    time.sleep(_EXIT - 1)
    while True:
        used = time.process_time()
        time.sleep(1)
        if time.process_time() - used < _SHARE_OF_WORK:
            try:
                status = say_so()
            except OSError:  # the terminal has gone
                status = 1
            os._exit(status)


stopping = Stopping()  # a signal is for the whole process
