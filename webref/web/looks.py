"""Fetches a site for its form, a few at a time."""

import threading
from collections.abc import Callable

from webref.errors import InputError
from webref.store.accounts import Account
from webref.watching import Site
from webref.watching.looking import Look

# Each is a process, and may start a browser.
_RUNNING = 3
_RUNNING_PER_ACCOUNT = 2


class Looks:
    """The server puts one in `app.state.looks`, since nothing here may import the crawler."""

    def __init__(self, fetch: Callable[[Site, Account], Look]) -> None:
        self._fetch = fetch
        self._running: list[int] = []
        self._lock = threading.Lock()

    def at(self, site: Site, account: Account) -> Look:
        with self._lock:
            if len(self._running) >= _RUNNING or self._running.count(account.id) >= _RUNNING_PER_ACCOUNT:
                raise InputError("other pages are being fetched; try again in a moment")
            self._running.append(account.id)
        try:
            return self._fetch(site.model_copy(update={"depth": 0, "follow_pdfs": False}), account)
        finally:
            with self._lock:
                self._running.remove(account.id)
