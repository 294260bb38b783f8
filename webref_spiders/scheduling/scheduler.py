"""Starts the jobs that are due, and records how they end. All that servers share is in the store."""

import secrets
import sys
import threading
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from webref.config import Config
from webref.errors import StoreError
from webref.store.batches import make_batch
from webref.store.database import Store
from webref.store.heartbeats import beat, live_servers, sign_off
from webref.store.jobs import Job, all_jobs, lock_jobs, save_job
from webref_spiders.cli.checking import command_line
from webref_spiders.scheduling.child import Child, Ending
from webref_spiders.scheduling.duties import Duty, batch_of, duties

# A one-minute site falls due six seconds early, and its crawl needs some of those to start.
_STEP_SECONDS = 2
_STOPPING_STEP_SECONDS = 0.1
_BEAT = timedelta(seconds=15)
_LOST = Ending("lost", "the server that started it went away")


class Scheduler:
    def __init__(self, store: Store, config: Config, settings: Sequence[str]) -> None:
        """`settings` are the NAME=VALUE words that each job is given."""
        self._store, self._settings = store, settings
        self._duties = {duty.kind: duty for duty in duties(config)}
        self._id = secrets.token_hex(8)
        self._beat_at: datetime | None = None
        self._trouble: str | None = None
        self._stopping, self._hurrying, self._stopped = (threading.Event() for _ in range(3))
        self.children: dict[str, Child] = {}

    def start(self) -> None:
        """The first page that is served already finds a heartbeat."""
        self._beat(datetime.now(UTC))
        threading.Thread(target=self._run, name="scheduler", daemon=True).start()

    def close(self) -> None:
        """Waits for the jobs to save what they have. KeyboardInterrupt kills them instead."""
        self._stopping.set()
        while not self._stopped.is_set():
            try:
                self._stopped.wait()
            except KeyboardInterrupt:
                self._hurrying.set()

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                self.step(datetime.now(UTC))
                self._stopping.wait(_STEP_SECONDS)
            self._wind_down()
        finally:
            self._stopped.set()

    def _wind_down(self) -> None:
        while running := [child for child in self.children.values() if not child.poll(datetime.now(UTC))]:
            for child in running:
                (child.kill if self._hurrying.is_set() else child.stop)(datetime.now(UTC))
            self._stopped.wait(_STOPPING_STEP_SECONDS)
        self.step(datetime.now(UTC))
        with suppress(StoreError), self._store.write() as connection:
            sign_off(connection, self._id, datetime.now(UTC))

    def step(self, now: datetime) -> None:
        """Raises nothing: time limits hold while the store is away, and the rest is done when it is back."""
        try:
            endings = {name: ending for name, child in self.children.items() if (ending := child.poll(now))}
            self._beat(now)
            self._settle(endings, now)
            if not self._stopping.is_set():
                self._start_due(now)
            self._trouble = None
        except Exception as error:
            trouble = str(error) if isinstance(error, StoreError) else traceback.format_exc()
            if trouble != self._trouble:
                _log(f"The schedule is held up: {trouble}")
            self._trouble = trouble

    def _beat(self, now: datetime) -> None:
        if self._beat_at is None or abs(now - self._beat_at) >= _BEAT:
            with self._store.write() as connection:
                beat(connection, self._id, now)
            self._beat_at = now

    def _settle(self, endings: Mapping[str, Ending], now: datetime) -> None:
        with self._store.read() as connection:
            jobs = all_jobs(connection)
            has_ended = bool(self._ended(connection, jobs, endings, now))
        for name, child in self.children.items():
            if name not in jobs or jobs[name].server != self._id:
                child.stop(now)  # its account was removed, or this server was taken for dead
        if has_ended:
            with self._store.write() as connection:
                lock_jobs(connection)
                for job, ending in self._ended(connection, all_jobs(connection), endings, now):
                    self._record(connection, job, ending, now)
        for name in endings:
            del self.children[name]

    def _ended(
        self, connection: sa.Connection, jobs: Mapping[str, Job], endings: Mapping[str, Ending], now: datetime
    ) -> list[tuple[Job, Ending]]:
        held = [job for job in jobs.values() if job.server]
        others = live_servers(connection, now) - {self._id} if held else set()
        ended = []
        for job in held:
            if job.server == self._id and job.name in self.children:
                ended += [(job, endings[job.name])] if job.name in endings else []
            elif job.server not in others:
                ended.append((job, _LOST))
        return ended

    def _record(self, connection: sa.Connection, job: Job, ending: Ending, now: datetime) -> None:
        if duty := self._duties.get(job.kind):  # another server's prune is not this one's to judge
            save_job(connection, duty.ended(connection, job, ending, now))
        else:
            save_job(connection, replace(job, server=None, finished_at=now, **ending._asdict()))
        if ending.failure:
            _log(f"The job '{job.name}' did not finish: {ending.failure}")

    def _start_due(self, now: datetime) -> None:
        with self._store.read() as connection:
            jobs = all_jobs(connection)
            due = [duty for duty in self._duties.values() if duty.next_order(connection, jobs, now)]
        for duty in due:
            self._start(duty, now)

    def _start(self, duty: Duty, now: datetime) -> None:
        with self._store.write() as connection:
            lock_jobs(connection)
            # Asked again under the lock, since another server may have just taken it.
            order = duty.next_order(connection, all_jobs(connection), now)
            if order is None or order.job.name in self.children:
                return
            save_job(connection, replace(order.job, server=self._id, started_at=now))
            make_batch(connection, batch_of(order.job), order.sites)
        command = command_line(order.words, order.account, self._settings)
        self.children[order.job.name] = Child(command, now + duty.limit)


def _log(message: str) -> None:
    with suppress(OSError):
        print(
            f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S} WARNING: {message}", file=sys.stderr, flush=True
        )
