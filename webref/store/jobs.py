"""The work that servers start by themselves: who is doing each job, and how it last ended."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from webref.store.accounts import Account, accounts
from webref.store.schema import Id, Text, Time, metadata, upsert

JobKind = Literal["watch", "follow", "alerts", "mail", "prune"]
# stopped: with its server. lost: its server died, so that nobody saw how it ended.
Outcome = Literal["finished", "failed", "killed", "timed_out", "stopped", "lost"]

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("name", Text, primary_key=True),
    sa.Column("kind", Text, nullable=False),
    sa.Column("account_id", Id, sa.ForeignKey(accounts.c.id, ondelete="CASCADE")),
    sa.Column("server", Text),
    sa.Column("started_at", Time),
    sa.Column("finished_at", Time),
    sa.Column("outcome", Text),
    sa.Column("failure", Text),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("not_before", Time),
)

# Any number that other users of the database are unlikely to lock: "webjob" in ASCII.
_ADVISORY_LOCK = 0x7765626A6F62


@dataclass(frozen=True)
class Job:
    name: str
    kind: JobKind
    account_id: int | None = None  # None where it serves every account
    server: str | None = None  # that is doing it now. The lease lasts as long as that server's heartbeat.
    started_at: datetime | None = None
    finished_at: datetime | None = None  # this and the next two are of the last time that it ended
    outcome: Outcome | None = None
    failure: str | None = None
    failures: int = 0  # in a row
    not_before: datetime | None = None

    def may_start(self, now: datetime) -> bool:
        return self.server is None and (self.not_before is None or self.not_before <= now)


def lock_jobs(connection: sa.Connection) -> None:
    """One server at a time changes jobs. A SQLite write has the whole store to itself already."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))


def all_jobs(connection: sa.Connection) -> dict[str, Job]:
    rows = connection.execute(sa.select(jobs).order_by(jobs.c.name)).mappings()
    return {row["name"]: Job(**row) for row in rows}


def save_job(connection: sa.Connection, job: Job) -> None:
    upsert(connection, jobs, [asdict(job)], ["name"])


def jobs_seen_by(connection: sa.Connection, account: Account) -> list[Job]:
    """The last to end comes first. A shared job's failure may name anybody's site, so is the operator's."""
    seen = [
        job if account.is_operator or job.account_id else replace(job, failure=None)
        for job in all_jobs(connection).values()
        if account.is_operator or job.account_id in (None, account.id)
    ]
    return sorted(seen, key=lambda job: -job.finished_at.timestamp() if job.finished_at else 0)
