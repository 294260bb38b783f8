"""What one account finds in private stays its own, and one command follows the targets of all."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.promises.released import released_project
from tests.support import Project, html
from tests.support.dumps import load_dump
from tests.support.project import NEW_YEAR
from tests.support.services import wait_until
from tests.web.world import Visitor, app_for, texts
from webref.alerts.destinations import save_destination
from webref.alerts.notices import queue_alerts
from webref.config import Config
from webref.items import Reference
from webref.references.followed import Followed
from webref.store import lists
from webref.store.accounts import account_id, add_account, delete_account, list_accounts
from webref.store.alerts import list_destinations
from webref.store.database import Store
from webref.store.digests import Window, noticed_references, referring_pages
from webref.store.mentions import references_to, stored_references
from webref.store.references import earlier_references
from webref.store.saving_references import save_references
from webref.store.schema import Selection, url_digest
from webref.store.targets import add_targets
from webref.urls import ListedUrl
from webref_spiders.cli.checking import Crawls
from webref_spiders.references.places import Place

TARGET = ListedUrl.parse("https://lamp.example/")


def save(connection, account, passage, day, *, is_own=True, state=None):
    at = NEW_YEAR + timedelta(days=day)
    usual = {"url": "https://blog.example/", "target": TARGET.given, "same_site": False, "source": "pages"}
    item = Reference(passage=passage, fetched_at=at, state=state, **usual)
    item.private.is_own = is_own
    (state,), events = save_references(connection, [item], True, account)
    queue_alerts(connection, [], events, Config())
    return state


def seen(connection, account):
    """The live passages, on which every reader agrees."""
    rows = list(lists.reference_list(account).all(connection))
    passages = [row.passage for row in rows]
    assert [one.passage for one in references_to(connection, TARGET.url, account)] == passages
    earlier = earlier_references(connection, account, [Followed.of_url(TARGET)])
    assert [one.passage for _, one in earlier] == passages
    assert noticed_references(connection, Window(account, NEW_YEAR, datetime.now(UTC)), "new", 9)[0] == len(
        rows
    )
    live = [row.passage for row in rows if row.state != "lost"]
    target = lists.find_target(connection, account, TARGET.url)
    assert target.references == len(live)
    assert len(list(referring_pages(connection, account, [url_digest(TARGET.url)]))) == len(live)
    return live


@pytest.fixture
def two(store, webhook):
    with store.write() as connection:
        accounts = account_id(connection), add_account(connection, "bob", "x").id
        for account in accounts:
            add_targets(connection, account, [TARGET])
            save_destination(connection, account, f"{webhook.origin}/hook", allow_private=True)
        yield connection, *accounts


def alerts(connection):
    return [destination.waiting for destination in list_destinations(connection)]


def test_an_own_reference_is_not_shown_overwritten_or_lost_by_another_account(two):
    connection, local, bob = two
    assert save(connection, local, "Secret.", 1) == "new"
    assert (seen(connection, local), seen(connection, bob), alerts(connection)) == (["Secret."], [], [1, 0])
    assert save(connection, bob, "Public.", 2, is_own=False) == "new"
    assert (seen(connection, local), seen(connection, bob)) == (["Secret."], ["Public."])
    save(connection, bob, None, 3, is_own=False, state="lost")
    assert (seen(connection, local), seen(connection, bob), alerts(connection)) == (["Secret."], [], [1, 2])
    assert save(connection, local, "Secret.", 4, is_own=False) == "unchanged"
    assert seen(connection, bob) == []


def test_a_shared_reference_is_not_new_when_an_account_lists_it_too(two):
    connection, local, bob = two
    save(connection, local, "Public.", 1, is_own=False)
    assert save(connection, bob, "Public.", 2) == "unchanged"
    assert save(connection, bob, "From my archive.", 3) == "reworded"
    assert (seen(connection, local), seen(connection, bob)) == (["Public."], ["From my archive."])
    assert alerts(connection) == [1, 2]
    delete_account(connection, "bob")
    assert [one.passage for one in stored_references(connection, Selection())] == ["Public."]


@pytest.mark.parametrize(
    ("url", "source", "is_inside", "is_public"),
    [
        ("https://blog.example/", "hackernews", False, True),
        ("https://blog.example/", "hackernews", True, False),
        ("http://wiki.internal/", "searxng", False, False),
        ("https://blog.example/", "seeds", False, False),
    ],
)
def test_only_what_anyone_could_find_is_public(url, source, is_inside, is_public):
    assert Place(url, source, "found", NEW_YEAR, is_inside=is_inside).is_public == is_public


def test_a_released_store_shows_each_reference_to_its_finder_alone(tmp_path, database_url):
    released_project(tmp_path, database_url)
    with Store(database_url) as store, store.read() as connection:
        found = [
            sorted({one.target for one in stored_references(connection, Selection(account_id=account.id))})
            for account in list_accounts(connection)
        ]
    assert found == [["https://lamp.example/terms"], [], ["https://kite.example/guide"]]


def test_in_doubt_a_stored_reference_goes_to_the_operator(tmp_path, database_url):
    released_project(tmp_path, database_url)
    (tmp_path / "doubt.sql").write_text(
        "INSERT INTO targets (account_id, url_digest, url) SELECT 1, url_digest, url FROM targets "
        "WHERE account_id = 3"
    )
    load_dump(database_url, tmp_path / "doubt.sql")
    assert Project(tmp_path, database_url).sql("SELECT DISTINCT account_id FROM page_references") == [(1,)]


def test_follow_serves_every_account_with_its_own_scope_and_pages(project, server):
    def says(words):
        return html(f'<p>{words} <a href="{server.url("/shop/lamp")}">this shop</a>.</p>')

    server.pages = {"/ours": says("We buy from"), "/bobs": says("Bob likes"), "/shop": html("", "Shop")}
    with Store(project.database_url) as store, store.write() as connection:
        add_account(connection, "bob", "x")
    project.settings["WEBREF_ALLOW_PRIVATE"] = True
    for account, path in (("local", "/ours"), ("bob", "/bobs")):
        arguments = {"targets": server.url("/shop"), "pages": server.url(path), "scope": "prefix"}
        run = project.crawl("references", sources="none", settings={"WEBREF_ACCOUNT": account}, **arguments)
        assert [item["url"] for item in run.items] == [server.url(path)]
    for account, words in (("local", ["We"]), ("bob", ["Bob"]), ("", ["We", "Bob"])):
        for command in (("export", "references"), ("report", server.url("/shop"))):
            out = project.run(*command, settings={"WEBREF_ACCOUNT": account}).out
            assert [
                word for word, verb in (("We", "buy"), ("Bob", "likes")) if f"{word} {verb}" in out
            ] == words
    assert project.crawl("references", targets="stored", scope="page").items == []

    server.pages |= {"/ours": says("We left"), "/bobs": says("Bob hates")}
    done = project.run("follow")
    assert done.code == 0, done.log
    changed = "SELECT account_id, passage FROM page_references WHERE state = 'reworded' ORDER BY id"
    assert project.sql(changed) == [(1, "We left this shop."), (2, "Bob hates this shop.")]
    assert project.sql("SELECT count(*) FROM source_runs") == [(0,)]

    server.requests.clear()
    assert project.run("follow").code == 0 and server.requests == []


def test_check_now_uses_what_is_stored_for_a_url_and_for_a_name(project):
    def archive(word, day):
        text = f'<p>Acme makes {word} lamps, says <a href="https://lamp.example/deep">this guide</a>.</p>'
        return project.archive({"https://blog.example/": html(text)}, NEW_YEAR + timedelta(days=day))

    project.crawl(
        "references", targets=TARGET.given, names="Acme", scope="domain", settings=archive("good", 0)
    )
    settings = project.settings | archive("poor", 1) | {"WEBREF_DATABASE_URL": project.database_url}
    with Store(project.database_url) as store:
        user = Visitor(app_for(store, Crawls(store, [f"{name}={value}" for name, value in settings.items()])))
        ids = {one["kind"]: one["id"] for one in user.items("/targets")}
        user.submit("/checks", spider="references", url=TARGET.given)
        user.submit(f"/targets/{ids['name']}/check")

        def statuses():
            return {user.get(f"/api/v1/checks/{number}").json()["status"] for number in (1, 2)}

        wait_until(lambda: statuses() <= {"finished", "failed"})
        assert [one["state"] for one in user.items("/references")] == ["reworded"] * 2
        page = user.get(f"/targets/{ids['name']}")
        assert "Acme" in texts(page, "h1")[0] and "poor lamps" in page.text
