"""Plain mail addresses as a destination: stored as `mailto:a@b`, and sent through WEBREF_MAIL_URL."""

import re
import unicodedata
from urllib.parse import quote, unquote

from webref.errors import InputError
from webref.text.cleaning import shortened

MAX_ADDRESSES = 50
_PREFIX = "mailto:"
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@(?:[a-z0-9-]{1,63}\.)+[a-z][a-z0-9-]{1,62}", re.ASCII | re.IGNORECASE)
# As mail programs copy it: Desk <desk@mihon.example>
_WITH_A_NAME = re.compile(r'(?:"[^"]{0,100}"|[^,;、<>@"]{0,100}) *<([^<>]*)>')


def addresses_in(text: str) -> list[str]:
    """Empty for a URL. Raises InputError."""
    if "://" in text or "@" not in (text := unicodedata.normalize("NFKC", text)):
        return []
    words = re.split(r"[\s,;、]+", _WITH_A_NAME.sub(r" \1 ", text).lower())
    addresses = sorted({word.removeprefix(_PREFIX) for word in words} - {""})
    for address in addresses:
        if not _ADDRESS.fullmatch(address):
            # With a colon it is a mistyped URL, and may hold a password.
            raise InputError(f"'{'…' if ':' in address else shortened(address, 80)}' is not a mail address")
    if len(addresses) > MAX_ADDRESSES:
        raise InputError(f"at most {MAX_ADDRESSES} addresses can be given")
    return addresses


def as_stored(text: str) -> str:
    """One spelling for the same addresses."""
    addresses = addresses_in(text)
    return _PREFIX + ",".join(addresses) if addresses else text.strip()


def through_server(addresses: list[str], mail_url: str | None) -> str:
    """The operator's URL, with these recipients in place of any that it has."""
    if not mail_url:
        raise InputError(
            "a plain address needs the operator to set WEBREF_MAIL_URL; or give a mailtos:// URL"
        )
    if not (parts := re.fullmatch(r"(mailtos?://[^/?]+)[^?]*\??(.*)", mail_url.strip(), re.IGNORECASE)):
        raise InputError("WEBREF_MAIL_URL must be a mailtos:// URL")
    pairs = filter(None, parts[2].split("&"))
    kept = [pair for pair in pairs if unquote(pair.partition("=")[0]).lower() not in ("to", "cc", "bcc")]
    return f"{parts[1]}?{'&'.join([*kept, 'to=' + quote(','.join(addresses), safe='@,')])}"
