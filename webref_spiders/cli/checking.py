"""The crawls behind the web page's "check now"."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from webref.store.accounts import Account
from webref.urls import ListedUrl

_URL_ARGUMENT = {"watch": "sites", "references": "targets", "profile": "urls"}
# Asked to stop, a crawl stores what it has. One that does not is killed a little later.
_CHECK_SECONDS = 20 * 60
_GRACE_SECONDS = 60
# Other lines of the log are the operator's: they name files, and the alert destinations of every account.
_FOR_THE_USER = re.compile(
    r"(?:^webref: |^.{0,30}(?:SUMMARY: |WARNING: (?=Skipped )))(.*?)(?: Store: .*)?$", re.M
)
_LAST_LINES = 6


class Crawls:
    """Runs each check as `scrapy crawl` in a process of its own, with the server's settings."""

    def __init__(self, settings: Sequence[str]) -> None:
        """`settings` are the NAME=VALUE words of the server's own command line."""
        self._settings = [*settings, f"CLOSESPIDER_TIMEOUT={_CHECK_SECONDS}"]
        self._running: set[subprocess.Popen[str]] = set()
        self._lock = threading.Lock()

    def __call__(self, spider: str, url: ListedUrl, account: Account) -> tuple[bool, str]:
        # Only with "://" in it is an argument never taken for a file. Of two spellings, the first is kept.
        argument = url.given if "://" in url.given else f"{url.given} {url.url}"
        command = [sys.executable, "-m", "webref_spiders.cli", "crawl", spider]
        command += ["-a", f"{_URL_ARGUMENT[spider]}={argument}"]
        own = [] if account.is_operator else ["WEBREF_ALLOW_PRIVATE=False"]
        for setting in (*self._settings, f"WEBREF_ACCOUNT={account.name}", *own):
            command += ["-s", setting]
        succeeded, log = self._run(command)
        if not succeeded:
            print(f"A check for {account.name} failed:", log, sep="\n", file=sys.stderr)
        return succeeded, "\n".join(_FOR_THE_USER.findall(log)[-_LAST_LINES:])

    def _run(self, command: list[str]) -> tuple[bool, str]:
        # A checkout is on the path only where Scrapy has found its scrapy.cfg.
        path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
        with self._lock:
            process = subprocess.Popen(
                command,
                env=os.environ | {"PYTHONPATH": path},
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
            log = "webref: the check took too long"
        with self._lock:
            self._running.remove(process)
        return process.returncode == 0, log

    def close(self) -> None:
        with self._lock:
            for process in self._running:
                process.terminate()
