"""Who gets in, and whose rows they see."""

import io
import zipfile

import pytest
import sqlalchemy as sa

from tests.web.world import NOON, PASSWORD, Visitor, add_site, add_user, app_for, fill, routes_of, texts
from webref.errors import InputError
from webref.store import accounts
from webref.store.runs import finish_run, start_run
from webref.store.schema import metadata
from webref.web.api.parameters import parameters_of

OPEN_TO_ALL = ("/login", "/logout", "/static/style.css", "/static/icon.svg")
SAMPLE = {"url": "https://new.example/", "label": "new", "expression": "new"}
BODIES = {
    "sites": {"title": "new"},
    "targets": {"url": "https://new.example/"},
    "filters": {"label": "new", "expression": "new"},
    "destinations": {"every_hours": 1},
}


def everything_in(store):
    with store.read() as connection:
        tables = (
            table for table in metadata.sorted_tables if table.name != "target_looks"
        )  # a GET notes these
        return {table.name: connection.execute(sa.select(table)).all() for table in tables}


def send(visitor, route, ids, token):
    path = route.path.format(**ids)
    if route.method == "GET":
        return visitor.get(path)
    if not path.startswith("/api/v1"):
        return visitor.submit(path, **SAMPLE)
    body = BODIES.get(path.rstrip("/0123456789").removeprefix("/api/v1/"), {})
    return visitor.request(route.method, path, json=body, headers={"Authorization": f"Bearer {token}"})


def readable(reply):
    if not reply.content.startswith(b"PK"):
        return reply.text
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_no_route_shows_or_changes_another_accounts_rows(store):
    app = app_for(store)
    users = {name: Visitor(app) for name in ("alice", "bob")}
    ids = {name: fill(store, add_user(store, name), name, f"{name} wrote this") for name in users}
    for name, user in users.items():
        user.log_in(name)
        check = user.submit("/checks", spider="profile", url=f"https://{name}.example/")
        ids[name]["check_id"] = check.url.path.rpartition("/")[2]
    alice, bob = users.values()
    token = bob.new_token()
    before = everything_in(store)

    for route in routes_of(app):
        if route.has_id:
            assert send(bob, route, ids["alice"], token).status_code == 404, route
        if route.method != "GET":
            continue
        for query in ({}, {"format": "csv"}, {"format": "xlsx"}, {"q": "wrote"}):
            if query and not route.path.startswith("/search" if "q" in query else "/api/v1/"):
                continue
            if "format" in query and "format" not in parameters_of("GET", route.path):
                continue
            if "preview" in route.path:
                query["url"] = "https://alice.example/"
            own = alice.get(route.path.format(**ids["alice"]), params=query)
            other = bob.get(route.path.format(**ids["bob"]), params=query)
            assert own.status_code == other.status_code == 200, route
            seen = readable(other)
            assert "alice wrote" not in seen and ("alice" not in seen or "preview" in route.path), route
            if route.path.startswith("/api/v1/"):
                assert "alice" in readable(own), route

    for path, name in [("changes", "site"), ("changes", "filter"), ("references", "target")]:
        assert bob.get(f"/api/v1/{path}", params={name: ids["alice"][f"{name}_id"]}).status_code == 404
    for name in ("site", "filter"):
        assert bob.get("/statistics", params={name: ids["alice"][f"{name}_id"]}).status_code == 404
    assert bob.get("/api/v1/preview?url=https://blog0.example/alice.example/").json()["publisher"] is None
    assert everything_in(store) == before


def test_a_run_for_everybody_lists_only_its_owners_failed_sites(store):
    urls = {add_user(store, name): f"https://{name}.example/" for name in ("local", "alice")}
    with store.write() as connection:
        for owner, url in urls.items():
            add_site(connection, owner, url)
        run_id = start_run(connection, 1, "watch", {}, NOON)
        skipped = [(url, "HTTP 503") for url in urls.values()]
        finish_run(connection, run_id, status="finished", failure=None, counts={}, skipped=skipped, at=NOON)
    operator = Visitor(app_for(store))
    operator.log_in("local")
    assert [row["url"] for row in operator.items(f"/runs/{run_id}/skipped")] == ["https://local.example/"]


def test_once_an_account_exists_every_route_needs_a_login_on_loopback_too(small_store):
    app = app_for(small_store)
    ids = fill(small_store, 1, "own", "the operator's") | {"check_id": 1}
    stranger = Visitor(app)
    assert "the operator" in stranger.get("/changes").text
    add_user(small_store, "alice")
    before = everything_in(small_store)
    for route in routes_of(app):
        if route.path not in OPEN_TO_ALL:
            reply = send(stranger, route, ids, "made-up")
            assert reply.status_code == 401 or reply.url.path == "/login", route
    assert everything_in(small_store) == before


def test_a_public_address_needs_accounts_and_stays_closed_without_them(small_store):
    with pytest.raises(InputError, match="needs accounts"):
        app_for(small_store, host="0.0.0.0")
    add_user(small_store, "alice")
    visitor = Visitor(app_for(small_store, host="0.0.0.0"))
    with small_store.write() as connection:
        accounts.delete_account(connection, "alice")
    assert visitor.get("/api/v1/sites").status_code == 401


