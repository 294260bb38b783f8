"""RFC 6265 over plain lists, in Playwright's format, which a queue, the store and the browser share."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import urlsplit

from scrapy.http import Response

from webref.urls import host_of, site_of

Cookie = dict[str, Any]

# As in a browser.
_MAX_COOKIES, _MAX_LENGTH, _MAX_AGE = 180, 4096, 400 * 24 * 3600
_UNTIL_CLOSED = -1


def cookies_of(response: Response) -> list[Cookie]:
    """Those of the reply and of the redirects that led to it."""
    return list(response.request.meta.get("cookies", ())) if response.request else []


def cookie_header(cookies: Sequence[Cookie], url: str) -> str:
    parts, host = urlsplit(url), host_of(url)
    path = parts.path or "/"
    sent = [
        cookie
        for cookie in cookies
        if _is_live(cookie)
        and _covers(cookie["domain"], host)
        and (path == cookie["path"] or path.startswith(cookie["path"].rstrip("/") + "/"))
        and (parts.scheme == "https" or not cookie["secure"])
    ]
    sent.sort(key=lambda cookie: -len(cookie["path"]))
    return "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in sent)


def with_cookies(cookies: Sequence[Cookie], set_cookie: Iterable[bytes], url: str) -> list[Cookie]:
    """The cookies after a reply from `url` with these Set-Cookie headers."""
    given = (_parse(line.decode(errors="replace"), url) for line in set_cookie if len(line) <= _MAX_LENGTH)
    latest = {(each["name"], each["domain"], each["path"]): each for each in (*cookies, *given) if each}
    return list(filter(_is_live, latest.values()))[-_MAX_COOKIES:]


def _parse(line: str, url: str) -> Cookie | None:
    (name, is_pair, value), *rest = (part.partition("=") for part in line.split(";"))
    attributes = {key.strip().lower(): text.strip() for key, _, text in rest}
    host, domain = host_of(url), attributes.get("domain", "").lstrip(".").lower()
    if not (is_pair and name.strip() and line.isprintable()):
        return None
    if domain and not (_covers(f".{domain}", host) and len(domain) >= len(site_of(url))):
        return None
    path = attributes.get("path", "")
    return {
        "name": name.strip(),
        "value": value.strip(),
        "domain": f".{domain}" if domain and not host[-1].isdigit() else host,
        "path": path if path.startswith("/") else urlsplit(url).path.rpartition("/")[0] or "/",
        "expires": _expiry(attributes),
        "secure": "secure" in attributes,
        "httpOnly": "httponly" in attributes,
    }


def _expiry(attributes: dict[str, str]) -> float:
    now = time.time()
    with suppress(KeyError, ValueError):
        return now + max(0, min(int(attributes["max-age"]), _MAX_AGE))
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(attributes.get("expires", "")):
            return max(0, min(mktime_tz(date), now + _MAX_AGE))
    return _UNTIL_CLOSED


def _covers(domain: str, host: str) -> bool:
    """A leading dot takes in subdomains."""
    return f".{host}".endswith(domain) if domain.startswith(".") else host == domain


def _is_live(cookie: Cookie) -> bool:
    return bool(cookie["expires"] == _UNTIL_CLOSED or cookie["expires"] > time.time())
