"""A host that hangs, or asks for long waits, costs only itself."""

import threading
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import Project, Reply, Server, html
from tests.support.dead_hosts import DeadHost
from tests.support.services import wait_until
from tests.web.world import Visitor, app_for, texts
from webref.store.accounts import list_accounts
from webref.store.database import Store
from webref.store.watching.visiting import due_now
from webref.web.checks import Stored
from webref_spiders.cli.checking import Crawls

TARGET = "/target"
IMPATIENT = {"DOWNLOAD_TIMEOUT": 2, "RETRY_TIMES": None}
SLOW_ROBOTS = Reply("User-agent: *\nCrawl-delay: 300", content_type="text/plain")


@pytest.fixture
def hang():
    """A page that is not answered until the test ends."""
    over = threading.Event()
    yield lambda _: over.wait() and None
    over.set()


def arguments(spider, urls, target):
    if spider == "references":
        return {"targets": target, "pages": " ".join(urls), "sources": "none"}
    return {"sites" if spider == "watch" else "urls": " ".join(urls)}


def due(project, **later):
    with Store(project.database_url) as store, store.read() as connection:
        return len(due_now(connection, datetime.now(UTC) + timedelta(**later)))


@pytest.mark.parametrize(("spider", "is_shared"), [("watch", False), ("references", False), ("watch", True)])
def test_a_dead_host_that_is_listed_first_holds_up_no_other(project, server, spider, is_shared, request):
    server.pages = dict.fromkeys([TARGET, "/a", "/b", "/c"], html("<p>Kite sale</p>"))
    settings = {"CONCURRENT_REQUESTS": 4, "DOWNLOAD_TIMEOUT": 600}
    if is_shared:
        settings["WEBREF_REDIS_URL"] = request.getfixturevalue("queue").url
    with DeadHost("127.0.0.2") as dead:
        urls = [*(dead.url(f"/{n}") for n in range(40)), *map(server.url, ["/a", "/b", "/c"])]
        words = [f"-a{name}={value}" for name, value in arguments(spider, urls, server.url(TARGET)).items()]
        process = project.start("crawl", spider, *words, settings=settings)
        try:
            wait_until(lambda: {"/a", "/b", "/c"} <= set(server.paths))
        finally:
            process.kill()
            process.communicate()


def test_a_silent_host_is_given_up_and_left_alone_until_it_is_checked(tmp_path, database_url, server, hang):
    project = Project(tmp_path, database_url)
    paths = [f"/{n}" for n in range(10)]
    server.pages = {"/robots.txt": hang} | dict.fromkeys(paths, html("<p>Kite sale</p>"))
    urls = list(map(server.url, paths))
    for _ in range(2):
        items = project.crawl("watch", sites=urls, settings=IMPATIENT, check=False).items
        assert [item["status"] for item in items] == ["failed"] * 10
        assert all("does not answer, and is left alone until" in item["reason"] for item in items)
        assert [seen.path for seen in server.requests] == ["/robots.txt"] * 2
    assert "left alone until" in project.crawl("profile", urls=urls[0], check=False).log

    del server.pages["/robots.txt"]
    with Store(database_url) as store:
        with store.read() as connection:
            [account] = list_accounts(connection)
        settings = [f"WEBREF_DATABASE_URL={database_url}"]
        Crawls(store, settings)("watch", Stored(urls[0], 1), account)
    assert server.paths == ["/0"]
    assert "failed" not in {item["status"] for item in project.crawl("watch", sites=urls).items}


def test_the_rest_grows_with_the_silence_and_no_site_falls_due_in_it(project, server, hang):
    server.pages = {"/robots.txt": hang}
    (project.folder / "sites.yaml").write_text(f"- url: {server.url()}\n  interval: 1m")
    project.crawl("watch", sites="sites.yaml", settings=IMPATIENT, check=False)
    assert (due(project, minutes=3), due(project, minutes=6)) == (0, 1)
    project.execute("UPDATE silent_hosts SET since = datetime('now', '-2 hours'), until = datetime('now')")
    server.requests.clear()
    project.crawl("watch", sites="sites.yaml", settings=IMPATIENT, check=False)
    assert len(server.requests) == 1
    assert (due(project, minutes=110), due(project, minutes=130)) == (0, 1)


