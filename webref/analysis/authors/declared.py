"""Names that a page's metadata gives for its author, in whatever shape it comes."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from webref.analysis.authors.names import MAX_COAUTHORS, name_in
from webref.page import Page

_META_NAMES = (
    "author", "article:author", "citation_author", "dc.creator", "dcterms.creator", "parsely-author",
    "sailthru.author", "byl",
)  # fmt: skip
_ARTICLE_TYPE = re.compile("Article|Posting|Report|Recipe")


def declared_names(page: Page) -> Iterator[tuple[str, str]]:
    """Each name with its source."""
    named = {thing["@id"]: thing for thing in page.json_ld if isinstance(thing.get("@id"), str)}
    for thing in page.json_ld:
        if not re.search("Review|Comment|Answer", str(thing.get("@type"))) or _is_article(thing):
            people = _as_list(thing.get("author"))
            names = [name for person in people for name in _names(person, named)]
            if names:
                yield ", ".join(dict.fromkeys(names)), "json_ld"
    for key in _META_NAMES:
        if name := name_in(page.meta.get(key, "")):
            yield name, "meta"


def is_article(page: Page) -> bool:
    return (
        page.meta.get("og:type") == "article"
        or "article:published_time" in page.meta
        or "citation_author" in page.meta
        or len(page.find("article")) == 1
        or any(map(_is_article, page.json_ld))
    )


def _is_article(thing: dict[str, Any]) -> bool:
    return bool(_ARTICLE_TYPE.search(str(thing.get("@type"))))


def _as_list(value: object) -> list[Any]:
    return value[:MAX_COAUTHORS] if isinstance(value, list) else [value]


def _names(person: object, named: dict[str, dict[str, Any]]) -> Iterator[str]:
    if isinstance(person, dict):
        person = person.get("name") or named.get(str(person.get("@id")), {}).get("name")
    for value in _as_list(person):
        text = value.get("@value") if isinstance(value, dict) else value
        # JSON can spell half a surrogate pair, which no feed or database accepts.
        if isinstance(text, str) and (name := name_in(unescape(text))) and name.isprintable():
            yield name
