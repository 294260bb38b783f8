"""Crawls in processes of their own: those behind "check now", `follow` and the server's schedule."""

import argparse
import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from webref.store.accounts import Account
from webref.store.database import Store
from webref.store.runs import find_run
from webref.urls import ListedUrl
from webref.web.checks import LISTS, Ending, Stored
from webref.web.findings import Finding, finding_of
from webref_spiders.cli.command import last_failure
from webref_spiders.extensions.run_status import summary

_URL_ARGUMENT = {"watch": "sites", "references": "targets", "profile": "urls"}
# Asked to stop, a crawl stores what it has. One that does not is killed a little later.
_CHECK_SECONDS = 20 * 60
_GRACE_SECONDS = 60
_SKIPS_TOLD = 4
FOLLOW_DUE = {"targets": "due", "brands": "due"}


def crawl_words(spider: str, arguments: Mapping[str, str]) -> list[str]:
    return ["crawl", spider, *(word for pair in arguments.items() for word in ("-a", "=".join(pair)))]


def command_line(words: Sequence[str], account: str, settings: Sequence[str]) -> list[str]:
    command = [sys.executable, "-m", "webref_spiders.cli", *words]
    for setting in (*settings, f"WEBREF_ACCOUNT={account}"):
        command += ["-s", setting]
    return command


def inherited_settings(opts: argparse.Namespace) -> list[str]:
    """A command's `-s` and logging options, as NAME=VALUE words for the commands that it starts."""
    logging = {"LOG_FILE": opts.logfile, "LOG_LEVEL": opts.loglevel, "LOG_ENABLED": opts.nolog and "0"}
    return [*opts.set, *(f"{name}={value}" for name, value in logging.items() if value)]


def crawl_environment() -> dict[str, str]:
    # A checkout is on the path only where Scrapy has found its scrapy.cfg.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    return os.environ | {"PYTHONPATH": path}


def _arguments(spider: str, url: ListedUrl | Stored) -> dict[str, str]:
    # Whoever asks for a check wants to know what is there now, not what an earlier run remembers.
    afresh = {} if spider == "watch" else {"recheck": "all"}
    if isinstance(url, Stored):
        if spider != "profile":
            return {_URL_ARGUMENT[spider]: f"stored:{url.id}"} | afresh
        url = ListedUrl.parse(url.given)
    # Only with "://" in it is an argument never taken for a file. The first spelling is kept.
    return {_URL_ARGUMENT[spider]: url.given if "://" in url.given else f"{url.given} {url.url}"} | afresh


class Crawls:
    """Runs each check as `scrapy crawl` in a process of its own, with the server's settings."""

    def __init__(self, store: Store, settings: Sequence[str]) -> None:
        """`settings` are the NAME=VALUE words of the server's own command line."""
        self._store = store
        self._settings = [*settings, f"CLOSESPIDER_TIMEOUT={_CHECK_SECONDS}", "WEBREF_BACK_OFF=False"]
        self._running: set[subprocess.Popen[str]] = set()
        self._lock = threading.Lock()

    def __call__(self, spider: str, url: ListedUrl | Stored, account: Account) -> Ending:
        if isinstance(url, Stored) and not self._is_kept(spider, url, account):
            return Ending(Finding("failed", "it has been deleted"))
        arguments = _arguments(spider, url)
        own = [] if account.is_operator else ["WEBREF_ALLOW_PRIVATE=False"]
        command = command_line(crawl_words(spider, arguments), account.name, [*self._settings, *own])
        started = datetime.now(UTC)
        status, log = self._run(command)
        if status != 0:
            # The log is the operator's: it names files, and the alert destinations of every account.
            print(f"A check for {account.name} failed:", log, sep="\n", file=sys.stderr)
        with self._store.read() as connection:
            run = find_run(connection, account.id, spider, arguments, started, _SKIPS_TOLD)
            if status is None or run is None:
                # One that was refused before it began has the one line that a failure gets.
                refusal = last_failure(log) or "the check could not start"
                reason = "the check took too long" if status is None else refusal
                return Ending(Finding("failed", reason), reason)
            finding = finding_of(connection, account.id, spider, url.given, run)
        lines = [f"Skipped {url}: {reason}" for url, reason in run.skipped]
        lines += [f"{summary(spider, run.status, run.seconds, run.counts)}.", run.failure or ""]
        return Ending(finding, "\n".join(lines).strip())

    def _is_kept(self, spider: str, stored: Stored, account: Account) -> bool:
        listing = LISTS[spider](account.id)
        with self._store.read() as connection:
            query = listing.query.where(listing.query.selected_columns.id == stored.id)
            return connection.execute(query).first() is not None

    def _run(self, command: list[str]) -> tuple[int | None, str]:
        """The exit status, or None if it had to be killed, and the log."""
        with self._lock:
            process = subprocess.Popen(
                command,
                env=crawl_environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
            self._running.add(process)
        try:
            log, _ = process.communicate(timeout=_CHECK_SECONDS + _GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            return None, "it took too long"
        finally:
            with self._lock:
                self._running.remove(process)
        return process.returncode, log

    def close(self) -> None:
        with self._lock:
            for process in self._running:
                process.terminate()
