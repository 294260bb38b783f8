"""Public posts that one Mastodon server can search: those of people who have agreed to be found."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from webref.errors import InputError
from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import Client

_PAGE_SIZE, _MAX_PAGES = 40, 10


class Mastodon(NameSource):
    publisher = "Mastodon"
    coverage = "recent"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        if not client.setting("TOKEN"):  # without one, a search finds no posts and does not say why
            raise InputError("set WEBREF_MASTODON_TOKEN to a token of that server with the scope read:search")

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        async for hit in self.find_names([target.address], target.since):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        for name in names:
            query = {"q": quoted(name), "type": "statuses", "limit": _PAGE_SIZE}
            for page in range(_MAX_PAGES):
                reply = await self.get_json("/api/v2/search", query | {"offset": page * _PAGE_SIZE})
                # Newest first. A page may be short and not the last: the server filters it after cutting it.
                new = [post for post in reply["statuses"] if not since or _time(post) >= since]
                for post in new:
                    # The token's owner also finds their own private posts.
                    if post["visibility"] == "public":
                        yield _hit(post)
                if not new or len(new) < len(reply["statuses"]):
                    break
            else:
                yield Truncated(f"more than {_MAX_PAGES} pages of posts")


def _time(post: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(post["created_at"])


def _hit(post: dict[str, Any]) -> Hit:
    return Hit(
        post.get("url") or post["uri"],
        html=post["content"],
        author=post["account"]["acct"],
        published_at=post["created_at"],
    )
