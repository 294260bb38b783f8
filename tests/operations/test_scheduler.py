"""The server's schedule, with real crawls of loopback servers. A test steps it, and so sets its clock."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from tests.support import Project, html
from tests.support.services import is_listening, wait_until
from webref.alerts.destinations import save_destination
from webref.config import Config
from webref.references.followed import Followed
from webref.store.accounts import add_account, delete_account, get_account
from webref.store.alerts import Notice, queue
from webref.store.database import Store
from webref.store.heartbeats import next_turn
from webref.store.jobs import all_jobs, jobs_seen_by
from webref.store.runs import start_run
from webref.store.targets import mark_followed, save_targets, stored_targets
from webref.store.watching.listing import save_sites
from webref.watching import Site
from webref_spiders.scheduling import scheduler as scheduler_module
from webref_spiders.scheduling.child import GRACE, Child
from webref_spiders.scheduling.scheduler import Scheduler

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
NAME = Followed(kind="name", given="Akari", aliases=("Akari",), sources="none")


def later(**time):
    return datetime.now(UTC) + timedelta(**time)


@pytest.fixture
def new_server(store, database_url):
    made = []

    def new_server(**config):
        settings = [f"WEBREF_DATABASE_URL={database_url}", "WEBREF_RENDER=never", "DOWNLOAD_DELAY=0"]
        made.append(Scheduler(store, Config(**config), [*settings, "RETRY_TIMES=0"]))
        return made[-1]

    yield new_server
    for child in (child for scheduler in made for child in scheduler.children.values()):
        child.kill(later())


@pytest.fixture
def program(monkeypatch):
    """Puts a shell script in place of every job's command."""
    return lambda script: monkeypatch.setattr(
        scheduler_module, "command_line", lambda *_: ["sh", "-c", script]
    )


@pytest.fixture
def gate(server):
    """/slow answers once this is set."""
    gate = threading.Event()
    server.pages["/slow"] = lambda _: gate.wait(120) and html("<p>At last</p>")
    yield gate
    gate.set()


def add_site(store, url, **options):
    with store.write() as connection:
        save_sites(connection, 1, [Site(url=url, **options)])


def project_of(store):
    return Project("", store.url.render_as_string())


def jobs(store):
    with store.read() as connection:
        return all_jobs(connection)


def see_out(scheduler, name, now=None):
    """Wait for the job's process, and let the scheduler record its end."""
    wait_until(lambda: scheduler.children[name].poll(now or later()))
    scheduler.step(now or later())


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_nothing_due_starts_nothing(store, new_server, server):
    add_site(store, server.url(), paused=True)
    with store.write() as connection:
        save_targets(connection, 1, [NAME])
        mark_followed(connection, 1, [NAME], later())
        start_run(connection, 1, "watch", {}, later(days=-4000))
    scheduler = new_server()
    for hours in range(20):
        scheduler.step(later(hours=hours))
    assert (scheduler.children, jobs(store)) == ({}, {})
    with store.read() as connection:
        assert next_turn(connection, "watch", later(hours=19))


@on_sqlite
def test_a_frequent_site_is_visited_again_while_its_first_crawl_waits_for_another(
    store, new_server, server, gate
):
    server.pages["/news"] = html("<p>Kite sale</p>")
    add_site(store, server.url("/slow"))
    add_site(store, server.url("/news"), interval="1m")
    project, scheduler = project_of(store), new_server()
    scheduler.step(later())
    wait_until(lambda: project.sql("SELECT 1 FROM sites WHERE visit_count = 1"))
    scheduler.step(later(seconds=30))
    assert list(scheduler.children) == ["watch 1"]

    scheduler.step(later(seconds=56))
    see_out(scheduler, "watch 2")
    gate.set()
    see_out(scheduler, "watch 1")
    assert sorted(server.paths) == ["/news", "/news", "/slow"]
    assert [job.outcome for job in jobs(store).values()] == ["finished"] * 2
    assert scheduler.children == {} and project.sql("SELECT * FROM batched_sites") == []


