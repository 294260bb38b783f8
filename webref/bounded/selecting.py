"""Applies XPaths to markup. Only plain data goes in and comes out, so that a worker can do it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from lxml import etree
from parsel import Selector

from webref.errors import PageError

Likeness = tuple[str, str]  # a tag and a class attribute


class Rank(NamedTuple):
    """Where an element stands among its like."""

    likeness: Likeness
    place: int
    total: int


class Match(NamedTuple):
    part: str
    tag: str | None  # None for a text
    content: str  # the markup, or the text
    rank: Rank | None = None


class Selection(NamedTuple):
    lost: list[str]  # the `include` parts that match nothing
    idle: list[str]  # the same of `drop`
    kept: list[Match]  # the elements that are in no other, in document order, then the texts
    rest: str  # without `include`: the document, less what is dropped


def select(
    html: str, include: Mapping[str, str], drop: Mapping[str, str], textless: Collection[str]
) -> Selection:
    """`include` and `drop` give each selector's XPath. What is within a `textless` tag has no rank."""
    document = document_of(html)
    by_part, dropped = (
        {name: matches_of(document, xpath) for name, xpath in some.items()} for some in (include, drop)
    )
    lost, idle = ([name for name, matches in found.items() if not matches] for found in (by_part, dropped))
    if include and len(lost) == len(by_part):
        return Selection(lost, idle, [], "")
    matches = [(match, part) for part, found in by_part.items() for match in found]
    parts = {match: part for match, part in reversed(matches) if etree.iselement(match)}
    ranks = _ranks(document.root, set(map(_likeness, parts)), textless) if parts else {}
    for node in chain.from_iterable(dropped.values()):
        if hasattr(node, "tag"):  # an XPath may also give texts
            node.clear(keep_tail=True)
    if not include:
        return Selection(lost, idle, [], document.get())
    kept = [
        Match(parts[node], str(node.tag), _markup(node), ranks.get(node))
        for node in _outermost(document.root, parts)
    ]
    kept += (Match(part, None, str(match)) for match, part in matches if not etree.iselement(match))
    return Selection(lost, idle, kept, "")


def count(html: str, xpaths: Sequence[str]) -> list[int]:
    document = document_of(html)
    return [len(matches_of(document, xpath)) for xpath in xpaths]


def document_of(html: str) -> Selector:
    return Selector(text=html, type="html")


def matches_of(document: Selector, xpath: str) -> list[Any]:
    try:
        return [found.root for found in document.xpath(xpath)]
    except Exception as error:  # an XPath's functions raise what they like, such as re.error
        raise PageError(f"a selector cannot be applied: {error}") from None


def _likeness(node: Any) -> Likeness:
    return str(node.tag), node.get("class") or ""


def _ranks(root: Any, wanted: set[Likeness], textless: Collection[str]) -> dict[Any, Rank]:
    nodes: defaultdict[Likeness, list[Any]] = defaultdict(list)
    walk = etree.iterwalk(root, events=("start",))
    for _, node in walk:
        nodes[_likeness(node)].append(node)
        if node.tag in textless:
            walk.skip_subtree()
    return {
        node: Rank(each, place, len(nodes[each])) for each in wanted for place, node in enumerate(nodes[each])
    }


def _outermost(root: Any, elements: Collection[Any]) -> list[Any]:
    found = []
    walk = etree.iterwalk(root, events=("start",))
    for _, node in walk:
        if node in elements:
            found.append(node)
            walk.skip_subtree()
    return found


def _markup(node: Any) -> str:
    return etree.tostring(node, method="html", encoding="unicode", with_tail=False)
