"""Comments on Hatena Bookmark, and the bookmarked pages that hold a name."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from urllib.parse import quote

from webref_spiders.download.responses import feed_entries
from webref_spiders.sources.base import Hit, NameSource, Target
from webref_spiders.sources.client import SourceError


class Hatena(NameSource):
    base_url = "https://b.hatena.ne.jp"
    publisher = "はてなブックマーク"
    delay = 5  # its Crawl-delay

    async def find(self, target: Target) -> AsyncIterator[Hit]:
        for url in target.spellings(few=True):
            entry = await self.get_json("/entry/jsonlite/", {"url": url})
            if entry is None:  # nobody has bookmarked it
                continue
            for bookmark in entry["bookmarks"]:
                if bookmark["comment"].strip():
                    yield Hit(
                        f"https://b.hatena.ne.jp/entry/{entry['eid']}/comment/{quote(bookmark['user'])}",
                        about=entry["url"],
                        comment=bookmark["comment"],
                        author=bookmark["user"],
                        title=entry.get("title"),
                        published_at=_in_japan(bookmark.get("timestamp")),
                    )

    async def find_names(self, names: Sequence[str], since: datetime | None) -> AsyncIterator[Hit]:
        # By default a page needs three bookmarks, which hides most blogs.
        query = {"mode": "rss", "target": "text", "users": 1, "sort": "recent"}
        for name in names:
            entries = feed_entries(await self.client.get_file(f"/q/{quote(name, safe='')}", query, {}))
            if entries is None:
                raise SourceError("the reply is not a feed")
            for entry in entries:
                yield Hit(entry.url)


def _in_japan(timestamp: str | None) -> str | None:
    """From `2025/03/01 09:30`."""
    return timestamp and f"{timestamp.replace('/', '-')}+09:00"
