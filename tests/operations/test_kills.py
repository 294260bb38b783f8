"""kill -9 while brands are followed and corrected, and under the server. Nothing is lost or doubled."""

import json
import random
import threading
import time
from contextlib import suppress

import psutil
import pytest

from tests.support import html
from tests.support.services import wait_until

ROUNDS = 4
# One for each round. Figures alone would make one post look like an edit of another.
VERDICTS = ["arrived today", "broke within a week", "is a joy to read by", "sits on my desk", "was sent back"]


class Killer:
    """Kills processes some way into a pass."""

    def __init__(self, shop, seed):
        self._shop, self._chance = shop, random.Random(seed)

    def kill(self, process, victims=lambda process: [process]):
        point, reached = self._chance.randint(1, len(self._shop.pages)), threading.Event()
        self._shop.on_request = lambda count: count >= point and reached.set()
        try:
            assert reached.wait(200)
            time.sleep(self._chance.uniform(0, 0.1))
        finally:
            for victim in victims(process):
                with suppress(psutil.NoSuchProcess):
                    victim.kill()
            self._shop.on_request = lambda count: None


def with_children(process):
    return [process, *psutil.Process(process.pid).children(recursive=True)]


@pytest.fixture
def forum(shop):
    def page(seen):
        shop._page(seen)
        posts = (f"<h2>Day {n}</h2><p>My Akarion lamp {VERDICTS[n]}.</p>" for n in range(shop.edition + 1))
        return html(f"<article><h1>Lamps</h1>{''.join(posts)}</article>", f"Lamps {seen.path}")

    shop.pages, shop.seconds = {f"/{n}": page for n in range(12)}, 0.03
    return shop


def test_a_brands_mentions_corrections_and_alerts(project, forum, webhook):
    def mentions():
        return [json.loads(line) for line in project.run("export", "mentions").out.splitlines()]

    words = ["crawl", "references", "-a", "brands=Akarion", "-a", f"pages={forum.urls}", "-a", "recheck=all"]
    project.settings["CONCURRENT_REQUESTS"] = 1
    assert project.run("brands", "add", "Akarion", "--sources", "none").code == 0
    assert project.run(*words).code == 0
    assert project.run("alerts", "add", webhook.url("/hook"), "--every", 24).code == 0
    for correction in (["set", forum.url("/0"), "--polarity", "negative"], ["hide", forum.url("/1")]):
        done = project.run("corrections", *correction, "--target", "Akarion")
        assert done.code == 0, done.log
    killer = Killer(forum, 3)
    for forum.edition in range(1, ROUNDS + 1):
        forum.requests.clear()
        killer.kill(process := project.start(*words))
        process.communicate()
    assert project.run(*words).code == 0
    found = mentions()
    shown = [forum.url(path) for path in forum.pages if path != "/1"]
    assert sorted((one["url"], one["passage"]) for one in found) == sorted(
        (url, f"My Akarion lamp {verdict}.") for url in shown for verdict in VERDICTS[: ROUNDS + 1]
    )
    assert [one["polarity"] for one in found if one["url"] == shown[0] and "arrived" in one["passage"]] == [
        "negative"
    ]
    told = [line for (lines,) in project.sql("SELECT lines FROM outbox") for line in json.loads(lines)]
    for verdict in VERDICTS[1 : ROUNDS + 1]:
        assert sum(verdict in line for line in told) == len(shown)


def test_the_server_with_its_crawls_and_the_server_alone(project, shop, webhook):
    assert project.run("alerts", "add", webhook.url("/hook"), "--every", 24).code == 0
    project.crawl("watch", sites=shop.urls)
    shop.seconds, killer = 0.02, Killer(shop, 5)
    for shop.edition, victims in enumerate((with_children, lambda process: [process]), 1):
        shop.requests.clear()
        project.execute("UPDATE sites SET due_at = NULL")
        killer.kill(process := project.start("serve", "--port", 0), victims)
        process.communicate()
        project.execute("UPDATE servers SET seen_at = '2000-01-01 00:00:00'")  # its 90 seconds of silence
    serving = project.start("serve", "--port", 0)
    try:
        wait_until(lambda: not project.sql("SELECT 1 FROM sites WHERE due_at IS NULL"))
    finally:
        serving.terminate()
        serving.communicate(timeout=120)
    assert project.sql("SELECT count(*), count(DISTINCT text) FROM changes GROUP BY site_id") == [(2, 2)] * 40
    assert project.sql("SELECT sum(total) FROM outbox") == [(80,)]
    assert project.sql("PRAGMA integrity_check") == [("ok",)]
