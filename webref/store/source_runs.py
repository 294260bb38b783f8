"""How each backlink source fared, for each target of each run."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from webref.references.followed import target_key
from webref.references.rechecks import Answer
from webref.store.runs import runs
from webref.store.schema import Digest, Id, Text, Time, digest, metadata
from webref.vocabulary import TargetKind

SourceStatus = Literal["complete", "truncated", "failed"]

source_runs = sa.Table(
    "source_runs",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("run_id", Id, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("source", Text, nullable=False),
    sa.Column("target_digest", Digest, nullable=False),
    sa.Column("target", Text, nullable=False),
    sa.Column("status", Text, nullable=False),
    sa.Column("hits", sa.Integer, nullable=False),  # before verification
    sa.Column("reason", Text),
    sa.Column("at", Time, nullable=False),
    sa.Column("question", Digest),
    sa.Column("since", Time),
    sa.Index(None, "target_digest", "source"),
)


@dataclass(frozen=True, slots=True)
class SourceRun:
    source: str
    target: str
    status: SourceStatus
    hits: int
    reason: str | None
    at: datetime
    target_kind: TargetKind = "url"
    question: str | None = None  # None: no later run may build on this answer
    since: datetime | None = None  # only what is newer was asked for


def save_source_runs(connection: sa.Connection, run_id: int, records: Sequence[SourceRun]) -> None:
    rows: list[dict[str, Any]] = [asdict(record) | {"run_id": run_id} for record in records]
    for row in rows:
        row["target_digest"] = digest(target_key(row.pop("target_kind"), row["target"]))
    if rows:
        connection.execute(source_runs.insert(), rows)


def earlier_answers(
    connection: sa.Connection, account_id: int, source: str, key: str, question: str
) -> list[Answer]:
    """The last one, and the last full one. A run that did not finish may not have fetched its hits."""
    query = (
        sa.select(runs.c.started_at, source_runs.c.hits, source_runs.c.since)
        .join_from(source_runs, runs)
        .where(source_runs.c.target_digest == digest(key), source_runs.c.source == source)
        .where(source_runs.c.question == question, source_runs.c.status != "failed")
        .where(runs.c.account_id == account_id, runs.c.status == "finished")
        .order_by(source_runs.c.id.desc())
        .limit(1)
    )
    rows = (connection.execute(one).first() for one in (query, query.where(source_runs.c.since.is_(None))))
    return [Answer(row.started_at, row.hits, row.since is None) for row in rows if row]


def last_answers(connection: sa.Connection, source: str) -> dict[str, int]:
    """By target digest, a number that is higher the more recently the source answered for it."""
    query = (
        sa.select(source_runs.c.target_digest, sa.func.max(source_runs.c.id))
        .where(source_runs.c.source == source, source_runs.c.status != "failed")
        .group_by(source_runs.c.target_digest)
    )
    return {target: latest for target, latest in connection.execute(query)}  # noqa: C416
