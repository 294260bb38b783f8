"""The one definition of "the same URL" and "the same site"."""

import ipaddress
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import quote, unquote, unquote_to_bytes, urljoin, urlsplit

import idna
from tldextract import TLDExtract

from webref.errors import InputError

Scope = Literal["page", "prefix", "domain"]

_TRACKING = re.compile(
    r"utm_.*|pk_(?:campaign|kwd|source|medium|content)|mtm_.*|_hs(?:enc|mi)|__hs.*|hsctatracking|mc_[ce]id"
    r"|fbclid|[gdy]clid|gclsrc|[gw]braid|gad_source|msclkid|ttclid|twclid|igshid|srsltid|mkt_tok|_ga|_gl"
    r"|ref_src|ref_url|n_cid|cmpid|ocid|icid|ncid|phpsessid|jsessionid",
    re.IGNORECASE,
)
_REFERRAL = re.compile(r"ref(?:err?er)?|ref_?(?:source|site|domain)|source|src|via|from", re.IGNORECASE)
_PATH_TAIL = re.compile(r"(?:/|/(?:index|default)\.(?:s?html?|php|aspx?|jsp|cgi))+$", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)+(?:[a-z]{2,}|xn--[a-z0-9-]+)|localhost")
_LABEL = re.compile(r"[a-z][a-z0-9_-]{0,62}")
_HREF_PADDING = "".join(map(chr, range(0x21))) + "\u3000"
# Decoding these would change how the URL splits.
_KEPT_ESCAPE = re.compile(r"(%(?:2[5F]|3F|23))", re.IGNORECASE)

# The bundled list only: the default would download it.
_suffixes = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


@dataclass(frozen=True, slots=True)
class ListedUrl:
    """A URL from the user: `given` goes back in results, `url` is fetched."""

    given: str
    url: str

    @classmethod
    @lru_cache(maxsize=8192)
    def parse(cls, text: str) -> "ListedUrl":
        """Accept a URL as people type it, or raise InputError with the reason."""
        given = text.strip().strip("\ufeff\u200b")
        # A Japanese keyboard makes the whole address full-width; the path may be so on purpose.
        url = unicodedata.normalize("NFKC", given) if re.match(r"[Ａ-Ｚａ-ｚ]+[：．]", given) else given
        if not _SCHEME.match(url):
            url = "https://" + url.removeprefix("//")
        elif not url.lower().startswith(("http://", "https://")):
            raise InputError("only http and https URLs can be fetched")
        host = host_of(url)
        # A single word is a host only after a scheme; alone, it is a heading or a note.
        is_host = _HOST.fullmatch(host) or _is_address(host) or ("://" in given and _LABEL.fullmatch(host))
        if not is_host or "@" in given.partition("/")[0]:
            raise InputError("not a URL")
        return cls(given, url)

    @property
    def key(self) -> str:
        return url_key(self.url)

    @property
    def has_scheme(self) -> bool:
        return "://" in unicodedata.normalize("NFKC", self.given[:8])


def as_url(given: str) -> str:
    """The URL behind an item's `url` or `target`, which are kept as the user typed them."""
    return given if given[:8].lower().startswith(("http://", "https://")) else ListedUrl.parse(given).url


def host_of(url: str) -> str:
    """The lower-case ASCII host, or "" where the URL has no valid host and port."""
    try:
        parts = urlsplit(url)
        _ = parts.port
        host = (parts.hostname or "").rstrip(".")
        return host if host.isascii() else idna.encode(host, uts46=True).decode()
    except ValueError:
        return ""


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def resolve(base: str, href: str) -> str | None:
    """The http(s) URL that an href leads to, or None for any other or malformed one."""
    href = href.strip(_HREF_PADDING)
    path, mark, query = href.partition("?")
    try:
        url = urljoin(base, path.replace("\\", "/") + mark + query)
    except ValueError:
        return None
    return url if url[:8].lower().startswith(("http://", "https://")) and host_of(url) else None


