"""Selectors for a part that the user points at, made of what a page keeps from day to day.

Names come first, then the labels and headings beside the part, and its position only as a last resort.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, Literal

from parsel import Selector, css2xpath

from webref.bounded.selecting import document_of, matches_of
from webref.errors import InputError
from webref.page import HEADING_TAGS
from webref.watching.selectors import as_xpath

_Node = Any  # an lxml element

_NAME = re.compile(r"[A-Za-z_][\w-]{0,39}", re.ASCII)
# Serial numbers, and what a build or a framework makes up: "post-4512", "css-1x9f", "Card_box__a1B2c".
_MADE_UP = re.compile(r"\d.*\d|\d[A-Za-z]|[-_]\d|^(?:css|sc|jsx|svelte|ember|jss)\b|^_|__(?=.*[A-Z])\w{5}$")
# What says how a part is at present, or only how it is drawn.
_PASSING = re.compile(
    r"^(?:is|has|js|col|[mp][trblxy]?|[wh]|bg|text|font|flex|grid|gap|items|justify|border|rounded)-"
    r"|(?:^|[-_])(?:active|current|selected|open|closed|hover|focus|hidden|show|visible|loaded|lazy|new|odd|even"
    r"|first|last|disabled|sale|sold-?out|in-?stock|out-of-stock|clearfix|flex|grid)(?:$|[-_])",
    re.IGNORECASE,
)
_ATTRIBUTES = ("itemprop", "data-testid", "role", "aria-label")
_LANDMARKS = {"main", "nav", "header", "footer", "aside", "article", "h1"}
_LABELS = (*HEADING_TAGS, "th", "dt", "caption", "legend", "summary")
_TAG = re.compile(r"[a-z][a-z\d-]*")
_HREF = re.compile(r"[!#-~]{2,200}")
_LEADING_WORDS = re.compile(r"([^\d:：\"$¥€£￥]{2,30})[\d:：$¥€£￥]")
_FAR_DOWN = re.compile(r"(?:/|sibling::)[\w*-]+\[(?:[3-9]|\d\d+)\]")
# These bound the number of selectors that are tried on the page.
_MOST_CLASSES, _MOST_ANCESTORS, _LONGEST_LABEL = 4, 8, 60


@dataclass(frozen=True)
class Choice:
    selector: str
    basis: Literal["name", "label", "position", "likeness"]
    matches: int = 1


def choices_for(html: str, xpaths: Sequence[str]) -> list[Choice]:
    """`xpaths` lead to one text, the outermost first. After the part itself come all that are like it."""
    document = document_of(html)
    # The two parsers may differ on broken markup, and one may lack an element or have it twice.
    nodes = [matches[0] for xpath in xpaths if (matches := matches_of(document, xpath))]
    if not nodes:
        return []
    finder = _Finder(document)
    try:
        own = finder.by_name(nodes) or finder.by_label(nodes) or finder.by_position(nodes[0])
        return [own, *islice(finder.by_likeness(nodes), 1)]
    except InputError:  # it is nested deeper than a selector can go
        return []


class _Finder:
    def __init__(self, document: Selector) -> None:
        self._document = document
        self._found: dict[str, list[_Node]] = {}

    def _all(self, selector: str) -> list[_Node]:
        if selector not in self._found:
            self._found[selector] = matches_of(self._document, as_xpath(selector))
        return self._found[selector]

    def _only(self, node: _Node, selectors: Iterator[str]) -> str | None:
        return next((each for each in selectors if self._all(each) == [node]), None)

    def _named(self, node: _Node) -> str | None:
        return self._only(node, _names(node))

    def _anchors(self, node: _Node) -> Iterator[str]:
        return filter(None, map(self._named, islice(node.iterancestors(), _MOST_ANCESTORS)))

    def by_name(self, nodes: Sequence[_Node]) -> Choice | None:
        for node in sorted(nodes, key=lambda each: not _is_lasting(each.get("id"))):
            if found := self._named(node):
                return Choice(found, "name")
        for node in nodes:
            inside = (f"{anchor} {name}" for anchor in self._anchors(node) for name in _names(node))
            if found := self._only(node, inside):
                return Choice(found, "name")
        return None

    def by_label(self, nodes: Sequence[_Node]) -> Choice | None:
        """The tenth entry under a heading is another one tomorrow, so its link says more."""
        paths = [
            (node, path + step)
            for node in nodes
            for holder in (node, *islice(node.iterancestors(), _MOST_ANCESTORS // 2))
            for path in _labelled(holder, node)
            for step in ([""] if holder is node else _steps_down(holder, node))
        ]
        near = [(node, path) for node, path in paths if not _FAR_DOWN.search(path)]
        for node, path in (*near, *_linked(nodes[0]), *paths):
            if self._all(path) == [node]:
                return Choice(path, "position" if _FAR_DOWN.search(path) else "label")
        return None

    def by_position(self, node: _Node) -> Choice:
        for anchor in islice(self._anchors(node), 1):
            if found := self._only(node, iter([f"{anchor} {_tag(node)}"])):
                return Choice(found, "position")
        steps: list[str] = []
        while node.getparent() is not None and not (steps and (name := self._named(node))):
            steps.append(f"{_tag(node)}:nth-{'child' if _tag(node) == '*' else 'of-type'}({_rank(node)})")
            node = node.getparent()
        top = "html" if node.getparent() is None else name
        return Choice(" > ".join([top or "", *reversed(steps)]), "position")

    def by_likeness(self, nodes: Sequence[_Node]) -> Iterator[Choice]:
        for node in nodes:
            anchors = [f"{anchor} " for anchor in islice(self._anchors(node), 1)]
            for selector in (anchor + name for name in _names(node) for anchor in (*anchors, "")):
                if len(found := self._all(selector)) > 1:
                    yield Choice(selector, "likeness", len(found))


def _is_lasting(name: str | None) -> bool:
    return bool(name and _NAME.fullmatch(name) and not _MADE_UP.search(name) and not _PASSING.search(name))


def _tag(node: _Node) -> str:
    return str(node.tag) if _TAG.fullmatch(node.tag) else "*"


def _names(node: _Node) -> Iterator[str]:
    if _is_lasting(node.get("id")):
        yield f"#{node.get('id')}"
    classes = [*filter(_is_lasting, node.get("class", "").split())][:_MOST_CLASSES]
    yield from (f".{name}" for name in classes)
    yield from (f".{one}.{other}" for one, other in combinations(classes, 2))
    for name in _ATTRIBUTES:
        if _is_label(value := node.get(name, "")) and not any(map(str.isdigit, value)):
            yield f'{_tag(node)}[{name}="{value}"]'
    if node.tag in _LANDMARKS:
        yield node.tag


def _is_label(text: str) -> bool:
    return (
        0 < len(text) <= _LONGEST_LABEL
        and text.replace("\u3000", "").isprintable()
        and not {*'"\\'} & {*text}
    )


def _text(node: _Node) -> str:
    return str(node.xpath("normalize-space()"))


def _rank(node: _Node) -> int:
    before = node.itersiblings(_tag(node), preceding=True)
    return 1 + sum(1 for _ in before)


def _labelled(holder: _Node, part: _Node) -> Iterator[str]:
    """XPaths of `holder` by words that are not the part's own, since those are what will change."""
    tag = _tag(holder)
    first = next((each for each in holder.iterdescendants("*") if _text(each)), None)
    heading = next(holder.iterdescendants(*_LABELS), None)
    for label in (each for each in (first, heading) if each is not None):
        is_label = label.tag in _LABELS or (holder is not part and label.tag in ("td", "a"))
        between = [*_up_to(label, holder)]
        is_own = part is label or (holder is not part and (part in between or label in part.iterancestors()))
        if is_label and not is_own and _is_label(_text(label)) and not any(map(_is_entry, between)):
            rank = 1 + sum(tag in ("*", each.tag) for each in between)
            yield f'//{label.tag}[normalize-space()="{_text(label)}"]/ancestor::{tag}[{rank}]'
    for label in islice(holder.itersiblings(*_LABELS, preceding=True), 1):
        if _is_label(_text(label)):
            rank = (
                _rank(holder) - sum(1 for _ in label.itersiblings(tag, preceding=True)) - (label.tag == tag)
            )
            yield f'//{label.tag}[normalize-space()="{_text(label)}"]/following-sibling::{tag}[{rank}]'
    is_line = holder is part and next(holder.iterdescendants("p", "li", "div", "tr", *_LABELS), None) is None
    if is_line and (words := _LEADING_WORDS.match(_text(holder))) and _is_label(words[1].strip()):
        yield f'//{tag}[starts-with(normalize-space(), "{words[1].strip()}")]'


