"""Signs of life, from which to tell whether anything will do the work that falls due."""

from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from webref.store.schema import Text, Time, metadata, upsert

Routine = Literal["watch", "follow", "mail"]

# Those that schedule. One that has stopped cleanly has no row.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("seen_at", Time, nullable=False),
)

# The last three starts of each command that does what is due, by cron or by hand.
routines = sa.Table(
    "routines",
    metadata,
    sa.Column("name", Text, primary_key=True),
    sa.Column("last_at", Time, nullable=False),
    sa.Column("second_last_at", Time),
    sa.Column("third_last_at", Time),
)

# Longer than a server may have to wait for the store's lock.
SILENCE_OF_THE_DEAD = timedelta(seconds=90)
# Several machines start the same crawl within this.
_SAME_START = timedelta(seconds=30)
# How far a timer strays, as a share of its period. People who type the command stray further.
_STRAY = 0.15


def beat(connection: sa.Connection, server: str, now: datetime) -> None:
    upsert(connection, servers, [{"id": server, "seen_at": now}], ["id"])


def sign_off(connection: sa.Connection, server: str, now: datetime) -> None:
    """Also for those that died without doing so."""
    is_dead = servers.c.seen_at < now - SILENCE_OF_THE_DEAD
    connection.execute(servers.delete().where((servers.c.id == server) | is_dead))


def live_servers(connection: sa.Connection, now: datetime) -> set[str]:
    query = sa.select(servers.c.id).where(servers.c.seen_at >= now - SILENCE_OF_THE_DEAD)
    return set(connection.scalars(query))


def note_start(connection: sa.Connection, routine: Routine, now: datetime) -> None:
    """Not while a server runs, whose own starts could be taken for a timer's after it has stopped."""
    if live_servers(connection, now):
        return
    old = connection.execute(sa.select(routines).where(routines.c.name == routine)).first()
    if old is None or now - old.last_at >= _SAME_START:
        earlier = {"second_last_at": old.last_at, "third_last_at": old.second_last_at} if old else {}
        upsert(connection, routines, [{"name": routine, "last_at": now, **earlier}], ["name"])


def next_turn(
    connection: sa.Connection, routine: Routine, now: datetime, due_at: datetime | None = None
) -> datetime | None:
    """About when work that is due at `due_at`, or now, will begin. None if nothing is known to do it.

    A timer is known by three starts at even gaps, and forgotten when it misses one.
    """
    wanted = max(due_at or now, now)
    if live_servers(connection, now):
        return wanted
    seen = connection.execute(sa.select(routines).where(routines.c.name == routine)).first()
    if seen is None or seen.third_last_at is None:
        return None
    last: datetime = seen.last_at
    gap: timedelta = last - seen.second_last_at
    is_even = abs(seen.second_last_at - seen.third_last_at - gap) <= gap * _STRAY
    if not is_even or now - last > gap * (1 + _STRAY):
        return None
    period = timedelta(minutes=max(round(gap / timedelta(minutes=1)), 1))
    return last + period * max(-((last - wanted) // period), 1)
