"""Compares a visit with what is remembered of the site."""

import logging
from dataclasses import replace
from functools import partial

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from pipelines.stage import Stage
from webref.analysis.changes import Change, CompareOptions, HeldBack, was_doubted
from webref.errors import PageError, StoppedError
from webref.items import StageName, Visit
from webref.page import Page
from webref.page.formats.pdf import PdfText
from webref.urls import host_key
from webref.watching import SiteReading, WatchedSite
from webref.watching.comparing import absence, compare_visit
from webref.watching.rules import wanted_by, without_muted
from webref.watching.snapshots import VisitSnapshot, nothing_matches

logger = logging.getLogger(__name__)

_SIBLINGS, _HOSTS = 2, 200


class ChangeStage(Stage[Visit]):
    name = StageName.CHANGES
    item_classes = (Visit,)

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._changed: dict[tuple[int, str], list[bytes]] = {}

    async def analyse(self, item: Visit, page: Page) -> None:
        # The visit counts as failed, and leaves the baseline alone, unless the comparison goes through.
        reading, item.private.reading = item.private.reading, None
        item.reason = "the page could not be compared"
        watched = item.private.site
        assert reading and watched
        snapshot = self._snapshot(item, page, watched, reading)
        comparison = partial(compare_visit, snapshot, watched, reading, item.private.old_way)
        try:
            outcome, reading = await self.context.slow_work.do(watched.account_id, comparison)
        except StoppedError as error:
            raise DropItem(str(error)) from None  # it was no visit, and the site stays due
        except PageError as error:
            item.reason = str(error)
            logger.warning("Could not read %s: %s", item.url, error)
            if watched.memory is None:
                item.private.reading = absence(snapshot, watched.site, error)
            return
        finally:
            item.private.more_pages = item.private.old_way = ()
        if outcome.memory and (outcome.changes or outcome.held_back):
            self._remember(watched, outcome.memory)
        outcome = item.private.pdf_news.added_to(outcome)
        if watched.rules:
            differences: list[Change | HeldBack] = [*outcome.changes, *outcome.held_back]
            item.private.site = replace(
                watched, rules=[rule.following(differences) for rule in watched.rules]
            )
            outcome = without_muted(outcome, watched.rules)
        item.private.outcome, item.private.reading = outcome, reading
        unread = page.unread if isinstance(page, PdfText) else None
        item.status, item.reason = outcome.status, nothing_matches(reading.lost) if reading.lost else unread
        # Only now, since the comparison takes an error for a missing page.
        for problem in filter(None, [item.reason, *item.private.pdf_news.problems]):
            item.errors.append(problem)
            logger.warning("Read %s only in part: %s", item.url, problem)
        item.title = watched.site.title or page.title or item.title
        item.changes = [change.public() for change in outcome.changes]

    def _remember(self, watched: WatchedSite, memory: bytes) -> None:
        """For the pages of the same site that this run comes to later."""
        host = _host_of(watched)
        self._changed[host] = [memory, *self._changed.pop(host, [])][:_SIBLINGS]
        if len(self._changed) > _HOSTS:
            del self._changed[next(iter(self._changed))]

    def _snapshot(self, item: Visit, page: Page, watched: WatchedSite, reading: SiteReading) -> VisitSnapshot:
        options = CompareOptions(
            fingerprint=self.config.fingerprint,
            store_text=self.config.store_text,
            is_feed=reading.kind == "feed",
            is_partial=bool(item.errors),
            is_selected=reading.kind != "page",
            is_second_look=was_doubted(watched.state.reason),
            siblings=tuple(self._changed.get(_host_of(watched), ())),
            wanted=wanted_by(watched.rules),
        )
        pages = [page, *item.private.more_pages]
        return VisitSnapshot(
            pages=pages, at=item.fetched_at, last_visit=watched.state.read_at, options=options
        )


def _host_of(watched: WatchedSite) -> tuple[int, str]:
    return watched.account_id, host_key(watched.site.listed.url)
