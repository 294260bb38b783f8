"""Hacker News, through Algolia: submissions, the first replies to them, and posts with the link or name."""

import re
from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta
from html import escape
from typing import Any

from webref.page import Page
from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted

_ITEM_URL = "https://news.ycombinator.com/item?id="
# Algolia gives no more than 1,000 hits for one query.
_PAGE_SIZE, _MAX_PAGES = 200, 5
# Each costs a request, and a whole domain can have thousands.
_MAX_THREADS = 20
# Replies to a story go on coming for about so long.
_LIFE_OF_A_THREAD = timedelta(days=2)
# A post shows 60 characters of a URL, `https://www.` among them, and only what it shows is indexed.
_SHOWN = 48


class HackerNews(NameSource):
    base_url = "https://hn.algolia.com/api/v1"
    publisher = "Hacker News"
    delay = 0.4  # 10,000 requests an hour
    coverage = "all or new"

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        # By date, a front page's own links would drown among those to the rest of its site.
        path = "/search" if target.scope == "page" and not target.since else "/search_by_date"
        async for hit in self._submissions(path, target):
            yield hit
        async for hit in self._posts(path, _shown_part(target.address), target.since):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        for name in names:
            async for hit in self._posts("/search_by_date", quoted(name), since):
                yield hit

    async def _submissions(self, path: str, target: Target) -> AsyncIterator[Hit | Truncated]:
        stories = []
        query = {"query": target.address, "tags": "story", "restrictSearchableAttributes": "url"}
        async for story in self._search(path, query, target.since and target.since - _LIFE_OF_A_THREAD):
            if isinstance(story, Truncated):
                yield story
            elif story.get("url") and target.matches(story["url"]):  # the search is fuzzy
                stories.append(story)
                yield _comment(story, story, story["objectID"], story.get("title"))
        threads = sorted(filter(_replies, stories), key=_replies, reverse=True)
        for story in threads[:_MAX_THREADS]:
            # Deeper replies answer each other, not the page.
            for reply in (await self.get_json(f"/items/{int(story['objectID'])}"))["children"]:
                if reply.get("text"):
                    yield _comment(story, reply, reply["id"], Page(reply["text"], _ITEM_URL).text)
        if len(threads) > _MAX_THREADS:
            yield Truncated(f"read the {_MAX_THREADS} longest of {len(threads)} threads")

    async def _posts(self, path: str, words: str, since: datetime | None) -> AsyncIterator[Hit | Truncated]:
        async for post in self._search(path, {"query": words, "tags": "(story,comment)"}, since):
            if isinstance(post, Truncated):
                yield post
                continue
            # A story's title is its writer's words. A comment has only the title of its thread.
            heading = f"<p>{escape(post['title'])}</p>" if post.get("title") else ""
            if html := post.get("comment_text") or heading + (post.get("story_text") or ""):
                yield Hit(
                    _ITEM_URL + post["objectID"],
                    html=html,
                    author=post.get("author"),
                    title=post.get("story_title") or post.get("title"),
                    published_at=_time(post),
                )

    async def _search(
        self, path: str, query: dict[str, Any], since: datetime | None
    ) -> AsyncIterator[dict[str, Any] | Truncated]:
        query = query | {"typoTolerance": "false", "hitsPerPage": _PAGE_SIZE}
        if since:
            query["numericFilters"] = f"created_at_i>{int(since.timestamp())}"
        count = 0
        for page in range(_MAX_PAGES):
            reply = await self.get_json(path, query | {"page": page})
            for hit in reply["hits"]:
                count += 1
                yield hit
            if page + 1 >= reply["nbPages"]:
                break
        # Past its limit, Algolia answers 200 with no hits and a message.
        if reply["nbHits"] > count or reply.get("message"):
            yield Truncated(f"more than {count:,} hits")


def _shown_part(address: str) -> str:
    """The whole words of an address that are left where it is shortened."""
    if len(address) <= _SHOWN:
        return address
    return re.sub(r"[\W_]*[^\W_]*$", "", address[: _SHOWN + 1]) or address[:_SHOWN]


def _replies(story: dict[str, Any]) -> int:
    return story.get("num_comments") or 0


def _time(item: dict[str, Any]) -> Any:
    return item.get("created_at_i") or item.get("created_at")


def _comment(story: dict[str, Any], item: dict[str, Any], item_id: int | str, text: str | None) -> Hit:
    return Hit(
        f"{_ITEM_URL}{item_id}",
        about=story["url"],
        comment=text,
        author=item.get("author"),
        title=story.get("title"),
        published_at=_time(item),
    )