def test_a_host_that_takes_no_connection_is_not_given_the_time_of_a_download(project):
    with DeadHost(connects=False) as dead:
        result = project.crawl("profile", urls=dead.url(), settings={"DOWNLOAD_TIMEOUT": 600}, check=False)
    assert "no connection could be made in time" in result.log


def test_one_page_that_hangs_says_nothing_of_its_host(project, server, hang):
    server.pages = {"/hangs": hang, "/fine": html("<p>Kite sale</p>")}
    project.crawl("watch", sites=server.url("/hangs"), settings=IMPATIENT)
    assert server.paths == ["/hangs"] * 3
    assert project.crawl("watch", sites=server.url("/fine")).items[0]["status"] == "baseline"


def test_pages_behind_several_that_hang_go_first_in_the_next_run(project, server, hang):
    server.pages = {f"/{n}": hang for n in range(4)} | {f"/fine{n}": html("<p>Kites</p>") for n in range(9)}
    urls, settings = list(map(server.url, server.pages)), {"DOWNLOAD_TIMEOUT": 2, "DOWNLOAD_DELAY": 0.01}
    settings["CONCURRENT_REQUESTS_PER_DOMAIN"] = 1
    first = project.crawl("watch", sites=urls, settings=settings)
    assert server.paths == ["/0", "/1", "/2"] and len(first.items) == 3
    assert "left for later" in first.log
    project.crawl("watch", sites=urls, settings=settings)
    assert project.sql("SELECT count(*) FROM sites WHERE status = 'baseline'") == [(9,)]


@pytest.mark.parametrize("spider", ["watch", "references", "profile"])
def test_pages_take_turns_under_a_long_crawl_delay(project, server, spider):
    with Server({TARGET: html("x")}, host="127.0.0.2") as other:
        page = html(f'<p>Kite sale at <a href="{other.url(TARGET)}">the shop</a></p>')
        server.pages = {"/robots.txt": SLOW_ROBOTS} | dict.fromkeys(["/a", "/b", "/c"], page)
        urls = list(map(server.url, ["/a", "/b", "/c"]))
        for _ in range(4):
            assert len(project.crawl(spider, **arguments(spider, urls, other.url(TARGET))).items) == 1
    assert server.paths == ["/a", "/b", "/c", "/a"]
    assert project.sql("SELECT count(*) FROM sites WHERE failures > 0 OR status = 'failed'") == [(0,)]


def test_a_schedule_keeps_a_long_crawl_delay_and_a_redirect_is_part_of_the_turn(project, server):
    server.pages = {"/robots.txt": SLOW_ROBOTS, "/a": Reply.redirect("/a/"), "/a/": html("<p>Kite sale</p>")}
    sites = "".join(f"- url: {server.url(path)}\n  interval: 1m\n" for path in ("/a", "/b"))
    (project.folder / "sites.yaml").write_text(sites)
    assert [item["status"] for item in project.crawl("watch", sites="sites.yaml").items] == ["baseline"]
    assert (due(project, minutes=3), due(project, minutes=6)) == (0, 2)
    with Store(project.database_url) as store:
        user = Visitor(app_for(store))
        assert [len(texts(user.get(f"/sites/{site}"), "#waiting")) for site in (1, 2)] == [0, 1]


@pytest.mark.parametrize(
    ("robots", "reason"),
    [
        (Reply(status=503), "robots.txt cannot be read: HTTP 503"),
        (Reply(status=500), "robots.txt cannot be read: HTTP 500"),
        (None, "the connection closed without a reply"),
        (Reply(status=403), None),
        (Reply.redirect("/robots.txt"), None),
    ],
)
def test_a_robots_txt_that_is_out_of_order_bars_the_site_for_this_run(project, server, robots, reason):
    server.pages = {"/robots.txt": robots, "/": html("<p>Kite sale</p>")}
    [item] = project.crawl("watch", sites=server.url(), check=False).items
    assert (item["reason"], server.paths) == (reason, [] if reason else ["/"])
    del server.pages["/robots.txt"]
    assert project.crawl("watch", sites=server.url()).items[0]["status"] != "failed"
