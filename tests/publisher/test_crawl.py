"""The publisher stage in a crawl: the About page, what is remembered, and when it renders."""

from datetime import timedelta

import pytest

from tests.support import Reply, html
from tests.support.project import NEW_YEAR

TEXT = "<p>この凧は和紙と竹でできていて、海からの弱い風でもよく揚がります。</p>" * 5
UNSIGNED = html(f"{TEXT}<footer><a href='/company.html'>会社概要</a></footer>", "凧の揚げ方")
NAME = "株式会社みなと企画"
COMPANY = html(f"<h1>会社概要</h1><table><tr><th>会社名<td>{NAME}</table>", "会社概要")


def signed(name):
    return html(f"{TEXT}<footer><a href='/company.html'>会社概要</a><p>© 2024 {name}</footer>", "凧の揚げ方")


def publishers(result):
    return [item["publisher"] for item in sorted(result.items, key=lambda item: item["url"])]


def test_the_about_page_is_read_once_and_remembered(project, server):
    server.pages = {
        "/1.html": UNSIGNED,
        "/news/2.html": UNSIGNED,
        "/3.html": html(TEXT),
        "/company.html": COMPANY,
    }
    settings = {"WEBREF_ALLOW_PRIVATE": True}
    first = project.crawl(
        "profile", urls=[server.url("/1.html"), server.url("/news/2.html")], settings=settings
    )
    later = project.crawl("profile", urls=[server.url("/1.html"), server.url("/3.html")], settings=settings)
    assert publishers(first) == publishers(later) == [NAME, NAME]
    assert server.paths.count("/company.html") == 1
    evidence = later.items[0]["publisher_evidence"][0]
    assert (evidence["text"], evidence["url"]) == (f"会社名 {NAME}", server.url("/company.html"))


def test_an_about_page_that_is_down_costs_nothing_and_is_tried_in_the_next_run(project, server):
    server.pages = {"/1.html": UNSIGNED, "/2.html": UNSIGNED, "/company.html": Reply(status=500)}
    options = {
        "urls": [server.url("/1.html"), server.url("/2.html")],
        "settings": {"WEBREF_ALLOW_PRIVATE": True},
    }
    down = project.crawl("profile", **options)
    assert [(item["publisher"], item["errors"]) for item in down.items] == [(None, []), (None, [])]
    assert server.paths.count("/company.html") == 1
    server.pages["/company.html"] = COMPANY
    assert publishers(project.crawl("profile", **options)) == [NAME, NAME]


def test_a_page_that_leaves_no_doubt_costs_no_request(project, server):
    server.pages = {"/": signed("有限会社うみかぜ"), "/company.html": COMPANY}
    result = project.crawl("profile", urls=server.url(), settings={"WEBREF_ALLOW_PRIVATE": True})
    assert (publishers(result), server.paths) == (["有限会社うみかぜ"], ["/"])


def test_an_answer_stays_with_its_owner_and_is_forgotten_in_time(project):
    ann, bob = "https://host.example/~ann/", "https://host.example/~bob/"
    pages = {
        ann: html(f"{TEXT}<footer>管理人：たこすけ</footer>"),
        ann + "2.html": html(TEXT),
        bob: html(TEXT),
    }
    settings = project.archive(pages) | {"WEBREF_STORE_TEXT": False}
    project.crawl("profile", urls=ann, settings=settings)
    assert "管理人" not in str(project.sql("SELECT * FROM site_publishers"))
    assert publishers(project.crawl("profile", urls=[ann + "2.html", bob], settings=settings)) == [
        "たこすけ",
        None,
    ]
    next_spring = project.archive(pages, at=NEW_YEAR + timedelta(days=90))
    assert publishers(project.crawl("profile", urls=ann + "2.html", settings=next_spring)) == [None]


def test_a_site_with_another_name_on_the_same_host_keeps_its_own_answer(project):
    def blog(name, footer):
        return html(f"<a href='/'>TOP</a>{TEXT}{footer}", head=f"<meta property=og:site_name content={name}>")

    pages = {
        "https://host.example/ann/1": blog("凧ナビ", f"<footer>運営：{NAME}</footer>"),
        "https://host.example/bob/1": blog("うみかぜ通信", ""),
        "https://host.example/tags/1": blog("凧ナビ", ""),
    }
    settings, (first, *others) = project.archive(pages), pages
    project.crawl("profile", urls=first, settings=settings)
    assert publishers(project.crawl("profile", urls=others, settings=settings)) == ["うみかぜ通信", NAME]


@pytest.mark.usefixtures("chromium")
@pytest.mark.parametrize("spider", ["references", "profile"])
def test_only_an_unsure_site_is_rendered_and_only_once(project, spider):
    link = "<p>詳しくは<a href='https://target.example/'>凧の図鑑</a>にあります。</p>"
    pages = dict.fromkeys(("https://unsure.example/1", "https://unsure.example/2"), html(TEXT + link))
    pages["https://sure.example/"] = signed(NAME) + link
    settings = project.archive(pages) | {"WEBREF_RENDER": None}
    arguments = {
        "references": {"targets": "https://target.example/", "pages": list(pages), "sources": "none"},
        "profile": {"urls": list(pages)},
    }
    result = project.crawl(spider, **arguments[spider], settings=settings)
    assert len(result.items) == 3
    assert "rendered 1" in result.log


@pytest.mark.parametrize("content", [None, b"PK not a model"])
def test_a_bad_model_is_one_line(project, content):
    if content:
        (project.folder / "model.zip").write_bytes(content)
    settings = project.archive({"https://site.example/": UNSIGNED}) | {"WEBREF_PUBLISHER_MODEL": "model.zip"}
    result = project.crawl("profile", urls="https://site.example/", settings=settings, check=False)
    assert result.code == 2
    assert result.log.startswith("webref: WEBREF_PUBLISHER_MODEL: ") and result.log.count("\n") == 1
