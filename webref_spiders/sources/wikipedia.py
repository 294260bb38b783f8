"""Wikipedia articles that cite or name the target. The articles themselves are fetched as pages."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote

from webref.errors import InputError
from webref.urls import host_key
from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import Client, SourceError

logger = logging.getLogger(__name__)

# Of 500 links each, for each language and spelling of the host.
_MAX_BATCHES = 10
# For a name, each of which is then a page to fetch: the most relevant articles, and the newest.
_MOST_RELEVANT, _NEWEST = 500, 50
# Wikimedia allows 200 requests a minute to a client that names its operator, and 10 to others.
_DELAY_WITH_CONTACT = 0.3
_SLOW_DOWN = ("ratelimited", "maxlag")
_NO_CONTACT = (
    "Wikipedia allows 10 requests a minute to an unnamed client, and 200 once WEBREF_CONTACT is set "
    "to your own mail address or URL"
)

_Use = tuple[str, str]  # an article's title, and a URL that it links to


class Wikipedia(NameSource):
    base_url = "https://{language}.wikipedia.org"
    delay = 6

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        languages = client.setting_list("LANGUAGES", ["ja", "en"])
        if not all(language.replace("-", "").isalpha() for language in languages):
            raise InputError("WEBREF_WIKIPEDIA_LANGUAGES must be codes such as ja,en")
        self._wikis = list(dict.fromkeys(client.address("URL", self.base_url, code) for code in languages))
        self._listings: dict[tuple[str, str], list[_Use | Truncated]] = {}  # by wiki and query
        self._wants_contact = not client.spider.config.contact
        client.pace = client.base_url  # the limit is over all languages
        if client.spider.config.contact and not client.setting("DELAY"):
            client.delay = _DELAY_WITH_CONTACT

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        async for hit in self._in_each_language(lambda wiki: self._citing(wiki, target)):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        async for hit in self._in_each_language(lambda wiki: self._naming(wiki, names)):
            yield hit

    async def _in_each_language(
        self, ask: Callable[[str], AsyncIterator[Hit | Truncated]]
    ) -> AsyncIterator[Hit | Truncated]:
        failure = None
        for wiki in self._wikis:
            try:
                async for hit in ask(wiki):
                    yield hit
            except SourceError as error:  # the other languages may be up
                failure = error
        if failure:
            raise failure

    async def _citing(self, wiki: str, target: Target) -> AsyncIterator[Hit | Truncated]:
        host = host_key(target.url)
        domain = self._listings.get((wiki, f"*.{host}"))
        is_known = domain is not None and not any(isinstance(use, Truncated) for use in domain)
        # Without a path the whole domain is listed anyway. With one, the host must match exactly.
        is_whole = is_known or target.address == host
        for query in [f"*.{host}"] if is_whole else [target.address, f"www.{target.address}"]:
            async for use in self._uses(wiki, query):
                if isinstance(use, Truncated):
                    yield use
                elif target.matches(use[1]):  # paths match by prefix
                    yield _article(wiki, use[0])

    async def _uses(self, wiki: str, query: str) -> AsyncIterator[_Use | Truncated]:
        """Asked once in a run, however many targets have the query in common."""
        if (wiki, query) in self._listings:
            for known in self._listings[wiki, query]:
                yield known
            return
        listing: list[_Use | Truncated] = []
        asked = {"list": "exturlusage", "euquery": query, "eunamespace": 0, "eulimit": 500}
        onward: dict[str, str] = {}
        for _ in range(_MAX_BATCHES):
            reply = await self._query(wiki, asked | onward)
            for use in reply["query"]["exturlusage"]:
                listing.append((use["title"], "https:" * use["url"].startswith("//") + use["url"]))
                yield listing[-1]
            # An empty batch can have a continuation too.
            if not (onward := reply.get("continue", {})):
                break
        else:
            listing.append(Truncated(f"more than {_MAX_BATCHES} batches of links"))
            yield listing[-1]
        self._listings[wiki, query] = listing

    async def _naming(self, wiki: str, names: Sequence[str]) -> AsyncIterator[Hit | Truncated]:
        for name in names:
            # In the source, or a navigation box would make a hit of every article that shows it.
            asked = {"list": "search", "srsearch": f"insource:{quoted(name)}", "srnamespace": 0, "srprop": ""}
            for order, limit in (("relevance", _MOST_RELEVANT), ("create_timestamp_desc", _NEWEST)):
                reply = await self._query(wiki, asked | {"srsort": order, "srlimit": limit})
                for article in reply["query"]["search"]:
                    yield _article(wiki, article["title"])
                if not reply.get("continue"):
                    break
            else:
                yield Truncated(f"read the {_MOST_RELEVANT} most relevant and the {_NEWEST} newest articles")

    async def _query(self, wiki: str, asked: dict[str, Any]) -> Any:
        if self._wants_contact:
            self._wants_contact = False
            logger.warning(_NO_CONTACT)
        query = {"action": "query", **asked, "format": "json", "formatversion": 2}
        reply = await self.get_json(f"{wiki}/w/api.php", query)
        if error := reply.get("error"):
            reason = f"{error['code']}: {error.get('info', '')}"
            if error["code"] in _SLOW_DOWN:
                self.client.stop(reason)
            raise SourceError(reason)
        return reply


def _article(wiki: str, title: str) -> Hit:
    return Hit(f"{wiki}/wiki/{quote(title.replace(' ', '_'), safe=';@$!*(),/:')}")
