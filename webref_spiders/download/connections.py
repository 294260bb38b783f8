"""Connections to thousands of hosts, some of which never accept one."""

import resource
from contextlib import suppress
from typing import Any

from scrapy.exceptions import DownloadTimeoutError
from twisted.internet.defer import Deferred
from twisted.web.client import HTTPConnectionPool

# With the name's lookup. It allows for four lost packets in a row.
CONNECT_SECONDS = 20
_OPEN_FILES = 8192


class ConnectTimeoutError(DownloadTimeoutError):
    pass


class ConnectionPool(HTTPConnectionPool):
    # Twisted keeps one open for four minutes, and most hosts are asked for one page.
    cachedConnectionTimeout = 5  # noqa: N815

    def getConnection(self, key: Any, endpoint: Any) -> Deferred[Any]:  # noqa: N802
        return super().getConnection(key, endpoint).addTimeout(CONNECT_SECONDS, self._reactor, _timed_out)


def _timed_out(_result: object, _seconds: float) -> None:
    raise ConnectTimeoutError


def allow_many_connections() -> None:
    """The usual limit is 1,024 open files, which a process may raise for itself."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if 0 < soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
