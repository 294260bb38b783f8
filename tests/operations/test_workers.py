"""Two workers on one Redis queue, with PostgreSQL as the store."""

import threading
from itertools import pairwise

import pytest
import redis

from tests.support import Project, html
from tests.support.services import wait_until


@pytest.fixture
def project(tmp_path, postgres, queue):
    project = Project(tmp_path, postgres.new_database())
    project.settings |= {"WEBREF_REDIS_URL": queue.url, "CONCURRENT_REQUESTS": 2}
    return project


def start_two(project, shop, *words, **settings):
    """No page is answered until both have joined, however slowly the machine starts them."""
    project.run("doctor")
    runs = "SELECT count(*) FROM runs"
    ((before,),) = project.sql(runs)
    joined, then = threading.Event(), shop.on_request
    shop.on_request = lambda count: joined.wait(120) and then(count)
    workers = [
        project.start("crawl", *words, settings=settings | {"USER_AGENT": f"worker-{n}"}) for n in range(2)
    ]
    wait_until(lambda: project.sql(runs) == [(before + 2,)])
    joined.set()
    return workers


def finish(workers):
    for worker in workers:
        _, log = worker.communicate(timeout=200)
        assert worker.returncode == 0 and "Warning" not in log, log


def test_each_page_is_fetched_once_and_the_delay_is_shared(project, shop, queue):
    finish(start_two(project, shop, "watch", "-a", f"sites={shop.urls}", DOWNLOAD_DELAY=0.25))
    assert sorted(shop.paths) == sorted(shop.pages)
    pages = [seen for seen in shop.requests if seen.path in shop.pages]
    assert {seen.headers["User-Agent"] for seen in pages[10:]} == {"worker-0", "worker-1"}
    # Over ten requests, since a busy server notes single ones late. Apart, the two would take half as long.
    assert all(later.at - earlier.at > 10 * 0.25 * 0.75 for earlier, later in pairwise(pages[::10]))
    assert project.sql("SELECT status, count(*) FROM sites GROUP BY status") == [("baseline", 40)]
    assert redis.Redis.from_url(queue.url).keys("webref:run:*") == []


def test_workers_share_a_crawl_for_references(project, shop):
    links = "".join(f'<p><a href="{path}">page</a></p>' for path in shop.pages)
    shop.pages |= {"/": html(links), "/target": html("x")}
    arguments = [
        "-a",
        f"targets={shop.url('/target')} {shop.url('/7')}",
        "-a",
        f"seeds={shop.url()}",
        "-a",
        "sources=none",
    ]
    finish(start_two(project, shop, "references", *arguments, WEBREF_ALLOW_PRIVATE=True))
    assert sorted(shop.paths) == sorted(shop.pages)
    assert project.sql("SELECT kind FROM reference_events") == [("new",)]


def test_the_next_run_finishes_what_a_killed_worker_left(project, shop):
    project.crawl("watch", sites=shop.urls)
    project.execute("UPDATE sites SET due_at = NULL")
    shop.requests.clear()
    shop.edition, shop.seconds, killed = 1, 0.2, threading.Event()

    def kill_with_a_page_in_hand(count):
        if count > 6 and shop.requests[-1].headers["User-Agent"] == "worker-0" and not killed.is_set():
            killed.set()
            workers[0].kill()

    shop.on_request = kill_with_a_page_in_hand
    workers = start_two(project, shop, "watch")
    finish(workers[1:])
    ((saved,),) = project.sql("SELECT count(*) FROM changes")
    assert killed.is_set() and saved < 40
    assert len(project.crawl("watch").items) == 40 - saved
    assert project.sql("SELECT count(*), count(DISTINCT site_id) FROM changes") == [(40, 40)]


def test_losing_redis_fails_the_run(project, shop, queue):
    shop.on_request = lambda count: count > 5 and queue.process.kill()
    result = project.crawl("watch", sites=shop.urls, check=False)
    assert result.code == 1 and "Traceback" not in result.log, result.log
    assert "cannot use Redis" in result.log.splitlines()[-1]
