"""Whether a page that no longer seems to link to a target has really dropped the link."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import get_args

from webref.analysis.changes import CompareOptions, compare
from webref.errors import PageError
from webref.items import Reference
from webref.page import Link, Page
from webref.urls import Scope, url_key

_NARROWEST_FIRST = get_args(Scope)
# A few sentences and a script, with no link at all, are a gate or a shell whatever they say.
_TEXT_OF_A_GATE = 500
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def is_missing(old: Reference, page: Page, scope: Scope, unchecked: Iterable[Link]) -> bool:
    """`unchecked` are the page's links whose destination is unknown. Any doubt keeps the reference."""
    if _NARROWEST_FIRST.index(scope) < _NARROWEST_FIRST.index(old.private.scope):
        return False
    # The link is as it was, so what has changed is our knowledge of where it leads.
    if url_key(old.private.link_url or "") in page.derived(_link_keys):
        return False
    return is_fully_read(old, page, unchecked)


def is_fully_read(old: Reference, page: Page, unchecked: Iterable[Link]) -> bool:
    """Whether this is the page that `old` came from, read as well as it was then."""
    if old.private.rendered and page.layout is None:
        return False
    if any(link.anchor_text == old.anchor_text for link in unchecked):
        return False
    if old.private.origin == "service":
        return True
    # No list of wordings knows every error page and gate, but they are short and bring their own title.
    is_another_page = old.title is not None and page.title != old.title and len(page.text) < _TEXT_OF_A_GATE
    return not is_another_page and page.derived(_is_real)


def _link_keys(page: Page) -> set[str]:
    return {url_key(link.url) for link in page.links}


def _is_real(page: Page) -> bool:
    """Not blank, nor a robot check, a maintenance notice or an error served as 200."""
    if not page.links and len(page.text) < _TEXT_OF_A_GATE and page.tree.css_first("script"):
        return False
    try:
        compare(None, [page], _ANY_TIME, CompareOptions())  # a first visit, which refuses such replies
    except PageError:
        return False
    return True
