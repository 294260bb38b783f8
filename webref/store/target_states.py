"""When a target was last checked, when it will be next, and how far its owner has read its news."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from webref.references.followed import Followed
from webref.store.corrections import corrections
from webref.store.heartbeats import live_servers, next_turn
from webref.store.jobs import jobs
from webref.store.paging import Row
from webref.store.references import SHARED, reference_events, references
from webref.store.runs import runs
from webref.store.schema import Id, Time, digest, metadata, upsert
from webref.store.targets import WITH_SCHEDULE, due_time, target_ids, targets
from webref.store.views import seen_events

# Coming back sooner is the same look, so that a reload or a correction does not clear the news.
_ONE_LOOK = timedelta(minutes=30)


def _target_column() -> sa.Column[int]:
    owner = sa.ForeignKey(targets.c.id, ondelete="CASCADE")
    return sa.Column("target_id", Id, owner, primary_key=True, autoincrement=False)


target_runs = sa.Table(
    "target_runs",
    metadata,
    _target_column(),
    sa.Column("run_id", Id, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("is_alone", sa.Boolean, nullable=False),  # the run had no other target
)

target_looks = sa.Table(
    "target_looks",
    metadata,
    _target_column(),
    sa.Column("at", Time, nullable=False),
    sa.Column("newest_event", Id, nullable=False),
    sa.Column("earlier_at", Time),
    sa.Column("earlier_event", Id, nullable=False),
)


@dataclass(frozen=True)
class Look:
    """By events' ids, since one that is saved after a look may bear an earlier time."""

    at: datetime
    newest_event: int
    earlier_at: datetime | None = None  # this and the next are of the look before
    earlier_event: int = 0

    def again(self, now: datetime, newest_event: int) -> "Look":
        if newest_event <= self.newest_event and now - self.at < _ONE_LOOK:
            return self
        return Look(now, newest_event, self.at, self.newest_event)


def last_look(connection: sa.Connection, target_id: int) -> Look | None:
    query = sa.select(*target_looks.c["at", "newest_event", "earlier_at", "earlier_event"])
    row = connection.execute(query.where(target_looks.c.target_id == target_id)).first()
    return Look(*row) if row else None


def save_look(connection: sa.Connection, target_id: int, look: Look) -> None:
    upsert(connection, target_looks, [asdict(look) | {"target_id": target_id}], ["target_id"])


def events_after(connection: sa.Connection, account_id: int, target: Followed, event_id: int) -> set[int]:
    """Their ids. An account's own row starts with copies of a shared row's events, which are no news."""
    seen, shared, old = seen_events(account_id), references.alias(), reference_events.alias()
    is_copy = sa.exists().where(
        shared.c.target_digest == seen.c.target_digest,
        shared.c.url_digest == seen.c.url_digest,
        shared.c.audience == SHARED,
        shared.c.id != seen.c.id,
        old.c.reference_id == shared.c.id,
        old.c.id <= event_id,
        old.c.kind == seen.c.kind,
        old.c.at == seen.c.at,
    )
    later = (seen.c.target_digest == digest(target.key), seen.c.event_id > event_id, ~is_copy)
    return set(connection.scalars(sa.select(seen.c.event_id).where(*later)))


def record_stamp(connection: sa.Connection, account_id: int, target: Followed) -> tuple[object, ...]:
    """Differs after any reading or correction that may alter what the account sees of the target."""
    row, count = references.c, sa.func.count
    of_rows = sa.select(count(), count(sa.case((row.withdrawn, 1))), sa.func.max(row.fetched_at))
    of_corrections = sa.select(count(), sa.func.max(corrections.c.at))
    return (
        *connection.execute(of_rows.where(row.target_digest == digest(target.key))).one(),
        *connection.execute(of_corrections.where(corrections.c.account_id == account_id)).one(),
        connection.scalar(sa.select(sa.func.max(reference_events.c.id))),
        connection.scalar(sa.select(sa.func.min(reference_events.c.id))),
        # A replay reads pages anew under their old times.
        connection.scalar(sa.select(sa.func.max(runs.c.finished_at)).where(runs.c.spider == "references")),
    )


def note_run(connection: sa.Connection, account_id: int, followed: Sequence[Followed], run_id: int) -> None:
    ids = target_ids(connection, account_id, (one.key for one in followed)).values()
    rows = [{"target_id": one, "run_id": run_id, "is_alone": len(followed) == 1} for one in ids]
    upsert(connection, target_runs, rows, ["target_id"])


def forget_state(connection: sa.Connection, target_id: int) -> None:
    for table in (target_runs, target_looks):
        connection.execute(table.delete().where(table.c.target_id == target_id))


def last_run(connection: sa.Connection, target_id: int) -> Row | None:
    """With `is_alone`."""
    query = sa.select(runs, target_runs.c.is_alone).join_from(target_runs, runs)
    return connection.execute(query.where(target_runs.c.target_id == target_id)).first()


def next_check(connection: sa.Connection, target_id: int, now: datetime) -> datetime | None:
    """None where nothing is known to make it."""
    row = connection.execute(WITH_SCHEDULE.where(targets.c.id == target_id)).one()
    due_at = due_time(row) or now
    if live_servers(connection, now):
        its_job = (jobs.c.kind == "follow", jobs.c.account_id == row.account_id)
        due_at = max(due_at, connection.scalar(sa.select(jobs.c.not_before).where(*its_job)) or due_at)
    return next_turn(connection, "follow", now, due_at)
