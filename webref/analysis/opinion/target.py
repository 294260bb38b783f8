"""What a passage is about, and what the page tells of it beyond the passage."""

from dataclasses import dataclass

from webref.page import Link, Page, Spot


@dataclass(frozen=True, slots=True)
class Target:
    words: str  # the anchor text, or the name as the page writes it
    url: str | None = None  # None for a name

    @classmethod
    def at(cls, page: Page, spot: Spot) -> "Target":
        return cls(spot.anchor_text, spot.url if isinstance(spot, Link) else None)
