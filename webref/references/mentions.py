"""A reference as one row for each of its mentions, and an event with the mention that it is about."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from webref.items import Mention, Reference
from webref.references.marks import found_at, mentions_of
from webref.references.phrases import digest
from webref.references.standing import Standing, standing_of
from webref.text.folding import letters
from webref.urls import as_url, host_of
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
    standing: Standing  # one page cannot tell a `repeat`: see `repeated_ids`
    reader_decided: list[str] = field(default_factory=list)
    corrected: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class EventRow:
    """The fields are the columns of an export. The type and polarity are those of `passage`."""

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
            standing="own"
            if reference.same_site
            else standing_of(mention, mark.get("corrected", []), reference.pattern),
        )
        for mention, mark in zip(mentions_of(reference), how.marks, strict=False)
    ]


def repeated_ids(references: Iterable[Reference]) -> set[str]:
    """Of one target's mentions, those whose words another page of their host has a better claim to.

    A blog shows one post on its front page and in its archives too, and one side box on every page.
    """
    pages_saying: dict[tuple[str, str], list[tuple[tuple[object, ...], str]]] = {}
    for page in references:
        # A service's posts share a host, but each has its own writer.
        if page.state == "lost" or page.private.origin == "service":
            continue
        for row, mark in zip(mention_rows(page), page.private.marks, strict=False):
            if row.standing == "said":
                words = host_of(as_url(page.url)), mark["digest"]
                pages_saying.setdefault(words, []).append((_claim(row), row.id))
    return {
        name
        for claims in pages_saying.values()
        for best in [min(claims)[0]]
        for claim, name in claims
        if claim[-1] != best[-1]
    }


def _claim(row: MentionRow) -> tuple[object, ...]:
    """The least is the post's own page, if that is known. It ends with the page's address."""
    is_headline = bool(row.passage) and letters(row.passage or "") in letters(row.title or "")
    is_judged = "polarity" in row.corrected
    return not is_judged, not is_headline, not row.published_at, row.published_at or "", row.found_at, row.url


def mention_named(reference: Reference, name: str | None) -> MentionRow | None:
    """The one that has this id within its page, or has taken in the one that had."""
    rows = zip(mention_rows(reference), reference.private.marks, strict=False)
    having = [(mark["id"] != name, row) for row, mark in rows if name in mark["wordings"]]
    return min(having, key=lambda one: one[0])[1] if having else None
