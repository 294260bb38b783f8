"""Saves visits. The caller's transaction makes each one whole or absent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from webref.analysis.changes import Change, Comparison, Noise
from webref.items import Visit
from webref.output.changes import in_short
from webref.store.schema import chunks, upsert
from webref.store.watching.tables import STATE_COLUMNS, changes, held_back, site_memories, sites, visits
from webref.watching import WatchedSite
from webref.watching.selectors import parts_of
from webref.watching.state import FAILURES_OF_A_BROKEN_WATCH

# Enough to see what kind of thing a page holds back, in a few tens of kilobytes at most.
_NOISY_VISITS_KEPT = 5
_DIFFERENCES_KEPT = 100
_CHARACTERS_KEPT = 200
OUTAGES_KEPT = 100  # of each site; each has a row for its start and one for its end
_NOTHING_FOUND = Comparison(status="unchanged")

# Locked in one order by all writers, so that two of them cannot deadlock.
_REVISIONS = (
    sa.select(sites.c.id, sites.c.revision)
    .where(sites.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(sites.c.id)
    .with_for_update()
)
_UPDATE_SITE = sites.update().where(sites.c.id == sa.bindparam("site"))
_ADD_VISITS = visits.insert().returning(visits.c.site_id, visits.c.id)
# RETURNING makes many rows one statement, and FTS5 writes once a statement.
_ADD_CHANGES = changes.insert().returning(changes.c.id)
_MARK_GONE = changes.update().where(
    changes.c.site_id == sa.bindparam("site"),
    changes.c.fingerprint == sa.bindparam("block"),
    changes.c.kind != "removed",
    changes.c.gone_at.is_(None),
)


@dataclass(slots=True)
class SavedVisit:
    item: Visit
    before: WatchedSite
    after: WatchedSite  # as stored, so its title is never the page's own where the store keeps no text
    outcome: Comparison  # with its text even where the store keeps none, so that keywords can match
    visit_id: int | None = None  # in `visits`; never None with changes, `just_broke` or `just_recovered`

    @property
    def is_news(self) -> bool:
        return any(
            (self.outcome.changes, self.just_broke, self.just_recovered, self.just_lost, self.just_found)
        )

    @property
    def just_broke(self) -> bool:
        return self.after.state.is_broken and not self.before.state.is_broken

    @property
    def just_recovered(self) -> bool:
        return self.before.state.is_broken and not self.after.state.is_broken

    @property
    def just_lost(self) -> list[str]:
        """The selectors that have stopped matching while others still do."""
        return [selector for selector in self.after.lost if selector not in self.before.lost]

    @property
    def just_found(self) -> list[str]:
        matching = set(parts_of(self.after.site.include)) - set(self.after.lost)
        return [each for each in self.before.lost if each in matching and self.item.status != "failed"]


def save_visits(connection: sa.Connection, items: Sequence[Visit], store_text: bool) -> list[SavedVisit]:
    """Returns the visits that were saved: not a replayed one, nor one that another run saved first."""
    entries = [_to_save(item, site, store_text) for item, site in _claim(connection, items)]
    if not entries:
        return []
    connection.execute(_UPDATE_SITE, [_site_row(entry.after) for entry in entries])
    _save_memories(connection, entries)
    _save_held_back(connection, entries, store_text)
    _mark_departures(connection, entries)
    _add_visits(
        connection, [entry for entry in entries if entry.before.is_event(entry.after.state)], store_text
    )
    _add_changes(connection, entries, store_text)
    for entry in entries:
        if entry.before.state.failures and not entry.after.state.failures:
            _forget_old_outages(connection, entry.before.id)
    return entries


def _claim(connection: sa.Connection, items: Sequence[Visit]) -> list[tuple[Visit, WatchedSite]]:
    """The visits whose site is still as they read it. Its row stays locked until the transaction ends."""
    offered = [(item, item.private.site) for item in items if item.private.site]
    revisions = {
        row.id: row.revision
        for ids in chunks(sorted({site.id for _, site in offered}))
        for row in connection.execute(_REVISIONS, {"ids": ids})
    }
    claimed = []
    for item, site in offered:
        if revisions.get(site.id) == site.revision:
            del revisions[site.id]
            claimed.append((item, site))
        else:
            item.overtaken()
    return claimed


def _to_save(item: Visit, watched: WatchedSite, store_text: bool) -> SavedVisit:
    state = watched.state.after(
        watched.site, item.fetched_at, item.status, item.reason, not_found=item.private.not_found
    ).held_until(item.private.not_before)
    outcome = item.private.outcome or _NOTHING_FOUND
    title = (item.title or watched.title) if store_text else None
    after = watched.after(state, title, item.private.reading, is_noisy=bool(outcome.held_back))
    return SavedVisit(item, watched, after, outcome)


def _site_row(site: WatchedSite) -> dict[str, Any]:
    return {
        **{name: getattr(site.state, name) for name in STATE_COLUMNS},
        **{name: getattr(site, name) for name in ("revision", "title", "noisy_visits", "failure_listed")},
        "site": site.id,
        "reading": site.reading and vars(site.reading),
        "session": site.session and vars(site.session),
        "rules": [vars(rule) for rule in site.rules],
    }


def _save_memories(connection: sa.Connection, entries: Sequence[SavedVisit]) -> None:
    rows = [{"site_id": e.before.id, "memory": e.outcome.memory} for e in entries if e.outcome.memory]
    upsert(connection, site_memories, rows, key=("site_id",))


def _save_held_back(connection: sa.Connection, entries: Sequence[SavedVisit], store_text: bool) -> None:
    rows = [
        {
            "site_id": entry.before.id,
            "slot": entry.before.noisy_visits % _NOISY_VISITS_KEPT,
            "at": entry.item.fetched_at,
            "differences": [_in_short(held, store_text) for held in noise[:_DIFFERENCES_KEPT]],
        }
        for entry in entries
        if (noise := entry.outcome.held_back)
    ]
    upsert(connection, held_back, rows, key=("site_id", "slot"))


def _in_short(held: Noise, store_text: bool) -> list[str | None]:
    change = Change(kind=held.kind, text=held.text, old_text=held.old_text)
    short = in_short(change, _CHARACTERS_KEPT) if store_text else Change(kind=held.kind)
    return [held.kind, held.reason, short.text, short.old_text, held.place]


def _mark_departures(connection: sa.Connection, entries: Sequence[SavedVisit]) -> None:
    rows = [
        {"site": entry.before.id, "block": block, "gone_at": entry.item.fetched_at}
        for entry in entries
        if entry.before.state.update_count  # otherwise it has no changes to mark
        for block in entry.outcome.gone
    ]
    if rows:
        connection.execute(_MARK_GONE, rows)


def _add_visits(connection: sa.Connection, entries: Sequence[SavedVisit], store_text: bool) -> None:
    if not entries:
        return
    rows = [
        {"site_id": e.before.id, "at": e.item.fetched_at, "status": e.item.status, "reason": e.item.reason}
        | {"model_summary": e.item.model_summary if store_text else None}
        | {"failures": e.after.state.failures or e.before.state.failures}
        | {"is_slowed": e.after.state.is_slowed(e.after.site)}
        for e in entries
    ]
    visit_of = {row.site_id: row.id for row in connection.execute(_ADD_VISITS, rows)}
    for entry in entries:
        entry.visit_id = visit_of[entry.before.id]


def _forget_old_outages(connection: sa.Connection, site_id: int) -> None:
    """A site that fails at every other visit must not fill the disk. Breaks and recoveries stay."""
    is_brief = visits.c.failures.between(1, FAILURES_OF_A_BROKEN_WATCH - 1) & (
        (visits.c.status == "failed") | ((visits.c.status == "unchanged") & visits.c.reason.is_(None))
    )
    brief = sa.select(visits.c.id).where(
        visits.c.site_id == site_id, visits.c.status.in_(("failed", "unchanged")), is_brief
    )
    older = brief.order_by(visits.c.id.desc()).offset(2 * OUTAGES_KEPT)
    connection.execute(visits.delete().where(visits.c.id.in_(older.correlate(None))))


def _add_changes(connection: sa.Connection, entries: Sequence[SavedVisit], store_text: bool) -> None:
    texts = ("text", "old_text", "context") if store_text else ()
    columns = ("kind", "block_type", "link", "fingerprint", *texts)
    rows = [
        {name: getattr(change, name) for name in columns}
        | {"account_id": entry.before.account_id, "site_id": entry.before.id}
        | {"visit_id": entry.visit_id, "at": entry.item.fetched_at}
        for entry in entries
        for change in entry.outcome.changes
    ]
    if rows:
        connection.execute(_ADD_CHANGES, rows)
