"""Pages as servers really send them, in one crawl over HTTP."""

import pytest

from tests.support import Project, Reply, Server, html

TITLE = "①㈱見本商事は来月から価格を改定します。新製品のお知らせ"
PLAIN_TITLE = "見本商事は来月から価格を改定します。新製品のお知らせ"


def encoded(title, codec, declared=None):
    head = f'<meta charset="{declared}">' if declared else ""
    return Reply(html(f"<p>{title}</p>", title, head).encode(codec), content_type="text/html")


READABLE = {
    "/sjis": (encoded(TITLE, "cp932", "Shift_JIS"), TITLE),
    "/sjis-undeclared": (encoded(TITLE, "cp932"), TITLE),
    "/euc": (encoded(PLAIN_TITLE, "euc_jp", "EUC-JP"), PLAIN_TITLE),
    "/euc-undeclared": (encoded(PLAIN_TITLE, "euc_jp"), PLAIN_TITLE),
    "/jis": (encoded(PLAIN_TITLE, "iso2022_jp", "ISO-2022-JP"), PLAIN_TITLE),
    "/untyped": (Reply(html("x", "No type"), content_type=""), "No type"),
    "/xhtml": (
        Reply('<?xml version="1.0"?>' + html("x", "XHTML"), content_type="application/xhtml+xml"),
        "XHTML",
    ),
    "/moved": (Reply.redirect("/sjis"), TITLE),
    "/refresh": (html("", head='<meta http-equiv="refresh" content="0; url=/euc">'), PLAIN_TITLE),
    "/reloads": (html("x", "Live", '<meta http-equiv="refresh" content="5; url=/reloads">'), "Live"),
    "/empty": ("", None),
}
SKIPPED = {
    "/report.pdf": (Reply(b"%PDF-1.7", content_type="application/pdf"), "the PDF is damaged"),
    "/mislabelled": (Reply(b"\x89PNG"), "not an HTML page"),
    "/logo": (Reply(b"<svg/>", content_type="image/svg+xml"), "not an HTML page: image/svg+xml"),
    "/gone": (Reply(status=410), "HTTP 410"),
    "/hangs-up": (lambda _: None, "the connection closed without a reply"),
    "/to-a-file": (Reply.redirect("file:///etc/hosts"), "HTTP 301"),
    "/to-nowhere": (Reply.redirect("http://[bad"), "Invalid IPv6 URL"),
    "/deep": ("<div>" * 20_000, "levels of nesting"),
}


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("pages"))
    with Server({path: page for path, (page, _) in (READABLE | SKIPPED).items()}) as server:
        urls = [server.url(path) for path in server.pages]
        yield project, server, project.crawl("profile", urls=urls, settings={"WEBREF_ALLOW_PRIVATE": True})


@pytest.mark.parametrize("path", READABLE)
def test_read(crawl, path):
    _, server, result = crawl
    (item,) = [item for item in result.items if item["url"] == server.url(path)]
    assert (item["title"], item["errors"]) == (READABLE[path][1], [])


@pytest.mark.parametrize("path", SKIPPED)
def test_skipped_with_a_reason(crawl, path):
    project, server, result = crawl
    reason = dict(project.sql("SELECT url, reason FROM skipped_pages"))[server.url(path)]
    assert SKIPPED[path][1] in reason
    assert f"Skipped {server.url(path)}: {reason}" in result.log


def test_the_run_is_recorded_and_the_log_is_short(crawl):
    project, _, result = crawl
    assert project.sql("SELECT spider, status FROM runs") == [("profile", "finished")]
    assert project.sql("SELECT count(*) FROM profiles") == [(len(READABLE),)]
    assert project.sql("PRAGMA journal_mode") == [("wal",)]
    assert len(result.log.splitlines()) == len(SKIPPED) + 1
    assert f"profiles {len(READABLE)}" in result.log.splitlines()[-1]
