"""A crawl's SQL, run in threads, so that downloads go on while the store is slow or locked."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Concatenate, Generic, ParamSpec, TypeVar

import sqlalchemy as sa

from webref.store.database import Store

P = ParamSpec("P")
T = TypeVar("T")
Given = TypeVar("Given")

# One writer keeps the writes in order. A read need not wait for a lock with it.
_WRITER, _READER = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


async def read_aside(
    store: Store, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    return await _in(_READER, store.read, lambda connection: work(connection, *args, **kwargs))


async def write_aside(
    store: Store, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    """In one transaction."""
    return await _in(_WRITER, store.write, lambda connection: work(connection, *args, **kwargs))


async def _in(
    thread: ThreadPoolExecutor,
    connect: Callable[[], AbstractContextManager[sa.Connection]],
    work: Callable[[sa.Connection], T],
) -> T:
    def connected() -> T:
        with connect() as connection:
            return work(connection)

    return await asyncio.get_running_loop().run_in_executor(thread, connected)


class Batches(Generic[Given, T]):
    """Does `work` at once for all that came while the last batch was in hand. It gives each a result."""

    def __init__(
        self, work: Callable[[list[Given]], Awaitable[Sequence[T]]], wait_seconds: float = 0
    ) -> None:
        self._work, self._wait_seconds = work, wait_seconds
        self._turn, self._leaving = asyncio.Lock(), asyncio.Lock()
        self._given: list[Given] = []
        self._next: asyncio.Task[Sequence[T]] | None = None

    async def result_for(self, given: Given) -> T:
        place = len(self._given)
        self._given.append(given)
        self._next = self._next or asyncio.create_task(self._do_next())
        results = await asyncio.shield(self._next)
        # One caller for each round of the event loop, or a whole batch of pages would be parsed in one.
        async with self._leaving:
            await asyncio.sleep(0)
        return results[place]

    async def _do_next(self) -> Sequence[T]:
        await asyncio.sleep(self._wait_seconds)
        async with self._turn:
            batch, self._given, self._next = self._given, [], None
            return await self._work(batch)
