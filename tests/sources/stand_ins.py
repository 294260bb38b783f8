"""Local servers that answer as the built-in sources' services do."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.support import Project, Reply, Server, html

NAMES = ("hackernews", "wikipedia", "stackexchange", "hatena", "qiita", "bluesky", "webmention", "searxng")
TOKEN = "s3cret-t0ken"
ITEM = "https://news.ycombinator.com/item?id="


def as_json(data, status=200, **headers):
    return Reply(json.dumps(data), status, "application/json", headers)


def says(href):
    return f'<p>I use <a href="{href}">this lamp</a> every day and it is excellent.</p>'


def values(seen, name):
    return parse_qs(urlsplit(seen.raw.path).query)[name]


class Services:
    """Each service knows one true reference a page of its answer, and one that is not about `target`."""

    def __init__(self, stack, folder):
        self.project = Project(folder)
        self.web = stack.enter_context(Server())
        self.target, self.other = self.web.url("/lamp"), self.web.url("/lampshade")
        self.web.pages = {"/lamp": html("", "Lamp"), "/mention": html(f"<p>{self.target}</p>")}
        self.web.pages |= {path: html(says(self.target)) for path in ("/w0", "/w1", "/s1", "/s2")}
        self.servers = {name: stack.enter_context(Server()) for name in NAMES}
        self.settings = {"WEBREF_ALLOW_PRIVATE": True, "WEBREF_QIITA_TOKEN": TOKEN}
        for name, server in self.servers.items():
            barred = Reply("User-agent: *\nDisallow: /w/\nDisallow: /search", content_type="text/plain")
            server.pages = getattr(self, name)() | {"/robots.txt": barred}
            self.settings |= {f"WEBREF_{name.upper()}_URL": server.origin, f"WEBREF_{name.upper()}_DELAY": 0}
        self.settings["WEBREF_BLUESKY_APPVIEW_URL"] = self.servers["bluesky"].origin

    def crawl(self, settings=None, **arguments):
        arguments = {"targets": self.target, "sources": ",".join(NAMES)} | arguments
        result = self.project.crawl("references", settings=self.settings | (settings or {}), **arguments)
        latest = "where run_id = (select max(id) from runs)"
        rows = self.project.sql(f"select source, status, reason from source_runs {latest}")
        result.statuses = {source: status for source, status, _ in rows}
        result.reasons = {source: reason for source, _, reason in rows}
        return result

    def answer(self, **replies):
        """Make every API path of these services give one reply."""
        for name, reply in replies.items():
            pages = self.servers[name].pages
            pages |= {path: reply for path in pages if not path.startswith(("/wiki/", "/robots"))}

    def hackernews(self):
        def search(seen):
            if seen.query["tags"] != "story":
                link = says(self.target).replace("/", "&#x2F;").replace("<&#x2F;", "</")
                hits = [
                    {"objectID": "5", "comment_text": link, "author": "ann", "story_title": "Desk lamps"},
                    {"objectID": "6", "comment_text": says(self.other), "author": "bob"},
                ]
                return as_json({"hits": hits, "nbHits": 2, "nbPages": 1})
            url, number = [(self.other, "9"), (self.target + "/", "1")][int(seen.query["page"])]
            story = {
                "objectID": number,
                "url": url,
                "title": "Desk lamps",
                "author": "kim",
                "num_comments": 3,
            }
            return as_json({"hits": [story], "nbHits": 2, "nbPages": 2})

        deeper = {"id": 4, "author": "kim", "text": "No.", "children": []}
        replies = [
            {
                "id": 2,
                "author": "lee",
                "created_at_i": 1740789000,
                "text": "It&#x27;s terrible.<p>Avoid &lt;it&gt;.",
                "children": [deeper],
            },
            {"id": 3, "author": None, "text": None, "children": []},
        ]
        return {
            "/search": search,
            "/search_by_date": search,
            "/items/1": as_json({"id": 1, "children": replies}),
        }

    def wikipedia(self):
        def api(seen):
            if "eucontinue" not in seen.query:
                return as_json(
                    {"continue": {"eucontinue": "9", "continue": "-||"}, "query": {"exturlusage": []}}
                )
            uses = [("灯 (器具)?", self.target), ("Shade", self.other), ("Stale", self.target)]
            return as_json({"query": {"exturlusage": [{"title": title, "url": url} for title, url in uses]}})

        article = "/wiki/%E7%81%AF_(%E5%99%A8%E5%85%B7)%3F"
        return {"/w/api.php": api, article: html(says(self.target)), "/wiki/Stale": html("<p>No link.</p>")}

    def stackexchange(self):
        def excerpts(seen):
            if seen.query["site"] != "stackoverflow":
                return as_json({"items": [], "has_more": False})
            if seen.query["page"] == "1":
                item = {"item_type": "answer", "question_id": 3, "answer_id": 4, "title": "A &amp; B"}
                return as_json({"items": [item], "has_more": True, "backoff": 0.5})
            items = [{"item_type": "question", "question_id": number, "title": "Why?"} for number in (7, 8)]
            return as_json({"items": items, "has_more": False})

        def post(number, href, **fields):
            return {"post_id": number, "link": f"https://qa.example/{number}", "body": says(href)} | fields

        return {
            "/search/excerpts": excerpts,
            "/posts/4": as_json(
                {
                    "items": [
                        post(4, self.target, owner={"display_name": "Jos&#233;"}, creation_date=1740789000)
                    ]
                }
            ),
            "/posts/7;8": as_json({"items": [post(7, self.target), post(8, self.other)]}),
        }

    def hatena(self):
        bookmarks = [
            {"user": "hana", "comment": "図が親切 <b>で良い", "timestamp": "2025/03/01 09:30"},
            {"user": "ken", "comment": ""},
        ]
        entry = {"eid": 42, "url": self.target, "title": "卓上ランプの選び方", "bookmarks": bookmarks}
        return {"/entry/jsonlite/": lambda seen: as_json(entry if seen.query["url"] == self.target else None)}

    def qiita(self):
        def article(number):
            body = says(self.target if number % 50 == 0 else self.other)
            return {
                "url": f"https://qiita.example/{number}",
                "title": "メモ",
                "created_at": "2025-03-01T09:30:00+09:00",
                "rendered_body": body,
                "user": {"id": "u"},
            }

        pages = {"1": range(50), "2": [50]}
        return {"/items": lambda seen: as_json(list(map(article, pages[seen.query["page"]])))}

    def bluesky(self):
        link = "features[app.bsky.richtext.facet#link].uri"
        paths = {
            "embed.external.uri": "card",
            "embed.media.external.uri": "quoting",
            f"facets[].{link}": "inline",
            f"facets[app.bsky.richtext.facet].{link}": "typed",
        }

        def backlinks(seen):
            if seen.query["subject"] != self.target + "/":
                return as_json({"records": [], "cursor": None})
            is_last = "cursor" in seen.query
            keys = [paths[seen.query["source"].removeprefix("app.bsky.feed.post:")]]
            keys = ["edited"] if is_last else keys
            records = [{"did": "did:plc:a", "rkey": key} for key in keys]
            return as_json({"records": records, "cursor": None if is_last else "next"})

        records = {
            "card": {"text": "Lovely.", "embed": {"external": {"uri": self.target + "/"}}},
            "inline": {
                "text": "See it",
                "facets": [{"features": [{"tag": "x"}, {"uri": self.target + "/"}]}],
            },
            "quoting": {"text": "So true.", "embed": {"media": {"external": {"uri": self.target + "/"}}}},
            "edited": {"text": "No link now"},
        }
        records["typed"] = records["inline"] | {"createdAt": "2025-03-01T00:30:00.123Z"}

        def posts(seen):
            author = {"handle": "mei.example"}
            uris = values(seen, "uris")
            return as_json(
                {
                    "posts": [
                        {"uri": uri, "author": author, "record": records[uri.split("/")[-1]]} for uri in uris
                    ]
                }
            )

        return {"/xrpc/blue.microcosm.links.getBacklinks": backlinks, "/xrpc/app.bsky.feed.getPosts": posts}

    def webmention(self):
        def mentions(seen):
            page = seen.query["page"]
            found = [
                {"wm-source": self.web.url(f"/w{page}"), "wm-property": "mention-of"},
                {"wm-source": self.web.url("/like"), "wm-property": "like-of"},
                {"wm-source": "javascript:alert(1)"},
            ]
            return as_json(
                {"children": found if page < "2" and self.target in values(seen, "target[]") else []}
            )

        return {"/mentions.jf2": mentions}

    def searxng(self):
        def search(seen):
            paths = {"1": ["/s1", "/mention"], "2": ["/s2"]}.get(seen.query["pageno"], [])
            return as_json(
                {"results": [{"url": self.web.url(path)} for path in paths], "unresponsive_engines": []}
            )

        return {"/search": search}
