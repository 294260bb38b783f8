"""Where a page came from, and what follows from that."""

from dataclasses import dataclass
from datetime import datetime

from webref.addresses import is_internal_host
from webref.items import Origin
from webref.urls import as_url, host_of, url_key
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
