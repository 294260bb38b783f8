"""The labelled cases, as they are once their text is read back. docs/evaluation.md defines the labels."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import UNSET, Struct, UnsetType

PassageType = Literal["description", "page_opinion", "content_opinion"]
Polarity = Literal["positive", "negative", "neutral"]


class StyleSheet(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    file: str


class Case(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    url: str
    repo: str
    lang: str
    charset: str | None = None
    genre: str | None = None

    @property
    def content_type(self) -> str:
        return f"text/html; charset={self.charset}" if self.charset else "text/html"


class PageCase(Case, frozen=True, kw_only=True):
    commit: str
    path: str  # in the repository
    file: str  # in the corpus folder
    styles: tuple[StyleSheet, ...] = ()


class OpinionCase(PageCase, frozen=True, kw_only=True):
    passage: str | None
    type: PassageType | None
    polarity: Polarity | None
    picked: str | None = None


class PassageCase(OpinionCase, frozen=True, kw_only=True):
    target: str
    layout: str | None = None


class MentionCase(OpinionCase, frozen=True, kw_only=True):
    name: str


class PublisherCase(PageCase, frozen=True, kw_only=True):
    publishers: tuple[str, ...]
    site_name: str | None
    kind: str | None
    explicit: bool
    subjects: tuple[str, ...]


class BylineCase(PageCase, frozen=True, kw_only=True):
    author: str | None = None
    published: date | UnsetType | None = UNSET  # None: the page has no date; UNSET: not labelled


class Region(NamedTuple):
    kind: str
    first_line: str | None
    last_line: str | None
    # Roughly where in the page's text, to choose among lines that read the same.
    near_start: int
    near_end: int


class PoolCase(PageCase, frozen=True, kw_only=True):
    """A snippet is None where the label's text is not on the page, so that no extractor could return it."""

    content: tuple[str | None, ...] = ()
    furniture: tuple[str | None, ...] = ()
    regions: tuple[Region, ...] = ()


class Snapshot(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    commit: str
    path: str
    file: str
    at: datetime
    changed: bool | None = None
    report: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    quiet: tuple[str, ...] = ()
    context: tuple[tuple[str, str], ...] = ()  # a changed text, and what it stands under


class SeriesCase(Case, frozen=True, kw_only=True):
    snapshots: tuple[Snapshot, ...]


class EventCase(PageCase, frozen=True, kw_only=True):
    """A story in the `news` set. The page is one that has its words."""

    day: date
    words: tuple[str, ...]
    sites: tuple[str, ...]


AnyCase = TypeVar("AnyCase", bound=Case, covariant=True)


@dataclass(frozen=True)
class LabelSet(Generic[AnyCase]):
    name: str  # of its file in evaluation/labels
    case_type: type[AnyCase]


PASSAGES = LabelSet("passages", PassageCase)
MENTIONS = LabelSet("mentions", MentionCase)
PUBLISHER = LabelSet("publisher", PublisherCase)
BYLINES = LabelSet("bylines", BylineCase)
POOL = LabelSet("pool", PoolCase)
CHANGES = LabelSet("changes", SeriesCase)
NEWS = LabelSet("news", SeriesCase)
EVENTS = LabelSet("events", EventCase)
LABEL_SETS: dict[str, LabelSet[Case]] = {
    each.name: each for each in (PASSAGES, MENTIONS, PUBLISHER, BYLINES, POOL, CHANGES, NEWS, EVENTS)
}
