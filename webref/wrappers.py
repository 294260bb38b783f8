"""Reads the real address out of a redirector's URL, without a request."""

import re
from collections.abc import Collection
from urllib.parse import parse_qsl, unquote, urlsplit

from webref.urls import host_of

# Wrappers do nest (a mail scanner round a tracker round a search result), but not deeper than this.
_MAX_LAYERS = 5

# The address is the rest of the URL, where the scheme may be missing.
_PREFIX_WRAPPER = re.compile(
    r"https?://(?:www\.)?(?:"
    r"(?:href\.li|anonym\.to|jump\.[25]ch\.net|jump5\.ch|pinktower\.com)/?\?"
    r"|ime\.(?:nu|st)/"
    r"|web\.archive\.org/web/\d+(?:[a-z]{2}_)?/"
    r"|b\.hatena\.ne\.jp/entry/(?P<secure>s/)?(?=[^/]+[.:])"
    r")(?P<address>.+)",
    re.IGNORECASE,
)
_REDIRECT_HOST = re.compile(r"(?:lm?|out|link|redirect|go|click|jump|rd)\..+\..+|.+\.safelinks\..+")
# Share buttons carry a URL too, even on the hosts of redirectors.
_SHARING = re.compile(r"share|intent|submit|bookmarklet|/(?:add|save|pin|post)(?:[/.]|$)", re.IGNORECASE)
_REDIRECT_STEP = re.compile(
    r"(?:url|l|r|rd|redir|redirect(?:or|ion)?|redirect[_-]?(?:to|url|link)|out(?:going|bound|link)?|away"
    r"|go(?:to)?|jump|exit|leaving|link|linkfilter|click|apiclick|external(?:[_-]?link)?|re|bin)(?:\.\w{2,4})?",
    re.IGNORECASE,
)
_ADDRESS_PARAMETER = re.compile(
    r"url|q|u|uri|uddg|z|to|target|dest(?:ination)?|link|href|redirect(?:_?(?:to|url))?|goto|out",
    re.IGNORECASE,
)
_SHORTENERS = frozenset(
    "t.co bit.ly j.mp goo.gl tinyurl.com ow.ly buff.ly is.gd htn.to lnkd.in dlvr.it ift.tt fb.me x.gd "
    "t.ly rb.gy cutt.ly wp.me doi.org dx.doi.org trib.al tiny.cc urx.nu p.tl".split()
)
# These are common, and lead into one site only.
_OWN_SHORTENERS = {"youtu.be": "youtube.", "amzn.to": "amazon.", "amzn.asia": "amazon."}


def unwrap(url: str) -> str:
    """The URL that a wrapper leads to, or the URL itself."""
    for _ in range(_MAX_LAYERS):
        inner = _inner(url)
        if inner is None or not inner.lower().startswith(("http://", "https://")) or not host_of(inner):
            break
        url = inner
    return url


def _inner(url: str) -> str | None:
    if wrapped := _PREFIX_WRAPPER.match(url):
        address = wrapped["address"]
        if re.match(r"https?%3a", address, re.IGNORECASE):
            address = unquote(address)
        scheme = re.match(r"([a-z]+):/*(?!\d)", address, re.IGNORECASE)
        if scheme:
            return f"{scheme[1]}://{address[scheme.end() :]}"
        return ("https://" if wrapped["secure"] else "http://") + address
    if "?" not in url or not host_of(url) or not _is_redirector(url):
        return None
    query = urlsplit(url).query
    if re.match(r"https?(?::|%3a)", query, re.IGNORECASE):
        return query if ":" in query[:6] else unquote(query)
    values = (value for name, value in parse_qsl(query) if _ADDRESS_PARAMETER.fullmatch(name))
    return next((value for value in values if value.lower().startswith("http")), None)


def _is_redirector(url: str) -> bool:
    path = urlsplit(url).path
    if _SHARING.search(path):
        return False
    last_step = path.rstrip("/").rpartition("/")[2]
    return bool(_REDIRECT_STEP.fullmatch(last_step) or _REDIRECT_HOST.fullmatch(host_of(url)))


def is_doi(url: str) -> bool:
    return host_of(url).removeprefix("www.") in ("doi.org", "dx.doi.org")


def hides_address(url: str, sites: Collection[str]) -> bool:
    """Whether this looks like a short link or counter that may lead to one of the sites."""
    host = host_of(url).removeprefix("www.")
    if host in _OWN_SHORTENERS:
        return any(site.startswith(_OWN_SHORTENERS[host]) for site in sites)
    parts = urlsplit(url)
    steps = parts.path.strip("/").split("/")
    # Not /link/ or /r/ alone: those are as often a page of links or a forum.
    is_counter = _REDIRECT_STEP.fullmatch(steps[-1]) and parts.query
    is_short_path = len(steps) == 2 and steps[0] in ("go", "goto", "out", "jump", "redirect", "recommends")
    return host in _SHORTENERS or bool(is_counter and not _SHARING.search(parts.path)) or is_short_path
