"""Names that a page's metadata gives for its author, in whatever shape it comes."""

from collections.abc import Iterator

from webref.analysis.authors.names import name_in
from webref.page import Page
from webref.page.metadata import metadata_of

_META_NAMES = (
    "author", "article:author", "citation_author", "dc.creator", "dcterms.creator", "parsely-author",
    "sailthru.author", "byl",
)  # fmt: skip


def declared_names(page: Page) -> Iterator[tuple[str, str]]:
    """Each name with its source."""
    metadata = metadata_of(page)
    for entity in metadata.entities:
        texts = (text for person in entity.related("author") for text in person.texts("name"))
        if not entity.is_response and (names := dict.fromkeys(filter(None, map(name_in, texts)))):
            yield ", ".join(names), "json_ld"
    for name in filter(None, map(name_in, metadata.tagged(*_META_NAMES))):
        yield name, "meta"


def is_article(page: Page) -> bool:
    metadata = metadata_of(page)
    return (
        metadata.tags.get("og:type") == "article"
        or bool(metadata.tagged("article:published_time", "citation_author"))
        or len(page.find("article")) == 1
        or any(entity.is_article for entity in metadata.entities)
    )
