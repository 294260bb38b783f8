"""Users' CSS and XPath selectors."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import chain
from typing import Any

from lxml import etree
from parsel import Selector, css2xpath

from webref.errors import InputError, PageError
from webref.page import Page
from webref.watching.match_contexts import MatchContexts

# The HTML parser drops these tags outside their parent, and their texts would run together.
_NEEDED_ROUND = {"li": "ul"} | dict.fromkeys(
    ("tr", "td", "th", "tbody", "thead", "tfoot", "caption"), "table"
)
_GROUP_OF_IDS = re.compile(r"(?:[\w\s.>-]*+#[\w\s.>#-]++(?:,(?!\s*$)|$))+")


@lru_cache(maxsize=1024)
def as_xpath(selector: str) -> str:
    """Raises InputError for what is neither CSS nor XPath."""
    is_xpath = selector.startswith(("/", "./", "(", "xpath:"))
    try:
        xpath = selector.removeprefix("xpath:") if is_xpath else css2xpath(selector)
        Selector(text="<p>", type="html").xpath(xpath)
    except (SyntaxError, ValueError, RuntimeError):
        raise InputError(f"{selector!r} is not a usable {'XPath' if is_xpath else 'CSS'} selector") from None
    return xpath


def parts_of(include: Sequence[str]) -> list[str]:
    """Each part that can be lost by itself. `#a, #b` names two, while `.new, .old` means either."""
    groups = (
        selector.split(",") if _GROUP_OF_IDS.fullmatch(selector) else [selector] for selector in include
    )
    return list(dict.fromkeys(part.strip() for group in groups for part in group))


def narrow(page: Page, include: tuple[str, ...], drop: tuple[str, ...]) -> Page | None:
    """The page without its `drop` parts and all but its `include` parts. None if these match nothing."""
    return page.derived(_narrow, include, drop)[0] if include or drop else page


def unmatched(page: Page, include: tuple[str, ...], drop: tuple[str, ...]) -> list[str]:
    return page.derived(_narrow, include, drop)[1]


def unmatched_drops(page: Page, include: tuple[str, ...], drop: tuple[str, ...]) -> list[str]:
    return page.derived(_narrow, include, drop)[2]


def document_of(page: Page) -> Selector:
    """From the parsed tree, so that a selector copied from a browser finds the tbody that browsers add."""
    return Selector(text=page.tree.html or "", type="html")


def _narrow(
    page: Page, include: Sequence[str], drop: Sequence[str]
) -> tuple[Page | None, list[str], list[str]]:
    document = document_of(page)
    by_part = {part: matches_of(document, part) for part in parts_of(include)}
    dropped = {selector: matches_of(document, selector) for selector in drop}
    lost, idle = ([name for name, matches in found.items() if not matches] for found in (by_part, dropped))
    if include and len(lost) == len(by_part):
        return None, lost, idle
    context_of = MatchContexts(page, document.root, [match for found in by_part.values() for match in found])
    for node in chain.from_iterable(dropped.values()):
        if hasattr(node, "tag"):  # an XPath may also give texts
            node.clear(keep_tail=True)
    if not include:
        return Page(document.get(), page.url), lost, idle
    head = f'<title>{escape(page.title or "")}</title><base href="{escape(page.base_url)}">'
    kept = _outermost(by_part, document.root)
    body = "".join(_markup(match, part, context_of(match)) for match, part in kept)
    return Page(f"<!doctype html>{head}{body}", page.url), lost, idle


def matches_of(document: Selector, selector: str) -> list[Any]:
    try:
        return [found.root for found in document.xpath(as_xpath(selector))]
    except ValueError as error:
        raise PageError(f"a selector cannot be applied: {error}") from None


def _outermost(by_part: dict[str, list[Any]], root: Any) -> list[tuple[Any, str]]:
    """The matched elements that are in no other, in document order, then the matched texts."""
    matches = [(match, part) for part, found in by_part.items() for match in found]
    elements = {match: part for match, part in reversed(matches) if etree.iselement(match)}
    found = []
    walk = etree.iterwalk(root, events=("start",))
    for _, node in walk:
        if node in elements:
            found.append((node, elements[node]))
            walk.skip_subtree()
    return found + [(match, part) for match, part in matches if not etree.iselement(match)]


def _markup(match: Any, part: str, context: str | None) -> str:
    if etree.iselement(match):
        wrapper = _NEEDED_ROUND.get(str(match.tag), "div")
        inside = etree.tostring(match, method="html", encoding="unicode", with_tail=False)
    else:
        wrapper, inside = "p", escape(str(match))
    noted = f' data-context="{escape(context)}"' if context else ""
    return f'<{wrapper} data-part="{escape(part)}"{noted}>{inside}</{wrapper}>'
