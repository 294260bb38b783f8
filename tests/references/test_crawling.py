"""Seeds, depth and sitemaps, over real HTTP."""

import gzip
from collections import Counter

import pytest

from tests.support import Project, Reply, Server, html
from webref_spiders.references.frontier import Frontier

PRIVATE = {"WEBREF_ALLOW_PRIVATE": True}


def page(*hrefs):
    return html("".join(f'<p>A fine thing is <a href="{href}">this one</a>.</p>' for href in hrefs))


def sitemap(kind, entry, *urls):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return (
        f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'
    )


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    with Server() as site, Server({"/": page()}, host="127.0.0.2") as outside:
        site.pages = {
            "/robots.txt": Reply("User-agent: *\nDisallow: /barred", content_type="text/plain"),
            "/": page(
                "/one", "/one/#x", "/listed", "/lamp", "/barred", "/a.zip", "/dead", "/via", outside.url()
            ),
            "/lamp": page(),
            "/one": page("/lamp", "/two", "/?utm_source=x"),
            "/two": page("/lamp", "/three") + '<iframe src="/framed"></iframe>',
            "/three": page("/lamp"),
            "/framed": page("/lamp"),
            "/listed": page("/lamp", "/behind-listed"),
            "/behind-listed": page("/lamp"),
            "/via": Reply.redirect("/listed-too"),
            "/listed-too": page("/lamp"),
            "/unlinked": page("/lamp", "/three"),
            "/barred": page("/lamp"),
        }
        result = Project(tmp_path_factory.mktemp("crawl")).crawl(
            "references",
            targets=site.url("/lamp"),
            seeds=site.url(),
            pages=[site.url(path) for path in ("/listed", "/listed-too?utm_medium=a", "/unlinked")],
            sources="none",
            settings=PRIVATE,
        )
        yield site, outside, result


def test_a_crawl_goes_to_its_depth_and_through_listed_pages(crawl):
    site, _, result = crawl
    assert sorted((item["url"].removeprefix(site.origin), item["source"]) for item in result.items) == [
        ("/", "seeds"),
        ("/behind-listed", "seeds"),
        ("/framed", "seeds"),
        ("/listed", "pages"),
        ("/listed-too?utm_medium=a", "pages"),
        ("/one", "seeds"),
        ("/two", "seeds"),
        ("/unlinked", "pages"),
    ]
    assert all(item["same_site"] for item in result.items)


def test_each_page_is_downloaded_once_and_none_out_of_bounds(crawl):
    site, outside, _ = crawl
    assert set(Counter(site.paths).values()) == {1}
    assert not {"/three", "/barred", "/a.zip"} & set(site.paths)
    assert outside.requests == []


def test_sitemaps_are_followed_from_robots_txt(project, server):
    xml = "application/xml"
    server.pages = {
        "/robots.txt": Reply(f"Sitemap: {server.url('/index.xml')}", content_type="text/plain"),
        "/index.xml": Reply(
            sitemap("sitemapindex", "sitemap", server.url("/a.xml.gz"), server.url("/cut.xml.gz")),
            content_type=xml,
        ),
        "/a.xml.gz": Reply(
            gzip.compress(sitemap("urlset", "url", server.url("/post"), "http://[bad").encode()),
            content_type="application/gzip",
        ),
        "/cut.xml.gz": Reply(b"\x1f\x8b\x08 cut", content_type="application/gzip"),
        "/post": page("/lamp", "/further"),
    }
    seeds = server.url("/robots.txt")
    result = project.crawl(
        "references", targets=server.url("/lamp"), seeds=seeds, depth=1, sources="none", settings=PRIVATE
    )
    assert [item["url"] for item in result.items] == [server.url("/post")]
    assert "/further" not in server.paths


def test_a_listed_page_may_be_private_and_a_found_one_may_not(project, server):
    server.pages = {"/": page("/lamp", "/found"), "/found": page("/lamp"), "/lamp": page()}
    for arguments in ({"seeds": server.url()}, {}):  # the second run only rechecks
        result = project.crawl("references", targets=server.url("/lamp"), sources="none", **arguments)
        assert [item["url"] for item in result.items] == [server.url()]
    assert "/found" not in server.paths


def test_a_shorter_way_found_late_takes_the_crawl_further():
    a, b, c = (f"https://site.example/{name}" for name in "abc")
    frontier = Frontier()
    assert list(frontier.reach([(a, 1)])) == [(a, 1)]
    assert list(frontier.leave(a, 1, [(b, 1)])) == [(b, 0)]
    assert list(frontier.leave(b, 0, [(c, 1), (a, 1)])) == []
    assert list(frontier.reach([(a + "/", 2)])) == [(c, 0)]
