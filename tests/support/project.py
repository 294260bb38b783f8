"""Runs `scrapy` as a user would, in a folder with a store of its own."""

import itertools
import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from tests.support.forks import ForkServer
from tests.support.server import Reply
from webref.archive import ArchiveWriter
from webref.store.database import Store

ROOT = Path(__file__).parents[2]
NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("WEBREF_")} | {
    "PYTHONPATH": str(ROOT),
    "SCRAPY_SETTINGS_MODULE": "webref_spiders.settings",
    "WEBREF_CHROMIUM": os.environ.get("WEBREF_CHROMIUM", ""),
    "WEBREF_TOKENIZER": "janome",  # which every install has
    "TZ": "UTC",
    "PYTHONDONTWRITEBYTECODE": "",  # hundreds of runs would each compile the project again
}


@cache
def _fork_server(_number):
    return ForkServer(_ENVIRONMENT)


@dataclass
class Result:
    code: int
    out: str
    log: str
    items: list = field(default_factory=list)


class Project:
    """Settings are those of the product, but with no delay, retry or rendering unless a test asks.

    Commands are forked with the libraries loaded. Set `cold` to start each in a new interpreter.
    """

    def __init__(self, folder, database_url=None, *, cold=False):
        self.folder = Path(folder)
        self.database_url = database_url or f"sqlite:///{self.folder / 'webref.db'}"
        self.settings = {"DOWNLOAD_DELAY": 0, "RETRY_TIMES": 0, "WEBREF_RENDER": "never"}
        self.environment = _ENVIRONMENT | {"WEBREF_DATABASE_URL": self.database_url}
        self.cold = cold
        self._starts = itertools.count()
        self._numbers = itertools.count()

    def start(self, *words, settings=None, **streams):
        """The running command, for a test to signal. A setting of None goes back to the product's."""
        words = list(map(str, words))
        for name, value in (self.settings | (settings or {})).items():
            words += [] if value is None else ["-s", f"{name}={value}"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        changed = {name for name, _ in self.environment.items() ^ _ENVIRONMENT.items()}
        # Python or a library may read any other variable as it loads.
        if self.cold or any(name != "TZ" and not name.startswith("WEBREF_") for name in changed):
            command = [sys.executable, "-m", "scrapy", *words]
            return subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **streams)
        # Two servers in turn, so that one run and the next differ in their hash seeds, as real ones do.
        return _fork_server(next(self._starts) % 2).start(words, self.folder, self.environment, **streams)

    def run(self, *words, settings=None, input=None):
        process = self.start(*words, settings=settings, stdin=subprocess.PIPE)
        try:
            out, log = process.communicate(input, timeout=300)
        finally:
            process.kill()
        return Result(process.returncode, out, log)

    def crawl(self, spider, *, settings=None, check=True, **arguments):
        """`crawl("profile", urls=[...])`. With `check`, the run must succeed without a traceback."""
        feed = self.folder / f"feed-{next(self._numbers)}.jsonl"
        words = ["crawl", spider, "-O", feed]
        for name, value in arguments.items():
            words += ["-a", f"{name}={' '.join(value) if isinstance(value, list) else value}"]
        result = self.run(*words, settings=settings)
        if check:
            assert result.code == 0 and "Traceback" not in result.log, result.log
        if feed.exists():
            result.items = [json.loads(line) for line in feed.read_bytes().splitlines()]
        return result

    def archive(self, pages, at=NEW_YEAR):
        """Write {url: HTML or Reply} as a WARC, and return the settings that replay it."""
        path = self.folder / f"archive-{next(self._numbers)}.warc.gz"
        writer = ArchiveWriter(path)
        for url, page in pages.items():
            reply = Reply.of(page)
            writer.write(url, at, reply.status, reply.all_headers.items(), reply.bytes)
        writer.close()
        return {"WEBREF_ARCHIVE": path}

    def sql(self, query):
        with Store(self.database_url, create=False) as store, store.read() as connection:
            return [tuple(row) for row in connection.execute(sa.text(query))]

    def execute(self, statement):
        with Store(self.database_url, create=False) as store, store.write() as connection:
            connection.execute(sa.text(statement))
