"""A digest as plain data. The field names are those of its JSON and XML."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from webref.filters import Span
from webref.output.options import DateBasis

WordClass = Literal["person", "organisation", "place", "product", "other"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A link or paragraph that was new on a watched site, or was removed from it."""

    text: str | None
    link: str | None
    site: str
    site_name: str
    at: datetime
    kind: str  # added, edited or removed
    gone: bool  # it has since left the page
    summary: str | None = None  # the paragraph under a headline
    highlights: tuple[Span, ...] = ()  # in `text`
    context: str | None = None
    old_text: str | None = None  # of an edit; a removal's words are its `text`


@dataclass(frozen=True, kw_only=True)
class Story:
    title: str
    link: str | None
    summary: str | None
    sites: list[str]
    count: int
    articles: list[Item]  # the first gives the title
    summary_source: str | None = None  # the name of the site whose summary it is


@dataclass(frozen=True, kw_only=True)
class HotWord:
    word: str
    word_class: WordClass
    count: int  # of articles
    usual: float  # what the days before would have led one to expect
    sub_words: list[str]
    sites: list[str]
    articles: list[Item]


@dataclass(frozen=True, kw_only=True)
class FilterHits:
    label: str
    expression: str
    site: str | None
    count: int
    hits: list[Item]


@dataclass(frozen=True, kw_only=True)
class Ranked:
    """The scores run from 0 to 1."""

    article: Item
    score: float
    freshness: float
    popularity: float
    urgency: float
    in_top_story: bool


@dataclass(frozen=True, kw_only=True)
class SiteActivity:
    site: str
    name: str
    category: str | None
    links: int
    paragraphs: int
    usual: float | None  # links and paragraphs in a period of this length; None without history
    filter_hits: int
    hot_articles: int


@dataclass(frozen=True, kw_only=True)
class CategoryActivity:
    """With its sub-categories."""

    category: str
    active_sites: int
    links: int
    paragraphs: int
    filter_hits: int
    hot_articles: int


@dataclass(frozen=True, kw_only=True)
class ArchivalPage:
    site: str
    name: str
    linked_by: int  # pages of other sites
    unchanged_since: datetime


@dataclass(frozen=True, kw_only=True)
class Mention:
    """A reference to one of the reader's targets."""

    url: str
    target: str
    title: str | None
    publisher: str | None
    passage: str | None
    polarity: str | None
    at: datetime
    target_kind: str = "url"
    published_at: str | None = None
    source: str | None = None
    old_passage: str | None = None  # of a reworded one


@dataclass(frozen=True, kw_only=True)
class ReferenceNews:
    new_count: int
    new: list[Mention]
    lost_count: int
    lost: list[Mention]
    by: DateBasis = "found"  # what puts a reference in `new`
    undated_count: int = 0  # found in the period, and left out of `new` for having no date of publication
    reworded_count: int = 0
    reworded: list[Mention] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Day:
    date: date
    links: int
    paragraphs: int
    items: list[Item]  # by site; fewer than the counts where there were too many, or no text


@dataclass(frozen=True, kw_only=True)
class Digest:
    """Every list is best first, and `days` latest first."""

    since: date
    until: date
    category: str | None
    watched_sites: int
    links: int
    paragraphs: int
    has_text: bool
    is_sampled: bool  # the period held more than could be read
    history_days: int  # earlier days that tell what is usual
    top_stories: list[Story]
    hot_words: list[HotWord]
    filters: list[FilterHits]
    ranking: list[Ranked]
    references: ReferenceNews
    active_sites: list[SiteActivity]
    active_categories: list[CategoryActivity]
    archival_pages: list[ArchivalPage]
    days: list[Day]
    removal_count: int
    removals: list[Item]  # by site, deleted text first
    leads_with_removals: bool = False  # text was deleted, which a reader of its page would least notice

    @property
    def length(self) -> int:
        return (self.until - self.since).days + 1
