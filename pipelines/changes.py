"""Compares a visit with what is remembered of the site."""

import logging
from dataclasses import replace

from pipelines.stage import Stage
from webref.analysis.changes import CompareOptions, Comparison
from webref.errors import PageError
from webref.items import StageName, Visit
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.watching import Site, SiteReading
from webref.watching.comparing import VisitSnapshot, compare_visit

logger = logging.getLogger(__name__)


class ChangeStage(Stage[Visit]):
    name = StageName.CHANGES
    item_classes = (Visit,)

    async def analyse(self, item: Visit, page: Page) -> None:
        # The visit counts as failed, and leaves the baseline alone, unless the comparison goes through.
        reading, item.private.reading = item.private.reading, None
        item.reason = "the page could not be compared"
        assert reading
        try:
            outcome = item.private.pdf_news.added_to(self._compare(item, page, reading))
        except PageError as error:
            item.reason = str(error)
            logger.warning("Could not read %s: %s", item.url, error)
            return
        finally:
            item.private.more_pages = ()
        item.private.outcome = outcome
        item.private.reading = replace(reading, validators={}) if outcome.awaits_visit else reading
        item.status, item.reason = outcome.status, page.unread if isinstance(page, PdfText) else None
        # Only now, since the comparison takes an error for a missing page.
        for problem in filter(None, [item.reason, *item.private.pdf_news.problems]):
            item.errors.append(problem)
            logger.warning("Read %s only in part: %s", item.url, problem)
        item.title = (item.private.site and item.private.site.site.title) or page.title or item.title
        item.changes = [change.public() for change in outcome.changes]

    def _compare(self, item: Visit, page: Page, reading: SiteReading) -> Comparison:
        watched = item.private.site
        assert watched
        options = CompareOptions(
            fingerprint=self.config.fingerprint,
            store_text=self.config.store_text,
            is_feed=reading.kind == "feed",
            is_partial=bool(item.errors),
        )
        pages = [page, *item.private.more_pages]
        snapshot = VisitSnapshot(
            pages=pages, at=item.fetched_at, last_visit=watched.state.read_at, options=options
        )
        site = _with_view(watched.site, reading)
        return compare_visit(snapshot, watched.memory, site, _with_view(site, watched.reading or reading))


def _with_view(site: Site, reading: SiteReading) -> Site:
    return site if site.view == reading.view else Site.read(reading.view | {"url": site.url})
