"""What `watch` asks of live servers."""

from tests.support import Reply, Server, html
from webref.store.accounts import accounts
from webref.store.database import Store
from webref.store.watching.listing import save_sites
from webref.watching import Site

KITE, LAMP = "<p>Kite sale</p>", "<p>Lamp recall</p>"
PRIVATE = {"WEBREF_ALLOW_PRIVATE": True}
MONDAY = "Mon, 05 Jan 2026 00:00:00 GMT"


def statuses(result):
    return {item["url"].rpartition("/")[2]: item["status"] for item in result.items}


def test_validators_are_sent_unless_the_page_itself_is_needed(project, server):
    def page(seen):
        if seen.headers["If-None-Match"] == '"1"' and seen.headers["If-Modified-Since"] == MONDAY:
            return Reply(status=304)
        return Reply(html(KITE), headers={"ETag": '"1"', "Last-Modified": MONDAY})

    def conditional(**options):
        server.requests.clear()
        result = project.crawl("watch", **options)
        assert "failed" not in statuses(result).values()
        return {seen.path for seen in server.requests if "If-None-Match" in seen.headers}

    server.pages = {"/same": page, "/edited": page}
    urls = [server.url("/same"), server.url("/edited")]
    (project.folder / "sites.yaml").write_text(f"- {urls[0]}\n- url: {urls[1]}\n  drop: nav\n")
    assert conditional(sites=urls) == set()
    assert conditional(sites="sites.yaml") == {"/same"}
    assert conditional(sites=urls) == {"/same", "/edited"}  # bare URLs keep the stored options
    assert conditional(sites=urls, settings={"WEBREF_RECORD": "record.warc.gz"}) == set()


def test_a_removal_is_not_lost_behind_not_modified(project, server):
    stays = "<p>Orders leave the warehouse within two working days.</p>"
    server.pages["/"] = Reply(stays + LAMP, headers={"ETag": '"1"'})
    project.crawl("watch", sites=server.url())
    server.pages["/"] = lambda seen: (
        Reply(status=304) if seen.headers["If-None-Match"] == '"2"' else Reply(stays, headers={"ETag": '"2"'})
    )
    visits = [project.crawl("watch", sites=server.url()).items[0] for _ in range(2)]
    assert [change["old_text"] for visit in visits for change in visit["changes"]] == ["Lamp recall"]


def test_failed_fetches_are_never_changes(project, server):
    server.pages["/steady"] = KITE
    seen = []
    for reply in (KITE, Reply(status=429), lambda _: None, KITE):
        server.pages["/flaky"] = reply
        seen.append(
            statuses(project.crawl("watch", sites=[server.url("/flaky"), server.url("/steady")]))["flaky"]
        )
    assert seen == ["baseline", "failed", "failed", "unchanged"]
    assert project.sql("SELECT count(*) FROM changes") == [(0,)]


def test_own_headers_stay_with_their_site(project, server):
    with Server({"/there": KITE}) as other:
        server.pages = {
            "/moved": Reply.redirect("/here"),
            "/here": f'<a href="/inner">Hours</a><a href="{other.url("/linked")}">Friend</a>',
            "/inner": LAMP,
            "/left": Reply.redirect(other.url("/there")),
        }
        (project.folder / "sites.yaml").write_text(
            "headers: {X-Key: secret, Cookie: a=b, User-Agent: mine}\ndepth: 1\n"
            f"sites: ['{server.url('/moved')}', '{server.url('/left')}']"
        )
        result = project.crawl("watch", sites="sites.yaml", settings=PRIVATE)
    assert statuses(result) == {"moved": "baseline", "left": "baseline"}
    sent = {
        seen.path
        for seen in server.requests
        if (seen.headers["X-Key"], seen.headers["Cookie"]) == ("secret", "a=b")
    }
    assert sent == {"/moved", "/here", "/inner", "/left"}
    assert other.paths == ["/there"]
    for seen in other.requests:
        assert (seen.headers["X-Key"], seen.headers["Cookie"]) == (None, None)
        assert seen.headers["User-Agent"].startswith("webref/")


def test_without_sites_every_accounts_due_sites_are_visited(project, server):
    server.pages = dict.fromkeys(("/own", "/paused", "/guest"), KITE)
    with Store(project.database_url) as store, store.write() as connection:
        guest = connection.scalar(accounts.insert().values(name="guest").returning(accounts.c.id))
        save_sites(
            connection, 1, [Site(url=server.url("/own")), Site(url=server.url("/paused"), paused=True)]
        )
        save_sites(connection, guest, [Site(url=server.url("/guest"))])
    first = project.crawl("watch")
    assert statuses(first) == {"own": "baseline", "guest": "failed"}
    assert "private address" in first.log and server.paths == ["/own"]
    assert project.crawl("watch").items == []
    as_guest = PRIVATE | {"WEBREF_ACCOUNT": "guest"}
    assert statuses(project.crawl("watch", sites=server.url("/guest"), settings=as_guest)) == {
        "guest": "baseline"
    }


def test_without_stored_text_none_rests_on_disk(project, server):
    def on_disk():
        return b"".join(path.read_bytes() for path in project.folder.glob("webref.db*"))

    def page(minutes, more=""):
        return html(
            f"<p>Quokka factory opens <span>{minutes} minutes ago</span></p>{more}", title="Wombat news"
        )

    # An open connection keeps the write-ahead log from being folded in and deleted.
    with Store(project.database_url) as store, store.read() as connection:
        connection.execute(accounts.select()).all()
        for body in (page(3), page(8, "<p>Numbat 照明の回収</p>")):
            server.pages["/"] = body
            (visit,) = project.crawl("watch", sites=server.url(), settings={"WEBREF_STORE_TEXT": False}).items
        assert (project.folder / "webref.db-wal").stat().st_size
        stored = on_disk()
    assert [change["text"] for change in visit["changes"]] == ["Numbat 照明の回収"]
    assert project.sql("SELECT count(*) FROM held_back") == [(1,)] and server.url().encode() in stored
    # Memories are compressed, so a search of the file alone would miss their text.
    stored += project.run("history", server.url(), "--json").out.encode()
    assert [word for word in ("Quokka", "Wombat", "Numbat", "照明") if word.encode() in stored] == []


def test_a_page_built_by_script_is_rendered(project, server, chromium):
    def visit(text, option, render):
        server.pages["/"] = html(f"<div id=app></div><script>app.innerHTML = '{text}'</script>")
        (project.folder / "sites.yaml").write_text(f"url: {server.url()}\ninclude: '#app'\n{option}")
        return project.crawl("watch", sites="sites.yaml", settings={"WEBREF_RENDER": render}).items[0]

    assert visit(KITE, "render: true", "auto")["status"] == "baseline"
    assert [change["text"] for change in visit(KITE + LAMP, "", "always")["changes"]] == ["Lamp recall"]
