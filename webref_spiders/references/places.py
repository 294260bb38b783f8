"""Where a page came from, and what follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from scrapy.http import Response

from webref.addresses import is_internal_host, is_private
from webref.items import Origin, Reference
from webref.references.redirects import is_dead_end
from webref.urls import ListedUrl, as_url, host_of, url_key
from webref_spiders.download.responses import fetched_at, is_cut
from webref_spiders.references.lookups import Reach

# Values of `source` for what an account itself gave or chose.
_OWN_SOURCES = ("pages", "seeds", "archive", "feeds", "watch")


@dataclass(frozen=True)
class Place:
    url: str  # as it is to be reported
    source: str
    origin: Origin
    at: datetime
    is_claimed: bool = False  # the user, a source or an earlier run says that it links to a target
    is_diverted: bool = False  # it was redirected to the front page, a sign-in form or the like
    is_inside: bool = False  # its server had a private address
    is_cut: bool = False  # an archive has only its beginning
    published_at: str | None = None  # as its service or feed says

    @property
    def key(self) -> str:
        return url_key(as_url(self.url))

    @property
    def is_chosen(self) -> bool:
        """By the account, and not by a source."""
        return self.source in _OWN_SOURCES

    @property
    def is_public(self) -> bool:
        """Whether any account could have found and read it."""
        is_given = self.origin == "listed" or self.is_chosen
        return not (is_given or self.is_inside or is_internal_host(host_of(as_url(self.url))))

    def reach(self, is_linked: bool, *, is_named: bool) -> Reach:
        """A source's hit has what it was listed for in plain sight. Its other links are near misses."""
        if not self.is_chosen and (is_linked or is_named):
            return Reach.NONE
        if self.origin == "service":
            return Reach.SHORT_LINKS
        return Reach.WHOLE_SITES if self.is_claimed and not is_linked else Reach.OTHER_HOSTS


def place_of(response: Response, pages: Mapping[str, ListedUrl], stored: Mapping[str, Reference]) -> Place:
    """A page behind redirects keeps the name that the user gave, or else that an earlier run stored."""
    assert response.request is not None
    urls = [*response.meta.get("redirect_urls", ()), response.url]
    keys = list(map(url_key, urls))
    listed = next(filter(None, map(pages.get, keys)), None)
    old = next(filter(None, map(stored.get, keys)), None)
    given = response.meta.get("given") or (listed and listed.given)
    source = "pages" if listed else response.meta["source"]
    # The entry that gave its date has long left the feed.
    dated = old.published_at if old and old.source == "feeds" else None
    return Place(
        url=given or (old.url if old else response.url.partition("#")[0]),
        source=source,
        origin="listed" if given or (old and old.private.origin == "listed") else "found",
        at=fetched_at(response.request),
        is_claimed=source not in ("seeds", "feeds", "watch") or old is not None,
        is_diverted=is_dead_end(urls[0], response.url),
        is_inside=response.ip_address is not None and is_private(str(response.ip_address)),
        is_cut=is_cut(response),
        published_at=response.meta.get("published_at") or dated,
    )
