"""What the `pattern` of a reference tells of its worth."""

from typing import Literal

Substance = Literal["said", "title", "furniture"]

# Nothing is said: the link or name is a part of the page's machinery, or has no words round it.
_FURNITURE = frozenset(
    "share credit menu navigation tag advert bare_url no_text frame hidden invalid".split()
)
# The passage is the anchor text or the name, and little else. Earlier releases stored `link_run`.
_TITLES = frozenset({"title", "link_run"})


def substance(pattern: str | None) -> Substance:
    """Whether something is really said, or the target is only listed, or it stands in a menu or a credit."""
    if pattern is None or pattern in _FURNITURE:
        return "furniture"
    return "title" if pattern in _TITLES else "said"
