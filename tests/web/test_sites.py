"""Lists of sites, acting on many, rules and the timeline, as a browser without script has them."""

import io
import zipfile
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support import Project, Reply, html
from tests.support.project import NEW_YEAR
from tests.web.world import Visitor, add_site, add_user, app_for, texts
from webref.store import heartbeats
from webref.store.watching.listing import list_sites
from webref.watching.lists import read_sites

URL = "https://shop.example/"


@pytest.fixture
def user(small_store):
    return Visitor(app_for(small_store))


def press(user, page, selector):
    """Send the form that the selector finds, with its hidden fields."""
    form = LexborHTMLParser(page.text).css_first(selector)
    return user.post(
        form.attrs["action"], data={i.attrs["name"]: i.attrs["value"] for i in form.css("input")}
    )


def upload(user, name, data):
    token = LexborHTMLParser(user.get("/sites/import").text).css_first("[name=csrf]").attrs["value"]
    return user.post("/sites/import", data={"csrf": token}, files={"file": (name, data)})


def stored(store, owner=1):
    with store.read() as connection:
        return [each.site for each in list_sites(connection, owner)]


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["URL", "Name"]), book.active.append([URL, "Shop"]), book.save(file)
    return file.getvalue()


def backup():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("1/watch.json", f'{{"url": "{URL}", "title": "Shop", "include_filters": ["#a"]}}')
    return file.getvalue()


FILES = {
    "urls.txt": f"{URL}\n".encode("utf-16"),
    "一覧.csv": f"URL,タイトル,確認頻度\r\n{URL},凧の店,6時間\r\n".encode("cp932"),
    "sites.xlsx": workbook(),
    "sites.yaml": f"sites:\n- url: {URL}\n  steps: ['fill #pw = hunter2']\n"
    "  headers: {Cookie: hunter2}".encode(),
    "urls.yaml": f"name: Shop\nurl: {URL}\nfilter:\n- css: main\n".encode(),
    "feeds.opml": f'<opml><body><outline text="Toys">'
    f'<outline xmlUrl="{URL}"/></outline></body></opml>'.encode(),
    "bookmarks.html": f'<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="{URL}">Shop</A></DL>'.encode(),
    "backup.zip": backup(),
}


