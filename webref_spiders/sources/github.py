"""Public issues on GitHub, read from the API's reply."""

import re
import time
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from html import escape
from typing import Any

from scrapy.http import Response

from webref_spiders.sources.base import Hit, NameSource, Target, Truncated, quoted
from webref_spiders.sources.client import Client

# A search gives no more than 1,000 results.
_PAGE_SIZE, _MAX_PAGES = 100, 10
_DELAY_WITH_TOKEN = 2
_MARKDOWN_LINK = re.compile(
    r"\[(?P<text>[^\[\]\n]*)\]\((?P<url>https?://[^\s()\[]+)\)|https?://[!-'*-~]*[A-Za-z0-9/]"
)


class GitHub(NameSource):
    base_url = "https://api.github.com"
    publisher = "GitHub"
    delay = 6  # 10 searches a minute, or 30 with a token
    coverage = "all or new"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        client.accept = "application/vnd.github.full+json"  # adds body_html
        if client.setting("TOKEN") and not client.setting("DELAY"):
            client.delay = _DELAY_WITH_TOKEN

    async def find(self, target: Target) -> AsyncIterator[Hit | Truncated]:
        async for hit in self.find_names([target.address], target.since):
            yield hit

    async def find_names(
        self, names: Sequence[str], since: datetime | None
    ) -> AsyncIterator[Hit | Truncated]:
        # Without is:public, the operator's token would show private repositories to every account.
        filters = "is:issue is:public in:title,body"
        if since:
            filters += f" created:>={since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        for name in names:
            query = {"q": f"{quoted(name)} {filters}", "sort": "created", "per_page": _PAGE_SIZE}
            for page in range(1, _MAX_PAGES + 1):
                reply = await self.get_json("/search/issues", query | {"page": page})
                for issue in reply["items"]:
                    yield _hit(issue)
                if reply.get("incomplete_results"):
                    yield Truncated("the search timed out")
                if page * _PAGE_SIZE >= reply["total_count"]:
                    break
            else:
                yield Truncated(f"more than {_PAGE_SIZE * _MAX_PAGES:,} issues")

    def heed(self, response: Response, data: Any) -> None:
        reset = response.headers.get("X-RateLimit-Reset") or b""
        if response.headers.get("X-RateLimit-Remaining") == b"0" and reset.isdigit() and response.request:
            self.client.spider.fetcher.back_off(response.request, int(reset) - time.time())


def _hit(issue: dict[str, Any]) -> Hit:
    body = issue.get("body_html") or _as_html(issue.get("body") or "")
    return Hit(
        issue["html_url"],
        html=f"<p>{escape(issue['title'])}</p>{body}",
        author=(issue.get("user") or {}).get("login"),
        title=issue["title"],
        published_at=issue.get("created_at"),
    )


def _as_html(markdown: str) -> str:
    """For a reply without `body_html`: the lines and their links."""

    def anchor(link: re.Match[str]) -> str:
        return f'<a href="{link["url"] or link[0]}">{link["text"] or link[0]}</a>'

    lines = (escape(line, quote=False).replace('"', "&quot;") for line in markdown.splitlines())
    return "".join(f"<p>{_MARKDOWN_LINK.sub(anchor, line)}</p>" for line in lines if line.strip())
