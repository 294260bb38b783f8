"""A reference as one row for each of its mentions, and an event with the mention that it is about."""

from dataclasses import dataclass, field
from datetime import datetime

from webref.items import Mention, Reference
from webref.references.marks import found_at, mentions_of
from webref.references.phrases import digest
from webref.vocabulary import EventKind, PassageType, Polarity, PublisherKind, ReferenceState, TargetKind

# Of the page's digest, by which an index finds the row, and then of page and target together.
ID_PART = 6
_SAID = Mention.__required_keys__


@dataclass(frozen=True, kw_only=True)
class MentionRow:
    """The fields are the columns of an export."""

    id: str
    target: str
    url: str
    title: str | None
    passage: str | None
    passage_type: PassageType | None
    polarity: Polarity | None
    polarity_confidence: float | None
    anchor_text: str | None
    href: str | None
    author: str | None
    publisher: str | None
    publisher_kind: PublisherKind | None
    published_at: str | None
    found_at: datetime
    fetched_at: datetime
    state: ReferenceState | None  # of its page
    source: str
    same_site: bool
    target_kind: TargetKind
    most_telling: bool  # it is the one that its page's reference shows
    pattern: str | None
    reader_decided: list[str] = field(default_factory=list)
    corrected: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class EventRow:
    """The fields are the columns of an export. Those after `old_passage` are of the mention as it is now."""

    id: int
    kind: EventKind
    at: datetime
    target: str
    url: str
    title: str | None
    passage: str | None
    old_passage: str | None
    mention: str | None  # None: it has left the page
    passage_type: PassageType | None
    polarity: Polarity | None
    published_at: str | None
    publisher: str | None
    source: str
    target_kind: TargetKind
    corrected: list[str] = field(default_factory=list)


def page_id(target_digest: str, url_digest: str) -> str:
    """How the ids of a reference's mentions begin. The letter keeps a spreadsheet from seeing a number."""
    return f"m{url_digest[:ID_PART]}{digest(target_digest + url_digest)[:ID_PART]}"


def mention_rows(reference: Reference) -> list[MentionRow]:
    """Of a stored reference, in the page's order. There is always one at least."""
    how = reference.private
    shared = (
        "target",
        "url",
        "title",
        "publisher",
        "publisher_kind",
        "fetched_at",
        "state",
        "source",
        "same_site",
    )
    return [
        MentionRow(
            id=f"{how.page_id}-{mark['id']}",
            **{name: mention.get(name) for name in _SAID},  # type: ignore[arg-type]
            **{name: getattr(reference, name) for name in shared},
            found_at=found_at(mark),
            target_kind=how.target_kind,
            most_telling=mark["leads"],
            pattern=reference.pattern if mark["leads"] else mention.get("pattern"),
            reader_decided=reference.reader_decided if mark["leads"] else mention.get("reader_decided", []),
            corrected=mark.get("corrected", []),
        )
        for mention, mark in zip(mentions_of(reference), how.marks, strict=False)
    ]


def mention_named(reference: Reference, name: str | None) -> MentionRow | None:
    """The one that has this id within its page, or has taken in the one that had."""
    rows = zip(mention_rows(reference), reference.private.marks, strict=False)
    having = [(mark["id"] != name, row) for row, mark in rows if name in mark["wordings"]]
    return min(having, key=lambda one: one[0])[1] if having else None
