"""A signal stops a crawl soon, whatever hangs, and what was cut short is no failure."""

import json
import threading

import pytest

from tests.support import Server, html

PAGE = html("<p>Kite sale</p>")
# The promise is ten seconds. Without it, each of these would wait for ten minutes.
DEADLINE = 40
PATIENT = dict.fromkeys(["DOWNLOAD_TIMEOUT", "WEBREF_RENDER_TIMEOUT", "WEBREF_READER_TIMEOUT"], 600)


class Hang:
    def __init__(self):
        self.begun, self.over = threading.Event(), threading.Event()

    def __call__(self, _seen):
        self.begun.set()
        self.over.wait()


@pytest.fixture
def hang():
    hang = Hang()
    yield hang
    hang.over.set()


def stop(project, is_hanging, *words, status="stopped", **settings):
    """The items in the feed, which must be whole."""
    settings |= PATIENT | {"WEBREF_ALLOW_PRIVATE": True}
    process = project.start("crawl", *words, "-O", "out.json", settings=settings)
    try:
        assert is_hanging.wait(120)
        process.terminate()
        _, log = process.communicate(timeout=DEADLINE)
    finally:
        process.kill()
    assert process.returncode == 1 and "Traceback" not in log and "ERROR" not in log, log
    assert "stopped before the end" in log.splitlines()[-1]
    assert project.sql("SELECT status FROM runs ORDER BY id")[-1] == (status,)
    return json.loads((project.folder / "out.json").read_text())


@pytest.mark.parametrize("path", ["/robots.txt", "/", "/linked"])
def test_a_visit_that_is_cut_short_stays_due(project, server, hang, path):
    server.pages = {"/": html('<p>Kite <a href="/linked">sale</a></p>'), "/linked": PAGE, path: hang}
    (project.folder / "sites.yaml").write_text(f"- url: {server.url()}\n  depth: 1")
    assert stop(project, hang.begun, "watch", "-a", "sites=sites.yaml") == []
    assert project.sql("SELECT status, due_at FROM sites") == [(None, None)]


@pytest.mark.parametrize("path", ["/robots.txt", "/target", "/feed", "/page"])
def test_references(project, server, hang, path):
    server.pages = dict.fromkeys(["/target", "/feed", "/page"], PAGE) | {path: hang}
    arguments = [f"-a{name}s={server.url(f'/{name}')}" for name in ("target", "feed", "page")]
    stop(project, hang.begun, "references", *arguments, "-asources=none")


def test_a_script_that_spins(project, server, hang, chromium):
    script = "const r = new XMLHttpRequest; r.open('GET', '/begun', false); r.send(); for (;;);"
    server.pages = {"/": html(f"<script>{script}</script>"), "/begun": lambda _: hang.begun.set() or PAGE}
    assert stop(project, hang.begun, "watch", "-a", f"sites={server.url()}", WEBREF_RENDER="always") == []


def test_an_alert_that_hangs_stays_in_the_outbox(project, shop, hang):
    with Server({"/hook": hang}) as chat:
        project.run("alerts", "add", chat.url("/hook").replace("http:", "json:") + "?rto=600")
        project.crawl("watch", sites=shop.url("/0"))
        shop.edition = 1
        [item] = stop(project, hang.begun, "watch", "-a", f"sites={shop.url('/0')}", status="finished")
    assert item["status"] == "changed"
    assert project.sql("SELECT count(*) FROM outbox") == [(1,)]


def test_a_name_that_never_resolves(project, server, hang):
    """The resolver is a stand-in, whose thread cannot be ended either."""
    server.pages = {"/lookup": hang}
    (project.folder / "no_names.py").write_text(
        "import socket, urllib.request\nfrom webref_spiders.settings import *\n"
        f"socket.gethostbyname = lambda _: urllib.request.urlopen({server.url('/lookup')!r})\n"
    )
    project.environment["SCRAPY_SETTINGS_MODULE"] = "no_names"
    assert (
        stop(project, hang.begun, "watch", "-a", "sites=" + server.url().replace("127.0.0.1", "localhost"))
        == []
    )
