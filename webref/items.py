"""What flows from the spiders through the stages to SQL and the feeds.

An item's dataclass fields are its public columns. What the spider and the stages hand to each other is in
its `private` context, which itemadapter does not see, so that a page never reaches a feed or a log.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # pydantic, in the API, takes no other before Python 3.12

from webref.analysis.changes import Change, Comparison
from webref.analysis.publisher.result import Publisher
from webref.page import Link, Occurrence, Page, Spot
from webref.urls import Scope
from webref.vocabulary import PassageType, Polarity, PublisherKind, ReferenceState, TargetKind, VisitStatus
from webref.watching import SiteReading, WatchedSite
from webref.watching.linked_pdfs import PdfNews

# A page from the user, a page met on the way, or text in a service's reply.
Origin = Literal["listed", "found", "service"]


class StageName(StrEnum):
    PAGE = auto()
    PASSAGES = auto()
    PUBLISHER = auto()
    AUTHORS = auto()
    SUBJECT = auto()
    CHANGES = auto()
    DATES = auto()
    READER = auto()


class Mention(TypedDict):
    """One of the passages on a page about a target."""

    passage: str | None  # None where the store keeps no text
    passage_type: PassageType | None
    polarity: Polarity | None
    anchor_text: str | None
    href: str | None  # None where the target is named without a link
    author: str | None
    published_at: str | None
    polarity_confidence: float | None
    pattern: NotRequired[str | None]
    reader_decided: NotRequired[list[str]]


class Mark(TypedDict):
    """What the store knows a mention by, from one reading of its page to the next."""

    id: str  # within its page
    digest: str  # of its letters
    # By its id, and those of any that we have since joined to it: `digest` when the author last edited it.
    wordings: dict[str, str]
    leads: bool  # it is the most telling
    found_at: str
    phrases: NotRequired[dict[str, int]]  # their hashes and lengths, where no text is kept
    corrected: NotRequired[list[str]]  # in an account's view


@dataclass(slots=True, repr=False)
class PageContext:
    page: Page | None = None  # None: there is nothing to analyse
    site_name: str | None = None
    publisher: Publisher | None = None  # the built-in answer, with its confidence
    failed: set[StageName] = field(default_factory=set)


@dataclass(slots=True, repr=False)
class ReferenceContext(PageContext):
    links: Sequence[Link] = ()  # the page's links to the target
    occurrences: Sequence[Occurrence] = ()  # where it names the target, outside those links
    namesakes: Sequence[Occurrence] = ()  # where its name means something else
    listings: Collection[Link] = ()  # the links that lead to wares which it only sells
    aliases: tuple[str, ...] = ()  # the names that were looked for
    target_title: str | None = None
    link: Spot | None = None  # the one that the passage is about
    mention_spots: Sequence[Spot | None] = ()  # one for each of the item's mentions; None for a comment
    # How it was found, which is stored for later runs.
    origin: Origin = "found"
    scope: Scope = "page"
    rendered: bool = False
    link_url: str | None = None
    target_kind: TargetKind = "url"
    definition: str | None = None  # of its name or brand, when it was found
    withdrawn: bool = False  # it no longer counts, since that was edited
    is_own: bool = False  # no other account may see it
    # Of a stored one.
    row_id: int | None = None
    changed_at: datetime | None = None  # when it was last new, reworded or lost
    page_id: str | None = None  # how the ids of its mentions begin
    marks: Sequence[Mark] = ()  # of its mentions, and then of those that have left the page


@dataclass(slots=True, repr=False)
class VisitContext(PageContext):
    site: WatchedSite | None = None  # None: there is nothing to save
    not_found: bool = False
    not_before: datetime | None = None  # when its host may next be asked
    more_pages: Sequence[Page] = ()  # frames and linked pages
    old_way: Sequence[Page] = ()  # the same reply, read as before an edit of the options
    reading: SiteReading | None = None  # None: the stored one holds
    outcome: Comparison | None = None
    pdf_news: PdfNews = field(default_factory=PdfNews)


class PageItem:
    url: str
    errors: list[str]  # for people to read; code asks `private.failed`

    @cached_property
    def private(self) -> PageContext:
        return PageContext()

    def stage_failed(self, stage: StageName, reason: str) -> None:
        self.private.failed.add(stage)
        self.errors.append(f"{stage}: {reason}")


@dataclass(kw_only=True)
class Reference(PageItem):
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
    mentions: list[Mention] = field(default_factory=list)
    published_at: str | None = None  # ISO 8601: a day, or a time with its offset
    polarity_confidence: float | None = None
    reader_decided: list[str] = field(default_factory=list)  # any of passage, opinion and publisher
    found_at: datetime | None = None  # when it was first stored
    corrected: list[str] = field(default_factory=list)  # the fields that the account has corrected

    @cached_property
    def private(self) -> ReferenceContext:
        return ReferenceContext()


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
    published_at: str | None = None
    reader_decided: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Visit(PageItem):
    """One look at a watched site."""

    url: str
    title: str | None = None
    category: str | None = None
    status: VisitStatus = "failed"
    reason: str | None = None
    fetched_at: datetime
    changes: list[Change] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    model_summary: str | None = None  # one sentence on the changes, by the reader

    @cached_property
    def private(self) -> VisitContext:
        return VisitContext()

    def overtaken(self) -> None:
        """Another run has visited the site meanwhile and reported its changes, or its owner has edited it."""
        self.private.site, self.changes, self.model_summary = None, [], None
        if self.status != "failed":
            self.status, self.reason = "unchanged", "the site was visited or edited during this visit"
