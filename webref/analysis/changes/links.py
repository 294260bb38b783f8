"""Where a block's links lead, however they are spelt."""

import re
from urllib.parse import parse_qsl

from webref.analysis.changes.blocks import Block
from webref.urls import resolve, url_key

# Beyond the campaign tags that `url_key` drops: what identifies a visitor, a position or a moment,
# as in `?PHPSESSID=9f3c` or `?from=top`.
_PASSING_NAME = re.compile(
    r"_.*|.*(?:sess(?:ion)?(?:_?id)?|token|nonce|csrf|signature)|x-amz-.*|sid|sig|expires|policy|key-pair-id|hash"
    r"|t|ts|time|timestamp|cb|cache(?:buster)?|nocache|rand|random|rnd|ref(?:err?er)?|ref_|from|source|src|via|pos"
    r"|position|rank|sr|qid|spm|trk|tracking.*|click_?id|campaign|intcmp|cmp|iref|scid|return(?:_?(?:to|url))?"
    r"|redirect(?:_?(?:to|ur[il]))?|next|continue",
    re.I,
)
_IDENTIFYING_NAME = re.compile(r".*id|v|p|q|no|url|file|doc|list|page|item|key", re.I)
_PASSING_VALUE = re.compile(r"1\d{9}(?:\d{3})?|(?=\D*\d)[\w=+/-]{20,}")
# These name a session or a time on some sites, and a shop, a question or a topic on others.
_AMBIGUOUS_NAMES = frozenset({"sid", "qid", "scid", "t", "policy"})
_SERIAL_NUMBER = re.compile(r"[a-z]{0,2}[-_]?\d{1,9}", re.I)
_VERSION = re.compile(r"[\d.]+")
# A referral tag, an ASP.NET session, and the language that the site would choose anyway.
_PASSING_IN_PATH = re.compile(r"/ref=.*|/\(s\(\w+\)\)|/(?:en|ja)(?:-[a-z]{2})?(?=/|$)", re.I)
_DOCUMENT = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|csv|zip|gz|exe|dmg)\b", re.I)


def has_document(hrefs: tuple[str, ...]) -> bool:
    return any(map(_DOCUMENT.search, hrefs))


def destinations(base_url: str, hrefs: tuple[str, ...]) -> set[str]:
    return {_destination(url) for href in hrefs if (url := resolve(base_url, href))}


def entry_address(entry: Block) -> str:
    """Two entries of a feed with the same words are two entries if they lead to different places."""
    return "".join(destinations(entry.page.url, entry.hrefs[:1]))


def _destination(url: str) -> str:
    """The URL's key, without the parameters that differ from one visitor or minute to the next."""
    path, _, query = url_key(url).partition("?")
    kept = [f"{name}={value}" for name, value in parse_qsl(query, True) if not _is_passing(name, value, path)]
    return "&".join([_PASSING_IN_PATH.sub("", path), *kept])


def _is_passing(name: str, value: str, path: str) -> bool:
    if name in ("v", "ver") and _VERSION.fullmatch(value):
        return not _DOCUMENT.search(path) or _PASSING_VALUE.fullmatch(value) is not None
    if name.lower() in _AMBIGUOUS_NAMES and _SERIAL_NUMBER.fullmatch(value):
        return False
    if _PASSING_NAME.fullmatch(name):
        return True
    return not _IDENTIFYING_NAME.fullmatch(name) and _PASSING_VALUE.fullmatch(value or name) is not None
