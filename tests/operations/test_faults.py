"""Each fault ends with nothing committed lost, nothing doubled, and a truthful exit status."""

import gzip
import random
import resource
import signal
import threading
import time
from contextlib import suppress

import pytest

from tests.support import Project, Reply, html
from tests.support.services import Postgres
from webref.page import limits

PAGES = 40


def watch(project, shop, **options):
    shop.requests.clear()
    return project.start("crawl", "watch", "-a", f"sites={shop.urls}", **options)


def assert_each_change_once(project, editions):
    counts = "SELECT count(*), count(DISTINCT text) FROM changes GROUP BY site_id"
    assert project.sql(counts) == [(editions, editions)] * PAGES


def assert_failed_in_one_line(process, words):
    _, log = process.communicate(timeout=200)
    assert process.returncode == 1 and "Traceback" not in log, log
    assert words in log.splitlines()[-1]


def test_kill_9_at_twenty_points_of_a_pass(project, shop, webhook):
    # Gathered, so that the alerts stay in the outbox to be counted.
    assert project.run("alerts", "add", webhook.url("/hook"), "--every", 24).code == 0
    project.crawl("watch", sites=shop.urls)
    chance, saved, cut_short = random.Random(7), 0, 0
    shop.seconds = 0.01
    for shop.edition in range(1, 21):
        point, delay = chance.randint(1, PAGES), chance.uniform(0, 0.1)
        reached = threading.Event()
        shop.on_request = lambda count, point=point, reached=reached: count >= point and reached.set()
        process = watch(project, shop)
        assert reached.wait(200)
        time.sleep(delay)
        process.kill()
        process.communicate()
        before, ((saved,),) = saved, project.sql("SELECT count(*) FROM changes")
        assert saved >= before
        assert project.sql("SELECT coalesce(sum(total), 0) FROM outbox") == [(saved,)]
        cut_short += before < saved < PAGES * shop.edition
    assert cut_short >= 5
    project.crawl("watch", sites=shop.urls)
    assert_each_change_once(project, 20)
    assert project.sql("SELECT sum(total) FROM outbox") == [(20 * PAGES,)]


def test_a_full_disk(project, shop):
    """A limit on the size of files fails a write as a full disk does, and needs no root."""
    project.crawl("watch", sites=shop.urls)
    shop.edition = 1
    room = (100_000, 100_000)
    process = watch(project, shop, settings={"CONCURRENT_REQUESTS": 1})
    shop.on_request = lambda count: count == 10 and resource.prlimit(process.pid, resource.RLIMIT_FSIZE, room)
    assert_failed_in_one_line(process, "cannot use the store")
    shop.on_request = lambda count: None
    project.crawl("watch", sites=shop.urls)
    assert_each_change_once(project, 1)


def test_the_database_goes_away(tmp_path, shop):
    with Postgres() as postgres:
        project = Project(tmp_path, postgres.new_database())
        project.crawl("watch", sites=shop.urls)
        shop.edition, shop.seconds = 1, 0.05
        shop.on_request = lambda count: count >= 20 and postgres.crash(check=False)
        assert_failed_in_one_line(watch(project, shop), "cannot use the store")
        shop.on_request = lambda count: None
        postgres.start()
        project.crawl("watch", sites=shop.urls)
        assert_each_change_once(project, 1)


