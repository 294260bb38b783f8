"""How the checking of one target stands."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from webref.errors import InputError, StoreError
from webref.inputs.feeds import masked_feed
from webref.store import lists, target_states
from webref.store.paging import Row
from webref.store.schema import digest
from webref.store.source_runs import source_runs
from webref.store.target_pages import page_counts, page_digests
from webref.store.target_states import Look
from webref.urls import as_url, url_key
from webref.web.context import RequestContext
from webref.web.mentions.records import Studied


@dataclass(frozen=True)
class Status:
    run: Row | None
    checked_at: datetime | None
    next_at: datetime | None
    skipped: list[Row]
    has_other_skips: bool  # the run had other targets too, and these may be theirs
    sources: list[Row]  # that failed, or were cut short
    uploaded: dict[str, int]


def status_of(context: RequestContext, studied: Studied) -> Status:
    with context.store.read() as connection:
        run = target_states.last_run(connection, studied.id)
        every = list(lists.skipped_list(run).all(connection))[::-1] if run else []
        skipped = _own(connection, studied, every) if run and every and not run.is_alone else every
        of_target = source_runs.c.target_digest == digest(studied.target.key)
        answers = lists.source_list(run).where(of_target).all(connection) if run else ()
        sources = [one for one in answers if one.status != "complete"]
        # A run's record may have been pruned, or be older than this table.
        read_at = max((one.fetched_at for one in studied.record.references), default=None)
        return Status(
            run=run,
            checked_at=(run.finished_at or run.started_at) if run else read_at,
            next_at=target_states.next_check(connection, studied.id, datetime.now(UTC)),
            skipped=skipped,
            has_other_skips=len(skipped) < len(every),
            sources=sources,
            uploaded=page_counts(connection, studied.id),
        )


def _own(connection: sa.Connection, studied: Studied, skipped: list[Row]) -> list[Row]:
    target = studied.target
    feeds = {f"the feed {masked_feed(feed)}" for feed in target.feeds}
    known = page_digests(connection, studied.id) | set(map(_digest, (*target.urls, *studied.pages)))
    return [one for one in skipped if one.url in feeds or _digest(one.url) in known]


def _digest(url: str) -> str:
    with suppress(InputError):
        url = url_key(as_url(url))
    return digest(url)


def look_at(context: RequestContext, studied: Studied) -> Look:
    """Records that the target's news is being shown."""
    now = datetime.now(UTC)
    with context.store.read() as connection:
        last = target_states.last_look(connection, studied.id)
    look = last.again(now, studied.newest_event) if last else Look(now, studied.newest_event)
    if look != last:
        # The page is worth more than the mark: without it, the same news is only shown again.
        with suppress(StoreError), context.store.write() as connection:
            target_states.save_look(connection, studied.id, look)
    return look
