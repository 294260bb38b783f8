"""A record of each run, and of the pages that it had to skip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from webref.store.accounts import owner_column
from webref.store.schema import Id, Text, Time, metadata

RunStatus = Literal["running", "finished", "stopped", "failed"]

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("spider", Text, nullable=False),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("started_at", Time, nullable=False),
    sa.Column("finished_at", Time),
    sa.Column("status", Text, nullable=False),  # a killed run stays "running"
    sa.Column("failure", Text),
    sa.Column("counts", sa.JSON, nullable=False),
    sa.Index(None, "account_id", "id"),
    sqlite_autoincrement=True,
)

skipped_pages = sa.Table(
    "skipped_pages",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("run_id", Id, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("url", Text, nullable=False),
    sa.Column("reason", Text, nullable=False),
)


def start_run(
    connection: sa.Connection, account_id: int, spider: str, arguments: Mapping[str, str], at: datetime
) -> int:
    values = {"spider": spider, "arguments": arguments, "started_at": at, "status": "running", "counts": {}}
    run_id: int = connection.execute(
        runs.insert().values(account_id=account_id, **values).returning(runs.c.id)
    ).scalar_one()
    return run_id


def finish_run(
    connection: sa.Connection,
    run_id: int,
    *,
    status: RunStatus,
    failure: str | None,
    counts: Mapping[str, int],
    skipped: Sequence[tuple[str, str]],
    at: datetime,
) -> None:
    connection.execute(
        runs.update()
        .where(runs.c.id == run_id)
        .values(status=status, failure=failure, counts=counts, finished_at=at)
    )
    if skipped:
        connection.execute(
            skipped_pages.insert(),
            [{"run_id": run_id, "url": url, "reason": reason} for url, reason in skipped],
        )


@dataclass(frozen=True)
class RunRecord:
    id: int
    status: RunStatus
    failure: str | None
    seconds: float
    counts: dict[str, int]
    skipped: list[tuple[str, str]]


def find_run(
    connection: sa.Connection,
    account_id: int,
    spider: str,
    arguments: Mapping[str, str],
    since: datetime,
    skips: int,
) -> RunRecord | None:
    """The first such run that began at `since` or later, with its first `skips` skipped pages."""
    query = sa.select(runs).where(
        runs.c.account_id == account_id, runs.c.spider == spider, runs.c.started_at >= since
    )
    for run in connection.execute(query.order_by(runs.c.id)).all():
        if run.arguments == arguments:
            pages = sa.select(*skipped_pages.c["url", "reason"]).where(skipped_pages.c.run_id == run.id)
            skipped = connection.execute(pages.order_by(skipped_pages.c.id).limit(skips))
            seconds = ((run.finished_at or run.started_at) - run.started_at).total_seconds()
            return RunRecord(run.id, run.status, run.failure, seconds, run.counts, list(map(tuple, skipped)))
    return None
