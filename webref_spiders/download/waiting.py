"""Pages that one run leaves for later go first in the next, so that a slow host's pages take turns."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TypeVar

from webref.store.database import Store
from webref.store.hosts import save_waiting, waiting_since

T = TypeVar("T")

_NEVER = datetime.max.replace(tzinfo=UTC)


class WaitingPages:
    def __init__(self, store: Store, digest_of: Callable[[object], str]) -> None:
        self._store, self._digest = store, digest_of
        self._asked: set[str] = set()
        self._left: set[str] = set()
        with store.read() as connection:
            self._since = waiting_since(connection)

    def in_turn(self, pages: Iterable[T], key: Callable[[T], object]) -> Iterable[T]:
        """Those that have waited longest first, and the others as they were."""
        return sorted(pages, key=lambda page: self._ask(key(page))) if self._since else pages

    def _ask(self, key: object) -> datetime:
        if (page := self._digest(key)) not in self._since:
            return _NEVER
        self._asked.add(page)
        return self._since[page]

    def leave(self, key: object) -> None:
        self._left.add(self._digest(key))

    def save(self, *, is_finished: bool) -> None:
        done = self._asked - self._left if is_finished else set()
        if self._left or done:
            with self._store.write() as connection:
                save_waiting(connection, self._left, done, datetime.now(UTC))
