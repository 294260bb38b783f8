"""Feeds and watched sites as ways to find pages."""

import gzip
import json
from urllib.parse import quote

import pytest

from tests.support import Reply, html
from webref.page.formats.feed import FeedEntry, entries
from webref.page.formats.resource import Resource
from webref.store.accounts import add_account
from webref.store.database import Store

SECRET = "/alerts/feeds/81724/s3cret"
LOCAL = {"WEBREF_ALLOW_PRIVATE": True}
POST = "https://blog.example/post"
SAYS = html("<article><p>I read by my Hikari lamp every night, and it is excellent.</p></article>")
SILENT = html("<article><p>These days I write about my garden, and nothing else.</p></article>")
MORNING = "2025-03-01T08:30:00+09:00"


def rss(*links, extra="<pubDate>Sat, 01 Mar 2025 08:30:00 +0900</pubDate>"):
    items = "".join(f"<item><link>{link}</link>{extra}</item>" for link in links)
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'


def atom(link, extra=f"<published>{MORNING}</published>", head=""):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom">{head}<entry><link href="{link}"/>{extra}</entry></feed>'
    )


def rdf(link, extra=""):
    return f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
        xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:hatena="http://www.hatena.ne.jp/info/xmlns#">
        <item><link>{link}</link><dc:date>{MORNING}</dc:date>{extra}</item></rdf:RDF>"""


def alert(url):
    return f"https://www.google.com/url?rct=j&amp;sa=t&amp;url={quote(url, safe='')}&amp;ct=ga"


def xml(feed):
    return Reply(feed, content_type="application/xml")


@pytest.mark.parametrize(
    ("feed", "host", "published"),
    [
        (rss(POST), "news", MORNING),
        (rss("/post"), "blog", MORNING),
        (atom(POST), "blog", MORNING),
        (rdf(POST), "blog", MORNING),
        (rss(POST, extra="<pubDate>soon</pubDate>"), "blog", None),
        (atom(POST, f"<updated>{MORNING}</updated>"), "blog", None),
        (atom(alert(POST)), "alerts", None),
        (rdf(POST), "bookmarks", None),
        (rdf(POST, "<hatena:bookmarkcount>2</hatena:bookmarkcount>"), "blog", None),
        (
            rss(POST, extra=f"<pubDate>{MORNING}</pubDate><comments>https://forum.example/1</comments>"),
            "forum",
            None,
        ),
    ],
)
def test_an_entry_is_a_page_with_a_date_only_if_that_is_the_pages(feed, host, published):
    assert entries(Resource(feed.encode(), "text/html", f"https://{host}.example/feed")) == [
        FeedEntry(POST, published)
    ]


def by_path(result, field="state"):
    return {item["url"].rpartition("/")[2]: item[field] for item in result.items}


def test_entries_are_read_once_keep_their_date_and_are_not_lost_by_leaving(project, server):
    dated = SAYS.replace("<title>", '<meta property="article:published_time" content="2024-05-06"><title>')
    server.pages = {"/a": SAYS, "/dated": dated, "/silent": SILENT, "/busy": Reply(status=503)}
    server.pages["/feed"] = xml(rss(*map(server.url, ("/a", "/dated", "/silent", "/busy", "/gone"))))

    def crawl(**arguments):
        server.requests.clear()
        arguments = {"names": "Hikari", "feeds": server.url("/feed"), "sources": "none"} | arguments
        return project.crawl("references", settings=LOCAL, **arguments)

    dates = {"a": MORNING, "dated": "2024-05-06"}
    first = crawl()
    assert by_path(first, "published_at") == dates and set(by_path(first, "source").values()) == {"feeds"}
    crawl()
    assert sorted(server.paths) == ["/a", "/busy", "/dated", "/feed"]
    crawl(names="garden")
    assert "/silent" in server.paths

    server.pages["/feed"] = xml(rss())
    later = crawl()
    assert by_path(later) == dict.fromkeys(dates, "unchanged") and by_path(later, "published_at") == dates


def test_a_feeds_address_is_nowhere_but_with_its_target(project, server):
    moved, broken, absent = (f"{SECRET}-{name}" for name in ("moved", "broken", "absent"))
    feed = atom(alert(server.url("/a")), head=f'<link rel="self" href="{server.url(SECRET)}"/>')
    feed = feed.replace("</feed>", "<entry><id>7</id></entry><entry><link href='#top'/></entry></feed>")
    server.pages = {
        "/robots.txt": Reply("User-agent: *\nDisallow: /alerts/", content_type="text/plain"),
        moved: Reply.redirect(SECRET),
        SECRET: xml(feed),
        broken: lambda _: None,
        f"{SECRET}-page": SAYS,
        "/a": SAYS,
    }
    feeds = [server.url(path) for path in (f"{moved}?key=s3cret", broken, absent, f"{SECRET}-page")]
    arguments = {"names": "Hikari", "feeds": feeds, "sources": "none"}
    loud = {"LOG_LEVEL": "DEBUG", "RETRY_TIMES": 1, "WEBREF_RECORD": "run.warc.gz"}
    live = project.crawl("references", settings=LOCAL | loud, check=False, **arguments)
    assert live.code == 0 and by_path(live) == {"a": "new"}
    assert live.log.count("Skipped the feed 127.0.0.1/…") == 3 and "not an RSS or Atom feed" in live.log
    traces = [
        live.log,
        json.dumps(live.items),
        gzip.decompress((project.folder / "run.warc.gz").read_bytes()).decode(),
        *(
            str(project.sql(f"select * from {table}"))
            for table in ("runs", "skipped_pages", "page_references")
        ),
        *(str(seen.headers) for seen in server.requests),
    ]
    assert not [trace for trace in traces if "s3cret" in trace or "81724" in trace]
    replayed = project.crawl("references", settings={"WEBREF_ARCHIVE": "run.warc.gz"}, **arguments)
    assert by_path(replayed, "source") == {"a": "feeds"}


@pytest.mark.parametrize("argument", ["seeds", "pages"])
def test_a_feed_may_be_given_as_a_seed_or_a_page(project, server, argument):
    server.pages = {SECRET: xml(rss(server.url("/a"))), "/a": SAYS}
    given = {argument: server.url(SECRET)}
    result = project.crawl("references", names="Hikari", sources="none", settings=LOCAL, **given)
    assert by_path(result, "published_at") == {"a": MORNING}
    assert "s3cret" not in str(
        [*project.sql("select * from runs"), *(str(s.headers) for s in server.requests)]
    )


def test_only_the_operator_reaches_a_private_feed_and_no_entry_does(project, server):
    server.pages = {"/feed": xml(rss(server.url("/a"))), "/a": SAYS}
    project.crawl("references", names="Hikari", feeds=server.url("/feed"), sources="none")
    assert server.paths == ["/feed"]
    project.run("follow")
    assert server.paths == ["/feed"] * 2

    with Store(project.database_url) as store, store.write() as connection:
        add_account(connection, "bob", "x")
    project.run("brands", "add", "Aoi", "--feed", server.url("/feed"), settings={"WEBREF_ACCOUNT": "bob"})
    bobs = project.crawl(
        "references", brands="Aoi", sources="none", settings={"WEBREF_ACCOUNT": "bob"}, check=False
    )
    assert server.paths == ["/feed"] * 2 and "private address" in bobs.log and "/feed" not in bobs.log


def test_what_a_feed_brings_is_its_accounts_alone(project):
    target = "https://lamp.example/"
    web = {
        "https://news.example/feed": xml(rss(POST)),
        POST: html(f'<p>A fine <a href="{target}">lamp</a>.</p>'),
    }
    project.crawl("references", targets=target, feeds="news.example/feed", settings=project.archive(web))
    assert project.sql("select source, audience > 0 from page_references") == [("feeds", 1)]


def test_a_brands_feeds_and_the_news_of_watched_sites_are_searched_once(project, server):
    def front(*names):
        links = "".join(
            f'<li><a href="/{name}">A long headline about the {name} in town</a>' for name in names
        )
        return html(f"<h1>Town news</h1><ul>{links}</ul>")

    old = ("harbour", "market", "school")
    server.pages = {"/": front(*old), "/feed": xml(rss(server.url("/entry")))}
    server.pages |= dict.fromkeys(("/harbour", "/lamp", "/entry"), SAYS) | {"/garden": SILENT}
    project.crawl("watch", sites=server.url())
    server.pages["/"] = front("lamp", "garden", *old)
    project.crawl("watch", sites=server.url())
    assert (
        project.run("brands", "add", "Hikari", "--feed", server.url("/feed"), "--sources", "none").code == 0
    )
    first = project.crawl("references", brands="Hikari", settings=LOCAL)
    assert by_path(first, "source") == {"lamp": "watch", "entry": "feeds"}
    project.crawl("references", brands="Hikari", settings=LOCAL)
    assert server.paths.count("/garden") == 1 and "/harbour" not in server.paths
