"""Fetches one site as a visit would, and keeps nothing: `python -m webref_spiders.cli.fetching`.

The site and the settings come on standard input, since they may hold passwords.
"""

import json
import sys
from collections.abc import AsyncIterator
from dataclasses import replace

import msgspec
from scrapy import Request
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response
from scrapy.utils.project import get_project_settings

from webref.errors import PageError, WebrefError
from webref.items import Visit
from webref.store.watching.listing import save_sites
from webref.store.watching.visiting import appointments
from webref.watching import Site
from webref.watching.looking import Fetched, Look
from webref_spiders.cli.visiting import AsideSpider, crawl_aside
from webref_spiders.spiders.watch import WatchArguments, WatchSpider


def look_at(site: Site, is_operators: bool, process: AsyncCrawlerProcess) -> Look:
    look = Look()

    class LookingSpider(AsideSpider, WatchSpider):  # type: ignore[misc]
        arguments_class = WatchArguments

        def prepare(self) -> None:
            account_id = self.account_id
            with self.store.write() as connection:
                self.site_ids = save_sites(connection, account_id, [site])

        async def start(self) -> AsyncIterator[Request]:
            with self.store.read() as connection:
                [due] = appointments(connection, self.site_ids)
            yield self._request(replace(due, is_operators=is_operators))

        async def parse_site(self, response: Response) -> Visit | None:
            visit = await super().parse_site(response)
            if visit and visit.private.page and visit.private.reading:
                pages = (visit.private.page, *visit.private.more_pages)
                look.pages, look.kind = (
                    [Fetched(page.html, page.url) for page in pages],
                    visit.private.reading.kind,
                )
            return visit

        def skip(self, url: str, error: PageError) -> None:
            look.failure = str(error)

    crawl_aside(process, LookingSpider)
    return look


def main() -> None:
    asked = json.load(sys.stdin)
    settings = get_project_settings()
    settings.setdict(asked["settings"] | {"JOBDIR": None, "FEEDS": {}, "WEBREF_RECORD": ""}, "cmdline")
    try:
        look = look_at(Site.read(asked["site"]), asked["is_operators"], AsyncCrawlerProcess(settings))
    except WebrefError as error:
        print(error, file=sys.stderr)  # for the operator, since it may name a file
        sys.exit(1)
    sys.stdout.buffer.write(msgspec.json.encode(look))


if __name__ == "__main__":
    main()
