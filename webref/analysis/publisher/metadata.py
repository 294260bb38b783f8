"""Names that a page declares in its markup: title, meta tags, JSON-LD and microdata."""

from collections.abc import Iterator

from webref.analysis.publisher.mentions import Mention, mentions_of
from webref.analysis.publisher.names import MAX_NAME, leading_name
from webref.analysis.publisher.notices import copyright_holder
from webref.page import Page
from webref.page.metadata import MAX_ENTITIES, metadata_of
from webref.page.metadata.entities import Entity
from webref.page.metadata.titles import MAX_TITLE, place_in_title, split_title

_META_RULES = {
    "og:site_name": "open_graph",
    "author": "meta_author",
    "dc.creator": "meta_author",
    "article:author": "meta_author",
    "publisher": "meta_publisher",
    "dc.publisher": "meta_publisher",
    "dcterms.publisher": "meta_publisher",
    "citation_publisher": "meta_publisher",
    "article:publisher": "meta_publisher",
    "owner": "meta_publisher",
}
_COPYRIGHT_METAS = ("copyright", "dc.rights", "dcterms.rights", "dcterms.rightsholder", "rights")
_PROPERTY_RULES = {
    "publisher": "json_ld_publisher",
    "copyrightHolder": "json_ld_owner",
    "parentOrganization": "json_ld_owner",
    "author": "json_ld_author",
}
_ORGANISATION = "Organization|Corporation|Business|Store|NGO|University|Service$|Restaurant|Clinic"
_TYPE_RULES = {
    "^Person$": "json_ld_person",
    "^(?:WebSite|Blog)$": "json_ld_site",
    _ORGANISATION: "json_ld_organization",
}
_MAX_NAMES = 3
_MICRODATA = '[itemprop~="publisher"], [itemprop~="copyrightHolder"], [itemtype$="Organization"]'


def declared_mentions(page: Page) -> Iterator[Mention]:
    yield from _title(page)
    yield from _meta(page)
    yield from _json_ld(page)
    for name in metadata_of(page).microdata(_MICRODATA):
        yield from mentions_of(name, "microdata", name) if len(name) <= MAX_NAME else ()


def _title(page: Page) -> Iterator[Mention]:
    parts, title = metadata_of(page).title_names, (page.title or "")[-MAX_TITLE:]
    for index, part in enumerate(parts):
        # After a colon comes a subtitle more often than a site.
        place = "middle" if index and f"{parts[index - 1]}: " in title else place_in_title(index, parts)
        yield from mentions_of(part, f"title_{place}" if len(parts) > 1 else "title", title)


def _in_parts(text: str, rule: str) -> Iterator[Mention]:
    """Site names often carry a slogan: "Acme | Tools that last"."""
    for part in split_title(text, finely=True) if "//" not in text else ():
        yield from mentions_of(part, rule, text[:MAX_TITLE])


def _meta(page: Page) -> Iterator[Mention]:
    metadata = metadata_of(page)
    for name, rule in _META_RULES.items():
        yield from _in_parts(metadata.tags.get(name, ""), rule)
    for content in metadata.tagged(*_COPYRIGHT_METAS):
        notice = content[:MAX_TITLE]
        yield from mentions_of(copyright_holder(notice) or leading_name(notice), "meta_copyright", notice)


def _json_ld(page: Page) -> Iterator[Mention]:
    for entity in metadata_of(page).entities[:MAX_ENTITIES]:
        if rule := next((rule for types, rule in _TYPE_RULES.items() if entity.is_a(types)), None):
            yield from _named(entity, rule)
        for name, rule in _PROPERTY_RULES.items():
            for related in entity.related(name)[:_MAX_NAMES]:
                yield from _named(related, rule)


def _named(entity: Entity, rule: str) -> Iterator[Mention]:
    for name in entity.texts("name")[:_MAX_NAMES]:
        yield from _in_parts(name, rule)
    for name in entity.texts("legalName")[:1]:
        yield from mentions_of(name, "json_ld_owner", name)
