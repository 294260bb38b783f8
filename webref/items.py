"""What flows from the spiders through the stages to SQL and the feeds.

The dataclass fields are the public columns. What the stages hand to each other sits on plain base
classes, where itemadapter does not look, so that a page never reaches a feed or a log.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from webref.page import Link, Page

if TYPE_CHECKING:
    from webref.analysis.changes import Outcome
    from webref.store.watching import WatchedSite
    from webref.watching import Reading

PassageType = Literal["description", "page_opinion", "content_opinion"]
Polarity = Literal["positive", "negative", "neutral"]
PublisherKind = Literal["company", "government", "education", "nonprofit", "media", "individual", "other"]
ReferenceState = Literal["new", "unchanged", "reworded", "lost"]
VisitStatus = Literal["baseline", "unchanged", "changed", "failed"]
ChangeKind = Literal["added", "edited", "removed"]


class PageItem:
    url: str
    errors: list[str]  # "stage: reason" for each stage that failed
    page: Page | None = None


class _Linking(PageItem):
    links: Sequence[Link] = ()  # the page's links to the target
    target_title: str | None = None
    link: Link | None = None  # the one that the passage is about
    site_name: str | None = None


@dataclass(kw_only=True)
class Reference(_Linking):
    """What one page says about one target."""

    url: str
    target: str
    anchor_text: str | None = None
    passage: str | None = None
    pattern: str | None = None
    passage_type: PassageType | None = None
    polarity: Polarity | None = None
    same_site: bool
    source: str
    title: str | None = None
    publisher: str | None = None
    publisher_kind: PublisherKind | None = None
    author: str | None = None
    subject: str | None = None
    href: str | None = None
    state: ReferenceState | None = None
    fetched_at: datetime
    errors: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Profile(PageItem):
    """Who stands behind one page, and what it is about."""

    url: str
    title: str | None = None
    language: str | None = None
    site_name: str | None = None
    publisher: str | None = None
    publisher_kind: PublisherKind | None = None
    publisher_confidence: float | None = None
    publisher_evidence: list[dict[str, Any]] = field(default_factory=list)
    author: str | None = None
    author_evidence: list[dict[str, Any]] = field(default_factory=list)
    posts: list[dict[str, Any]] = field(default_factory=list)
    subject: str | None = None
    sections: list[dict[str, Any]] = field(default_factory=list)
    fetched_at: datetime
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Change:
    kind: ChangeKind
    text: str | None = None
    old_text: str | None = None
    link: str | None = None


class _Watching(PageItem):
    site: "WatchedSite | None" = None  # None: there is nothing to save
    not_found: bool = False
    more_pages: Sequence[Page] = ()  # frames and linked pages
    reading: "Reading | None" = None  # None: the stored one holds
    outcome: "Outcome | None" = None


@dataclass(kw_only=True)
class Visit(_Watching):
    """One look at a watched site."""

    url: str
    title: str | None = None
    category: str | None = None
    status: VisitStatus = "failed"
    reason: str | None = None
    fetched_at: datetime
    changes: list[Change] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def overtaken(self) -> None:
        """Another run has visited the site meanwhile and reported its changes, or its owner has edited it."""
        self.site, self.changes = None, []
        if self.status != "failed":
            self.status, self.reason = "unchanged", "the site was visited or edited during this visit"
