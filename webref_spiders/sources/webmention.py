"""Pages that sent a Webmention to a site that receives them through webmention.io."""

from collections.abc import AsyncIterator
from typing import Any

from webref.page import Page
from webref.urls import host_of, site_of
from webref_spiders.sources.base import Hit, Source, Target, Truncated

# Of 100 mentions each.
_MAX_PAGES = 10
_WORDLESS = ("like-of", "repost-of", "follow-of")
# Bridgy relays posts from social networks, through pages that its robots.txt bars. From any other sender,
# the reply's `url` and `content` are only its own claim.
_BRIDGY = ("brid.gy", "brid-gy.appspot.com")


class Webmention(Source):
    base_url = "https://webmention.io/api"

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        query = {"target[]": target.spellings(), "per-page": 100}
        for page in range(_MAX_PAGES):
            mentions = (await self.get_json("/mentions.jf2", query | {"page": page}))["children"]
            if not mentions:
                return
            for mention in mentions:
                if mention.get("wm-property") in _WORDLESS or mention.get("wm-private"):
                    continue
                sender = mention["wm-source"]
                if site_of(sender) not in _BRIDGY and host_of(sender) not in _BRIDGY:
                    yield Hit(sender)
                elif comment := _text(mention.get("content") or {}):
                    yield Hit(
                        mention.get("url") or sender,
                        about=mention["wm-target"],
                        comment=comment,
                        author=(mention.get("author") or {}).get("name"),
                        published_at=mention.get("published"),
                    )
        yield Truncated(f"more than {_MAX_PAGES} pages of mentions")


def _text(content: dict[str, Any] | str) -> str:
    parts = {"html": content} if isinstance(content, str) else content
    return str(parts.get("text") or Page(parts.get("html") or "", "https://brid.gy/").text).strip()
