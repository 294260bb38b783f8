"""Slips and shortages get one clear line, and the last output stays whole."""

import resource
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from tests.support import Server, html
from webref.errors import StoreError
from webref.store import database
from webref.store.database import Store


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("crawl watch --logfile no/watch.log", "--logfile: there is no folder no"),
        ("follow --logfile no/watch.log", "--logfile: there is no folder no"),
        ("crawl watch --logfile .", "it is a folder"),
        ("crawl watch -s LOG_FILE=no/watch.log", "LOG_FILE: there is no folder no"),
        ("sites --pidfile no/pid", "--pidfile: there is no folder no"),
        ("grid a.example --profile no/stats", "--profile: there is no folder no"),
        ("crawl watch -L LOUD", "not 'LOUD'"),
        ("crawl watch -s JOBDIR=/dev/null/job", "is not a folder"),
    ],
)
def test_scrapys_own_options(project, words, message):
    result = project.run(*words.split())
    assert result.code == 2 and len(result.log.splitlines()) == 1 and message in result.log
    assert not list(project.folder.iterdir())


def test_a_short_list_needs_little_memory(tmp_path):
    (tmp_path / "urls.txt").write_text("a.example\n" * 20)
    program = """
import psutil, resource, sys
from webref.inputs.files import read_bytes
room = psutil.Process().memory_info().vms + 20_000_000
resource.setrlimit(resource.RLIMIT_AS, (room, room))
print(len(read_bytes(sys.argv[1])))
"""
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "urls.txt"]) == b"200\n"


@pytest.mark.parametrize("words", ["crawl watch", "crawl references -a targets=due -a brands=due", "follow"])
def test_a_mistyped_store_is_named_at_every_run(project, words):
    for _ in range(2):
        result = project.run(*words.split(), "--logfile", "run.log")
        assert result.code == 0 and len(result.log.splitlines()) == 1
        assert f"{project.folder / 'webref.db'} has no sites or targets" in result.log


def test_a_store_in_use_gets_no_such_line(project):
    archive = project.archive({"https://a.example/": html("<p>Kite sale</p>")})
    for arguments in ({"sites": "a.example"}, {}):
        assert "no sites" not in project.crawl("watch", settings=archive, **arguments).log


@pytest.mark.parametrize("mode", ["NORMAL", "EXCLUSIVE"])
def test_a_lock_is_named_while_the_run_waits_for_it(project, mode):
    Store(project.database_url).close()
    with closing(sqlite3.connect(project.folder / "webref.db", isolation_level=None)) as holder:
        holder.execute(f"PRAGMA locking_mode = {mode}")
        holder.execute("BEGIN EXCLUSIVE")
        process = project.start("sites", "add", "a.example")
        assert "webref.db is locked by another process" in process.stderr.readline()
    assert process.communicate(timeout=60)[0] == "Sites saved: 1\n"


def test_a_lock_that_lasts_is_waited_for_once(project, monkeypatch, caplog):
    for name, seconds in {"_BUSY": 0.01, "_LOCK_TOLD_AFTER": 0.2, "_LOCK_WAIT": 0.5}.items():
        monkeypatch.setattr(database, f"{name}_SECONDS", seconds)
    with Store(project.database_url) as store, Store(project.database_url) as other:
        with other.write():
            for _ in range(3):
                with pytest.raises(StoreError, match="is locked by another process"), store.write():
                    pass
        assert len(caplog.records) == 1
        with store.write() as connection:
            assert connection.in_transaction()


def test_prune_without_room_to_shrink(project):
    with Store(project.database_url) as store, store.write() as connection:
        connection.exec_driver_sql("CREATE TABLE ballast AS SELECT randomblob(4000000) AS filling")
    project.crawl("watch")
    program = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10**6,) * 2); import scrapy.__main__ as m"
    command = [sys.executable, "-c", f"{program}; m.execute()", "prune", "--days", "0"]
    done = subprocess.run(
        command, cwd=project.folder, env=project.environment, capture_output=True, text=True
    )
    assert done.returncode == 1 and "runs 1" in done.stdout
    assert len(done.stderr.splitlines()) == 1 and "shrinking the file needs" in done.stderr
    assert project.sql("SELECT count(*) FROM runs") == [(0,)]


@pytest.mark.parametrize("fault", ["killed", "full", "unreachable", "none"])
def test_a_failed_crawl_leaves_the_last_feed(project, shop, fault):
    feed, urls, reached = project.folder / "out" / "feed.json", shop.urls, threading.Event()
    feed.parent.mkdir()
    feed.write_text("[]")
    if fault == "unreachable":
        with Server() as closed:
            urls = closed.url()
    shop.on_request = lambda count: count == 30 and reached.set()
    shop.seconds = 0.02
    process = project.start(
        "crawl", "profile", "-a", f"urls={urls}", "-O", feed, settings={"CONCURRENT_REQUESTS": 1}
    )
    if fault in ("killed", "full"):
        assert reached.wait(200)
        while not any(path != feed for path in feed.parent.iterdir()):
            time.sleep(0.01)
        if fault == "killed":
            process.send_signal(signal.SIGKILL)
        else:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, 100))
    process.communicate(timeout=200)
    assert (process.returncode == 0) == (fault == "none")
    assert feed.read_text().count('"url"') == 40 if fault == "none" else feed.read_text() == "[]"
    assert fault == "killed" or list(feed.parent.iterdir()) == [feed]
