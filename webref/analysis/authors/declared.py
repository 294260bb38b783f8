"""Names that a page's metadata gives for its author, in whatever shape it comes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webref.analysis.authors.names import MAX_COAUTHORS, is_machine_account, name_in
from webref.page import Page
from webref.page.metadata import metadata_of
from webref.text.folding import letters

_META_NAMES = (
    "author", "article:author", "citation_author", "dc.creator", "dcterms.creator", "parsely-author",
    "sailthru.author", "byl",
)  # fmt: skip
_CATALOGUE_TAGS = ("citation_author", "dc.creator", "dcterms.creator")
_SURNAME_FIRST = re.compile(r"^((?:[a-z]+ )*[^\s,]+), (?!Inc|Ltd|LLC)([A-ZÀ-Ž][^,]*)$")


class Declared(NamedTuple):
    name: str  # with its co-authors
    rule: str
    is_person: bool


def declared_names(page: Page) -> Iterator[Declared]:
    metadata = metadata_of(page)
    site = set(map(letters, metadata.site_names))
    for entity in metadata.entities:
        texts = (text for person in entity.related("author") for text in person.texts("name"))
        if not entity.is_response and (names := dict.fromkeys(filter(None, map(name_in, texts)))):
            is_person = any(person.is_a("Person") for person in entity.related("author"))
            yield Declared(", ".join(names), "json_ld", is_person)
    for tag in _META_NAMES:
        contents = metadata.all_tagged(tag)[:MAX_COAUTHORS]
        if tag in _CATALOGUE_TAGS:
            contents = [_SURNAME_FIRST.sub(r"\2 \1", content) for content in contents]
        if names := dict.fromkeys(filter(None, map(name_in, contents))):
            people = [name for name in names if not is_machine_account(name) and letters(name) not in site]
            yield Declared(", ".join(people or names), "meta", is_person=tag in _CATALOGUE_TAGS)


def is_article(page: Page) -> bool:
    metadata = metadata_of(page)
    return (
        metadata.tags.get("og:type") == "article"
        or bool(metadata.tagged("article:published_time", "citation_author"))
        or len(page.find("article")) == 1
        or any(entity.is_article for entity in metadata.entities)
    )
