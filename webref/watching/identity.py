"""Which site an entry means. A site is known by its URL with the fragment, so one page can be several."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from urllib.parse import unquote

from webref.urls import ListedUrl
from webref.watching.model import Site

# Numbers the further sites at one URL. Browsers hide what follows `:~:` from the page's scripts.
_MARK = ":~:"
_NUMBER = re.compile(rf"{_MARK}\d+$")
# A place on the page, such as #top. A script's route has more to it, as in #/news or #tab=2.
_ANCHOR = re.compile(r"[^/!=?:]*")


def fragment_of(url: str) -> str:
    """Without what a browser's "copy link to highlight" adds."""
    fragment = url.partition("#")[2]
    return fragment if _NUMBER.search(fragment) else fragment.partition(_MARK)[0]


def site_key(url: str) -> str:
    """A text that all spellings of one site's URL share. Raises InputError for what is not a URL."""
    listed = ListedUrl.parse(url)
    fragment = unquote(fragment_of(listed.url)).rstrip("/!")
    return f"{listed.key}#{fragment}" if fragment else listed.key


def is_anchor_apart(one: str, other: str) -> bool:
    """Of two URLs of a page, one has no fragment and the other at most an anchor."""
    shorter, longer = sorted(site_key(url).partition("#")[2] for url in (one, other))
    return not shorter and _ANCHOR.fullmatch(longer) is not None


def options_key(site: Site, *, but: Iterable[str] = ()) -> str:
    options = {name: value for name, value in site.options.items() if name not in but}
    return json.dumps(options, sort_keys=True) if options else ""


# What tells apart the entries at one URL, the surest first. Their order in the list is no such sign.
_SIGNS: tuple[Callable[[Site], object], ...] = (options_key, lambda s: s.title, lambda s: s.include)


def addressed(entries: Sequence[Site], stored: Sequence[Site], *, loosely: bool = False) -> list[Site]:
    """Each entry under the URL of the stored site that it means, or under one that no site has.

    `stored` has the account's sites on the entries' pages. `loosely`: the list cannot state all options.
    """
    claims = _Claims(entries, stored)
    claims.match(lambda site: _NUMBER.search(site.url) and site_key(site.url))
    for sign in _SIGNS:
        claims.match(sign)
    claims.match(lambda site: site_key(site.url))
    # An entry that was edited past recognition.
    claims.match(lambda site: bool(site.options) and not _NUMBER.search(site.url), by=lambda site: True)

    on_page: defaultdict[str, list[Site]] = defaultdict(list)
    for site in stored:
        on_page[site.listed.key].append(site)
    taken = {site_key(site.url) for site in stored}
    numbers: defaultdict[str, count[int]] = defaultdict(lambda: count(2))
    placed = []
    for place, entry in enumerate(entries):
        url, meant, others = entry.url, claims.meant.get(place), on_page[entry.listed.key]
        if not meant and len(others) == 1 and _is_the_same(entry, others[0], loosely):
            meant = claims.unclaimed.pop(site_key(others[0].url), None)
        if meant:
            url = url if site_key(url) == site_key(meant.url) else meant.url
        else:
            while site_key(url) in taken:
                url = _numbered(entry.url, next(numbers[_unnumbered(entry)]))
            taken.add(site_key(url))
        placed.append(entry if url == entry.url else entry.model_copy(update={"url": url}))
    return placed


class _Claims:
    def __init__(self, entries: Sequence[Site], stored: Sequence[Site]) -> None:
        self.waiting = dict(enumerate(entries))
        self.unclaimed = {site_key(site.url): site for site in stored}
        self.meant: dict[int, Site] = {}

    def match(self, sign: Callable[[Site], object], by: Callable[[Site], object] | None = None) -> None:
        """Give each waiting entry a site at its URL with the same sign, which must not be empty."""
        alike: defaultdict[object, deque[str]] = defaultdict(deque)
        for key, site in self.unclaimed.items() if self.waiting else ():
            alike[_unnumbered(site), (by or sign)(site)].append(key)
        for place, entry in list(self.waiting.items()):
            if (value := sign(entry)) and (keys := alike[_unnumbered(entry), value]):
                self.meant[place] = self.unclaimed.pop(keys.popleft())
                del self.waiting[place]


def _is_the_same(entry: Site, only: Site, loosely: bool) -> bool:
    says_nothing_else = entry.options == only.options or (loosely and not entry.view)
    return says_nothing_else and is_anchor_apart(entry.url, only.url)


def _unnumbered(site: Site) -> str:
    return site_key(_NUMBER.sub("", site.url))


def _numbered(url: str, number: int) -> str:
    page, _, fragment = url.partition("#")
    return f"{page}#{fragment.partition(_MARK)[0]}{_MARK}{number}"
