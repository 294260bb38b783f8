"""Downloads go on while the store or Redis keeps a crawl waiting."""

import sqlite3
import threading
from contextlib import closing

import pytest
import redis

from tests.support import Server, html
from tests.support.services import Redis, wait_until

PAGES = 30


@pytest.mark.parametrize("spider", ["watch", "references"])
def test_every_page_is_downloaded_while_the_store_is_locked(project, spider):
    asked, locked = threading.Event(), threading.Event()

    def page(_):
        asked.set()
        locked.wait(120)
        return html('<p>Kites are in, says <a href="/target">the harbour guide</a>.</p>')

    with Server({f"/{n}": page for n in range(PAGES)}) as server:
        urls, target = " ".join(map(server.url, server.pages)), server.url("/target")
        server.pages["/target"] = html("A guide")
        arguments = {
            "watch": [f"sites={urls}"],
            "references": [f"pages={urls}", f"targets={target}", "sources=none"],
        }[spider]
        words = [word for argument in arguments for word in ("-a", argument)]
        # With a delay, the first pages are ready to be saved long before the last are asked for.
        crawl = project.start("crawl", spider, *words, settings={"DOWNLOAD_DELAY": 0.1})
        assert asked.wait(120)
        with closing(sqlite3.connect(project.folder / "webref.db", timeout=60)) as store:
            store.execute("BEGIN IMMEDIATE")
            locked.set()
            wait_until(lambda: set(server.paths) >= {f"/{n}" for n in range(PAGES)}, 50)
        _, log = crawl.communicate(timeout=120)
    assert crawl.returncode == 0, log
    table = "site_memories" if spider == "watch" else "page_references"
    assert project.sql(f"SELECT count(*) FROM {table}") == [(PAGES,)]


def test_a_download_is_finished_while_redis_is_paused(project):
    both_asked, finished = threading.Barrier(3), threading.Event()

    def quick(_):
        both_asked.wait(120)
        paused.wait(120)
        return html("<p>Kites are in.</p>")

    def slow(seen):
        both_asked.wait(120)
        wait_until(lambda: client.info("clients")["blocked_clients"])
        seen.raw.wfile.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 5\r\n\r\nLamps")
        seen.raw.rfile.read()  # until the crawl has taken the reply, and hung up
        finished.set()

    paused = threading.Event()
    with Redis() as queue, Server({"/quick": quick, "/slow": slow}) as server:
        client, urls = redis.Redis.from_url(queue.url), " ".join(map(server.url, server.pages))
        crawl = project.start(
            "crawl", "watch", "-a", f"sites={urls}", settings={"WEBREF_REDIS_URL": queue.url}
        )
        both_asked.wait(120)
        client.client_pause(120_000, all=False)
        paused.set()
        assert finished.wait(60)
        client.client_unpause()
        _, log = crawl.communicate(timeout=120)
    # Had it waited for Redis, it would have hung up only by failing.
    assert crawl.returncode == 0, log
    assert project.sql("SELECT status, count(*) FROM sites GROUP BY status") == [("baseline", 2)]
