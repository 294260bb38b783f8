"""Each kind of job: when it is due, the command that does it, and what its end leaves to put right."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from webref.config import Config
from webref.store import batches
from webref.store.accounts import LOCAL_ACCOUNT, list_accounts
from webref.store.alerts import has_overdue_alerts
from webref.store.jobs import Job, JobKind, Outcome
from webref.store.subscriptions import due_subscriptions
from webref.store.targets import accounts_with_due_targets, make_due_again
from webref_spiders.cli.checking import FOLLOW_DUE, crawl_words
from webref_spiders.scheduling.child import Ending

_SECOND, _MINUTE, _HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
_WENT_WELL: tuple[Outcome, ...] = ("finished", "stopped")


@dataclass(frozen=True)
class Order:
    job: Job
    words: Sequence[str]  # after `webref`
    account: str = LOCAL_ACCOUNT
    sites: Sequence[batches.DueSite] = ()


@dataclass(frozen=True, kw_only=True)
class Duty(ABC):
    kind: JobKind
    limit: timedelta
    rest: timedelta  # after it went well, so that work which stays due cannot start a process every moment
    first_wait: timedelta  # after a failure; each further one doubles it
    longest_wait: timedelta

    @abstractmethod
    def next_order(
        self, connection: sa.Connection, jobs: Mapping[str, Job], now: datetime
    ) -> Order | None: ...

    def ended(self, connection: sa.Connection, job: Job, ending: Ending, now: datetime) -> Job:
        return self._after(job, ending, now, went_well=ending.outcome in _WENT_WELL)

    def _after(self, job: Job, ending: Ending, now: datetime, *, went_well: bool) -> Job:
        failures = 0 if went_well else job.failures + 1
        wait = timedelta() if ending.outcome == "stopped" else self._wait(failures) if failures else self.rest
        return replace(
            job, server=None, finished_at=now, failures=failures, not_before=now + wait, **ending._asdict()
        )

    def _wait(self, failures: int) -> timedelta:
        return min(self.first_wait * (1 << min(failures - 1, 16)), self.longest_wait)


@dataclass(frozen=True, kw_only=True)
class Errand(Duty):
    """One command for every account."""

    words: Sequence[str]
    is_due: Callable[[sa.Connection, datetime], object]

    def next_order(self, connection: sa.Connection, jobs: Mapping[str, Job], now: datetime) -> Order | None:
        job = jobs.get(self.kind, Job(self.kind, self.kind))
        return Order(job, self.words) if job.may_start(now) and self.is_due(connection, now) else None


class Watching(Duty):
    """Each crawl takes the due sites that no other has. The last is kept for those that are visited often."""

    BATCHES = ("1", "2", "3")
    OFTEN = 5 * _MINUTE

    def next_order(self, connection: sa.Connection, jobs: Mapping[str, Job], now: datetime) -> Order | None:
        own = [jobs.get(f"watch {batch}", Job(f"watch {batch}", "watch")) for batch in self.BATCHES]
        job = next((job for job in own if job.may_start(now)), None)
        if job is None:
            return None
        due = sorted(batches.unbatched_sites(connection, now), key=self._pace)
        if job is own[-1]:
            due = [site for site in due if self._pace(site) < self.OFTEN]
        last = max((job.started_at for job in own if job.started_at), default=None)
        if not due or (last and timedelta() <= now - last < min(map(self._patience, due))):
            return None
        # Closed by this, a crawl leaves the rest due. The limit is then met only by one that hangs.
        closing = ["-s", f"CLOSESPIDER_TIMEOUT={(self.limit - 5 * _MINUTE).total_seconds():.0f}"]
        return Order(job, [*crawl_words("watch", {"sites": f"batch:{batch_of(job)}"}), *closing], sites=due)

    def _pace(self, site: batches.DueSite) -> timedelta:
        return self.OFTEN if site.wait is None else site.wait

    def _patience(self, site: batches.DueSite) -> timedelta:
        """How long it can wait for others to share a process with: it falls due a tenth of its wait early."""
        return min(site.wait / 10, self.OFTEN) if site.wait else 5 * _SECOND

    def ended(self, connection: sa.Connection, job: Job, ending: Ending, now: datetime) -> Job:
        """A crawl fails when its one site is down, but that was a visit. Only unvisited sites back off."""
        batch = batch_of(job)
        visited = batches.drop_visited(connection, batch)
        if ending.outcome == "stopped" or (visited and ending.outcome == "finished"):
            batches.free_batch(connection, batch)
        # Uneven waits part a site that kills its crawl from those that happened to be with it.
        missed = batches.hold_batch(connection, batch, lambda n: now + self._wait(n) * random.uniform(1, 2))
        return self._after(job, ending, now, went_well=bool(visited) or not missed)


def batch_of(job: Job) -> str:
    return job.name.removeprefix("watch ")


class Following(Duty):
    """The crawls of `follow`, but side by side, so that one account's long crawl holds up no other."""

    AT_ONCE = 2

    def next_order(self, connection: sa.Connection, jobs: Mapping[str, Job], now: datetime) -> Order | None:
        if sum(job.kind == "follow" and job.server is not None for job in jobs.values()) >= self.AT_ONCE:
            return None
        due = accounts_with_due_targets(connection, now)
        words = crawl_words("references", FOLLOW_DUE)
        orders = [
            Order(jobs.get(f"follow {one.id}", Job(f"follow {one.id}", "follow", one.id)), words, one.name)
            for one in (list_accounts(connection) if due else ())
            if one.id in due
        ]
        ready = [order for order in orders if order.job.may_start(now)]
        return min(ready, key=lambda o: o.job.started_at.timestamp() if o.job.started_at else 0, default=None)

    def ended(self, connection: sa.Connection, job: Job, ending: Ending, now: datetime) -> Job:
        if ending.outcome != "finished" and job.account_id and job.started_at:
            make_due_again(connection, job.account_id, job.started_at)
        return super().ended(connection, job, ending, now)


def duties(config: Config) -> list[Duty]:
    # Alerts and mail retry each destination by themselves, so one that fails must not hold up the others.
    sending = {"limit": _HOUR, "rest": 10 * _SECOND, "first_wait": _MINUTE, "longest_wait": 5 * _MINUTE}
    listed: list[Duty] = [
        Watching(
            kind="watch",
            limit=15 * _MINUTE,
            rest=timedelta(),
            first_wait=15 * _SECOND,
            longest_wait=30 * _MINUTE,
        ),
        Following(
            kind="follow", limit=6 * _HOUR, rest=30 * _SECOND, first_wait=5 * _MINUTE, longest_wait=_HOUR
        ),
        Errand(kind="alerts", words=["alerts", "send"], is_due=has_overdue_alerts, **sending),
        Errand(kind="mail", words=["mail", "send"], is_due=due_subscriptions, **sending),
    ]
    if config.keep_days:
        # Shrinking would lock a SQLite store against the crawls, for room that tomorrow's rows will fill.
        words = ["prune", "--days", str(config.keep_days), "--no-shrink"]
        daily = {"limit": 6 * _HOUR, "rest": 24 * _HOUR, "first_wait": _HOUR, "longest_wait": 24 * _HOUR}
        listed.append(Errand(kind="prune", words=words, is_due=lambda *_: True, **daily))
    return listed
