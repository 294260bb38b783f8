"""The names of backlink sources, as `sources=` takes them."""

from collections.abc import Collection

from webref.errors import InputError

# Each with its class, in the module of the same name.
BUILT_IN_SOURCES = {
    "hackernews": "HackerNews",
    "wikipedia": "Wikipedia",
    "stackexchange": "StackExchange",
    "hatena": "Hatena",
    "qiita": "Qiita",
    "bluesky": "Bluesky",
    "webmention": "Webmention",
    "searxng": "Searxng",
    "gdelt": "Gdelt",
    "github": "GitHub",
    "mastodon": "Mastodon",
}
DEFAULT_SOURCES = ("hackernews", "wikipedia", "stackexchange")


def source_words(argument: str) -> list[str]:
    """Unchecked, with `default` written out."""
    words = argument.lower().replace(",", " ").replace("、", " ").split()
    names = (name for word in words for name in (DEFAULT_SOURCES if word == "default" else [word]))
    return list(dict.fromkeys(names))


def named_sources(argument: str, known: Collection[str]) -> list[str]:
    """Those that a `sources=` text stands for. Raises InputError."""
    names = source_words(argument)
    if names == ["none"]:
        return []
    if not names or set(names).difference(known):
        raise InputError(f"sources={argument}: choose from default, {', '.join(known)}; or none alone")
    return names
