"""Crawls started by "check now": few at a time, each with an outcome that its owner can see."""

import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from webref.errors import WebrefError
from webref.output.translation import translator
from webref.store import lists
from webref.store.accounts import Account
from webref.urls import ListedUrl
from webref.web.findings import Finding

logger = logging.getLogger(__name__)

Spider = Literal["watch", "references", "profile"]
# Of what each spider checks.
LISTS = {"watch": lists.site_list, "references": lists.target_list, "profile": lists.profile_list}


@dataclass(frozen=True)
class Stored:
    """A site, target or profile, to be checked with its stored options unless it is deleted first."""

    given: str
    id: int


class Ending(NamedTuple):
    finding: Finding
    message: str = ""  # the crawler's last words


# Runs a spider on one URL to its end.
Crawl = Callable[[Spider, ListedUrl | Stored, Account], Ending]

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
    stored_id: int | None = None
    finding: Finding | None = None

    @property
    def summary(self) -> str:
        return self.finding.headline(translator("en")) if self.finding else ""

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

    def start(self, account: Account, spider: Spider, url: ListedUrl | Stored) -> Check:
        """Asking again for a check that is not over yet gives that one."""
        with self._lock:
            known = self.of(account)
            stored_id = url.id if isinstance(url, Stored) else None
            still_open = [check for check in known if check.is_open]
            for check in still_open:
                if (check.spider, check.url, check.stored_id) == (spider, url.given, stored_id):
                    return check
            if len(still_open) >= _OPEN_PER_ACCOUNT:
                raise TooManyChecksError("too many checks are under way; try again when one has ended")
            check = Check(next(self._ids), spider, url.given, stored_id=stored_id)
            self._by_account[account.id] = [
                one
                for place, one in enumerate([check, *known])
                if one.is_open or place < _REMEMBERED_PER_ACCOUNT
            ]
        self._pool.submit(self._run, check, url, account)
        return check

    def _run(self, check: Check, url: ListedUrl | Stored, account: Account) -> None:
        check.status, finding = "running", Finding("failed", "the check could not start")
        try:
            finding, check.message = self._crawl(check.spider, url, account)
        except (OSError, WebrefError) as error:
            logger.error("A check for %s failed: %s", account.name, error)
        finally:
            check.finding, check.status = finding, "failed" if finding.is_failure else "finished"

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
