"""The elements whose markup says that they hold a person's name."""

import re
from enum import IntEnum
from typing import NamedTuple

from webref.analysis.authors.names import name_in
from webref.page import Element, Page
from webref.page.names import name_words

_HINT = re.compile(r"author|by-?line|writer|user|name|creator|poster|commenter|\bfn\b", re.IGNORECASE)
_AUTHOR_WORDS = frozenset("author authors byline bylines writer creator poster commenter".split())
_USER_NAME = re.compile(r"(?:user|nick|screen|display|member|hn) ?(?:name|user)|\bfn\b")
# Parts of an author's box other than the name.
_BESIDE_NAME = frozenset(
    "bio description desc avatar image img photo social role job date time label prefix count "
    "follow form input email twitter position credit caption product".split()
)
_PROFILE_URL = re.compile(
    r"/(?:u|users?|members?|profiles?|people|authors?|writers?)/(?!log_?in|sign|regist|new\b)[^/]"
    r"|member(?:list)?\.php\?|/(?:user|profile)(?:\.php)?\?"
)
# An author's box with a short biography fits in this.
_MAX_TEXT = 400


class Strength(IntEnum):
    NAME = 1  # class="name", which also names products
    PROFILE_LINK = 2
    USER_NAME = 3
    AUTHOR = 4  # class="author" or "byline"
    DECLARED = 5  # rel="author" or microdata


class Marker(NamedTuple):
    element: Element
    name: str
    strength: Strength


def find_markers(page: Page) -> list[Marker]:
    """In document order. Of nested marked elements only the inner one, with the greater strength."""
    markers: list[Marker] = []
    for element in page.elements:
        if not 0 < element.end - element.start <= _MAX_TEXT or not (strength := _strength(element)):
            continue
        if not (name := name_in(page.text_of(element))):
            continue
        if markers and element.end <= markers[-1].element.end and element.start >= markers[-1].element.start:
            outer = markers.pop()
            if len(name) == 1:  # an initial that stands in for a portrait
                markers.append(outer)
                continue
            strength = max(strength, outer.strength)
        markers.append(Marker(element, name, strength))
    return [marker for marker in markers if len(marker.name) > 1 or not marker.name.isascii()]


def _strength(element: Element) -> Strength | None:
    item = element.get("itemprop").split()
    if "author" in item or "creator" in item or "author" in element.get("rel").split():
        return Strength.DECLARED
    names = f"{element.get('class')} {element.get('id')} {element.get('data-testid')}"
    if _HINT.search(names) and _BESIDE_NAME.isdisjoint(words := name_words(names)):
        if not _AUTHOR_WORDS.isdisjoint(words) or "by-line" in names:
            return Strength.AUTHOR
        if _USER_NAME.search(" ".join(words)):
            return Strength.USER_NAME
        if "name" in words or "postername" in words:
            return Strength.NAME
    if element.tag == "a" and (link := _PROFILE_URL.search(element.get("href"))):
        return Strength.AUTHOR if link[0].startswith(("/author", "/writer")) else Strength.PROFILE_LINK
    return Strength.NAME if "name" in item else None
