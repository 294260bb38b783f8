"""The answer to "who publishes this page?"."""

from collections.abc import Sequence
from dataclasses import dataclass

from webref.vocabulary import PublisherKind


@dataclass(frozen=True, slots=True)
class Evidence:
    """One place where the page gives the name."""

    text: str
    rule: str
    cell: tuple[int, int] | None = None  # column and row of the 5 x 5 grid; None for metadata
    url: str | None = None  # the page that says so, where that is another page of the site


@dataclass(frozen=True, slots=True)
class Publisher:
    name: str | None = None
    kind: PublisherKind | None = None
    confidence: float | None = None
    site_name: str | None = None
    evidence: Sequence[Evidence] = ()
