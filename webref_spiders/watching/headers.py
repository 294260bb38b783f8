"""A site's own headers, which may hold its owner's password, go to that site alone."""

from typing import Any

from webref.urls import host_key


def own_headers(url: str, headers: dict[str, str]) -> dict[str, Any]:
    """The `meta` that has these headers sent to the site at `url`. Not for a request that is queued."""
    return {"own_headers": (url, headers)} if headers else {}


def headers_for(url: str, home: str, headers: dict[str, str]) -> dict[str, str]:
    """Those of the headers of the site at `home` that may go to `url`."""
    if not headers or not is_same_server(home, url) or (_is_secure(home) and not _is_secure(url)):
        return {}
    return {name.title(): value for name, value in headers.items()}


def is_same_server(one: str, other: str) -> bool:
    """The same host and port, `www.` aside. A subdomain is often somebody else's."""
    return host_key(one) == host_key(other)


def _is_secure(url: str) -> bool:
    return url.lower().startswith("https:")
