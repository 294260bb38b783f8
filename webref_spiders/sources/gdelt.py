"""News that the GDELT Project monitors: its article search for names, and its bulk files for links."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from scrapy.http import Response

from webref_spiders.sources import gkg
from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import Client, SourceError

_PAGE_SIZE, _MAX_PAGES = 250, 4
_SEARCHED = timedelta(days=90)
# The list of each stream's newest files, and how their names end: English, then all that is translated.
_STREAMS = {"lastupdate.txt": ".gkg.csv.zip", "lastupdate-translation.txt": ".translation.gkg.csv.zip"}
# A day of files is about a gigabyte.
_FIRST_READ, _LONGEST_READ = timedelta(hours=1), timedelta(hours=26)
_DELAY_OF_FILES = 1


class Gdelt(NameSource):
    base_url = "https://api.gdeltproject.org/api/v2"
    delay = 5
    coverage = "recent"
    credit = "through the GDELT Project, https://www.gdeltproject.org/"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._files = client.address("FILES_URL", "http://data.gdeltproject.org/gdeltv2")
        self._newest: dict[str, datetime] = {}
        # By file, its links to any target of the run; or why it cannot be had.
        self._links: dict[str, list[tuple[str, str]] | SourceError] = {}

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        failure = None
        for listing, ending in _STREAMS.items():
            try:
                async for hit in self._linking(listing, ending, target):
                    yield hit
            except SourceError as error:  # the other stream may be up
                failure = error
        if failure:
            raise failure

    async def _linking(self, listing: str, ending: str, target: Target) -> AsyncIterator[Hit | Truncated]:
        if listing not in self._newest:
            self._newest[listing] = gkg.newest_slot(await self._file(listing))
        newest = self._newest[listing]
        span = newest - target.since if target.since else _FIRST_READ
        for back in range(max(1, -(-min(span, _LONGEST_READ) // gkg.SLOT))):
            name = f"{newest - back * gkg.SLOT:{gkg.STAMP}}{ending}"
            for link, article in await self._links_in(name, target.matches_any or target.matches):
                if target.matches(link):
                    yield Hit(article)
        if span > _LONGEST_READ:
            yield Truncated(f"read the last {_LONGEST_READ // timedelta(hours=1)} hours of files")

    async def _links_in(self, name: str, is_wanted: Callable[[str], bool]) -> list[tuple[str, str]]:
        if name not in self._links:
            try:
                self._links[name] = await asyncio.to_thread(
                    gkg.wanted_links, await self._file(name), is_wanted
                )
            except SourceError as error:
                self._links[name] = [] if error.status == 404 else error  # GDELT skips a slot now and then
        if isinstance(links := self._links[name], SourceError):
            raise links
        return links

    async def _file(self, name: str) -> bytes:
        meta = {"gap": min(self.client.delay, _DELAY_OF_FILES), "download_maxsize": gkg.MAX_ZIPPED}
        return (
            await self.client.get_file(f"{self._files}/{name}", {}, meta | {"download_timeout": 300})
        ).body

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        # It searches English translations.
        for name in [name for name in names if not _is_japanese(name)] or names:
            query = {"query": quoted(name), "mode": "artlist", "format": "json", "sort": "datedesc"}
            query["maxrecords"] = str(_PAGE_SIZE)
            start = datetime.now(UTC) - _SEARCHED
            query["startdatetime"] = f"{max(since or start, start).astimezone(UTC):{gkg.STAMP}}"
            for _ in range(_MAX_PAGES):
                articles = (await self.get_json("/doc/doc", query)).get("articles", [])
                for article in articles:
                    yield Hit(article["url"])  # `seendate` is when GDELT saw it, and no date of publication
                if len(articles) < _PAGE_SIZE:
                    break
                # There is no paging: the next request ends where this reply did.
                query["enddatetime"] = f"{datetime.fromisoformat(articles[-1]['seendate']):{gkg.STAMP}}"
            else:
                yield Truncated(f"more than {_PAGE_SIZE * _MAX_PAGES:,} articles")

    def heed(self, response: Response, data: Any) -> None:
        """A query that it does not like, such as too short a phrase, gets 200 and a sentence."""
        said = response.body.decode(errors="replace").strip()
        if response.status == 200 and data is None and said and not said.startswith(("{", "<")):
            raise SourceError(said)


def _is_japanese(name: str) -> bool:
    return any(letter >= "\u3000" for letter in name)
