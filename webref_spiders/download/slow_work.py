"""Keeps users' expressions and PDFs from holding up other pages, or the end of a run."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from webref.bounded.allowances import EXPRESSION_SECONDS, Allowance, Attempt, Budget, WouldBlockError
from webref_spiders.run.stopping import stopping

T = TypeVar("T")

# Each waits for a process, which may take a core and a gigabyte.
_THREADS = 3


class SlowWork:
    def __init__(self, seconds: float = EXPRESSION_SECONDS) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._budgets: defaultdict[Hashable, Budget] = defaultdict(lambda: Budget(seconds))
        self._turns: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def do(self, owner: Hashable, work: Callable[[], T]) -> T:
        """`work()`, which may be started twice. Each owner, an account or a host, waits only for itself."""
        try:
            return Attempt().run(work)
        except WouldBlockError:
            pass
        allowance = Allowance(self._budgets[owner])
        try:
            async with stopping.limit(), self._turns[owner]:
                return await asyncio.get_running_loop().run_in_executor(self._threads, allowance.run, work)
        finally:
            allowance.stop()
