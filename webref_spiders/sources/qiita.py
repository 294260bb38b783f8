"""Articles on Qiita, read from the API's reply since its terms forbid scraping."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from scrapy.http import Response

from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted

# Whole articles, twice over: a hundred can pass DOWNLOAD_MAXSIZE.
_PAGE_SIZE = 50
# An hour allows 60 requests without a token.
_MAX_PAGES = 10


class Qiita(NameSource):
    base_url = "https://qiita.com/api/v2"
    publisher = "Qiita"
    coverage = "all or new"

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        async for hit in self._articles(f"body:{target.address}", target.since):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        for name in names:
            async for hit in self._articles(quoted(name), since):
                yield hit

    async def _articles(self, words: str, since: datetime | None) -> AsyncIterator[Hit | Truncated]:
        if since:  # by the day, in a zone that it does not state
            words += f" created:>={since - timedelta(days=1):%Y-%m-%d}"
        query = {"query": words, "per_page": _PAGE_SIZE}
        for page in range(1, _MAX_PAGES + 1):
            articles = await self.get_json("/items", query | {"page": page})
            if not isinstance(articles, list):
                raise TypeError("not a list of articles")
            for item in articles:
                yield Hit(
                    item["url"],
                    html=item["rendered_body"],
                    author=item["user"]["id"],
                    title=item["title"],
                    published_at=item.get("created_at"),
                )
            if len(articles) < _PAGE_SIZE:
                return
        yield Truncated(f"more than {_PAGE_SIZE * _MAX_PAGES} articles")

    def heed(self, response: Response, data: Any) -> None:
        if response.headers.get("Rate-Remaining") == b"0":
            self.client.stop("the hour's quota is spent")
