"""What is really new on each site."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from scrapy import Request
from scrapy.http import Response
from twisted.python.failure import Failure

from webref.analysis.changes import was_doubted
from webref.errors import InputError, PageError
from webref.items import Visit
from webref.page import Page
from webref.store.background import Batches, read_aside
from webref.store.batches import sites_of_batch
from webref.store.heartbeats import note_start
from webref.store.schema import chunks
from webref.store.watching.listing import save_list
from webref.store.watching.visiting import Appointment, appointments, due_now, load_sites, postpone
from webref.watching import Site, SiteReading, WatchedSite
from webref.watching.comparing import as_read
from webref.watching.edits import REREAD
from webref.watching.identity import fragment_of
from webref.watching.lists import read_sites
from webref.watching.state import is_refusal
from webref_spiders.download.responses import fetched_at, page_error
from webref_spiders.errors import LeftForLaterError, SilentHostError
from webref_spiders.run.empty_store import tell_if_empty
from webref_spiders.run.stopping import stopping
from webref_spiders.spider import Arguments, WebrefSpider
from webref_spiders.watching.pdfs import PdfFollower
from webref_spiders.watching.reader import SiteReader

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_NOT_MODIFIED = 304
_ONE_STORED = re.compile(r"stored:(\d{1,18})", re.ASCII)  # by its id, for the web page
_BATCH = re.compile(r"batch:(\d)")  # the due sites that a server has set aside for this crawl


class WatchArguments(Arguments):
    sites: str | None = None


class WatchSpider(WebrefSpider[WatchArguments]):
    name = "watch"
    arguments_class = WatchArguments
    item_class = Visit
    needs_whole_pages = True
    # A response is one visit.
    custom_settings = {"CONCURRENT_ITEMS": 1}  # noqa: RUF012

    _owner_of_pages = None  # a site is known by its id, whoever starts the run

    @cached_property
    def _postponed(self) -> dict[tuple[int, int], datetime]:
        return {}

    @cached_property
    def _loads(self) -> Batches[int, WatchedSite | None]:
        return Batches(lambda ids: read_aside(self.store, load_sites, ids))

    def prepare(self) -> None:
        if self.arguments.sites is None:
            self.site_ids = self._due()
            tell_if_empty(self.store)
        elif batch := _BATCH.fullmatch(self.arguments.sites):
            with self.store.read() as connection:
                self.site_ids = sites_of_batch(connection, batch[1])
        elif one := _ONE_STORED.fullmatch(self.arguments.sites):
            self.site_ids = [int(one[1])]
        else:
            self.site_ids = self._add(self.arguments.sites)

    def _due(self) -> list[int]:
        now = (self.archive and self.archive.latest) or datetime.now(UTC)
        with self.store.write() as connection:
            note_start(connection, "watch", datetime.now(UTC))
            return due_now(connection, now)

    def _add(self, argument: str) -> list[int]:
        try:
            listed = read_sites(argument)
        except InputError as error:
            raise InputError(f"sites: {error}") from None
        for problem in listed.problems:
            self.logger.warning("sites: %s", problem)
        account_id = self.account_id
        with self.store.write() as connection:
            ids = save_list(connection, account_id, listed.sites, keep_options=not listed.has_options)
        return [site_id for site_id, site in zip(ids, listed.sites, strict=True) if not site.paused]

    async def start(self) -> AsyncIterator[Request]:
        for ids in chunks(list(self.waiting.in_turn(self.site_ids, int))):
            for appointment in await read_aside(self.store, appointments, ids):
                yield self._request(appointment)

    def _request(self, due: Appointment) -> Request:
        url, validators = due.site.listed, self._validators(due)
        # A JOBDIR outlasts a pass. A shared queue does not, and a late worker sees newer revisions.
        identity = due.id if self.config.redis_url else (due.id, due.revision)
        meta: dict[str, object] = {"site_id": due.id, "revision": due.revision, "identity": identity}
        if due.site.steps:
            meta |= {"left_to_browser": True, "captured_at": self.archive and self.archive.latest}
        elif due.site.headers:
            meta["headers_of_site"] = due.id  # not the headers, since a queue may be on disk
        if validators:
            meta["handle_httpstatus_list"] = [_NOT_MODIFIED]
        # A run of due sites serves every account, and only the operator's may be at a private address.
        meta["listed_key"] = url.key if due.is_operators else None
        return self.listed_request(
            url, self.parse_site, errback=self.visit_failed, meta=meta, headers=validators
        )

    def _validators(self, due: Appointment) -> dict[str, str]:
        """None where "not modified" would leave a recording, or a new way of reading, without the page."""
        last = due.reading
        if last is None or last.builds is None or self.config.record or self.archive:
            return {}
        if due.site.follow_pdfs and (last.pdfs is None or last.pdfs["waiting"]):
            return {}
        is_read_alike = (last.view, last.settings) == (self._as_run(due.site).view, self._memory_settings)
        return last.validators if is_read_alike else {}

    def _as_run(self, site: Site) -> Site:
        return site.model_copy(update={"render": True}) if self.config.render == "always" else site

    @property
    def _memory_settings(self) -> str:
        return f"{self.config.fingerprint}, {'with' if self.config.store_text else 'no'} text"

    async def parse_site(self, response: Response) -> Visit | None:
        assert response.request is not None
        visit = await self._visit(response.request)
        if visit.private.site is None:
            visit.status = "unchanged"
            visit.overtaken()
        elif response.status == _NOT_MODIFIED:
            state = visit.private.site.state
            visit.status, visit.reason = "unchanged", None if state.failures else state.reason
        else:
            try:
                await self._read(visit, visit.private.site, response)
            except PageError as error:
                return None if stopping.has_cut_work_short else self._fail(visit, response.request, error)
            if stopping.has_cut_work_short:
                return None  # it may lack a frame or a script's data, and is still due
        return self._unless_replayed(visit)

    async def _read(self, visit: Visit, watched: WatchedSite, response: Response) -> None:
        site = self._as_run(watched.site)
        last = watched.reading if watched.memory else None
        reader = SiteReader(self.fetcher, site, last, watched.account_id)
        reader.builder.session = watched.session
        reader.builder.is_second_look = was_doubted(watched.state.reason)
        # The downloader drops the fragment, by which a page's scripts may choose what to show.
        if (fragment := fragment_of(site.url)) and "#" not in response.url:
            response = response.replace(url=f"{response.url}#{fragment}")
        try:
            pages = await reader.read(response)
        finally:
            if not self.archive:  # a replay has no cookies
                visit.private.site = replace(watched, session=reader.builder.session)
        # Error pages come as HTML, JSON or text, but never as a feed or a PDF.
        if last and last.view == site.view and reader.kind not in (last.kind, "feed", "pdf"):
            raise PageError(
                f"the reply is no longer a {last.kind}; if that lasts, remove the site and add it again"
            )
        follower = PdfFollower(self.fetcher, site, reader.meta, watched.account_id)
        pdfs, visit.private.pdf_news = await follower.follow(pages, last), follower.news
        visit.private.page, *visit.private.more_pages = pages
        visit.private.old_way = reader.builder.unrendered
        if last and last.view != site.view and not site.steps:
            visit.private.old_way = (
                await self._read_as(last, site, response, watched.account_id) or reader.builder.unrendered
            )
        visit.errors += reader.problems
        if reader.problems:
            self.logger.warning("Read %s only in part: %s", visit.url, reader.problems[0])
        # An unmodified page says nothing of its frames, its links' pages or what its scripts fetch.
        stands_alone = not (site.depth or site.steps or reader.builder.builds or visit.private.more_pages)
        visit.private.reading = SiteReading(
            view=site.view,
            settings=self._memory_settings,
            kind=reader.kind,
            checksum=reader.checksum,
            fragment=fragment,
            validators=_validators_of(response) if stands_alone else {},
            is_typed_by_content=not reader.trusts_type,
            pdfs=pdfs,
            builds=reader.builder.builds,
        )

    async def _read_as(
        self, last: SiteReading, site: Site, response: Response, account_id: int
    ) -> list[Page]:
        """Nothing where the edit leaves the reading alone, or the old way no longer works."""
        before = as_read(site, last)
        old_way = site.model_copy(update={name: getattr(before, name) for name in REREAD})
        reader = SiteReader(self.fetcher, old_way, last, account_id)
        with suppress(PageError):
            if old_way.view != site.view:
                pages = await reader.read(response)
                return reader.builder.unrendered or pages
        return []

    async def visit_failed(self, failure: Failure) -> Visit | None:
        request: Request = failure.request  # type: ignore[attr-defined]
        return self._fail(await self._visit(request), request, page_error(failure.value))

    async def _visit(self, request: Request) -> Visit:
        """Its `site` is None if that is no longer as it was when the request was made."""
        visit = Visit(url=request.meta["given"], fetched_at=fetched_at(request))
        visit.private.not_before = request.meta.get("not_before")
        if watched := await self._loads.result_for(request.meta["site_id"]):
            visit.title, visit.category = watched.title, watched.site.category
            visit.private.site = watched if watched.revision == request.meta["revision"] else None
        return visit

    def _fail(self, visit: Visit, request: Request, error: PageError) -> Visit | None:
        """None for a site that is left for later, which is no visit."""
        self.skip(visit.url, error)
        if isinstance(error, LeftForLaterError):
            self.waiting.leave(request.meta["site_id"])
            if error.until:
                self._postponed[request.meta["site_id"], request.meta["revision"]] = error.until
            return None
        if isinstance(error, SilentHostError):
            visit.private.not_before = error.until
        visit.reason, visit.private.not_found = str(error), error.is_gone
        if visit.private.site and visit.private.site.memory is None and is_refusal(error):
            visit.private.reading = SiteReading.of_nothing()
        return self._unless_replayed(visit)

    def closed(self, reason: str) -> None:
        if self._postponed and reason != "failed":
            with self.store.write() as connection:
                postpone(connection, self._postponed)

    def _unless_replayed(self, visit: Visit) -> Visit:
        """A capture that the store has already got past is neither compared nor saved."""
        if self.archive and visit.private.site and _is_behind(visit, visit.private.site):
            if visit.private.page:
                visit.status, visit.reason = "unchanged", "the capture is no newer than the last visit"
            visit.private.site, visit.private.page, visit.private.more_pages = None, None, ()
        return visit


def _is_behind(visit: Visit, watched: WatchedSite) -> bool:
    """Captures are dated to the second, so those of one date are told apart by what they hold."""
    state, reading = watched.state, visit.private.reading if visit.private.page else None
    if state.visited_at is None or visit.fetched_at > state.visited_at:
        return False
    if visit.fetched_at < (state.read_at or visit.fetched_at):
        return True
    if state.due_at is None:  # edited since, so this capture may now read differently
        return reading is not None and _is_same(reading, watched.reading)
    if visit.fetched_at < state.visited_at:
        return True
    return _is_same(reading, watched.reading) if reading else visit.reason == state.reason


def _is_same(now: SiteReading, last: SiteReading | None) -> bool:
    return last is not None and replace(last, validators=now.validators) == now


def _validators_of(response: Response) -> dict[str, str]:
    values = {condition: response.headers.get(name) for name, condition in _CONDITIONS.items()}
    return {condition: value.decode() for condition, value in values.items() if value and value.isascii()}
