"""Questions and answers on Stack Exchange sites."""

from collections.abc import AsyncIterator
from html import unescape
from typing import Any

from scrapy.http import Response

from webref_spiders.sources.base import Hit, Source, Target, Truncated
from webref_spiders.sources.client import Client

_PAGE_SIZE = 100
# A page costs two of the 300 requests that a day allows without a key.
_MAX_PAGES = 5
_THROTTLE_VIOLATION = 502


class StackExchange(Source):
    base_url = "https://api.stackexchange.com/2.3"
    publisher = "Stack Exchange"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._sites = client.setting_list("SITES", ["stackoverflow", "ja.stackoverflow"])

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        address = target.address if target.scope == "page" else f"{target.address}*"
        for site in self._sites:
            query = {"site": site, "pagesize": _PAGE_SIZE}
            for page in range(1, _MAX_PAGES + 1):
                reply = await self.get_json("/search/excerpts", query | {"url": address, "page": page})
                for hit in await self._posts(reply["items"], query):
                    yield hit
                if not reply["has_more"]:
                    break
            else:
                yield Truncated(f"more than {_MAX_PAGES} pages of posts on {site}")

    async def _posts(self, excerpts: list[dict[str, Any]], query: dict[str, Any]) -> list[Hit]:
        """An excerpt has lost its links, so the bodies are asked for."""
        titles = {int(item.get("answer_id") or item["question_id"]): item["title"] for item in excerpts}
        if not titles:
            return []
        reply = await self.get_json(f"/posts/{';'.join(map(str, titles))}", query | {"filter": "withbody"})
        return [
            Hit(
                post["link"],
                html=post["body"],
                author=unescape(post.get("owner", {}).get("display_name", "")),
                title=unescape(titles[post["post_id"]]),
            )
            for post in reply["items"]
        ]

    def heed(self, response: Response, data: Any) -> None:
        if not isinstance(data, dict):
            return
        if data.get("backoff") and response.request:
            self.client.spider.fetcher.back_off(response.request, float(data["backoff"]))
        if data.get("quota_remaining") == 0:
            self.client.stop("the day's quota is spent")
        elif data.get("error_id") == _THROTTLE_VIOLATION:
            self.client.stop(f"throttled: {data.get('error_message')}")
