"""One watched site: its state, timeline, noise and rules."""

from datetime import UTC, datetime

from fastapi import APIRouter, Response

from webref.analysis.changes.judging.noise import Reason
from webref.output import charts
from webref.store import lists
from webref.store.heartbeats import next_turn
from webref.store.hosts import is_site_waiting
from webref.store.paging import read_cursor
from webref.store.watching.inspection import noise_on, site_events, summaries_at, unmatched_selectors
from webref.store.watching.listing import StoredSite, get_site
from webref.store.watching.rules import rules_of
from webref.watching import format_interval
from webref.watching.rules import can_be_told, key_of
from webref.web import editing
from webref.web.context import Context, RequestContext, RowId, found
from webref.web.rendering import page_of, redirect, render
from webref.web.statistics import Statistics

router = APIRouter(prefix="/sites")

_CHART_DAYS = 30
_CHART_HEIGHT = 150
_MAX_EVENTS = 300


@router.get("/{site_id}")
def timeline(context: Context, site_id: RowId, after: str | None = None) -> Response:
    stored = found(context.read(get_site, site_id))
    page = page_of(context, lists.change_list(context.owner, site_id))
    with context.store.read() as connection:
        since, before = page.rows[-1].at if page.next else None, read_cursor(after)[1] if after else None
        events = site_events(connection, stored, since, before, _MAX_EVENTS)
        summaries = summaries_at(connection, site_id, {row.at for row in page.rows})
        noise, rules = noise_on(connection, stored), rules_of(connection, stored)
        unmatched = unmatched_selectors(connection, stored)
        is_waiting = is_site_waiting(connection, site_id)
        next_visit = next_turn(connection, "watch", datetime.now(UTC), stored.state.due_at)
    keys = {rule.key for rule in rules}
    return render(
        context,
        "site",
        stored=stored,
        interval=format_interval(stored.site.interval),
        next_visit=next_visit,
        is_waiting=is_waiting,
        page=page,
        timeline=sorted([*page.rows, *events], key=lambda row: row.at, reverse=True),
        has_more_events=len(events) == _MAX_EVENTS,
        noise=[
            {"at": at, "what": each, "key": key_of(each), "can_be_told": can_be_told(each)}
            | {"is_told": (key_of(each) in keys) != (each.reason == Reason.MUTED)}
            for at, each in noise
        ],
        summaries=summaries,
        rules=rules,
        unmatched=unmatched,
        chart=None if after else _activity(context, stored),
    )


@router.post("/{site_id}/delete")
def delete_site(context: Context, site_id: RowId) -> Response:
    editing.delete_site(context, site_id)
    return redirect(context, "/sites", "deleted")


def _activity(context: RequestContext, stored: StoredSite) -> charts.Chart | None:
    changed_at = stored.state.changed_at
    if changed_at is None or stored.state.update_count < 2:
        return None
    counted = Statistics(context, changed_at.astimezone().date(), _CHART_DAYS)
    return charts.over_time(counted.days, [("", counted.hits(()).over_time(stored.id))], _CHART_HEIGHT)
