"""The page: its text, elements, links and title, each worked out on first use."""

import copy
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from selectolax.lexbor import LexborHTMLParser

from webref.page import limits
from webref.page.layout import Box, Layout, align
from webref.page.outline import Element, Outline, Run, outline
from webref.text.language import guess_language
from webref.urls import resolve

T = TypeVar("T")

_LINK_ATTRIBUTE = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_START, _END = attrgetter("start"), attrgetter("end")
# Tag managers write this. To a parser without scripts, the frame swallows the rest of the page.
_SELF_CLOSED_FRAME = re.compile(r"(<iframe\b[^<>]*)/>(?=\s*</noscript>)")


@dataclass(frozen=True, slots=True)
class Link:
    """An http(s) link from an `a`, `area`, `frame` or `iframe` element."""

    element: Element
    href: str  # as written
    url: str  # absolute
    anchor_text: str  # the visible text; without any, the image's alt text or the title

    @property
    def start(self) -> int:
        return self.element.start

    @property
    def end(self) -> int:
        return self.element.end

    @property
    def is_frame(self) -> bool:
        return self.element.tag in ("frame", "iframe")


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A name as the page writes it, at `page.text[start:end]`."""

    element: Element  # the innermost that holds its first letter
    start: int
    end: int
    anchor_text: str


# Where a page refers to a target.
Spot = Link | Occurrence


class Page:
    """Never changed once built. Raises PageError, here or on first use, past a limit."""

    def __init__(self, html: str, url: str) -> None:
        limits.check_markup(html)
        self.html = _SELF_CLOSED_FRAME.sub(r"\1></iframe>", html)
        self.url = url
        self.tree = LexborHTMLParser(self.html)
        self.layout: Layout | None = None
        self._derived: dict[object, Any] = {}

    def __repr__(self) -> str:
        return f"<Page {self.url}>"

    def check_limits(self) -> None:
        """Raise PageError now, and not in some analysis, if the page is past a limit."""
        limits.refuse_over(limits.MAX_LINKS, len(self.find(*_LINK_ATTRIBUTE)), "links")

    def with_layout(self, layout: Layout) -> "Page":
        """The same page with a browser's measurements, and without parsing it again."""
        page = copy.copy(self)
        page.layout, page._derived = layout, {}
        for stale in ("boxes", "image_boxes"):
            vars(page).pop(stale, None)
        return page

    def derived(self, analysis: Callable[..., T], *arguments: object) -> T:
        """`analysis(page, *arguments)`, computed once for this page however many items ask."""
        key = (analysis, *arguments) if arguments else analysis
        if key not in self._derived:
            self._derived[key] = analysis(self, *arguments)
        result: T = self._derived[key]
        return result

    @cached_property
    def _outline(self) -> Outline:
        return outline(self.tree)

    @cached_property
    def text(self) -> str:
        """The visible text. A blank line parts blocks, a newline lines, and a tab table cells."""
        return self._outline.text

    @cached_property
    def elements(self) -> list[Element]:
        """In document order, from `html`. The inside of `head`, `svg` and the like is left out."""
        return self._outline.elements

    @cached_property
    def runs(self) -> list[Run]:
        return self._outline.runs

    def text_of(self, part: Element | Run | Spot) -> str:
        return self.text[part.start : part.end]

    def runs_between(self, start: int, end: int) -> list[Run]:
        """The runs that overlap `text[start:end]`."""
        runs = self.runs
        return runs[bisect_left(runs, start + 1, key=_END) : bisect_left(runs, end, key=_START)]

    def find(self, *tags: str) -> list[Element]:
        """In document order."""
        found = [element for tag in set(tags) for element in self._elements_by_tag.get(tag, ())]
        return sorted(found, key=attrgetter("index")) if len(tags) > 1 else found

    @cached_property
    def _elements_by_tag(self) -> dict[str, list[Element]]:
        by_tag = defaultdict(list)
        for element in self.elements:
            by_tag[element.tag].append(element)
        return by_tag

    def css(self, selector: str) -> list[Element]:
        found = (self._element_by_node.get(node.mem_id) for node in self.tree.css(selector))
        return list(dict.fromkeys(element for element in found if element is not None))

    @cached_property
    def _element_by_node(self) -> dict[int, Element]:
        return {element.node.mem_id: element for element in self.elements}

    @cached_property
    def base_url(self) -> str:
        base = self.tree.css_first("base[href]")
        return (base and resolve(self.url, base.attributes["href"] or "")) or self.url

    @cached_property
    def links(self) -> list[Link]:
        self.check_limits()
        links = []
        for element in self.find(*_LINK_ATTRIBUTE):
            href = element.get(_LINK_ATTRIBUTE[element.tag])
            if href.strip() and (url := resolve(self.base_url, href)):
                links.append(Link(element, href, url, self._anchor_text(element)))
        return links

    def _anchor_text(self, element: Element) -> str:
        text = (
            self.text_of(element)
            or " ".join(inner.get("alt") for inner in element.descendants() if inner.tag == "img").strip()
            or element.get("alt")
            or element.get("aria-label")
            or element.get("title")
        )
        return " ".join(text.split())

    @cached_property
    def title(self) -> str | None:
        node = self.tree.css_first("title:not(svg title)")
        return (node and " ".join(node.text().split())) or None

    @cached_property
    def language(self) -> str | None:
        declared = self.tree.root.attributes.get("lang") if self.tree.root else None
        return guess_language(f"{self.title or ''} {self.text}", declared)

    @cached_property
    def boxes(self) -> list[Box | None]:
        """One for each of `runs`: None where it is not drawn, or the page was not rendered."""
        return align(map(self.text_of, self.runs), self.layout.texts if self.layout else ())

    @cached_property
    def image_boxes(self) -> dict[Element, Box | None]:
        images = [image for image in self.find("img") if not image.hidden]
        boxes = align((image.get("src") for image in images), self.layout.images if self.layout else ())
        return dict(zip(images, boxes, strict=True))
