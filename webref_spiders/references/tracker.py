"""Turns pages and posts into references, and decides which stored ones are lost."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from html import escape

from webref.errors import PageError
from webref.items import Origin, Reference
from webref.page import Link, Page
from webref.references.losses import is_missing
from webref.urls import ListedUrl, as_url, same_site, url_key
from webref_spiders.references.targets import Matches, Targets
from webref_spiders.sources import Hit

# A page that was down or edited by mistake is back within this time, or stays as it is.
_LOST_ARE_RECHECKED_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Place:
    """Where a page came from, and when."""

    url: str  # as it is to be reported
    source: str
    origin: Origin
    at: datetime
    is_claimed: bool = False  # the user, a source or an earlier run says that it links to a target
    is_diverted: bool = False  # it was redirected to the front page, a sign-in form or the like

    @property
    def key(self) -> str:
        return url_key(as_url(self.url))


class ReferenceTracker:
    """Gives each page and target once in a run."""

    def __init__(self, targets: Targets, stored: Iterable[Reference]) -> None:
        self._targets = targets
        self._given: set[tuple[str, ListedUrl]] = set()
        self._stored: defaultdict[str, dict[ListedUrl, Reference]] = defaultdict(dict)
        self._posts: defaultdict[tuple[str, ListedUrl], list[Reference]] = defaultdict(list)
        self.stored_pages: dict[str, Reference] = {}  # by key, one reference of each page
        by_spelling = {target.given: target for target in targets.listed}
        for old in stored:
            key, target = url_key(as_url(old.url)), by_spelling[old.target]
            self._stored[key][target] = old
            if old.private.origin == "service":
                self._posts[old.source, target].append(old)
            elif old.state != "lost" or datetime.now(UTC) - old.fetched_at < _LOST_ARE_RECHECKED_FOR:
                self.stored_pages[key] = old

    async def on_page(self, page: Page, place: Place, only: ListedUrl | None = None) -> list[Reference]:
        stored = self._stored.get(place.key, {})
        remembered = [old.private.link_url for old in stored.values() if old.private.link_url]
        matches = await self._targets.links_on(page, is_claimed=place.is_claimed, remembered=remembered)
        found = [
            self._linked(page, place, target, links)
            for target, links in matches.links.items()
            if only in (None, target) and self._is_first(place.key, target)
        ]
        for target, old in stored.items():
            is_same_kind = (old.private.origin == "service") == (place.origin == "service")
            is_comparable = is_same_kind and only in (None, target)
            if is_comparable and not place.is_diverted and self._is_missing(old, target, page, matches):
                found += self._lost(old, target, place.at)
        return found

    def _is_missing(self, old: Reference, target: ListedUrl, page: Page, matches: Matches) -> bool:
        if target in matches.links:
            return False
        # Any link may lead to a target whose own redirect could not be looked up.
        unchecked = page.links if target in self._targets.unreached else matches.unchecked
        return is_missing(old, page, self._targets.scope, unchecked)

    def gone(self, place: Place) -> Iterator[Reference]:
        """The page's server says that it no longer exists."""
        for target, old in self._stored.get(place.key, {}).items():
            if old.private.origin != "service":
                yield from self._lost(old, target, place.at)

    async def in_post(
        self, hit: Hit, target: ListedUrl, source: str, publisher: str | None, at: datetime
    ) -> list[Reference]:
        """What a service's post or comment says, if it is about the target at all."""
        place = Place(hit.url, source, "service", at)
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

    def unlisted(
        self, source: str, target: ListedUrl, urls: Collection[str], at: datetime
    ) -> list[Reference]:
        """The stored posts that a source's complete answer, these URLs, no longer has."""
        keys = set(map(url_key, urls))
        return [
            lost
            for old in self._posts.get((source, target), ())
            # Under another scope, or an address of the target that is unknown today, it was not asked for.
            if url_key(old.url) not in keys and target in self._targets.match(old.private.link_url or "")
            if old.private.scope in ("page", self._targets.scope)
            for lost in self._lost(old, target, at)
        ]

    def spellings_at(self, source: str, target: ListedUrl) -> list[str]:
        urls = (old.private.link_url for old in self._posts.get((source, target), ()) if old.state != "lost")
        return list(dict.fromkeys(filter(None, urls)))

    def _is_first(self, key: str, target: ListedUrl) -> bool:
        is_first = (key, target) not in self._given
        self._given.add((key, target))
        return is_first

    def _reference(self, page: Page, place: Place, target: ListedUrl) -> Reference:
        item = Reference(
            url=place.url,
            target=target.given,
            same_site=same_site(page.url, target.url),
            source=place.source,
            fetched_at=place.at,
        )
        item.private.page, item.private.rendered = page, page.layout is not None
        item.private.origin, item.private.scope = place.origin, self._targets.scope
        return item

    def _linked(self, page: Page, place: Place, target: ListedUrl, links: list[Link]) -> Reference:
        item = self._reference(page, place, target)
        item.private.links = sorted(links, key=lambda link: link.element.index)
        item.private.link_url, item.private.target_title = links[0].url, self._targets.titles.get(target)
        return item

    def _lost(self, old: Reference, target: ListedUrl, at: datetime) -> Iterator[Reference]:
        if old.state != "lost" and at >= old.fetched_at and self._is_first(url_key(as_url(old.url)), target):
            yield replace(old, state="lost", fetched_at=at, errors=[])


def _page_of_post(hit: Hit, body: str) -> Page:
    """A post as a page, so that the stages read it like any other."""
    page = Page(f"<title>{escape(hit.title or '')}</title><article>{body}</article>", hit.url)
    page.check_limits()
    return page
