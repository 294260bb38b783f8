"""Which sites are set aside. Nothing is trained or tuned on them, and nobody reads their misses."""

import hashlib
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

# The change rules were written against the first series of changes.jsonl, so those cannot test them.
SERIES_ALREADY_SEEN = 32


def host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def hosts_set_aside(pool: Iterable[str], series: Sequence[str]) -> frozenset[str]:
    """A fifth of the hosts of the pool's URLs, and half of those of the later watched pages."""
    return _one_in(5, pool) | _one_in(2, series[SERIES_ALREADY_SEEN:])


def _one_in(share: int, urls: Iterable[str]) -> frozenset[str]:
    hosts = map(host, urls)
    return frozenset(
        name for name in hosts if int(hashlib.sha256(name.encode()).hexdigest(), 16) % share == 0
    )
