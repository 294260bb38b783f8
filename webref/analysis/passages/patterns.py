"""What the `pattern` of a reference tells of its worth."""

from typing import Literal

Substance = Literal["said", "title", "furniture", "product"]

# Nothing is said: the link or name is a part of the page's machinery, or has no words round it.
_FURNITURE = frozenset(
    "share credit menu navigation tag advert bare_url no_text frame hidden invalid".split()
)
# The passage is the anchor text or the name, and little else. Earlier releases stored `link_run`.
_TITLES = frozenset({"title", "link_run", "teaser"})
# The words are about another page or another maker's ware, so they hold no opinion of the target.
OF_SOMETHING_ELSE = frozenset({"teaser", "product"})


def substance(pattern: str | None) -> Substance:
    """Whether something is really said, or the target is only listed, or it stands in a menu or a credit."""
    if pattern is None or pattern in _FURNITURE:
        return "furniture"
    if pattern == "product":
        return "product"
    return "title" if pattern in _TITLES else "said"
