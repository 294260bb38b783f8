"""Names that a page declares in its markup: title, meta tags, JSON-LD and microdata."""

import html
import re
from collections.abc import Iterator
from typing import Any

from webref.analysis.publisher.mentions import Mention, mentions_of
from webref.analysis.publisher.names import MAX_NAME, leading_name, segments
from webref.analysis.publisher.notices import copyright_holder
from webref.page import Page

_META_RULES = {
    "og:site_name": "open_graph",
    "application-name": "app_name",
    "apple-mobile-web-app-title": "app_name",
    "author": "meta_author",
    "dc.creator": "meta_author",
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
_ORGANISATION = re.compile(
    r"Organization|Corporation|Business|Store|NGO|University|Service$|Restaurant|Clinic"
)
# Pages that list a hundred shops or people describe them, not themselves.
_MAX_OBJECTS = 20
_MAX_TEXT = 4 * MAX_NAME


def declared_mentions(page: Page) -> Iterator[Mention]:
    yield from _title(page)
    yield from _meta(page)
    yield from _json_ld(page)
    yield from _microdata(page)
    yield from _feeds(page)


def title_parts(page: Page) -> list[str]:
    return segments((page.title or "")[-_MAX_TEXT:])


def _title(page: Page) -> Iterator[Mention]:
    parts, title = title_parts(page), (page.title or "")[-_MAX_TEXT:]
    for index, part in enumerate(parts):
        place = "last" if index == len(parts) - 1 else "middle" if index else "first"
        # After a colon comes a subtitle more often than a site.
        place = "middle" if index and f"{parts[index - 1]}: " in title else place
        yield from mentions_of(part, f"title_{place}" if len(parts) > 1 else "title", title)


def _in_parts(text: str, rule: str) -> Iterator[Mention]:
    """Site names often carry a slogan: "Acme | Tools that last"."""
    for part in segments(text[:_MAX_TEXT]):
        yield from mentions_of(part, rule, text[:_MAX_TEXT])


def _meta(page: Page) -> Iterator[Mention]:
    for name, rule in _META_RULES.items():
        if content := page.meta.get(name):
            yield from _in_parts(content, rule) if "//" not in content else ()
    for name in _COPYRIGHT_METAS:
        if content := page.meta.get(name, "")[:_MAX_TEXT]:
            yield from mentions_of(
                copyright_holder(content) or leading_name(content), "meta_copyright", content
            )


def _json_ld(page: Page) -> Iterator[Mention]:
    things = page.json_ld[:_MAX_OBJECTS]
    by_id = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str)}
    for thing in things:
        if rule := _rule_for_type(thing):
            yield from _named(thing, rule)
        for name, rule in _PROPERTY_RULES.items():
            for value in _listed(thing.get(name)):
                reference = value.get("@id") if isinstance(value, dict) else None
                yield from _named(by_id.get(reference, value) if isinstance(reference, str) else value, rule)


def _rule_for_type(thing: dict[str, Any]) -> str | None:
    types = [name for name in _listed(thing.get("@type")) if isinstance(name, str)]
    if "Person" in types:
        return "json_ld_person"
    if "WebSite" in types or "Blog" in types:
        return "json_ld_site"
    return "json_ld_organization" if any(map(_ORGANISATION.search, types)) else None


def _named(thing: object, rule: str) -> Iterator[Mention]:
    for name in _listed(thing.get("name") if isinstance(thing, dict) else thing):
        if isinstance(name, str) and "//" not in name:
            yield from _in_parts(_decoded(name), rule)
    if isinstance(thing, dict) and isinstance(legal := thing.get("legalName"), str):
        yield from mentions_of(_decoded(legal), "json_ld_owner", _decoded(legal))


def _decoded(text: str) -> str:
    """JSON may hold HTML entities, and halves of surrogate pairs that no feed or database accepts."""
    return html.unescape(text[:_MAX_TEXT]).encode(errors="ignore").decode().replace("\0", "")


def _listed(value: object) -> list[Any]:
    return value[:3] if isinstance(value, list) else [] if value is None else [value]


def _microdata(page: Page) -> Iterator[Mention]:
    if "itemprop" not in page.html:
        return
    holders = page.tree.css(
        '[itemprop~="publisher"], [itemprop~="copyrightHolder"], [itemtype$="Organization"]'
    )
    for holder in holders[:_MAX_OBJECTS]:
        node = holder.css_first('[itemprop~="name"]') or holder
        name = " ".join((node.attributes.get("content") or node.text()).split())
        if len(name) <= MAX_NAME:
            yield from mentions_of(name, "microdata", name)


def _feeds(page: Page) -> Iterator[Mention]:
    links = page.tree.head.css('link[title][type$="+xml"]') if page.tree.head else []
    for link in links[:2]:
        title = (link.attributes["title"] or "")[:_MAX_TEXT]
        for part in segments(title)[:1]:
            yield from mentions_of(part, "feed_title", title)