@pytest.mark.parametrize("name", FILES)
def test_an_upload_saves_what_the_command_reads_and_only_when_confirmed(user, small_store, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    review = upload(user, name, FILES[name])
    assert texts(review, "#new .name") == [URL] and "hunter2" not in review.text and not stored(small_store)
    press(user, review, "main form")
    assert stored(small_store) == read_sites(str(tmp_path / name)).sites


def test_a_review_tells_what_is_new_changed_and_left_out(user, small_store):
    with small_store.write() as connection:
        (
            add_site(connection, 1, "https://a.example/", title="A"),
            add_site(connection, 1, "https://b.example/"),
        )
    cells = "URL\tName\nhttps://a.example/\tA\nhttps://b.example/\tBee\nhttps://c.example/\t\nhttp://\tBad\n"
    review = user.submit("/sites/import", text=cells)
    assert [texts(review, f"#{part} li") for part in ("same", "changed", "new")] == [
        ["https://a.example/"],
        ["https://b.example/ Title: Bee"],
        ["https://c.example/"],
    ]
    [problem] = texts(review, "#problems li")
    assert problem.startswith("Line 5: ")


def test_no_list_names_a_file_or_a_private_address_and_a_review_is_its_owners(small_store, tmp_path, server):
    (secret := tmp_path / "secret.txt").write_text("https://secret.example/")
    app, owner = app_for(small_store), add_user(small_store, "alice")
    add_user(small_store, "bob")
    alice, bob = Visitor(app), Visitor(app)
    alice.log_in("alice"), bob.log_in("bob")
    entity = f'<!DOCTYPE opml [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    entity += f'<opml><outline xmlUrl="{URL}">&x;</outline></opml>'
    for reply in (
        alice.submit("/sites/import", text=str(secret)),
        upload(alice, str(secret), entity.encode()),
    ):
        assert "secret.example" not in reply.text
    review = alice.submit("/sites/import", text=f"{server.url()}\n{URL}")
    assert "own network" in texts(review, "#problems li")[0]
    token = LexborHTMLParser(review.text).css_first("[name=list]").attrs["value"]
    assert bob.submit("/sites/import/save", list=token).status_code == 422
    press(alice, review, "main form")
    assert [site.url for site in stored(small_store, owner)] == [URL] and not server.requests


def test_a_refused_list_stays_on_the_form(user):
    refused = user.submit("/sites/import", text=f"sites:\n- url: {URL}\n  interval: often")
    assert refused.status_code == 422 and "often" in texts(refused, "textarea")[0]
    assert "Line 2: " in texts(refused, "[role=alert]")[0]
    assert "at most" in texts(upload(user, "a.txt", b"\n" * 100_001 + URL.encode()), "[role=alert]")[0]


def test_what_is_left_out_is_said_in_japanese(user):
    user.get("/sites?lang=ja")
    review = user.submit("/sites/import", text=f"URL\t確認頻度\n{URL}\tときどき")
    assert "引き継がない設定: interval: 'ときどき' は時間の長さ" in texts(review, "#problems li")[0]


def test_many_sites_are_sorted_and_acted_on(visitor, store):
    with store.write() as connection:
        for name, category, interval in (
            ("b", "Shops/Toys", "2h"),
            ("c", "Shops/Rope", "1d"),
            ("a", None, "30m"),
        ):
            add_site(
                connection, 1, f"https://{name}.example/", title=name, category=category, interval=interval
            )

    def names(query=""):
        return "".join(texts(visitor.get(f"/sites?{query}"), "a.name"))

    assert [
        names(q) for q in ("", "sort=name", "sort=interval&reverse=1", "sort=category")
    ] == "acb abc cba cba".split()
    assert (
        "Shops" in texts(visitor.get("/sites"), "[name=category] option") and names("category=Shops") == "cb"
    )
    visitor.submit("/sites?category=Shops", action="pause", all="on")
    visitor.submit("/sites", action="resume", site=["1"])
    visitor.submit("/sites", action="interval", value="6時間", site=["1", "3"])
    visitor.submit("/sites", action="category", value="News", site=["3"])
    assert {s.title: (s.paused, s.options["interval"], s.category) for s in stored(store)} == {
        "a": (False, "6h", "News"),
        "b": (False, "6h", "Shops/Toys"),
        "c": (True, "1d", "Shops/Rope"),
    }
    refused = visitor.submit("/sites", action="interval", value="often", site=["2"])
    assert refused.status_code == 422 and 'value="often"' in refused.text
    assert len(LexborHTMLParser(refused.text).css("[name=site][checked]")) == 1
    asked = visitor.submit("/sites", action="delete", site=["1", "2"])
    assert texts(asked, "h1") == ["Delete 2 sites?"] and names() == "acb"
    press(visitor, asked, "main form")
    assert names() == "a"


def test_anothers_sites_cannot_be_ticked(small_store):
    with small_store.write() as connection:
        add_site(connection, 1, URL)
    add_user(small_store, "bob")
    bob = Visitor(app_for(small_store))
    bob.log_in("bob")
    for fields in ({"action": "pause"}, {"action": "delete"}, {"confirmed": "delete"}):
        assert bob.submit("/sites", site="1", **fields).status_code == 422
    assert [site.paused for site in stored(small_store)] == [False]


def test_a_next_visit_is_promised_only_if_something_will_make_it(user, small_store):
    page = user.submit("/sites/new", url=URL)
    assert not texts(page, "#next") and "--no-schedule" in texts(page, "#unattended")[0]
    with small_store.write() as connection:
        heartbeats.beat(connection, "server", datetime.now(UTC))
    page = user.get("/sites/1")
    assert texts(page, "#next") and not texts(page, "#unattended")


def crawler(tmp_path, url):
    project, minutes = Project(tmp_path, url), iter(range(100))
    return lambda page: project.crawl(
        "watch",
        sites=URL,
        settings=project.archive({URL: page}, NEW_YEAR + timedelta(minutes=next(minutes))),
        check=False,
    ).items[0]


def shop(bench=1, price=900, likes=11):
    return html(f"<h1>Kites</h1><p>Red kite ¥{price}, packed at bench {bench}.</p><p>{likes} likes</p>")


def test_the_timeline_has_each_outage_its_end_and_the_slower_schedule(visitor, tmp_path, database_url):
    visit, gone = crawler(tmp_path, database_url), Reply("No", 404)
    visitor.submit("/sites/new", url=URL, interval="1m", drop=".advert")
    for page in (shop(), Reply("Busy", 503), shop(), gone, gone, gone):
        visit(page)
    page = visitor.get("/sites/1")
    assert "Once a day" in texts(page, "#interval")[0] and texts(page, "#unmatched code") == [".advert"]
    assert texts(visitor.get("/sites/1/edit"), "#unmatched code") == [".advert"]
    assert visitor.items("/sites")[0]["due_at"]
    visitor.submit("/sites", action="visit", site="1")
    assert visitor.items("/sites")[0]["due_at"] is None
    visit(shop(price=700))
    events = texts(visitor.get("/sites/1"), ".event")
    expected = [
        "before this: 3",
        "own interval",
        "Still cannot",
        "once a day",
        "404",
        "before this: 1",
        "503",
        "starting",
    ]
    assert len(events) == len(expected) and all(map(str.__contains__, events, expected)), events


def test_rules_are_made_listed_and_undone(visitor, tmp_path, database_url):
    visit = crawler(tmp_path, database_url)

    def told(*values):
        return [change["text"] for change in visit(shop(*values))["changes"]]

    told(1, 900, 11), told(2, 900, 12)
    assert texts(visitor.get("/sites/1"), "form.mute") == ["Don't tell me this again"]
    assert len(texts(press(visitor, visitor.get("/sites/1"), "form.mute"), ".rules li")) == 1
    assert visitor.submit("/sites/1/mute", change=1, back="//other.example/").url.path == "/sites/1"
    page = press(visitor, visitor.get("/sites/1"), "#noise form")
    assert len(texts(page, ".rules li")) == 2 and not texts(page, "#noise button")
    assert told(3, 900, 13) == ["13 likes"]
    assert told(4, 700, 13) == ["Red kite ¥700, packed at bench 4."] and told(5, 700, 13) == []
    page = press(visitor, visitor.get("/sites/1"), "#noise form")
    assert not texts(press(visitor, page, ".rules form"), "#rules")
    assert told(6, 700, 14) == ["Red kite ¥700, packed at bench 6."]
