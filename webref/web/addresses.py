"""Addresses: those that users type, and those that the server answers to."""

import ipaddress

from webref.addresses import is_internal_host
from webref.errors import InputError
from webref.inputs.cells import clean, parse_url, split_urls
from webref.store.accounts import Account
from webref.urls import ListedUrl, host_of

OWN_NETWORK = "this account cannot use addresses in the server's own network"
_MAX_URL_LENGTH = 4000  # half of what the crawler takes, since it escapes some characters


def one_url(text: str, account: Account) -> ListedUrl:
    """Exactly one URL that the account may have fetched: never a file's name, never a list."""
    text = clean(text)
    if len(text) > _MAX_URL_LENGTH or not text.isprintable() or split_urls(text) != [text]:
        raise InputError("give one URL, with no spaces in it")
    url = parse_url(text)
    if not account.is_operator and is_internal_host(host_of(url.url)):
        raise InputError(OWN_NETWORK)
    return url


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
