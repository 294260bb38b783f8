"""Gives up on a host that hangs: for the run, and for longer if it has answered nothing at all."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.utils.httpobj import urlparse_cached

from webref.store.hosts import Silence, save_silences, silences
from webref.store.schema import digest
from webref_spiders.download.connections import ConnectTimeoutError
from webref_spiders.errors import LeftForLaterError, SilentHostError

# One may be a lost packet. After an earlier run's silence, one is enough.
_TIMEOUTS_OF_A_SILENT_HOST = 2
# Different pages in a row, since one that hangs says nothing of the others.
_PAGES_OF_A_HUNG_HOST = 3
# A host is left alone for as long as it has been silent, within these.
_SHORTEST_REST, _LONGEST_REST = timedelta(minutes=5), timedelta(hours=6)


class SilentHosts:
    def __init__(self, crawler: Crawler) -> None:
        self._spider: Any = crawler.spider
        self._timeout = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        # All by the digest of an origin, which is all that the store keeps of it.
        self._earlier: dict[str, Silence] = {}
        self._found: dict[str, Silence] = {}
        self._answered: set[str] = set()
        self._timeouts: defaultdict[str, int] = defaultdict(int)
        self._hung_pages: defaultdict[str, set[str]] = defaultdict(set)
        crawler.signals.connect(self._load, signals.spider_opened)
        crawler.signals.connect(self._save, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def check(self, request: Request) -> None:
        """Raises where the request is not to be sent."""
        host, now = _host_of(request), datetime.now(UTC)
        earlier = self._earlier.get(host)
        is_resting = earlier and earlier.until > now and self._spider.config.back_off
        if silence := self._found.get(host) or (is_resting and earlier):
            raise SilentHostError(
                f"the host does not answer, and is left alone until {silence.until:%Y-%m-%d %H:%M} UTC",
                silence.until,
            )
        if len(hung := self._hung_pages.get(host, ())) >= _PAGES_OF_A_HUNG_HOST:
            if request.url in hung:
                request.meta["dont_retry"] = True
                raise DownloadTimeoutError
            raise LeftForLaterError(
                "other pages of the host hang, so it is left for later", now + _SHORTEST_REST
            )

    def note_answer(self, request: Request) -> None:
        host = _host_of(request)
        self._answered.add(host)
        for known in (self._found, self._hung_pages):
            known.pop(host, None)

    def note_timeout(self, request: Request, error: DownloadTimeoutError) -> None:
        """Raises SilentHostError if that settles it."""
        if request.meta.get("download_timeout", self._timeout) < self._timeout:
            return  # a style sheet, say, which was given less time
        host = _host_of(request)
        is_of_whole_host = isinstance(error, ConnectTimeoutError) or request.meta.get("is_robots_txt")
        if host in self._answered or not is_of_whole_host:
            self._hung_pages[host].add(request.url)
            return
        self._timeouts[host] += 1
        earlier, now = self._earlier.get(host), datetime.now(UTC)
        if earlier or self._timeouts[host] >= _TIMEOUTS_OF_A_SILENT_HOST:
            since = earlier.since if earlier else now
            self._found[host] = Silence(since, now + min(max(now - since, _SHORTEST_REST), _LONGEST_REST))
            self.check(request)

    def _load(self) -> None:
        with self._spider.store.read() as connection:
            self._earlier = silences(connection)

    def _save(self, reason: str) -> None:
        ended = self._answered & self._earlier.keys()
        if reason != "failed" and (self._found or ended):
            with self._spider.store.write() as connection:
                save_silences(connection, self._found, ended, datetime.now(UTC))


def origin_of(request: Request) -> str:
    url = urlparse_cached(request)
    return f"{url.scheme}://{url.netloc}"


def _host_of(request: Request) -> str:
    return digest(origin_of(request))
