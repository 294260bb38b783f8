"""Keeps a webhook's own query, which Apprise would read as options or drop."""

from urllib.parse import unquote, urlsplit

from apprise import Apprise, AppriseAsset, NotifyBase

_PLAIN = {"http": "json", "https": "jsons"}
_APPRISES = ("json", "jsons", "form", "forms", "xml", "xmls")
# They begin the name of a header, a query parameter and a field of the body.
_OPTION_MARKS = ("+", "-", ":")
_PARTS_OF_A_URL = ("user", "pass", "password", "port")


def webhook_for(url: str, asset: AppriseAsset) -> tuple[NotifyBase, str] | None:
    """A service that posts to the URL as it is written, and the URL with only what Apprise reads."""
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    if scheme not in (*_PLAIN, *_APPRISES):
        return None
    place, _, query = rest.partition("?")
    address = f"{_PLAIN.get(scheme, scheme)}://{place}"
    if (bare := Apprise.instantiate(address, asset)) is None:
        return None
    names = () if scheme in _PLAIN else (*bare.template_args, *_PARTS_OF_A_URL, "attach_as")
    options: list[str] = []
    own: list[str] = []
    for pair in (query.partition("#")[0] if scheme in _PLAIN else query).split("&"):
        name = unquote(pair.partition("=")[0]).lower()
        (options if name in names or name.startswith(_OPTION_MARKS) else own).append(pair)
    with_options = address + _query(options)
    if (service := Apprise.instantiate(with_options, asset)) is None:
        return None
    # Apprise puts this after the host as it is.
    service.fullpath = (urlsplit(address).path or "/") + _query(own)
    return service, with_options


def _query(pairs: list[str]) -> str:
    return f"?{'&'.join(pairs)}" if any(pairs) else ""
