"""A URL typed without a scheme is tried over https, then over http, as a browser does."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.utils.httpobj import urlparse_cached

from webref_spiders.errors import LeftForLaterError
from webref_spiders.spider import WebrefSpider


class HttpFallback:
    def __init__(self, hosts: set[str]) -> None:
        self.hosts = hosts

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WebrefSpider):
            raise NotConfigured
        return cls(crawler.spider.hosts_without_scheme)

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        url = urlparse_cached(request)
        # robots.txt must fall back too, or its rules would be missed.
        is_guess = request.meta.get("scheme_guessed") or (
            url.path == "/robots.txt" and url.netloc in self.hosts
        )
        if not is_guess or url.scheme != "https" or isinstance(exception, IgnoreRequest | LeftForLaterError):
            return None
        meta = request.meta | {"scheme_guessed": False}
        return request.replace(url=url._replace(scheme="http").geturl(), meta=meta, dont_filter=True)
