"""Turns pages and posts into references, and decides which stored ones are lost."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from html import escape
from typing import Any

from webref.analysis.names import Name, NameIndex, Written
from webref.errors import PageError
from webref.items import Reference
from webref.page import Link, Page
from webref.references.edits import is_still_named
from webref.references.followed import Followed
from webref.references.losses import is_fully_read, is_missing
from webref.references.shops import is_listing
from webref.store.background import read_aside, write_aside
from webref.store.references import earlier_references, stored_wording, withdraw
from webref.urls import as_url, same_site, url_key
from webref_spiders.references.places import Place
from webref_spiders.references.targets import Matches, Targets
from webref_spiders.sources import Hit
from webref_spiders.spider import WebrefSpider

# A page that was down or edited by mistake is back within this time, or stays as it is.
_LOST_ARE_RECHECKED_FOR = timedelta(days=30)
_UNNAMED = Written([], [])


class ReferenceTracker:
    """Gives each page and target once in a run."""

    def __init__(self, spider: WebrefSpider[Any], targets: Targets) -> None:
        self._store, self._is_replay = spider.store, spider.archive is not None
        self._targets = targets
        self._named: defaultdict[Name, list[Followed]] = defaultdict(list)
        for target in targets.listed:
            if target.name:
                self._named[target.name].append(target)
        self._names = NameIndex(self._named, spider.tokenizer)
        self._given: set[tuple[str, Followed]] = set()
        self._stored: defaultdict[str, dict[Followed, Reference]] = defaultdict(dict)
        self._posts: defaultdict[tuple[str, Followed], list[Reference]] = defaultdict(list)
        self._pages: defaultdict[Followed, dict[str, Reference]] = defaultdict(dict)
        self._counts: Counter[Followed] = Counter()
        self.stored_pages: dict[str, Reference] = {}  # by key, one reference of each page
        with spider.store.read() as connection:
            stored = list(earlier_references(connection, spider.account_id, targets.listed))
        for target, old in stored:
            if old.private.withdrawn and old.private.definition == target.definition:
                continue
            key = url_key(as_url(old.url))
            self._stored[key][target] = old
            if old.private.origin == "service":
                self._posts[old.source, target].append(old)
            elif old.state != "lost" or datetime.now(UTC) - old.fetched_at < _LOST_ARE_RECHECKED_FOR:
                self.stored_pages[key] = self._pages[target][key] = old
            self._counts[target] += old.state != "lost"

    def pages_of(self, target: Followed) -> dict[str, Reference]:
        """By key, its stored pages that may be read again."""
        return self._pages[target]

    def count_of(self, target: Followed) -> int:
        """Of its stored pages and posts."""
        return max(self._counts[target], len(self._pages[target]))

    async def on_page(self, page: Page, place: Place, only: Followed | None = None) -> list[Reference]:
        stored = self._stored.get(place.key, {})
        remembered = [old.private.link_url for old in stored.values() if old.private.link_url]
        written = {
            target: one for name, one in self._names.read(page).items() for target in self._named[name]
        }
        named = dict.fromkeys(target for target, one in written.items() if one.occurrences)
        matches = await self._targets.links_on(
            page, partial(place.reach, is_named=bool(named)), remembered, with_dois=place.is_chosen
        )
        found = [
            self._found(page, place, target, matches.links.get(target, []), written.get(target, _UNNAMED))
            for target in dict.fromkeys((*matches.links, *named))
            # Half a passage would look reworded.
            if only in (None, target) and not (place.is_cut and target in stored)
            if self._is_first(place.key, target)
        ]
        for target, old in stored.items():
            is_same_kind = (old.private.origin == "service") == (place.origin == "service")
            is_comparable = is_same_kind and only in (None, target)
            if (
                is_comparable
                and not (place.is_diverted or place.is_cut)
                and target not in matches.links
                and target not in named
            ):
                found += await self._not_found(old, target, page, place, matches)
        return found

    async def _not_found(
        self, old: Reference, target: Followed, page: Page, place: Place, matches: Matches
    ) -> list[Reference]:
        # Any link may lead to a target whose own redirect could not be looked up.
        unchecked = page.links if target in self._targets.unreached else matches.unchecked
        unchecked = unchecked if old.private.link_url else []
        if old.private.definition != target.definition:  # the edit is the user's, not the page's
            if old.state != "lost" and place.at >= old.fetched_at and is_fully_read(old, page, unchecked):
                await write_aside(self._store, withdraw, old, target)
        elif is_missing(old, page, target.scope, unchecked):
            return [] if await self._is_still_named(old, target, page) else [*self._lost(old, target, place)]
        return []

    async def _is_still_named(self, old: Reference, target: Followed, page: Page) -> bool:
        if not target.aliases:
            return False
        return is_still_named(old, await read_aside(self._store, stored_wording, old), page, target.aliases)

    def gone(self, place: Place) -> Iterator[Reference]:
        """The page's server says that it no longer exists."""
        for target, old in self._stored.get(place.key, {}).items():
            if old.private.origin != "service":
                yield from self._lost(old, target, place)

    async def in_post(
        self, hit: Hit, target: Followed, source: str, publisher: str | None, at: datetime
    ) -> list[Reference]:
        """What a service's post or comment says, if it is about the target at all."""
        place = Place(hit.url, source, "service", at, published_at=hit.published_at)
        comment = " ".join((hit.comment or "").split())
        try:
            page = _page_of_post(hit, escape(comment) if hit.html is None else hit.html)
            found = await self.on_page(page, place, only=target) if hit.about is None else []
        except PageError:  # past a limit
            return []
        if hit.about and target in self._targets.match(hit.about) and self._is_first(place.key, target):
            item = self._reference(page, place, target)
            item.passage, item.pattern = comment or None, "comment"
            item.href = item.private.link_url = hit.about
            found.append(item)
        for item in found:
            item.author = hit.author or None
            item.publisher = item.private.site_name = publisher
        return found

    async def unlisted(
        self, source: str, target: Followed, urls: Collection[str], at: datetime
    ) -> list[Reference]:
        """The stored posts that a source's complete answer, these URLs, no longer has."""
        keys = set(map(url_key, urls))
        lost: list[Reference] = []
        for old in self._posts.get((source, target), ()):
            link = old.private.link_url
            if url_key(old.url) in keys or old.state == "lost":
                continue
            if old.private.definition != target.definition:  # the edit is the user's, not the post's
                await write_aside(self._store, withdraw, old, target)
            # Under another scope, or an address of the target that is unknown today, it was not asked for.
            elif old.private.scope in ("page", target.scope) and (
                target in self._targets.match(link, old.url) if link else target.aliases
            ):
                lost += self._lost(old, target, Place(old.url, source, "service", at))
        return lost

    def spellings_at(self, source: str, target: Followed) -> list[str]:
        urls = (old.private.link_url for old in self._posts.get((source, target), ()) if old.state != "lost")
        return list(dict.fromkeys(filter(None, urls)))

    def _is_first(self, key: str, target: Followed) -> bool:
        is_first = (key, target) not in self._given
        self._given.add((key, target))
        return is_first

    def _reference(self, page: Page, place: Place, target: Followed) -> Reference:
        item = Reference(
            url=place.url,
            target=target.given,
            same_site=any(same_site(page.url, url.url) for url, _ in target.addresses),
            source=place.source,
            fetched_at=place.at,
            published_at=place.published_at,
        )
        item.private.page, item.private.rendered = page, page.layout is not None
        item.private.origin, item.private.scope = place.origin, target.scope
        self._describe(item, target, place)
        return item

    def _describe(self, item: Reference, target: Followed, place: Place) -> None:
        how = item.private
        how.target_kind, how.definition, how.aliases = target.kind, target.definition, target.aliases
        how.is_own = target.kind != "url" or self._is_replay or not place.is_public

    def _found(
        self, page: Page, place: Place, target: Followed, links: list[Link], written: Written
    ) -> Reference:
        item = self._reference(page, place, target)
        how = item.private
        how.links = sorted(links, key=lambda link: link.element.index)
        anchors = {link.element for link in links}
        how.occurrences = [
            name
            for name in written.occurrences
            if not anchors or anchors.isdisjoint((name.element, *name.element.ancestors()))
        ]
        domains = [url.url for url, scope in target.addresses if scope == "domain"]
        how.listings = {link for link in links if any(is_listing(link.url, domain) for domain in domains)}
        how.namesakes = written.namesakes
        how.link_url, how.target_title = links[0].url if links else None, self._targets.titles.get(target)
        return item

    def _lost(self, old: Reference, target: Followed, place: Place) -> Iterator[Reference]:
        is_news = old.state != "lost" and not old.private.withdrawn and place.at >= old.fetched_at
        if is_news and self._is_first(url_key(as_url(old.url)), target):
            lost = replace(old, state="lost", fetched_at=place.at, errors=[])
            self._describe(lost, target, place)
            yield lost


def _page_of_post(hit: Hit, body: str) -> Page:
    """A post as a page, so that the stages read it like any other."""
    page = Page(f"<title>{escape(hit.title or '')}</title><article>{body}</article>", hit.url)
    page.check_limits()
    return page
