"""Every page of an archive in turn, past the scheduler, which would queue them all."""

from collections.abc import AsyncIterator, Container
from typing import Any

from scrapy import Request

from webref.errors import PageError
from webref.page import Page
from webref.urls import url_key
from webref_spiders.download.responses import page_of
from webref_spiders.references.places import Place
from webref_spiders.spider import WebrefSpider


async def archived_pages(
    spider: WebrefSpider[Any], left_out: Container[str]
) -> AsyncIterator[tuple[Page, Place]]:
    for entry in spider.archive or ():
        if entry.status != 200 or not (entry.is_html or entry.is_pdf) or url_key(entry.url) in left_out:
            continue
        try:
            meta = {"dont_obey_robotstxt": True, "dont_redirect": True, "download_slot": "archive"}
            response = await spider.fetcher.download(Request(entry.url, meta=meta))
            if spider.config.render == "always":
                page = await spider.fetcher.read(response)
            else:
                page = await spider.fetcher.decoded(response, page_of)
            page.check_limits()
        except (PageError, ValueError):
            spider.count("records passed over")
            continue
        spider.count("pages")
        yield page, Place(entry.url, "archive", "found", entry.at, is_cut=entry.is_cut)
