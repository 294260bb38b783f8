"""Cookies follow one request's redirects, and go no further."""

import pytest

from tests.support import Reply, html
from webref_spiders.download.cookies import cookie_header, with_cookies

PRIVATE = {"WEBREF_ALLOW_PRIVATE": True}
QUEUE_SPY = """
import pickle
from scrapy import signals

class Spy:
    @classmethod
    def from_crawler(cls, crawler):
        spy = cls()
        crawler.signals.connect(spy.note, signals.request_scheduled)
        return spy

    def note(self, request, spider):
        with open("queued", "ab") as file:
            pickle.dump(request.to_dict(spider=spider), file)
"""


@pytest.fixture
def gated(server):
    def notices(seen):
        if "pass=1" not in (seen.headers["Cookie"] or ""):
            return Reply.redirect(f"/gate?back={seen.path}", 302)
        return html(f'<p>The <a href="{server.url("/lamp")}">lamp</a> is recalled.</p>', "Notices")

    def gate(seen):
        return Reply(status=302, headers={"Location": seen.query["back"], "Set-Cookie": "pass=1; Path=/"})

    server.pages = {"/a": notices, "/b": notices, "/gate": gate, "/lamp": html("A lamp")}
    return [server.url("/a"), server.url("/b")]


@pytest.mark.parametrize(
    ("spider", "argument"), [("watch", "sites"), ("profile", "urls"), ("references", "pages")]
)
def test_a_cookie_set_by_a_redirect_is_sent_back_and_shared_with_no_other_page(
    project, server, gated, spider, argument
):
    more = {"targets": server.url("/lamp"), "sources": "none"} if spider == "references" else {}
    result = project.crawl(spider, settings=PRIVATE | {"CONCURRENT_REQUESTS": 1}, **{argument: gated}, **more)
    assert [item["title"] for item in result.items] == ["Notices"] * 2
    assert server.paths.count("/gate") == 2


def test_a_sites_own_credentials_join_the_cookie_and_stay_out_of_the_queue(project, server, gated):
    (project.folder / "spy.py").write_text(QUEUE_SPY)
    (project.folder / "sites.yaml").write_text(
        f"url: {gated[0]}\nheaders: {{cookie: id=hunter2, Authorization: Basic hunter2}}"
    )
    settings = PRIVATE | {"EXTENSIONS": '{"spy.Spy": 1}', "WEBREF_RECORD": "all.warc"}
    assert project.crawl("watch", sites="sites.yaml", settings=settings).items[0]["status"] == "baseline"
    last = server.requests[-1].headers
    assert (last["Cookie"], last["Authorization"]) == ("id=hunter2; pass=1", "Basic hunter2")
    queued = (project.folder / "queued").read_bytes()
    assert b"/gate" in queued and b"hunter2" not in queued
    assert b"pass=1" not in (project.folder / "all.warc").read_bytes()


@pytest.mark.parametrize(
    ("line", "url", "is_sent"),
    [
        ("a=1", "http://www.shop.co.jp/in/other", True),
        ("a=1", "https://www.shop.co.jp/inner", False),
        ("a=1; Path=/", "https://sub.www.shop.co.jp/", False),
        ("a=1; path=/; Domain=.SHOP.co.jp", "https://cart.shop.co.jp", True),
        ("a=1; Path=/; Domain=shop.co.jp", "https://workshop.co.jp/", False),
        ("a=1; Path=/; Domain=co.jp", "https://other.co.jp/", False),
        ("a=1; Path=/; Domain=elsewhere.example", "https://elsewhere.example/", False),
        ("a=1; Secure", "http://www.shop.co.jp/in/", False),
        ("a=1; Expires=Thu, 01-Jan-1970 00:00:01 GMT", "https://www.shop.co.jp/in/", False),
        ("a=1; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:01 GMT", "https://www.shop.co.jp/in/", True),
        ("a=1; Max-Age=soon; Expires=never", "https://www.shop.co.jp/in/", True),
    ],
)
def test_where_a_cookie_goes(line, url, is_sent):
    cookies = with_cookies([], [line.encode()], "https://www.shop.co.jp/in/gate")
    assert cookie_header(cookies, url) == ("a=1" if is_sent else "")
