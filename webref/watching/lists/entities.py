"""Ampersands in exported markup. `html.unescape` would read the query `&copy=1` as `©=1`."""

import html
import re
from html.entities import html5

_AMPERSAND = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)?")


def escape_bare_ampersands(markup: str) -> str:
    """Only a whole entity, with its semicolon, stays one."""
    return _AMPERSAND.sub(_escaped, markup)


def _escaped(found: re.Match[str]) -> str:
    name = found[1] or ""
    return found[0] if name.startswith("#") or name in html5 else f"&amp;{name}"


def unescape_attribute(value: str) -> str:
    return html.unescape(escape_bare_ampersands(value))
