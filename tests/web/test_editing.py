"""Forms, the API's writes, and checks."""

import threading

import pytest

from tests.web.world import Visitor, app_for, texts
from webref.store.alerts import list_destinations
from webref.store.watching.tables import sites
from webref.web.checks import Ending
from webref.web.findings import Finding


@pytest.fixture
def user(small_store):
    return Visitor(app_for(small_store))


def test_a_site_is_added_edited_and_deleted_by_form(visitor):
    typed = {
        "url": "news.example/a",
        "interval": "6時間",
        "include": "main\r\n#news",
        "headers": "X-Key: a:b",
    }
    assert visitor.submit("/sites/new", **typed, adaptive="on").url.path == "/sites/1"
    assert visitor.get("/api/v1/sites/1").json()["options"] == {
        "interval": "6h",
        "adaptive": True,
        "include": ["main", "#news"],
        "headers": {"X-Key": "a:b"},
    }
    assert "main #news" in texts(visitor.get("/sites/1/edit"), "textarea")
    assert "already watched" in visitor.submit("/sites/new", url="https://www.news.example/a/").text

    refused = visitor.submit("/sites/1/edit", title="Kept", interval="often")
    assert refused.status_code == 422 and 'value="Kept"' in refused.text and "length of time" in refused.text
    visitor.submit("/sites/1/edit", title="News", paused="on")
    site = visitor.get("/api/v1/sites/1").json()
    assert (site["title"], site["paused"], site["options"]) == ("News", True, {})
    assert "paused" in texts(visitor.submit("/checks", spider="watch", url=typed["url"]), "[role=alert]")[0]
    visitor.submit("/sites/1/delete")
    assert visitor.items("/sites") == []


@pytest.mark.parametrize(
    ("name", "added", "edited", "field"),
    [
        ("sites", {"url": "https://a.example/"}, {"category": "News"}, "category"),
        ("targets", {"url": "https://a.example/"}, {"url": "https://b.example/"}, "url"),
        ("filters", {"label": "A", "expression": "a"}, {"label": "A", "expression": "b"}, "expression"),
        ("destinations", {"url": "json://hooks.example/a"}, {"every_hours": 3}, "every_hours"),
    ],
)
def test_the_api_adds_edits_and_deletes(user, name, added, edited, field):
    reply = user.post(f"/api/v1/{name}", json=added)
    assert reply.status_code == 201
    path = f"/api/v1/{name}/{reply.json()['id']}"
    assert user.put(path, json=edited | {"misspelt": 1}).status_code == 422
    assert user.put(path, json=edited).status_code == 200
    assert [row[field] for row in user.items(f"/{name}")] == [edited[field]]
    [row] = user.items(f"/{name}")
    assert user.put(path, json=row).status_code == 200 and user.items(f"/{name}") == [row]
    assert [user.delete(path).status_code for _ in range(2)] == [204, 404]


def test_a_site_is_taken_back_as_it_was_given(user):
    path, options = "/api/v1/sites/1", {"interval": "6h", "headers": {"X-Key": "secret"}}
    user.post("/api/v1/sites", json={"url": "https://a.example/", "title": "A", "category": "News"} | options)
    site = user.get(path).json()
    assert site["options"] == options
    for body in (site, site | {"category": "Shops", "paused": True}, site | {"options": {"depth": 1}}, site):
        assert [user.put(path, json=body).json() for _ in range(2)] == [body, body]
    assert user.put(path, json=user.items("/sites")[0] | {"title": "B"}).json() == site | {"title": "B"}
    for wrong in ([], {"intervall": "1h"}, {"url": "https://b.example/"}):
        assert user.put(path, json=site | {"options": wrong}).status_code == 422
    replaced = user.put(path, json={"title": "C"}).json()
    assert (replaced["title"], replaced["category"], replaced["options"]) == ("C", None, {})


def test_a_pages_own_title_does_not_become_an_option_by_being_sent_back(user, small_store):
    user.post("/api/v1/sites", json={"url": "https://a.example/"})
    with small_store.write() as connection:
        connection.execute(sites.update().values(title="The page's own"))
    site = user.get("/api/v1/sites/1").json()
    assert user.put("/api/v1/sites/1", json=site | {"paused": True}).json()["title"] == "The page's own"
    with small_store.read() as connection:
        assert connection.execute(sites.select()).one().options == {"paused": True}


def test_a_destination_that_is_sent_back_keeps_its_secret(user, small_store):
    url = "json://user:very-secret@hooks.example/a"
    given = user.post("/api/v1/destinations", json={"url": url}).json()
    for body in (given, given | {"url": given["shown_url"]}):
        assert user.put("/api/v1/destinations/1", json=body | {"every_hours": 2}).json()["every_hours"] == 2
        with small_store.read() as connection:
            assert [one.url for one in list_destinations(connection, 1)] == [url]


def test_typed_text_is_one_url_and_never_a_file_or_a_list(user):
    for text in ("urls.txt", "./urls", "/tmp/urls", "file:///tmp/urls", "a.example b.example", "stored", ""):
        assert user.submit("/checks", spider="references", url=text).status_code == 422, text
    for text in ("https://a.example/,https://b.example/", "a.example\nb.example", "javascript:1", "\ud800"):
        body = f'{{"url": "{text.encode("unicode_escape").decode()}"}}'
        for name in ("sites", "targets"):
            reply = user.post(f"/api/v1/{name}", content=body, headers={"Content-Type": "application/json"})
            assert reply.status_code == 422, text


def test_a_destination_keeps_its_secret_and_its_filter(user):
    user.submit("/filters", label="Recalls", expression="recall*")
    assert "another filter" in user.submit("/filters", label="Recalls", expression="x").text
    user.submit("/alerts", url="json://hooks.example/very-secret-path", every_hours="6", **{"filter-1": "on"})
    user.submit("/alerts/1", url="", every_hours="12", **{"filter-1": "on"})
    assert [(row["every_hours"], row["filters"]) for row in user.items("/destinations")] == [
        (12, ["Recalls"])
    ]
    for path in (
        "/alerts",
        "/alerts/1",
        "/health",
        "/api/v1/destinations",
        "/api/v1/destinations?format=csv",
    ):
        assert "very-secret" not in user.get(path).text
    assert user.submit("/filters/1/delete").status_code == 422


def test_a_destination_can_be_tested(user, server):
    server.pages["/hook"] = "ok"
    user.submit("/alerts", url=server.url("/hook"))
    assert texts(user.submit("/alerts/1/test"), "[role=status]") == ["The test was sent."]
    assert b"A test from webref" in server.requests[0].body
    del server.pages["/hook"]
    assert user.submit("/alerts/1/test").status_code == 422


def test_checks_are_bounded_and_never_doubled(small_store):
    started, may_end = threading.Semaphore(0), threading.Event()

    def crawl(*_):
        started.release()
        may_end.wait(60)
        return Ending(Finding("same"))

    user = Visitor(app_for(small_store, crawl))
    try:
        bodies = [{"spider": "profile", "url": f"https://{name}.example/"} for name in "aabcdef"]
        replies = [user.post("/api/v1/checks", json=body) for body in bodies]
        assert [reply.json().get("id") for reply in replies] == [1, 1, 2, 3, 4, 5, None]
        assert replies[-1].status_code == 429
        assert started.acquire(timeout=60) and started.acquire(timeout=60)
        statuses = [user.get(f"/api/v1/checks/{number}").json()["status"] for number in range(1, 6)]
        assert statuses == ["running"] * 2 + ["waiting"] * 3
    finally:
        may_end.set()
