"""Where a redirect or a forwarding page leads, and whether that is a new home at all."""

import re
from urllib.parse import parse_qsl, urlsplit

from w3lib.html import get_meta_refresh

from webref.page import Page
from webref.urls import host_key, resolve, site_of, url_key

_SIGN_IN_WORDS = r"(?:log|sign)[_-]?(?:in|on)|auth(?:orize)?|sso"
_TROUBLE_WORDS = (
    r"consent|not[_-]?found|40[34]|50[03]|errors?|maintenance|sorry|captcha|challenge|blocked"
    r"|suspended(?:page)?"
)
_SIGN_IN, _DEAD_END = (
    re.compile(rf"(?<![a-z0-9])(?:{words})(?:\.\w+)?(?:/|$)", re.IGNORECASE)
    for words in (_SIGN_IN_WORDS, f"{_SIGN_IN_WORDS}|{_TROUBLE_WORDS}")
)
# With more text than this, a page is there to be read, whatever its scripts or forms can do.
_TEXT_OF_A_STOPOVER = 500
_SCRIPTED_MOVE = re.compile(
    r"""\blocation(?:(?:\.href)?\s*=(?!=)|\.(?:replace|assign)\s*\()\s*(?:["'`]([^"'`\s]+)["'`]|([\w$]+))"""
)


def is_dead_end(old: str, new: str) -> bool:
    """Whether a redirect leads to the front page, a sign-in form or an error, and not to a new home."""
    if _path(old) and url_key(new) == host_key(new) and host_key(new) in (host_key(old), site_of(old)):
        return True
    return bool(_DEAD_END.search(_path(new))) and not _DEAD_END.search(_path(old))


def is_sign_in(asked: str, page: Page) -> bool:
    """Whether the request for one URL was sent on to a form to sign in with."""
    if url_key(asked) == url_key(page.url) or _SIGN_IN.search(_path(asked)):
        return False
    if _SIGN_IN.search(_path(page.url)):
        return True
    ways_back = (resolve(asked, value) for _, value in parse_qsl(urlsplit(page.url).query) if "/" in value)
    leads_back = any(url and url_key(url) == url_key(asked) for url in ways_back)
    has_password = page.tree.css_first("input[type=password i]") is not None
    return has_password and (leads_back or len(page.text) < _TEXT_OF_A_STOPOVER)


def _path(url: str) -> str:
    return url_key(url).partition("?")[0].partition("/")[2]


def forwards_to(page: Page) -> str | None:
    """Where a page sends its reader on to, by a refresh or, if it says little else, by script."""
    is_stopover = len(page.text) < _TEXT_OF_A_STOPOVER
    ignored = ("script",) if is_stopover else ("script", "noscript")
    if refresh := get_meta_refresh(page.html, page.url, ignore_tags=ignored)[1]:
        return resolve(page.url, refresh)
    script = "\n".join(node.text() for node in page.tree.css("script")) if is_stopover else ""
    if not (move := _SCRIPTED_MOVE.search(script)):
        return None
    written = move[1]
    if not written and (given := re.search(rf"""{re.escape(move[2])}\s*=\s*["'`]([^"'`\s]+)["'`]""", script)):
        written = given[1]
    return resolve(page.url, written.replace("\\/", "/").replace("\\u0026", "&")) if written else None