def test_only_known_hosts_are_answered_and_a_public_name_needs_a_login(small_store):
    visitor = Visitor(app_for(small_store, web_url="https://webref.example/"))
    statuses = {
        "localhost:8000": 200,
        "[::1]:8000": 200,
        "webref.example": 401,
        "other.example": 400,
        "127.0.0.1.other.example": 400,
        "other.example@127.0.0.1": 400,
        "": 400,
    }
    assert {
        host: visitor.get("/api/v1/sites", headers={"Host": host}).status_code for host in statuses
    } == statuses
    assert "secure" in visitor.get("/login").headers["set-cookie"].lower()


def test_no_write_is_taken_from_another_site(small_store):
    app = app_for(small_store)
    ids = fill(small_store, 1, "own", "text") | {"check_id": 1}
    visitor, before = Visitor(app), everything_in(small_store)
    for route in routes_of(app):
        path = route.path.format(**ids)
        if route.method == "POST":
            assert visitor.post(path, data=SAMPLE | {"csrf": "guéssed"}).status_code in (403, 415), route
        if route.method != "GET":
            for headers in ({"Origin": "https://other.example"}, {"Sec-Fetch-Site": "same-site"}):
                assert visitor.request(route.method, path, json=SAMPLE, headers=headers).status_code == 403
    as_text = {"content": '{"url": "https://new.example/"}', "headers": {"Content-Type": "text/plain"}}
    assert visitor.post("/api/v1/targets", **as_text).status_code in (415, 422)
    assert visitor.post("/api/v1/targets", json={"url": "x" * 300_000}).status_code == 413
    assert everything_in(small_store) == before


def test_each_kind_of_key_opens_only_its_own_door(small_store):
    add_user(small_store, "alice")
    app = app_for(small_store)
    alice, script = Visitor(app), Visitor(app)
    alice.log_in("alice")
    token, feed_url = alice.new_token(), alice.new_token("feed")
    bearer, body = {"Authorization": f"Bearer {token}"}, {"url": "https://new.example/"}
    assert alice.post("/api/v1/targets", json=body).status_code == 401
    assert script.post("/api/v1/targets", json=body, headers=bearer).status_code == 201
    assert script.get(feed_url).headers["content-type"] == "application/atom+xml"
    assert script.get(f"/feed.atom?token={token}").status_code == 401
    feed_bearer = {"Authorization": f"Bearer {feed_url.partition('=')[2]}"}
    assert script.get("/api/v1/sites", headers=feed_bearer).status_code == 401
    assert token not in str(everything_in(small_store))
    alice.submit("/account/tokens/2/delete")
    assert script.get("/api/v1/sites", headers=bearer).status_code == 401


def test_a_session_survives_a_restart_but_not_a_logout_or_a_new_password(small_store):
    add_user(small_store, "alice")
    first, second = Visitor(app_for(small_store)), Visitor(app_for(small_store))
    first.log_in("alice")
    second.log_in("alice")
    copy = Visitor(app_for(small_store), cookies=dict(first.cookies))
    assert copy.get("/api/v1/sites").status_code == 200
    first.submit("/logout")
    assert copy.get("/api/v1/sites").status_code == 401

    first.log_in("alice")
    new = {"new": "新しい合言葉です。", "again": "新しい合言葉です。"}
    assert first.submit("/account/password", old="wrong", **new).status_code == 422
    assert first.submit("/account/password", old=PASSWORD, **new).status_code == 200
    assert (first.get("/api/v1/sites").status_code, second.get("/api/v1/sites").status_code) == (200, 401)
    assert second.log_in("alice", new["new"]).url.path == "/filters"


def test_guessing_is_throttled_without_locking_others_out(small_store):
    add_user(small_store, "alice")
    app = app_for(small_store)
    guesser, alice = Visitor(app, client=("192.0.2.1", 1)), Visitor(app, client=("192.0.2.2", 1))
    assert guesser.log_in("local", "").status_code == 403
    assert [guesser.log_in("alice", "guess").status_code for _ in range(5)] == [403] * 5
    assert guesser.log_in("alice").status_code == 429
    reply = alice.submit("/login?next=//other.example/", name="alice", password=PASSWORD)
    assert str(reply.url) == "http://127.0.0.1/"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]", "a.localhost"])
def test_only_the_operator_may_name_the_servers_own_network(small_store, server, host):
    app = app_for(small_store)
    url = server.url().replace("127.0.0.1", host)
    alice, operator = Visitor(app), Visitor(app)
    for name, user in (("alice", alice), ("local", operator)):
        add_user(small_store, name)
        user.log_in(name)
    for path in ("/sites/new", "/targets", "/checks"):
        fields = {"url": url} | ({"spider": "profile"} if path == "/checks" else {})
        assert "own network" in texts(alice.submit(path, **fields), "[role=alert]")[0]
        assert operator.submit(path, **fields).status_code == 200
    assert alice.submit("/alerts", url=server.url("/hook")).status_code == 422
    assert server.requests == []
