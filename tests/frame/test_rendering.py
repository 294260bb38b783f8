"""Rendering, in a real Chromium."""

import json

import psutil
import pytest

from tests.support import Reply, Server, html

AUTO = {"WEBREF_RENDER": None}
CELLS_STAGE = """
import json
from pipelines.page import PageStage

class Cells(PageStage):
    def __init__(self, crawler):
        super().__init__(crawler)
        self.fetcher = crawler.spider.fetcher

    async def analyse(self, item, page):
        page = await self.fetcher.lay_out(page)
        cells = [box and page.layout.cell(box, 5) for box in page.boxes]
        item.title = json.dumps(dict(zip(map(page.text_of, page.runs), cells)))
"""


def scripted(code):
    return html(f"<script>{code}</script>", "Before scripts")


@pytest.mark.usefixtures("chromium")
def test_each_text_gets_its_cell_from_the_bytes_already_fetched(project, server):
    (project.folder / "cells.py").write_text(CELLS_STAGE)
    css = "#corner { position: absolute; right: 0; top: 980px } .unseen { display: none }"
    body = '<span id="corner">隅</span><b>top</b><p class="unseen">unseen</p><img src="/picture.png">'
    page = Reply(
        html(
            body, head='<link rel="stylesheet" href="/site.css"><meta http-equiv="refresh" content="0">'
        ).encode("cp932"),
        content_type="text/html; charset=Shift_JIS",
    )
    server.pages = {"/site.css": Reply(css, content_type="text/css"), **{f"/{n}": page for n in range(5)}}
    settings = AUTO | {"ITEM_PIPELINES": '{"cells.Cells": 1}', "WEBREF_ALLOW_PRIVATE": True}
    result = project.crawl("profile", urls=[server.url(f"/{n}") for n in range(5)], settings=settings)
    assert [json.loads(item["title"]) for item in result.items] == [
        {"隅": [4, 4], "top": [0, 0], "unseen": None}
    ] * 5
    assert sorted(server.paths) == sorted(server.pages)


@pytest.mark.usefixtures("chromium")
def test_a_page_that_spins_costs_one_page(project):
    pages = {
        "https://before.example/": scripted("while (true);"),
        "https://after.example/": scripted("onload = () => setTimeout(() => { while (true); })"),
        "https://fine.example/": scripted(
            "fetch('/title').then(r => r.text()).then(t => document.title = t)"
        ),
    }
    settings = (
        project.archive(pages | {"https://fine.example/title": "Built"})
        | AUTO
        | {"WEBREF_RENDER_TIMEOUT": 10}
    )
    result = project.crawl("profile", urls=list(pages), settings=settings)
    assert sorted(item["title"] for item in result.items) == ["Before scripts", "Before scripts", "Built"]
    assert result.log.count("WEBREF_RENDER_TIMEOUT") == 2


@pytest.mark.usefixtures("chromium")
def test_a_script_reaches_no_private_address(project, server):
    with Server() as inside:
        url, socket = inside.url(), inside.url().replace("http", "ws")
        tags = f'<link rel="stylesheet" href="{url}"><link rel="prefetch" href="{url}">'
        tags += f'<iframe src="{url}"></iframe>'
        code = f"fetch('{url}'); new WebSocket('{socket}'); navigator.sendBeacon('{url}'); open('{url}');"
        server.pages = {"/": html(f"{tags}<script>{code} document.title = 'Ran'</script>")}
        result = project.crawl("profile", urls=server.url(), settings=AUTO)
        assert [item["title"] for item in result.items] == ["Ran"]
        assert inside.requests == []


@pytest.mark.usefixtures("chromium")
@pytest.mark.parametrize("victim", ["--remote-debugging-pipe", "run-driver"], ids=["browser", "driver"])
def test_a_killed_browser_is_replaced_and_none_outlives_the_run(project, server, victim):
    killed, family = [], set()

    def title(seen):
        family.update(psutil.Process(crawl.pid).children(recursive=True))
        if not killed:
            killed.append(
                min((p for p in family if p.is_running() and victim in p.cmdline()), key=lambda p: p.pid)
            )
            killed[0].kill()
        return "Built"

    page = scripted("fetch('/title').then(r => r.text()).then(t => document.title = t)")
    server.pages = {"/title": title, **{f"/{n}": page for n in range(5)}}
    urls = " ".join(server.url(f"/{n}") for n in range(5))
    settings = AUTO | {"WEBREF_ALLOW_PRIVATE": True}
    crawl = project.start("crawl", "profile", "-a", f"urls={urls}", settings=settings)
    _, log = crawl.communicate(timeout=200)
    assert crawl.returncode == 0 and killed and "Traceback" not in log, log
    assert project.sql("SELECT title FROM profiles") == [("Built",)] * 5
    _, alive = psutil.wait_procs(family, timeout=10)
    assert [process for process in alive if process.status() != "zombie"] == []


def test_without_a_browser_everything_runs_with_one_warning(project):
    pages = {f"https://{n}.example/": html("<p>Kites", "Kites | Mihon") for n in range(3)}
    settings = project.archive(pages) | AUTO | {"WEBREF_CHROMIUM": project.folder / "no-such-browser"}
    result = project.crawl("profile", urls=list(pages), settings=settings)
    assert [item["publisher"] for item in result.items] == ["Mihon"] * 3
    warning, _summary = result.log.splitlines()
    assert "playwright install chromium" in warning