def _linked(node: _Node) -> Iterator[tuple[_Node, str]]:
    """An entry, by the one address that it leads to."""
    links = [*islice(node.iter("a"), 3)]
    if len(hrefs := {link.get("href", "") for link in links}) == 1 and _HREF.fullmatch(href := hrefs.pop()):
        link, tag = links[0], _tag(node)
        rank = link is not node and 1 + sum(tag in ("*", each.tag) for each in _up_to(link, node))
        yield node, f'//a[@href="{href}"]' + (f"/ancestor::{tag}[{rank}]" if rank else "")


def _up_to(node: _Node, holder: _Node) -> Iterator[_Node]:
    while (node := node.getparent()) is not holder:
        yield node


def _is_entry(node: _Node) -> bool:
    """One of a list, whose first heading is today's headline and no label."""
    others = (*islice(node.itersiblings("*"), 1), *islice(node.itersiblings("*", preceding=True), 1))
    return node.tag in ("li", "article") or any(
        (other.tag, other.get("class")) == (node.tag, node.get("class")) and node.tag not in ("td", "tr")
        for other in others
    )


def _steps_down(holder: _Node, node: _Node) -> Iterator[str]:
    yield from (f"/{css2xpath(name)}" for name in _names(node))
    yield "".join(f"/{_tag(each)}[{_rank(each)}]" for each in reversed([node, *_up_to(node, holder)]))
