"""Questions and answers on Stack Exchange sites."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from html import escape, unescape
from typing import Any

from scrapy.http import Response

from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import Client

_PAGE_SIZE = 100
# A page costs two of the 300 requests that a day allows without a key.
_MAX_PAGES = 5
_THROTTLE_VIOLATION = 502


class StackExchange(NameSource):
    base_url = "https://api.stackexchange.com/2.3"
    publisher = "Stack Exchange"
    coverage = "all or new"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._sites = client.setting_list("SITES", ["stackoverflow", "ja.stackoverflow"])

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        addresses = [target.address if target.scope == "page" else f"{target.address}*"]
        if target.scope == "domain":
            addresses.append(f"*.{target.address}")
        async for hit in self._search([{"url": address} for address in addresses], target.since):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        async for hit in self._search([{"q": quoted(name)} for name in names], since):
            yield hit

    async def _search(
        self, searches: list[dict[str, str]], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        newest = {"sort": "creation", "order": "desc"} | (
            {"fromdate": int(since.timestamp())} if since else {}
        )
        for site in self._sites:
            query = {"site": site, "pagesize": _PAGE_SIZE}
            read: set[int] = set()
            for search in searches:
                for page in range(1, _MAX_PAGES + 1):
                    reply = await self.get_json(
                        "/search/excerpts", {**query, **search, **newest, "page": page}
                    )
                    listed = {
                        int(item.get("answer_id") or item["question_id"]): item for item in reply["items"]
                    }
                    for hit in await self._posts(
                        {key: listed[key] for key in listed if key not in read}, query
                    ):
                        yield hit
                    read.update(listed)
                    if not reply["has_more"]:
                        break
                else:
                    yield Truncated(f"more than {_MAX_PAGES} pages of posts on {site}")

    async def _posts(self, excerpts: dict[int, Any], query: dict[str, Any]) -> list[Hit]:
        """An excerpt has lost its links, so the bodies are asked for."""
        if not excerpts:
            return []
        reply = await self.get_json(f"/posts/{';'.join(map(str, excerpts))}", query | {"filter": "withbody"})
        return [_hit(post, excerpts[post["post_id"]]) for post in reply["items"]]

    def heed(self, response: Response, data: Any) -> None:
        if not isinstance(data, dict):
            return
        if data.get("backoff") and response.request:
            self.client.spider.fetcher.back_off(response.request, float(data["backoff"]))
        if data.get("quota_remaining") == 0:
            self.client.stop("the day's quota is spent")
        elif data.get("error_id") == _THROTTLE_VIOLATION:
            self.client.stop(f"throttled: {data.get('error_message')}")


def _hit(post: dict[str, Any], excerpt: dict[str, Any]) -> Hit:
    title = unescape(excerpt["title"])
    # A question's title is its writer's words. An answer's is not.
    heading = "" if excerpt.get("answer_id") else f"<p>{escape(title)}</p>"
    return Hit(
        post["link"],
        html=heading + post["body"],
        author=unescape(post.get("owner", {}).get("display_name", "")),
        title=title,
        published_at=post.get("creation_date"),
    )
