"""From the names in `sources=` to sources."""

import inspect
import re
from typing import Any, TypeVar

from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from webref.errors import InputError
from webref.references.sources import BUILT_IN_SOURCES, named_sources
from webref_spiders.sources.base import Source
from webref_spiders.sources.client import Client
from webref_spiders.spider import WebrefSpider

S = TypeVar("S", bound=Source)

_BUILT_IN = {name: f"{__package__}.{name}.{kind}" for name, kind in BUILT_IN_SOURCES.items()}
# Words of `sources=`, and values of an item's `source` that are no service.
_RESERVED = ("default", "none", "pages", "seeds", "archive", "feeds", "watch")


def choose_sources(spider: WebrefSpider[Any], argument: str) -> dict[str, Source]:
    """Raises InputError for an unknown name or a bad setting."""
    known = _BUILT_IN | _added(spider.settings)
    names = source_names(spider.settings, argument)
    return {name: make_source(spider, name, _load(name, known[name])) for name in names}


def source_names(settings: BaseSettings, argument: str | None = None) -> list[str]:
    """Those that a `sources=` text stands for; without one, all. Raises InputError."""
    known = _BUILT_IN | _added(settings)
    return list(known) if argument is None else named_sources(argument, known)


def make_source(spider: WebrefSpider[Any], name: str, kind: type[S]) -> S:
    return kind(Client(spider, name, kind.base_url, kind.delay))


def _added(settings: BaseSettings) -> dict[str, Any]:
    try:
        added = settings.getdict("WEBREF_SOURCES") if settings.get("WEBREF_SOURCES") else {}
    except (TypeError, ValueError):
        raise InputError('WEBREF_SOURCES must map names to classes, as {"mine": "module.Class"}') from None
    for name in added:
        if name in _RESERVED or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise InputError(f"WEBREF_SOURCES: {name!r} is taken, or is not one lower-case word")
    return added


def _load(name: str, path: Any) -> type[Source]:
    try:
        kind = load_object(path)
    except (ImportError, NameError, TypeError, ValueError) as error:
        raise InputError(f"WEBREF_SOURCES: cannot load {name}: {error}") from None
    if not (isinstance(kind, type) and issubclass(kind, Source) and inspect.isasyncgenfunction(kind.find)):
        raise InputError(f"WEBREF_SOURCES: {path} must be a Source whose `find` is an async generator")
    return kind
