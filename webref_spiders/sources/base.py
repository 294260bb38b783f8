"""What a source is asked, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal
from urllib.parse import urlsplit

import pydantic
from scrapy.http import Response
from w3lib.url import safe_url_string

from webref.text.timestamps import iso_timestamp
from webref.urls import Scope, host_key, url_key
from webref_spiders.sources.client import Client


@dataclass(frozen=True)
class Target:
    url: str
    scope: Scope
    matches: Callable[[str], bool]  # whether a link to a URL counts for this target
    title: str | None = None
    remembered: Sequence[str] = ()  # spellings under which this source knew it before
    since: datetime | None = None  # only what is newer is wanted; see `Source.coverage`
    matches_any: Callable[[str], bool] | None = None  # as `matches`, for all the targets of the run

    @property
    def address(self) -> str:
        """The text that links to it have in common, such as `example.org/a`."""
        if self.scope == "domain":
            return host_key(self.url)
        key = url_key(self.url)
        if "?" not in key:
            return key
        # The key's query is sorted, and no longer what links spell.
        return safe_url_string(self.url).partition("#")[0].partition("://")[2].removeprefix("www.")

    def spellings(self, *, few: bool = False) -> list[str]:
        """For a service that matches exactly: both schemes and, unless `few`, `www.` and a final slash."""
        url = urlsplit(safe_url_string(self.url))._replace(fragment="")
        hosts, paths = [url.netloc], [url.path or "/"]
        if not few:
            hosts.append(url.netloc[4:] if url.netloc.startswith("www.") else f"www.{url.netloc}")
            paths.append(paths[0][:-1] if paths[0].endswith("/") else f"{paths[0]}/")
        spellings = (
            url._replace(scheme=scheme, netloc=host, path=path).geturl()
            for host in hosts
            for path in paths
            for scheme in ("https", "http")
        )
        return list(dict.fromkeys((*spellings, *self.remembered)))


# Checked, so that a reply of an unexpected shape fails the source and not a later stage.
@pydantic.dataclasses.dataclass(frozen=True)
class Hit:
    """A page to fetch; or with `html`, a post that holds the link; or with `about`, a comment on that URL."""

    url: str
    html: str | None = None
    about: str | None = None
    comment: str | None = None
    author: str | None = None
    title: str | None = None
    published_at: Annotated[str | None, pydantic.BeforeValidator(iso_timestamp)] = None


@dataclass(frozen=True)
class Truncated:
    """Yielded where the service knows more than could be read."""

    reason: str


class Source(ABC):
    base_url: ClassVar[str] = ""
    publisher: ClassVar[str | None] = None  # of its posts and comments
    delay: ClassVar[float] = 1  # seconds between two requests
    # What an answer covers: all that the service knows; that or, given `since`, what is newer; or a recent
    # window, which always gets `since` after the first run. Only an answer of all can show a loss.
    coverage: ClassVar[Literal["all", "all or new", "recent"]] = "all"
    credit: ClassVar[str | None] = None  # where its terms ask for one

    def __init__(self, client: Client) -> None:
        self.client = client

    @abstractmethod
    def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        """An async generator of candidates, each of which is then verified. Raises SourceError."""

    async def get_json(self, path: str, parameters: Mapping[str, Any] | None = None) -> Any:
        return await self.client.get_json(path, parameters or {}, self.heed)

    def heed(self, response: Response, data: Any) -> None:  # noqa: B027
        """Act on what any reply, an error too, says of quotas and waits. `data` is None unless it is JSON."""


class NameSource(Source):
    """A source that can also search for words. Not public."""

    @abstractmethod
    def find_names(self, names: Sequence[str], since: datetime | None) -> AsyncIterator[Hit | Truncated]:
        """As `find`, for the aliases of one name."""


def quoted(words: str) -> str:
    """A phrase for a search engine, in which nothing is an operator."""
    return '"' + " ".join(words.replace('"', " ").replace("\\", " ").split()) + '"'
