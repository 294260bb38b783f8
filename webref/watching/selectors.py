"""Users' CSS and XPath selectors."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from lxml import etree
from parsel import css2xpath

from webref.bounded import selecting
from webref.bounded.allowances import Task, bounded, named
from webref.bounded.selecting import Match, Selection
from webref.errors import InputError, PageError
from webref.page import Page
from webref.page.outline import TEXTLESS_TAGS
from webref.watching.match_contexts import MatchContexts

# The HTML parser drops these tags outside their parent, and their texts would run together.
_NEEDED_ROUND = {"li": "ul"} | dict.fromkeys(
    ("tr", "td", "th", "tbody", "thead", "tfoot", "caption"), "table"
)
_GROUP_OF_IDS = re.compile(r"(?:[\w\s.>-]*+#[\w\s.>#-]++(?:,(?!\s*$)|$))+")
# Tags, classes and ids, alone or as children of one another: these take one walk through a page.
_PLAIN = re.compile(r"(?=.{1,200}$)[#.]?[\w-]++(?:(?:[#.]|\s*+>\s*+[#.]?)[\w-]++)*+")
_MOST_PLAIN = 20
# Each level of predicates multiplies the work, even on an empty page.
_MOST_PREDICATES_TRIED = 5


@lru_cache(maxsize=1024)
def as_xpath(selector: str) -> str:
    """Raises InputError for what is neither CSS nor XPath."""
    is_xpath = selector.startswith(("/", "./", "(", "xpath:"))
    try:
        xpath = selector.removeprefix("xpath:") if is_xpath else css2xpath(selector)
        if xpath.count("[") > _MOST_PREDICATES_TRIED or "re:" in xpath:
            etree.XPath(xpath)
        else:  # only a trial shows an unknown function
            selecting.count("<p>", [xpath])
    except (SyntaxError, ValueError, RuntimeError, etree.XPathError, PageError):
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


def markup_of(page: Page) -> str:
    """From the parsed tree, so that a selector copied from a browser finds the tbody that browsers add."""
    return page.tree.html or ""


def match_count(page: Page, selectors: Sequence[str]) -> list[int]:
    task = _task("count", selectors)
    arguments = markup_of(page), [*map(as_xpath, selectors)]
    return bounded(task, *arguments) if task else selecting.count(*arguments)


def _task(function: str, selectors: Sequence[str]) -> Task | None:
    """None where they need no time limit."""
    costly = [one for one in selectors if len(selectors) > _MOST_PLAIN or not _PLAIN.fullmatch(one)]
    return Task(named("selector", ", ".join(costly)), f"{selecting.__name__}:{function}") if costly else None


def _narrow(
    page: Page, include: Sequence[str], drop: Sequence[str]
) -> tuple[Page | None, list[str], list[str]]:
    wanted, unwanted = ({one: as_xpath(one) for one in some} for some in (parts_of(include), drop))
    task = _task("select", [*wanted, *unwanted])
    arguments = markup_of(page), wanted, unwanted, TEXTLESS_TAGS
    selection: Selection = bounded(task, *arguments) if task else selecting.select(*arguments)
    lost, idle, kept, rest = selection
    if not include:
        return Page(rest, page.url), lost, idle
    if len(lost) == len(wanted):
        return None, lost, idle
    context_of = MatchContexts(page, kept)
    head = f'<title>{escape(page.title or "")}</title><base href="{escape(page.base_url)}">'
    body = "".join(_wrapped(match, context_of(match)) for match in kept)
    return Page(f"<!doctype html>{head}{body}", page.url), lost, idle


def _wrapped(match: Match, context: str | None) -> str:
    wrapper = _NEEDED_ROUND.get(match.tag, "div") if match.tag else "p"
    inside = match.content if match.tag else escape(match.content)
    noted = f' data-context="{escape(context)}"' if context else ""
    return f'<{wrapper} data-part="{escape(match.part)}"{noted}>{inside}</{wrapper}>'
