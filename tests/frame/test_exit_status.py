"""A run that could not do its job says so in one line; one bad page costs one page."""

import os
import pty
import termios
import time

import pytest

from tests.support import Server, html
from webref.store.database import Store


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["profile"], "profile needs -a urls="),
        (["profile", "-a", "url=URL"], "profile has no argument 'url'; it takes urls"),
        (["profile", "-a", "urls=missing.txt"], "missing.txt"),
        (["profile", "-a", "urls=URL", "-a", "urls=URL"], "-a urls is given twice"),
        (["profile", "-a", "urls=URL", "-O", "feed.xls"], ".csv or .xlsx"),
        (["profile", "-a", "urls=URL", "-s", "WEBREF_DATABASE_URL=sqlite://"], "must name a file"),
        (["profiles", "-a", "urls=URL"], "name one spider (profile, references, watch)"),
        (["references", "-a", "targets=URL", "-a", "seeds=URL", "-a", "depth=deep"], "depth=deep"),
        (["profile", "-a", "urls=URL", "-s", "WEBREF_STORE_TEXT=perhaps"], "WEBREF_STORE_TEXT=perhaps"),
        (["profile", "-a", "urls=URL", "-s", "WEBREF_ARCHIVE=none.warc"], "no WARC file"),
        (["profile", "-a", "urls=URL", "-s", "WEBREF_RECORD=no/folder.warc"], "WEBREF_RECORD"),
        (["profile", "-a", "urls=URL", "-s", "WEBREF_DATABASE_URL=webref.db"], "not a database URL"),
        (
            ["profile", "-a", "urls=URL", "-s", "WEBREF_DATABASE_URL=sqlite:///no/folder.db"],
            "cannot use the store",
        ),
        (["profile", "-a", "urls=URL", "-O", "/dev/null/feed.csv"], "feed.csv"),
    ],
)
def test_one_line_before_any_request(project, server, words, message):
    result = project.run("crawl", *(word.replace("=URL", f"={server.url()}") for word in words))
    assert result.code != 0
    assert len(result.log.splitlines()) == 1 and message in result.log
    assert server.requests == []
    assert not (project.folder / "webref.db").exists()


def test_nothing_reachable(project):
    with Server() as closed:
        url = closed.url()
    result = project.crawl("profile", urls=url, check=False)
    assert result.code == 1 and "Traceback" not in result.log
    assert "nothing could be reached" in result.log.splitlines()[-1]
    assert project.sql("SELECT status FROM runs") == [("failed",)]


def test_a_feed_that_fills_up(project):
    archive = project.archive({"https://a.example/": html("x")})
    result = project.run(
        "crawl", "profile", "-a", "urls=a.example", "-o", "/dev/full:jsonl", settings=archive
    )
    assert result.code == 1 and "Traceback" not in result.log
    assert "No space left" in result.log.splitlines()[-1]
    assert project.sql("SELECT count(*) FROM profiles") == [(1,)]


FRAGILE_STAGE = """
from pipelines.page import PageStage

class Fragile(PageStage):
    name = "fragile"

    async def analyse(self, item, page):
        assert "bad" not in page.text
"""


@pytest.mark.parametrize(("bad_pages", "code"), [(1, 0), (3, 1)])
def test_a_failing_stage_costs_its_own_fields(project, bad_pages, code):
    (project.folder / "fragile.py").write_text(FRAGILE_STAGE)
    pages = {f"https://{n}.example/": html("bad" if n < bad_pages else "good", "Kept") for n in range(3)}
    stages = '{"fragile.Fragile": 1, "pipelines.page.PageStage": 2, "pipelines.storage.StorageStage": 3}'
    settings = project.archive(pages) | {"ITEM_PIPELINES": stages}
    result = project.crawl("profile", urls=list(pages), settings=settings, check=False)
    assert result.code == code
    assert sum(item["errors"] == ["fragile: AssertionError: "] for item in result.items) == bad_pages
    assert project.sql("SELECT title FROM profiles") == [("Kept",)] * 3


