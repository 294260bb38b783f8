"""What the visits so far say about a site, and when the next one is due."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, Self

from webref.errors import PageError
from webref.page.decoding import DocumentKind
from webref.vocabulary import VisitStatus
from webref.watching.data_requests import Build
from webref.watching.linked_pdfs import PdfLedger
from webref.watching.model import Site
from webref.watching.rules import Rule
from webref.watching.session import BrowserSession

Activity = Literal["new", "active", "archival", "gone"]

# One or two failures are an outage, of which nobody wants to hear.
FAILURES_OF_A_BROKEN_WATCH = 3
# Longer than a quarterly page rests.
_QUIET_OF_AN_ARCHIVE = timedelta(days=100)
# An hourly site that never changes is then still seen daily.
_MAX_STRETCH = 24
# A run that cron starts every interval must find the site due, though it reached it late last time.
_SHARE_OF_THE_WAIT = 0.9
_DAY = timedelta(days=1)
_BUSY = (408, 429)


@dataclass(frozen=True, kw_only=True)
class SiteReading:
    """How a site was read at its last good visit. Plain data, stored as JSON."""

    view: dict[str, Any]  # the options that decided which text was seen
    settings: str  # those that decided what is remembered of it
    kind: DocumentKind
    checksum: int  # of the replies, by which a replayed capture is known
    validators: dict[str, str]  # the headers of a conditional request
    # False if first read by a release that trusted the media type. Reading it anew would invent changes.
    is_typed_by_content: bool = field(default=False, compare=False)
    pdfs: PdfLedger | None = field(default=None, compare=False)  # None unless they are followed
    fragment: str = field(default="", compare=False)  # of the URL; the first release gave scripts none
    lost: list[str] = field(default_factory=list, compare=False)  # the selectors that matched nothing
    idle: list[str] = field(default_factory=list, compare=False)  # the same of `drop`, which fails no visit
    # Of the pages whose scripts were run. None where they may have been needed, and were not run.
    builds: dict[str, Build] | None = field(default=None, compare=False)

    @classmethod
    def of_nothing(cls, lost: Sequence[str] = ()) -> Self:
        """Stands in until the first good visit, and says that the page or its part was seen to be absent."""
        return cls(view={}, settings="", kind="page", checksum=0, validators={}, lost=list(lost))


def is_refusal(error: PageError) -> bool:
    """The server is well, and has no such page for us. Many answer 403 for what is not published yet."""
    return error.status in range(400, 500) and error.status not in _BUSY


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteState:
    """Each field is a column of `sites`."""

    status: VisitStatus | None = None  # of the last visit
    reason: str | None = None  # why it failed, or which of its selectors are lost
    visited_at: datetime | None = None
    due_at: datetime | None = None  # None: now
    first_read_at: datetime | None = None
    read_at: datetime | None = None  # the last visit that did not fail
    changed_at: datetime | None = None
    visit_count: int = 0
    update_count: int = 0  # visits that found changes
    failures: int = 0  # in a row
    not_found: int = 0  # 404 and 410 replies in a row

    @property
    def is_broken(self) -> bool:
        return self.failures >= FAILURES_OF_A_BROKEN_WATCH

    @property
    def updates_per_day(self) -> float | None:
        """None until the site has been watched for a day."""
        return self.update_count / (self._watched / _DAY) if self._watched >= _DAY else None

    @property
    def activity(self) -> Activity:
        if self.not_found >= FAILURES_OF_A_BROKEN_WATCH:
            return "gone"
        if self._quiet >= _QUIET_OF_AN_ARCHIVE:
            return "archival"
        return "active" if self.update_count else "new"

    @property
    def _watched(self) -> timedelta:
        return self.read_at - self.first_read_at if self.read_at and self.first_read_at else timedelta()

    @property
    def _quiet(self) -> timedelta:
        return self.read_at - self.changed_at if self.read_at and self.changed_at else self._watched

    def after(
        self, site: Site, at: datetime, status: VisitStatus, reason: str | None, *, not_found: bool = False
    ) -> Self:
        """The state after one more visit."""
        failed, changed = status == "failed", status == "changed"
        state = replace(
            self,
            status=status,
            reason=reason,
            visited_at=at,
            first_read_at=self.first_read_at or (None if failed else at),
            read_at=self.read_at if failed else at,
            changed_at=at if changed else self.changed_at,
            visit_count=self.visit_count + 1,
            update_count=self.update_count + changed,
            failures=self.failures + 1 if failed else 0,
            not_found=self.not_found + 1 if not_found else 0,
        )
        return replace(state, due_at=at + state.wait(site) * _SHARE_OF_THE_WAIT)

    def held_until(self, at: datetime | None) -> Self:
        return replace(self, due_at=max(at, self.due_at or at)) if at else self

    def is_slowed(self, site: Site) -> bool:
        """A page that has gone is tried daily. One that was never there is being waited for."""
        return self.activity == "gone" and self.read_at is not None and site.interval < _DAY

    def wait(self, site: Site) -> timedelta:
        """The time between visits."""
        if self.is_slowed(site):
            return _DAY
        if not site.adaptive or self.failures:
            return site.interval
        # The long-run gap between updates, tempered by the present one; two visits to a gap miss little.
        gap = (self._watched / (self.update_count + 1) + self._quiet) / 2
        return min(max(gap / 2, site.interval), site.interval * _MAX_STRETCH)


@dataclass(frozen=True, slots=True, kw_only=True)
class WatchedSite:
    """Everything that a visit builds on."""

    id: int
    account_id: int
    revision: int
    site: Site
    title: str | None
    state: SiteState
    reading: SiteReading | None
    memory: bytes | None
    noisy_visits: int
    failure_listed: bool
    session: BrowserSession | None = None
    rules: Sequence[Rule] = ()

    @property
    def lost(self) -> list[str]:
        """The selectors that matched nothing at the last good visit."""
        return self.reading.lost if self.reading and self.state.read_at else []

    def after(self, state: SiteState, title: str | None, reading: SiteReading | None, is_noisy: bool) -> Self:
        """Once the visit that led to `state` is saved. Without a `reading`, the last one holds."""
        is_listed = self.is_event(state)
        return replace(
            self,
            revision=self.revision + 1,
            title=self.site.title or title,
            state=state,
            reading=reading or self.reading,
            noisy_visits=self.noisy_visits + is_noisy,
            failure_listed=state.status == "failed" if is_listed else self.failure_listed,
        )

    def is_event(self, state: SiteState) -> bool:
        """Whether the visit that led to `state` belongs in the site's history."""
        if state.is_broken != self.state.is_broken or (state.status == "failed") != self.failure_listed:
            return True
        if state.is_slowed(self.site) != self.state.is_slowed(self.site):
            return True
        if state.status != "failed" and self.state.status != "failed" and state.reason != self.state.reason:
            return True
        return state.status not in ("failed", "unchanged")