def test_overlapping_runs_alert_once(tmp_path, database_url, shop, webhook):
    project = Project(tmp_path, database_url)
    project.run("alerts", "add", webhook.url("/hook"))
    project.crawl("watch", sites=shop.urls)
    shop.edition, shop.seconds = 1, 0.1
    runs = [watch(project, shop, stdout=None) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert_each_change_once(project, 1)
    project.run("alerts", "send")
    told = "\n".join(webhook.messages).splitlines()
    left_out = sum(int(line.split()[0]) for line in told if "left out" in line)
    assert sum(line.startswith("+ New") for line in told) + left_out == PAGES


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_crawl_resumes(project, shop, signal_number):
    index = "".join(f'<p><a href="{path}">page</a></p>' for path in shop.pages)
    shop.pages = {"/": html(index)} | dict.fromkeys(shop.pages, shop.pages["/0"])
    shop.seconds = 0.1
    words = [
        "crawl",
        "references",
        "-a",
        f"targets={shop.url('/0')}",
        "-a",
        f"seeds={shop.url()}",
        "-a",
        "sources=none",
    ]
    settings = {"JOBDIR": "job", "WEBREF_ALLOW_PRIVATE": True}
    process, stop = project.start(*words, settings=settings | {"DOWNLOAD_DELAY": 1}), threading.Event()
    shop.on_request = lambda count: count >= 4 and stop.set()
    assert stop.wait(200)
    process.send_signal(signal_number)
    assert_failed_in_one_line(process, "stopped before the end")
    # Over thirty more were waiting for their turn.
    assert len(shop.paths) < 15
    resumed = project.run(*words, settings=settings)
    assert resumed.code == 0 and "Resuming JOBDIR" in resumed.log
    # The target is fetched by each run.
    assert sorted(path for path in shop.paths if path != "/0") == sorted(set(shop.pages) - {"/0"})
    assert project.sql("SELECT status FROM runs ORDER BY id") == [("stopped",), ("finished",)]
    assert project.sql("SELECT state FROM page_references") == [("new",)]


def stream(chunk, pause):
    def reply(seen):
        with suppress(OSError):
            seen.raw.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")
            for _ in range(2000):
                seen.raw.wfile.write(chunk)
                time.sleep(pause)

    return reply


def cut_short(seen):
    seen.raw.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 999\r\n\r\n<p>Kite")


def test_hostile_servers_and_pages_past_the_limits_under_a_memory_cap(project, server):
    project.cold = True  # the cap is for what one run loads
    bomb = gzip.compress(bytes(100_000_000)) * 20
    hostile = {
        "/drips": (stream(b"x", 0.2), "DOWNLOAD_TIMEOUT"),
        "/never-ends": (stream(b"x" * 100_000, 0), "DOWNLOAD_MAXSIZE"),
        "/cut-short": (cut_short, "cut short"),
        "/loops": (Reply.redirect("/loops"), "max redirections"),
        "/bomb": (Reply(bomb, headers={"Content-Encoding": "gzip"}), "DOWNLOAD_MAXSIZE"),
        "/large": ("x" * (limits.MAX_BYTES + 1), "DOWNLOAD_MAXSIZE"),
        "/tags": ("<i></i>" * limits.MAX_TAGS, "tags"),
        "/deep": ("<div>" * 400_000, "nesting"),
        "/links": ("<a href=x>a</a>" * (limits.MAX_LINKS + 1), "links"),
        "/blocks": ("".join(f"<p>b{n}" for n in range(limits.MAX_BLOCKS + 1)), "blocks"),
    }
    server.pages = dict.fromkeys([*hostile, "/fine"], html("<p>Kite sale</p>"))
    urls = " ".join(map(server.url, server.pages))
    project.crawl("watch", sites=urls)
    server.pages |= {path: page for path, (page, _) in hostile.items()}
    settings = {"DOWNLOAD_TIMEOUT": 25, "CONCURRENT_REQUESTS_PER_DOMAIN": 16}
    process = project.start("crawl", "watch", "-a", f"sites={urls}", settings=settings)
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    _, log = process.communicate(timeout=250)
    assert process.returncode == 0 and "Traceback" not in log, log
    reasons = dict(project.sql("SELECT url, reason FROM sites"))
    assert reasons.pop(server.url("/fine")) is None
    assert {
        path: reasons[server.url(path)]
        for path, (_, why) in hostile.items()
        if why not in str(reasons[server.url(path)])
    } == {}
    assert project.sql("SELECT count(*) FROM changes") == [(0,)]


def test_a_truncated_warc(project):
    urls = [f"https://{name}.example/" for name in "abc"]
    archive = project.archive(dict.fromkeys(urls, html("<p>Kite sale</p>" * 50)))
    archive["WEBREF_ARCHIVE"].write_bytes(archive["WEBREF_ARCHIVE"].read_bytes()[:-60])
    result = project.crawl("watch", sites=urls, settings=archive, check=False)
    assert result.code == 1 and "cut short" in result.log.splitlines()[-1]
    assert project.sql("SELECT status FROM sites ORDER BY url") == [("baseline",), ("baseline",), ("failed",)]
