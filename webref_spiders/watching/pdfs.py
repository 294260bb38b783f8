"""Fetches the PDFs that a site has newly linked to."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from scrapy import Request

from webref.errors import PageError
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.page.formats.resource import Resource
from webref.watching import Site, SiteReading
from webref.watching.linked_pdfs import (
    MOST_TRIES,
    MOST_WAITING,
    PdfLedger,
    PdfNews,
    Waiting,
    changes_in,
    shows_other_links,
    updated,
)
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.download.responses import check_status, document_of

# The rest wait for the next visit, so that one site cannot hold up a run.
MAX_PDFS = 20


class PdfFollower:
    """Serves one visit."""

    def __init__(self, fetcher: Fetcher, site: Site, meta: dict[str, Any], account_id: int) -> None:
        self.fetcher = fetcher
        self.site = site
        self.meta = meta
        self.account_id = account_id
        self.news = PdfNews()

    async def follow(self, pages: Sequence[Page], last: SiteReading | None) -> PdfLedger | None:
        """Fills `news`, and returns what the next visit must know."""
        if not self.site.follow_pdfs:
            return None
        is_baseline = last is None or last.pdfs is None or shows_other_links(self.site.view, last.view)
        updating = partial(updated, last.pdfs if last else None, pages, self.site, is_baseline=is_baseline)
        ledger = await self.fetcher.slow_work.do(self.account_id, updating)
        now, later = ledger["waiting"][:MAX_PDFS], ledger["waiting"][MAX_PDFS:]
        if len(later) > MOST_WAITING:
            self.news.problems.append(f"{len(later) - MOST_WAITING} new PDFs are too many, and are not read")
            del later[MOST_WAITING:]
        if later:
            self.news.problems.append(f"{len(later)} more new PDFs wait for the next visit")
        for entry in now:
            try:
                await self._read(entry)
            except PageError as error:
                tries = entry["tries"] + 1
                plan = "it will be tried again" if tries < MOST_TRIES else f"given up after {tries} visits"
                self.news.problems.append(f"{entry['url']}: {error}; {plan}")
                later += [entry | {"tries": tries}] if tries < MOST_TRIES else []
        return PdfLedger(known=ledger["known"], waiting=later)

    async def _read(self, entry: Waiting) -> None:
        url = entry["url"]
        try:
            request = Request(url, meta=self.meta)
        except ValueError as error:
            raise PageError("not a usable URL") from error
        response = await self.fetcher.download(request)
        check_status(response)
        if not (entry["is_sure"] or Resource(response.body, "", url).is_pdf):
            return
        document, _ = await self.fetcher.decoded(response, document_of)
        if not isinstance(document, PdfText):
            raise PageError("a web page came in place of the PDF")
        self.news.changes += await self.fetcher.slow_work.do(
            self.account_id, lambda: list(changes_in(document, url, self.site))
        )
        if document.unread:
            self.news.problems.append(f"{url}: {document.unread}")
