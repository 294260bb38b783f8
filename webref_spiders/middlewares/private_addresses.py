"""Keeps pages from steering the crawler into the user's own network."""

from typing import Self
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError, IgnoreRequest, NotConfigured
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import DNSLookupError

from webref.addresses import is_private
from webref.config import Config
from webref.urls import url_key
from webref_spiders.run.stopping import stopping


class PrivateAddressGuard:
    """Only a URL that the user listed, marked by `meta["listed_key"]`, may be at a private address."""

    def __init__(self) -> None:
        self._listed_hosts: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        config = Config.read(crawler.settings)
        if config.allow_private or config.archive:
            raise NotConfigured
        return cls()

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if request.meta.get("listed_key") == url_key(request.url):
            self._listed_hosts.add(url.netloc)
        elif (
            url.path == "/robots.txt"
            and url.netloc in self._listed_hosts
            and request.meta.get("dont_obey_robotstxt")
        ):
            return
        elif await _leads_inside(url.hostname or "", url.scheme):
            raise IgnoreRequest(
                f"{request.url} is at a private address (WEBREF_ALLOW_PRIVATE=True allows that)"
            )


async def _leads_inside(host: str, scheme: str) -> bool:
    from twisted.internet import reactor

    if ":" in host:
        return is_private(host)
    try:
        # Scrapy's resolver caches, so the connection goes to the address that was checked.
        async with stopping.limit():
            return is_private(await maybe_deferred_to_future(reactor.resolve(host)))  # type: ignore[arg-type]
    except DNSLookupError as error:
        if scheme in getproxies():
            return False  # outside names are known to the proxy alone
        raise CannotResolveHostError(host) from error
