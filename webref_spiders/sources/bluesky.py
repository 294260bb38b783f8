"""Posts on Bluesky. Constellation, an independent index, knows which; Bluesky's AppView has their text."""

from collections.abc import AsyncIterator, Iterator
from itertools import product
from typing import Any

from webref_spiders.sources.base import Hit, Source, Target, Truncated
from webref_spiders.sources.client import Client

_POST = "app.bsky.feed.post"
# Where a post holds a URL: in a card, alone or beside a quoted post; or in its text, with or without a $type.
_LINK_PATHS = (
    "embed.external.uri",
    "embed.media.external.uri",
    "facets[].features[app.bsky.richtext.facet#link].uri",
    "facets[app.bsky.richtext.facet].features[app.bsky.richtext.facet#link].uri",
)
# Of 100 posts each, for each spelling and path.
_MAX_PAGES = 5
_POSTS_A_REQUEST = 25


class Bluesky(Source):
    base_url = "https://constellation.microcosm.blue"
    publisher = "Bluesky"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._appview = client.address("APPVIEW_URL", "https://public.api.bsky.app")

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        uris: list[str] = []
        for url, path in product(target.spellings(), _LINK_PATHS):
            query = {"subject": url, "source": f"{_POST}:{path}", "limit": 100}
            for _ in range(_MAX_PAGES):
                reply = await self.get_json("/xrpc/blue.microcosm.links.getBacklinks", query)
                uris += (f"at://{record['did']}/{_POST}/{record['rkey']}" for record in reply["records"])
                if not reply.get("cursor"):
                    break
                query["cursor"] = reply["cursor"]
            else:
                yield Truncated(f"more than {_MAX_PAGES} pages of posts")
        uris = list(dict.fromkeys(uris))
        for start in range(0, len(uris), _POSTS_A_REQUEST):
            batch = {"uris": uris[start : start + _POSTS_A_REQUEST]}
            for post in (await self.get_json(f"{self._appview}/xrpc/app.bsky.feed.getPosts", batch))["posts"]:
                if about := next(filter(target.matches, _links(post["record"])), None):
                    yield _hit(post, about)


def _links(record: dict[str, Any]) -> Iterator[str]:
    embed = record.get("embed", {})
    if card := embed.get("media", embed).get("external"):
        yield card["uri"]
    for facet in record.get("facets", ()):
        yield from (feature["uri"] for feature in facet["features"] if "uri" in feature)


def _hit(post: dict[str, Any], about: str) -> Hit:
    # By the account's DID, which stays when its handle changes.
    did, _, key = post["uri"].removeprefix("at://").split("/")
    return Hit(
        f"https://bsky.app/profile/{did}/post/{key}",
        about=about,
        comment=post["record"]["text"],
        author=post["author"]["handle"],
        published_at=post["record"].get("createdAt"),
    )