def test_one_crawl_is_kept_for_frequent_sites(store, new_server, program, server):
    program("sleep 100")
    scheduler = new_server()
    for n in range(4):
        add_site(store, server.url(f"/{n}"))
        scheduler.step(later(seconds=10 * n))
    assert list(scheduler.children) == ["watch 1", "watch 2"]
    project = project_of(store)
    project.execute(
        "UPDATE sites SET visited_at = '2020-01-01 00:00:00', due_at = '2020-01-01 00:00:54' WHERE id = 4"
    )
    scheduler.step(later(seconds=50))
    assert project.sql("SELECT site_id FROM batched_sites WHERE batch = '3'") == [(4,)]


@on_sqlite
def test_a_site_that_is_down_was_visited_and_holds_nothing_back(store, new_server, server):
    add_site(store, server.url())
    server.close()
    scheduler = new_server()
    scheduler.step(later())
    see_out(scheduler, "watch 1")
    job = jobs(store)["watch 1"]
    assert (job.outcome, job.failures) == ("failed", 0) and "nothing could be reached" in job.failure
    assert job.may_start(later()) and not scheduler.children


@pytest.mark.parametrize("script", ["kill -9 $$", "exit 0"], ids=["dies", "does nothing"])
@on_sqlite
def test_a_crawl_that_visits_nothing_is_tried_ever_more_rarely(store, new_server, program, server, script):
    program(script)
    add_site(store, server.url())
    scheduler, starts = new_server(), []
    for seconds in range(0, 3600, 10):
        scheduler.step(now := later(seconds=seconds))
        for name in list(scheduler.children):
            starts.append(seconds)
            see_out(scheduler, name, now)
    assert 6 <= len(starts) <= 8 and starts[1] <= 40 and starts[-1] - starts[-2] >= 240


def test_a_hung_crawl_is_killed_with_what_it_started_and_its_targets_are_due_again(
    store, new_server, program, tmp_path
):
    pid = tmp_path / "pid"
    program(f"trap '' TERM; sleep 1000 & echo $! > {pid}; wait")
    with store.write() as connection:
        save_targets(connection, 1, [NAME])
    scheduler = new_server()
    scheduler.step(later())
    wait_until(lambda: pid.exists() and pid.read_text())
    with store.write() as connection:
        mark_followed(connection, 1, [NAME], later())
    scheduler.step(later(hours=6))
    assert not is_gone(int(pid.read_text()))
    see_out(scheduler, "follow 1", end := later(hours=6) + GRACE)
    wait_until(lambda: is_gone(int(pid.read_text())))
    assert jobs(store)["follow 1"].outcome == "timed_out" and not scheduler.children
    with store.read() as connection:
        assert stored_targets(connection, 1, due_at=later())
    scheduler.step(end + timedelta(minutes=5))
    assert list(scheduler.children) == ["follow 1"]


