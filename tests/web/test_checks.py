"""Check now says what happened, after real crawls of a server on loopback."""

import pytest

from tests.publisher.test_crawl import COMPANY, NAME, UNSIGNED
from tests.support import Reply, html
from tests.web.world import add_site, checked, texts
from webref.references.followed import Followed
from webref.store.accounts import Account
from webref.store.brands import save_brand
from webref.web.checks import Stored
from webref_spiders.cli.checking import Crawls

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def headline(page):
    return texts(page, "title")[0].removesuffix(" · webref")


def test_a_site_is_missing_then_read_then_changed(store, user, server):
    with store.write() as connection:
        site = {"spider": "watch", "id": add_site(connection, 1, server.url())}
    page = checked(user, **site)
    assert headline(page) == "The page could not be read" and "skipped 1" not in page.text
    assert texts(page, ".failure p")[0] == "The page does not exist (HTTP 404)."
    assert "Open the address" in texts(page, ".advice")[0]
    assert user.get(f"/api/v1{page.url.path}").json()["status"] == "failed"
    assert (
        texts(user.get(f"{page.url.path}?lang=ja"), ".failure p")[0] == "ページが存在しません（HTTP 404）。"
    )

    stories = "<p>The harbour lamp was lit again after ten years.</p>"
    server.pages["/"] = html(stories)
    checked(user, **site)
    server.pages["/"] = html(
        f"{stories}<p>A kite festival is planned for May.</p><p>Ferries now take bikes.</p>"
    )
    assert headline(checked(user, **site)) == "2 changes"


def test_a_brand_whose_every_source_fails_and_then_finds_pages(store, user, server):
    server.pages["/qiita/items"] = Reply(status=503)
    with store.write() as connection:
        save_brand(connection, 1, Followed(kind="brand", given="Akari", aliases=("Akari",), sources="qiita"))
    page = checked(user, spider="references", id=1)
    assert headline(page) == "Every source failed" and texts(page, "td")[0] == "qiita"

    items = "".join(f"<item><link>{server.url(f'/{n}')}</link><title>Akari</title></item>" for n in range(3))
    server.pages |= {f"/{n}": html(f"<p>The Akari lamp is good in room {n}.</p>") for n in range(3)}
    server.pages["/rss"] = f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'
    with store.write() as connection:
        save_brand(
            connection,
            1,
            Followed(
                kind="brand", given="Akari", aliases=("Akari",), sources="none", feeds=(server.url("/rss"),)
            ),
        )
    assert headline(checked(user, spider="references", id=1)) == "New mentions on 3 pages"
    assert headline(checked(user, spider="references", id=1)) == "Nothing new"


def test_a_profile_names_its_about_page_once_and_reads_it_again(user, server):
    about = server.url("/company.html")
    server.pages = {"/1.html": UNSIGNED, "/company.html": COMPANY}
    assert headline(checked(user, spider="profile", url=server.url("/1.html"))) == f"Published by {NAME}"
    server.pages["/company.html"] = COMPANY.replace(NAME, "株式会社やまびこ工房")
    assert headline(checked(user, spider="profile", id=1)) == "Published by 株式会社やまびこ工房"
    page = user.get("/profiles/1")
    assert texts(page, ".evidence a") == [about] and NAME not in page.text
    assert texts(page, ".evidence q").count("会社名 株式会社やまびこ工房") == 1


@pytest.mark.parametrize("spider", ["watch", "references", "profile"])
def test_what_was_deleted_is_not_made_again(store, user, server, spider):
    page = user.submit("/checks", spider=spider, id=1)
    assert page.status_code == 404 and "another tab" in page.text
    waited = Crawls(store, [])(spider, Stored(server.url(), 1), Account(1, "local", None))
    assert waited.finding.reason == "it has been deleted" and server.requests == []
