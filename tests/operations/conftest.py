import threading
import time

import pytest

from tests.support import Server, html
from tests.support.services import Redis


class Shop(Server):
    """Pages that gain a line with each edition, and call `on_request` with the count of requests so far."""

    def __init__(self, size):
        super().__init__({f"/{n}": self._page for n in range(size)})
        self.edition = 0
        self.seconds = 0
        self.on_request = lambda count: None
        self._lock = threading.Lock()

    def _page(self, seen):
        with self._lock:
            self.on_request(len(self.paths))
        time.sleep(self.seconds)
        # Words, not numbers: a line that differs from the last by a figure alone is an edit of it.
        news = (f"<p>New {chr(0x4E00 + edition) * 12} on sale</p>" for edition in range(self.edition, -1, -1))
        return html("".join(news), f"Shop {seen.path}")

    @property
    def urls(self):
        return " ".join(map(self.url, self.pages))


@pytest.fixture
def shop():
    with Shop(40) as shop:
        yield shop


@pytest.fixture
def queue():
    with Redis() as queue:
        yield queue