def test_servers_share_the_work_and_take_over_from_one_that_died(store, new_server, program, server):
    program("sleep 100")
    add_site(store, server.url())
    with store.write() as connection:
        for owner in (1, *(add_account(connection, name, "x").id for name in ("bob", "eve"))):
            save_targets(connection, owner, [NAME])
    servers = [new_server() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for seconds in (0, 20, 40):
            list(pool.map(lambda one, now=later(seconds=seconds): one.step(now), servers))  # noqa: B008
    assert sorted(name for one in servers for name in one.children) == ["follow 1", "follow 2", "watch 1"]

    heir = new_server()
    heir.step(later(seconds=120))
    assert not heir.children
    heir.step(later(seconds=140))
    assert [jobs(store)[name].outcome for name in ("follow 1", "follow 2", "watch 1")] == ["lost"] * 3
    heir.step(later(seconds=180))
    assert sorted(heir.children) == ["follow 3", "watch 1"]
    # They were only asleep, and must now give way.
    for one in servers:
        one.step(later(seconds=182))
        wait_until(lambda one=one: all(child.poll(later()) for child in one.children.values()))
        one.step(later(seconds=182))
    assert not any(one.children for one in servers) and jobs(store)["watch 1"].server


def test_an_account_sees_no_others_trouble_and_its_crawl_ends_with_it(store, new_server, program, server):
    program("echo 'webref: a secret' >&2; exit 1")
    add_site(store, server.url())
    with store.write() as connection:
        bob, eve = (add_account(connection, name, "x") for name in ("bob", "eve"))
        save_targets(connection, bob.id, [NAME])
    scheduler = new_server()
    scheduler.step(later())
    wait_until(lambda: all(child.poll(later()) for child in scheduler.children.values()))
    scheduler.step(later())
    with store.read() as connection:
        seen = [
            {job.kind: job.failure for job in jobs_seen_by(connection, one)}
            for one in (get_account(connection), bob, eve)
        ]
    assert seen == [
        {"watch": "a secret", "follow": "a secret"},
        {"watch": None, "follow": "a secret"},
        {"watch": None},
    ]

    program("exec sleep 100")
    scheduler.step(later(minutes=6))
    with store.write() as connection:
        delete_account(connection, "bob")
    scheduler.step(later(minutes=6))
    see_out(scheduler, "follow 2")
    assert "follow 2" not in scheduler.children | jobs(store)


@on_sqlite
def test_alerts_are_retried_and_history_is_pruned_only_when_a_retention_is_set(store, new_server, webhook):
    with store.write() as connection:
        notice = Notice(at=later(hours=-1), heading="Kites", url="", lines=[], total=0, path="/")
        queue(connection, [(save_destination(connection, 1, webhook.url("/hook")), notice)])
        for days in (-4000, -31, -29):
            start_run(connection, 1, "watch", {}, later(days=days))
    project, scheduler = project_of(store), new_server()
    scheduler.step(later())
    see_out(scheduler, "alerts")
    assert webhook.messages == ["Kites"] and list(jobs(store)) == ["alerts"]

    scheduler = new_server(keep_days=30)
    scheduler.step(later())
    see_out(scheduler, "prune")
    assert project.sql("SELECT id FROM runs") == [(3,)]
    scheduler.step(later(hours=23))
    assert not scheduler.children


def test_prune_follows_the_retention(project):
    with Store(project.database_url) as store, store.write() as connection:
        start_run(connection, 1, "watch", {}, later(days=-500))
    assert "runs 0" in project.run("prune", settings={"WEBREF_KEEP_DAYS": 600}).out
    assert project.run("serve", settings={"WEBREF_KEEP_DAYS": 0}).code == 2
    assert "runs 1" in project.run("prune").out


@on_sqlite
def test_a_store_that_is_away_is_told_once_and_the_work_goes_on(store, new_server, program, server, capfd):
    program("exit 3")
    add_site(store, server.url())
    project, scheduler = project_of(store), new_server()
    scheduler.step(later())
    project.execute("ALTER TABLE jobs RENAME TO away")
    see_out(scheduler, "watch 1")
    scheduler.step(later())
    project.execute("ALTER TABLE away RENAME TO jobs")
    scheduler.step(later())
    assert capfd.readouterr().err.count("held up") == 1
    assert jobs(store)["watch 1"].failure == "its exit status was 3"


def test_a_command_that_cannot_start_is_a_failure():
    assert Child([f"{sys.executable}-missing"], later()).poll(later()).outcome == "failed"


def test_serve_crawls_by_itself_and_saves_what_it_has_on_sigterm(project, server, gate):
    with Store(project.database_url) as store, store.write() as connection:
        save_targets(connection, add_account(connection, "bob", "x").id, [NAME])
    project.run("sites", "add", server.url("/slow"))

    quiet = project.start("serve", "--port", 0, "--no-schedule")
    assert "Serving" in quiet.stdout.readline() and project.sql("SELECT * FROM servers") == []
    quiet.terminate()
    quiet.communicate(timeout=60)

    serving = project.start("serve", "--port", 0)
    try:
        wait_until(lambda: server.paths and project.sql("SELECT 1 FROM jobs WHERE outcome = 'finished'"))
        children = psutil.Process(serving.pid).children(recursive=True)
        serving.send_signal(signal.SIGTERM)
        origin = serving.stdout.readline().split()[-1]
        wait_until(lambda: not is_listening(int(origin.strip("/").rpartition(":")[2])))
    finally:
        gate.set()
        _, log = serving.communicate(timeout=120)
    assert serving.returncode == 0 and "Traceback" not in log, log
    assert children and all(is_gone(child.pid) for child in children)
    assert project.sql("SELECT status FROM sites") == [("baseline",)]
    assert project.sql("SELECT account_id FROM runs WHERE spider = 'references'") == [(2,)]
    assert project.sql("SELECT id FROM servers UNION SELECT server FROM jobs WHERE server NOT NULL") == []
