"""Users' CSS and XPath selectors."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from lxml import etree
from parsel import Selector, css2xpath

from webref.errors import InputError, PageError
from webref.page import Page

# The HTML parser drops these tags outside their parent, and their texts would run together.
_NEEDED_ROUND = {"tr": "<table>{}</table>", "li": "<ul>{}</ul>"} | dict.fromkeys(
    ("td", "th", "tbody", "thead", "tfoot", "caption"), "<table>{}</table>"
)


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


def narrow(page: Page, include: tuple[str, ...], drop: tuple[str, ...]) -> Page | None:
    """The page without its `drop` parts and all but its `include` parts. None if these match nothing."""
    return page.derived(_narrow, include, drop) if include or drop else page


def _narrow(page: Page, include: Sequence[str], drop: Sequence[str]) -> Page | None:
    # From the parsed tree, so that a selector copied from a browser finds the tbody that browsers add.
    document = Selector(text=page.tree.html or "", type="html")
    kept = _matches(document, include)
    if include and not kept:
        return None
    for node in _matches(document, drop):
        if hasattr(node, "tag"):  # an XPath may also give texts
            node.clear(keep_tail=True)
    if not include:
        return Page(document.get(), page.url)
    head = f'<title>{escape(page.title or "")}</title><base href="{escape(page.base_url)}">'
    return Page(f"<!doctype html>{head}{''.join(map(_markup, _outermost(kept, document.root)))}", page.url)


def _matches(document: Selector, selectors: Sequence[str]) -> list[Any]:
    try:
        return [found.root for selector in selectors for found in document.xpath(as_xpath(selector))]
    except ValueError as error:
        raise PageError(f"a selector cannot be applied: {error}") from None


def _outermost(matches: list[Any], root: Any) -> list[Any]:
    """The matched elements that are in no other, in document order, then the matched texts."""
    elements = {match for match in matches if etree.iselement(match)}
    found = []
    walk = etree.iterwalk(root, events=("start",))
    for _, node in walk:
        if node in elements:
            found.append(node)
            walk.skip_subtree()
    return found + [match for match in matches if not etree.iselement(match)]


def _markup(match: Any) -> str:
    if not etree.iselement(match):
        return f"<p>{escape(str(match))}</p>"
    markup = etree.tostring(match, method="html", encoding="unicode", with_tail=False)
    return _NEEDED_ROUND.get(str(match.tag), "<div>{}</div>").format(markup)
