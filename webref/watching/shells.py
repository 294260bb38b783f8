"""Tells by its shape that a page, as served, waits for scripts to fill it."""

import re
from enum import IntEnum
from functools import cached_property
from itertools import accumulate

from webref.page import Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.outline import HEADING_TAGS, Element, Run
from webref.page.paragraphs import marked_prose

# Room for a heading and "please enable JavaScript", and no more.
TEXT_OF_A_SHELL = 120
# Room for an introduction above an empty container.
_TEXT_BESIDE_A_HOLE = 600
# Even with its menus, no shell is longer.
_LONGEST_SHELL = 10_000
SCRIPT = 'script:is(:not([type]), [type=""], [type*="javascript" i], [type="module"])'
_FRAME = "nav, aside, noscript, :is(header, footer):not(:is(main, article, section, li) *)"
_BARE_BOXES = "body [id]:not(form *, :has(a, p ~ p, li))"
_NOT_OWN = Landmark.MENU | Landmark.HEADER | Landmark.FOOTER | Landmark.CONSENT | Landmark.PROMOTION
_CONTAINERS = frozenset({"body", "main", "table", "tbody"})
_CONTAINERS_BY_NAME = frozenset({"div", "section", "article", "ul", "ol", "dl"})
_MEDIA = "img, iframe, svg, video, canvas, input, object, embed"
# Where React, Vue, Next.js, Nuxt and Gatsby mount a page.
_MOUNTS = frozenset({"root", "app", "__next", "__nuxt", "___gatsby"})
_ASKS_FOR_DATA = re.compile(r"\bfetch\(|XMLHttpRequest|\baxios\b|\.(?:ajax|getJSON)\(|\$\.get\(")
_NAMED_ID = re.compile(r"""(?:(?<=ById\(["'])|(?<=["']#))[\w-]+|\b\w+(?=\.innerHTML)""")


class Need(IntEnum):
    """How much a page needs its scripts run."""

    NONE = 0
    PERHAPS = 1
    IN_PART = 2  # it has text of its own, and a place that waits for more
    PLAINLY = 3


class OwnText:
    """What a page says apart from its menus, header, footer and adverts. Get it with `page.derived`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._landmarks = page.derived(Landmarks)
        self._framed = set(page.css(_FRAME))
        for element in page.elements:
            if element.parent in self._framed:
                self._framed.add(element)
        self.runs = [run for run in page.runs if self._is_own(run.element)]
        self.text = " ".join(map(page.text_of, self.runs))

    def _is_own(self, element: Element) -> bool:
        return not (element.hidden or element in self._framed or self._landmarks.of(element) & _NOT_OWN)

    @cached_property
    def statements(self) -> list[Run]:
        """Without headings, and without what trails off, as "Loading…" does."""
        return [
            run
            for run in self.runs
            if run.element.block.tag not in (*HEADING_TAGS, "th", "caption")
            and not self._page.text_of(run).rstrip().endswith(("...", "…"))
        ]

    @cached_property
    def holes(self) -> list[Element]:
        """Containers with nothing in them."""
        filled = {run.element for run in self.statements} | set(filter(self._is_own, self._page.css(_MEDIA)))
        for element in reversed(self._page.elements):
            if element in filled and element.parent:
                filled.add(element.parent)
        return [
            element
            for element in self._page.elements
            if _is_container(element)
            and self._is_own(element)
            and (element not in filled or self._is_bare_mount(element))
        ]

    def _is_bare_mount(self, element: Element) -> bool:
        """Text that stands straight in a mount point is a placeholder, whatever it says."""
        return element.get("id") in _MOUNTS and not element.children


def _is_container(element: Element) -> bool:
    if element.tag in _CONTAINERS_BY_NAME:
        return bool(element.get("id")) or element.tag in ("ul", "ol")
    return element.tag in _CONTAINERS or "-" in element.tag


def need_for_scripts(page: Page, watched: Page | None) -> Need:
    """`watched` is what the site's selectors keep of the page."""
    scripts = [script.text() for script in page.tree.css(SCRIPT)]
    if not scripts or page.tree.css_first("frameset"):
        return Need.NONE
    is_long = _has_prose(watched or page) or len((watched or page).text) >= _LONGEST_SHELL
    need = Need.NONE if is_long else _by_length(page, watched, scripts)
    return Need.IN_PART if need < Need.IN_PART and _has_empty_mount(watched or page, scripts) else need


def _has_prose(page: Page) -> bool:
    return any(total >= 3 * _TEXT_BESIDE_A_HOLE for total in accumulate(map(len, marked_prose(page))))


def _has_empty_mount(page: Page, scripts: list[str]) -> bool:
    """A framework's, or one that a script which asks for data names. A form's is for its own messages."""
    empty = {node.id for node in page.tree.css(_BARE_BOXES)}
    if not empty:
        return False
    names = empty & _MOUNTS.union(*map(_NAMED_ID.findall, filter(_ASKS_FOR_DATA.search, scripts)))
    return bool(names) and any(
        hole.get("id") in names and hole.end - hole.start < TEXT_OF_A_SHELL
        for hole in page.derived(OwnText).holes
    )


def _by_length(page: Page, watched: Page | None, scripts: list[str]) -> Need:
    own = (watched or page).derived(OwnText)
    if len(own.text) >= _TEXT_BESIDE_A_HOLE:
        return Need.NONE
    if len(own.text) >= TEXT_OF_A_SHELL:
        return Need.PERHAPS if own.holes else Need.NONE
    if not own.holes:
        return Need.PERHAPS if len(page.derived(OwnText).text) < TEXT_OF_A_SHELL else Need.NONE
    named = _MOUNTS.union(re.findall(r"[\w-]+", " ".join(scripts)))
    is_awaited = any(hole.tag == "main" or hole.get("id") in named for hole in own.holes)
    return Need.PLAINLY if is_awaited or not own.statements else Need.PERHAPS
