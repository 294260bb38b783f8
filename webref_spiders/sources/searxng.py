"""Web search through the operator's own SearXNG. It finds mentions; fetching them tells which are links."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from scrapy.http import Response

from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import SourceError

# Later pages rarely hold the words at all.
_MAX_PAGES = 3
_REFUSALS = {
    403: "add json to search.formats in the instance's settings.yml",
    429: "the instance's limiter refuses JSON: set server.limiter to false in its settings.yml, "
    "or add this machine to pass_ip in its limiter.toml",
}


class Searxng(NameSource):
    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        async for hit in self.find_names([*filter(None, (target.address, target.title))], None):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        for name in names:
            async for hit in self.search(quoted(name)):
                yield hit

    async def search(self, words: str) -> AsyncIterator[Hit | Truncated]:
        """The results, best first."""
        # Left out, the language is taken from Accept-Language.
        query = {"q": words, "format": "json", "language": "all"}
        for page in range(1, _MAX_PAGES + 1):
            reply = await self.get_json("/search", query | {"pageno": page})
            for result in reply["results"]:
                yield Hit(result["url"])
            if silent := ", ".join(engine[0] for engine in reply.get("unresponsive_engines", ())):
                if page == 1 and not reply["results"]:
                    raise SourceError(f"no answer from {silent}")
                yield Truncated(f"no answer from {silent}")
            if not reply["results"]:
                return
        yield Truncated(f"more than {_MAX_PAGES} pages of results")

    def heed(self, response: Response, data: Any) -> None:
        if response.status in _REFUSALS:
            reason = f"HTTP {response.status}: {_REFUSALS[response.status]}"
            self.client.stop(reason)
            raise SourceError(reason)
