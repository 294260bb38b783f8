"""An overview as plain data. The field names are those of its JSON."""

from dataclasses import dataclass
from datetime import date

from webref.references.standing import Standing
from webref.report.overview.period import Period
from webref.vocabulary import PassageType, Polarity, PublisherKind, TargetKind


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One passage on one page, or a link with no words round it."""

    id: str  # by which it can be corrected
    url: str
    site: str
    title: str | None
    publisher: str | None
    publisher_kind: PublisherKind | None
    author: str | None
    passage: str | None
    passage_type: PassageType | None
    polarity: Polarity
    standing: Standing
    link: str | None  # the target's page that it leads to
    published: date | None
    found: date
    source: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Counts:
    mentions: int
    positive: int
    neutral: int
    negative: int
    pages: int
    sites: int
    # A site with both kinds of opinion is in both.
    positive_sites: int
    negative_sites: int


@dataclass(frozen=True, slots=True)
class Month:
    month: date  # its first day
    counts: Counts


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """Of the target, or of one competitor."""

    name: str
    stored_pages: int  # in any period; with none, a zero means that nobody has looked
    total: Counts
    share: float | None  # of the mentions of all that are compared
    months: list[Month]
    earlier: Counts  # in the period, but before the first month
    undated: Counts
    apart: dict[Standing, Counts]


@dataclass(frozen=True, slots=True, kw_only=True)
class Remark:
    """What one page says, or several in nearly the same words."""

    mention: Entry
    pages: int
    sites: int


@dataclass(frozen=True, slots=True)
class LinkedPage:
    url: str
    counts: Counts


@dataclass(frozen=True, slots=True, kw_only=True)
class Publisher:
    name: str
    kind: PublisherKind | None
    site: str  # the one on which it says most
    counts: Counts


@dataclass(frozen=True, slots=True)
class Kind:
    kind: PublisherKind | None
    counts: Counts


@dataclass(frozen=True, slots=True, kw_only=True)
class Development:
    """A page that was found, reworded or lost."""

    noticed: date
    mention: Entry
    passage: str | None  # as it read that day; None where it was taken out, or no text is stored
    old_passage: str | None


@dataclass(frozen=True, kw_only=True)
class Overview:
    """Every list is whole and best first. It is for a format to shorten them."""

    target_kind: TargetKind
    period: Period
    made_on: date
    figures: Figures
    competitors: list[Figures]
    complaints: list[Remark]
    undated_complaints: list[Remark]  # where a period leaves them out of the totals
    praise: list[Remark]
    linked_pages: list[LinkedPage]
    publishers: list[Publisher]
    kinds: list[Kind]
    new: list[Development]
    reworded: list[Development]
    lost: list[Development]
    mentions: list[Entry]  # those of the period and the undated ones, of every standing
    sources: list[str]  # that found anything which is counted, for competitors too
