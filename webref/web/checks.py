"""Crawls started by "check now": few at a time, each with an outcome that its owner can see."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from webref.errors import WebrefError
from webref.store.accounts import Account
from webref.urls import ListedUrl

Spider = Literal["watch", "references", "profile"]


@dataclass(frozen=True)
class StoredTarget:
    """A URL, name or brand, to be checked with its stored scope, sources and feeds."""

    given: str
    id: int


# Runs a spider on one URL to its end. Returns whether it succeeded, and its last words.
Crawl = Callable[[Spider, ListedUrl | StoredTarget, Account], tuple[bool, str]]

# Each is a process, and may start a browser.
_RUNNING = 2
_OPEN_PER_ACCOUNT = 5
_REMEMBERED_PER_ACCOUNT = 20


class TooManyChecksError(WebrefError):
    pass


@dataclass
class Check:
    id: int
    spider: Spider
    url: str
    status: Literal["waiting", "running", "finished", "failed"] = "waiting"
    message: str = ""
    asked_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    target_id: int | None = None  # of a StoredTarget

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "running")


class Checks:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._pool = ThreadPoolExecutor(_RUNNING, "check")
        self._by_account: dict[int, list[Check]] = {}
        self._ids = itertools.count(1)
        self._lock = threading.Lock()

    def of(self, account: Account) -> list[Check]:
        """The newest first."""
        return self._by_account.get(account.id, [])

    def start(self, account: Account, spider: Spider, url: ListedUrl | StoredTarget) -> Check:
        """Asking again for a check that is not over yet gives that one."""
        with self._lock:
            known = self.of(account)
            target_id = url.id if isinstance(url, StoredTarget) else None
            still_open = [check for check in known if check.is_open]
            for check in still_open:
                if (check.spider, check.url, check.target_id) == (spider, url.given, target_id):
                    return check
            if len(still_open) >= _OPEN_PER_ACCOUNT:
                raise TooManyChecksError("too many checks are under way; try again when one has ended")
            check = Check(next(self._ids), spider, url.given, target_id=target_id)
            self._by_account[account.id] = [
                one
                for place, one in enumerate([check, *known])
                if one.is_open or place < _REMEMBERED_PER_ACCOUNT
            ]
        self._pool.submit(self._run, check, url, account)
        return check

    def _run(self, check: Check, url: ListedUrl | StoredTarget, account: Account) -> None:
        check.status, succeeded = "running", False
        try:
            succeeded, check.message = self._crawl(check.spider, url, account)
        except OSError as error:
            check.message = str(error)
        finally:
            check.status = "finished" if succeeded else "failed"

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
