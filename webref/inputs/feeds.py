"""The addresses of feeds, which may be secrets: whoever has one can read the feed."""

from hashlib import blake2b

from webref.errors import InputError
from webref.inputs import read_urls
from webref.urls import host_of

NO_FEEDS = "none"


def read_feeds(argument: str) -> tuple[str, ...]:
    """A list of URLs, or `none`. Its errors quote nothing."""
    if argument.strip().lower() == NO_FEEDS:
        return ()
    try:
        listed = read_urls(argument)
    except InputError:
        listed = None
    if listed is None or listed.problems:
        raise InputError("feeds: give a URL, several URLs or an existing file that holds only URLs")
    return tuple(url.url for url in listed.urls)


def masked_feed(url: str) -> str:
    """Its host, and a mark that tells it from the host's other feeds."""
    return f"{host_of(url)}/…{blake2b(url.encode(errors='replace'), digest_size=3).hexdigest()}"