@lru_cache(maxsize=8192)
def url_key(url: str) -> str:
    """A text that all spellings of one URL share, such as `example.org/a?b=1`."""
    host = host_of(url)
    if not host:
        return url
    parts = urlsplit(url)
    host = f"[{host}]" if ":" in host else host.removeprefix("www.")
    if parts.port not in (None, 80, 443):
        host += f":{parts.port}"
    path = _PATH_TAIL.sub("", _SESSION_IN_PATH.sub("", _one_spelling(_without_dots(parts.path))))
    query = "&".join(sorted(_query_pairs(parts.query)))
    return f"{host}{path}?{query}" if query else host + path


def host_key(url: str) -> str:
    """The host and port of `url_key`, such as `example.org:8080`."""
    return url_key(url).partition("?")[0].partition("/")[0]


def _without_dots(path: str) -> str:
    return urlsplit(urljoin("http://host/", "/." + path)).path if "/." in path else path


def _one_spelling(text: str, safe: str = "/:@!$&'()*+,;=") -> str:
    pieces = _KEPT_ESCAPE.split(text)
    return "".join(
        piece.upper() if index % 2 else quote(unquote_to_bytes(piece.encode(errors="replace")), safe)
        for index, piece in enumerate(pieces)
    )


def _query_pairs(query: str) -> Iterable[str]:
    for pair in filter(None, query.split("&")):
        name, _, value = (
            quote(unquote_to_bytes(part.replace("+", " ").encode(errors="replace")), "/:,@")
            for part in pair.partition("=")
        )
        if not _TRACKING.fullmatch(name):
            yield f"{name}={value}"


def without_referral(url: str, referrer: str = "") -> str:
    """Without a parameter that says which site the link is on, such as `?ref=diary.example`.

    It is no part of `url_key`, since a target may itself be told from others by such a parameter.
    """
    address, _, query = url.partition("#")[0].partition("?")
    if not query:
        return url
    host = host_of(referrer).removeprefix("www.")
    own = {host, host.partition(".")[0], site_of(referrer).partition(".")[0]} if host else set()

    def is_referral(pair: str) -> bool:
        name, _, value = pair.partition("=")
        said = unquote(value).lower().rpartition("://")[2].partition("/")[0].partition(":")[0]
        return bool(_REFERRAL.fullmatch(name) and (said in own or _HOST.fullmatch(said)))

    kept = [pair for pair in query.split("&") if not is_referral(pair)]
    return url if len(kept) > query.count("&") else f"{address}?{'&'.join(kept)}".removesuffix("?")


def site_of(url: str) -> str:
    """The registered domain. Tenants of listed hosting services (github.io) are sites of their own."""
    return _registered_domain(host_of(url))


@lru_cache(maxsize=8192)
def _registered_domain(host: str) -> str:
    if _is_address(host):
        return host
    return _suffixes(host).top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


def same_site(one: str, other: str) -> bool:
    return site_of(one) == site_of(other)


class TargetIndex:
    """Finds the targets that a URL counts for, in time that does not grow with their number."""

    def __init__(self, targets: Iterable[ListedUrl] = (), scope: Scope = "page") -> None:
        self.scope = scope
        self._targets: dict[str, list[ListedUrl]] = {}
        for target in targets:
            self.add(target)

    def add(self, target: ListedUrl) -> None:
        known = self._targets.setdefault(self._keys(target.url)[0], [])
        if all(other.key != target.key for other in known):
            known.append(target)

    def match(self, url: str) -> list[ListedUrl]:
        found = (target for key in self._keys(url) for target in self._targets.get(key, ()))
        return list(dict.fromkeys(found))

    def _keys(self, url: str) -> list[str]:
        """The URL's own key in this scope, then each wider key that contains it."""
        key = url_key(url)
        if self.scope == "page":
            return [key]
        steps = key.partition("?")[0].split("/")
        if self.scope == "prefix":
            return [key, *("/".join(steps[:end]) for end in range(len(steps), 0, -1))]
        labels = steps[0].split(".")
        return [".".join(labels[start:]) for start in range(len(labels))]