FAULTS = """
from scrapy import signals

class Callback:
    def process_spider_input(self, response): pass
    async def process_spider_output(self, response, result):
        yield 1 / 0

class Start:
    async def process_start(self, start):
        yield 1 / 0

class Stage:
    def process_item(self, item): 1 / 0

class Closing:
    def close_spider(self): 1 / 0

class Handler:
    @classmethod
    def from_crawler(cls, crawler):
        crawler.signals.connect(cls.close, signals.spider_closed)
        return cls()

    @staticmethod
    def close(): 1 / 0
"""
BUG = "a bug stopped part of the work: division by zero"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-s", 'SPIDER_MIDDLEWARES={"faults.Callback": 1}'], BUG),
        (["-s", 'SPIDER_MIDDLEWARES={"faults.Start": 1}'], BUG),
        (["-s", 'ITEM_PIPELINES={"faults.Stage": 1}'], BUG),
        (["-s", 'ITEM_PIPELINES={"faults.Closing": 1}'], BUG),
        (["-s", 'EXTENSIONS={"faults.Handler": 1}'], BUG),
        (["-o", "/dev/full:csv"], "No space left"),
        (["-o", "/dev/full:xml"], "a feed was not stored"),
        (["-o", "nowhere://feed.csv"], "a feed was not stored"),
        (["-s", "JOBDIR=job"], "cannot write the output"),
    ],
)
def test_a_failure_needs_no_log_to_fail_the_run(project, words, message):
    (project.folder / "faults.py").write_text(FAULTS)
    (project.folder / "job/requests.queue").mkdir(parents=True)
    (project.folder / "job/requests.queue/active.json").symlink_to("missing/active.json")
    archive = project.archive({"https://a.example/": html("x")})
    result = project.run(
        "crawl", "profile", "-a", "urls=a.example", "-L", "CRITICAL", *words, settings=archive
    )
    [(status, failure)] = project.sql("SELECT status, failure FROM runs")
    assert (result.code, status) == (1, "failed") and message in failure
    assert result.log == f"webref: {failure}\n"


@pytest.mark.parametrize(
    "words", [["-L", "WARNING"], ["-L", "CRITICAL"], ["--nolog"], ["-s", "LOG_ENABLED=0", "-L", "CRITICAL"]]
)
def test_an_item_that_cannot_be_stored_fails_the_run_at_any_log_level(project, words):
    Store(project.database_url).close()
    project.execute(
        "CREATE TRIGGER refuse BEFORE INSERT ON profiles BEGIN SELECT RAISE(FAIL, 'refused'); END"
    )
    archive = project.archive({"https://a.example/": html("x")})
    result = project.run("crawl", "profile", "-a", "urls=a.example", *words, settings=archive)
    assert result.code == 1 and "Traceback" not in result.log
    assert result.log.endswith(": refused\n")
    assert project.sql("SELECT status FROM runs") == [("failed",)]


def test_a_run_whose_stage_cannot_start_is_not_left_running(project):
    result = project.crawl(
        "profile",
        urls="a.example",
        settings=project.archive({"https://a.example/": html("x")}) | {"WEBREF_PUBLISHER_MODEL": "none.zip"},
        check=False,
    )
    assert result.code == 2
    assert project.sql("SELECT status FROM runs") == [("failed",)]


def test_a_page_is_downloaded_once_and_reaches_no_feed_or_log(project, server):
    server.pages = {"/": html('<p data-mark="in-the-markup">x</p>')}
    words = [
        "crawl",
        "profile",
        "-a",
        f"urls={server.url()} {server.url('/index.html#top')}",
        "-O",
        "feed.xml",
    ]
    result = project.run(*words, "-L", "DEBUG")
    feed = (project.folder / "feed.xml").read_text()
    assert server.paths == ["/"] and feed.count("<item>") == 1
    assert "Scraped from" in result.log
    assert "in-the-markup" not in result.log + feed and "<page>" not in feed


def test_a_terminal_shows_progress(project, server):
    server.pages = {f"/{n}": lambda _: time.sleep(1) or html("x") for n in range(6)}
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    process = project.start(
        "crawl", "profile", "-a", f"urls={' '.join(map(server.url, server.pages))}", stderr=terminal
    )
    process.communicate()
    shown = os.read(screen, 65536).decode()
    assert "%|" in shown and " results" in shown
