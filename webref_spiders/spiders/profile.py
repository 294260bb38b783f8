"""Who publishes each page, and what it is about."""

from collections.abc import AsyncIterator
from typing import Literal

from scrapy import Request
from scrapy.http import Response

from webref.errors import PageError
from webref.items import Profile
from webref.references.redirects import is_sign_in
from webref.urls import as_url
from webref_spiders.download.responses import fetched_at
from webref_spiders.spider import Arguments, WebrefSpider


class ProfileArguments(Arguments):
    urls: str
    recheck: Literal["due", "all"] = "due"


class ProfileSpider(WebrefSpider[ProfileArguments]):
    name = "profile"
    arguments_class = ProfileArguments
    item_class = Profile

    def prepare(self) -> None:
        self.urls = self.read_list("urls", self.arguments.urls)
        self.rereads_about_pages = self.arguments.recheck == "all"

    async def start(self) -> AsyncIterator[Request]:
        for url in self.waiting.in_turn(self.urls, lambda url: url.key):
            yield self.listed_request(url, self.parse_page)

    async def parse_page(self, response: Response) -> AsyncIterator[Profile]:
        assert response.request is not None
        item = Profile(url=response.meta["given"], fetched_at=fetched_at(response.request))
        try:
            item.private.page = await self.fetcher.read(response)
            item.private.page.check_limits()
            if is_sign_in(as_url(item.url), item.private.page):
                raise PageError("it redirects to a sign-in page")
        except PageError as error:
            self.skip(item.url, error)
            return
        yield item
