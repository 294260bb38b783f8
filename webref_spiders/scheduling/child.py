"""A command in a process group of its own, with a time limit."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from webref.store.jobs import Outcome
from webref_spiders.cli.checking import crawl_environment
from webref_spiders.cli.command import last_failure

# Asked to stop, a crawl takes ten seconds, and mail that is being sent may take longer.
GRACE = timedelta(seconds=60)
_TAIL_BYTES = 64 * 1024
_MAX_FAILURE = 500


class Ending(NamedTuple):
    outcome: Outcome
    failure: str | None = None


class Child:
    def __init__(self, command: Sequence[str], deadline: datetime) -> None:
        self._deadline = deadline
        self._told_to_stop: Outcome | None = None
        self._ending: Ending | None = None
        try:
            # A file, since a pipe would block the child when it is full, and break when the server dies.
            self._log = tempfile.TemporaryFile()  # noqa: SIM115
            self._process = subprocess.Popen(
                command,
                env=crawl_environment(),
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            self._ending = Ending("failed", f"it could not be started: {error.strerror}")

    def poll(self, now: datetime) -> Ending | None:
        """None while it runs. Past its time it is asked to stop, and then killed."""
        if self._ending is None:
            if (status := self._process.poll()) is not None:
                self._kill_group()  # a browser's driver may have outlived it
                self._ending = self._ending_of(status, self._pass_log_on())
            elif now >= self._deadline and self._told_to_stop:
                self._kill_group()
            elif now >= self._deadline:
                self.stop(now, "timed_out")
        return self._ending

    def stop(self, now: datetime, why: Outcome = "stopped") -> None:
        """Only once, and only the crawl itself, which needs its browser to finish the pages in hand."""
        if self._ending is None and self._told_to_stop is None:
            self._told_to_stop, self._deadline = why, now + GRACE
            self._process.terminate()

    def kill(self, now: datetime) -> None:
        if self._ending is None:
            self.stop(now)
            self._kill_group()
            self._process.wait()

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def _pass_log_on(self) -> str:
        with self._log as log:
            log.seek(max(log.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            tail = log.read().decode(errors="replace")
        with suppress(OSError):  # the server's terminal has gone
            print(tail, end="", file=sys.stderr, flush=True)
        return tail

    def _ending_of(self, status: int, log: str) -> Ending:
        if self._told_to_stop == "timed_out":
            return Ending("timed_out", "it ran past its time limit")
        if status == 0:
            return Ending("finished")
        if self._told_to_stop:
            return Ending(self._told_to_stop)
        if status < 0:
            return Ending("killed", f"it was ended by signal {-status}")
        return Ending("failed", (last_failure(log) or f"its exit status was {status}")[:_MAX_FAILURE])
