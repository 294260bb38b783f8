"""Hacker News and Wikipedia as they answer for a well-known site."""

import time

from tests.sources.stand_ins import as_json, says
from tests.support import Server, html


class Busy:
    """`posts` holds each comment's time and HTML. One article in five has lost its link."""

    def __init__(self, stack, posts, articles):
        self.site, self.news, self.wiki = (
            stack.enter_context(Server(host=f"127.0.0.{n}")) for n in (1, 2, 3)
        )
        self.target = self.site.url("/")
        self.site.pages = {"/": html("", "Lamp")}
        long_ago = time.time() - 30 * 86400
        # Every other comment links to another page of the site.
        self.posts = {n: (long_ago - n, says(self.site.url(f"/{n}" if n % 2 else "/"))) for n in range(posts)}
        self.news.pages = dict.fromkeys(("/search", "/search_by_date"), self._search)
        papers = "".join(
            f'<p>See <a href="{self.site.url(f"/paper/{n}")}">a paper</a>.</p>' for n in range(3)
        )
        self.articles = [f"A{number}" for number in range(articles)]
        self.wiki.pages = {
            f"/wiki/{title}": html(says(self.target) + papers if number % 5 else "<p>Nothing on lamps.</p>")
            for number, title in enumerate(self.articles)
        } | {"/w/api.php": self._uses}
        self.settings = {
            "WEBREF_ALLOW_PRIVATE": True,
            "WEBREF_HACKERNEWS_URL": self.news.origin,
            "WEBREF_WIKIPEDIA_URL": self.wiki.origin,
        }

    def _search(self, seen):
        after = int(seen.query.get("numericFilters", ">0").partition(">")[2])
        hits = [
            {"objectID": str(number), "comment_text": text, "author": "ann", "created_at_i": int(at)}
            for number, (at, text) in self.posts.items()
            if at > after and seen.query["tags"] != "story"
        ]
        size, page = int(seen.query["hitsPerPage"]), int(seen.query["page"])
        return as_json(
            {"hits": hits[page * size :][:size], "nbHits": len(hits), "nbPages": -(-len(hits) // size)}
        )

    def _uses(self, seen):
        start, size = int(seen.query.get("eucontinue", 0)), int(seen.query["eulimit"])
        uses = [{"title": title, "url": self.target} for title in self.articles[start : start + size]]
        more = {"continue": {"eucontinue": start + size}} if self.articles[start + size :] else {}
        return as_json({"query": {"exturlusage": uses}} | more)

    def take_requests(self):
        """All since the last call, robots.txt too."""
        taken = []
        for server in (self.site, self.news, self.wiki):
            taken += server.requests
            server.requests = []
        return taken


def let_days_pass(project, days):
    times = {"runs": ["started_at"], "page_readings": ["first_at", "at"]}
    for table, columns in (times | {"page_references": ["fetched_at", "changed_at"]}).items():
        moved = ", ".join(f"{column} = datetime({column}, '-{days} days')" for column in columns)
        project.execute(f"update {table} set {moved}")
