"""How the schedule, watches, runs and checks are going."""

from datetime import UTC, datetime

from fastapi import APIRouter, Response

from webref.store import lists
from webref.store.heartbeats import live_servers, next_turn
from webref.store.jobs import jobs_seen_by
from webref.store.tallies import watch_counts
from webref.store.watching.tables import sites
from webref.web import editing, queries
from webref.web.context import Context, RowId
from webref.web.rendering import PAGE_SIZE, page_of, render

router = APIRouter()

_ROWS_SHOWN = 20


@router.get("/health")
def health(context: Context) -> Response:
    owner, now = context.owner, datetime.now(UTC)
    with context.store.read() as connection:
        counts = watch_counts(connection, owner)
        failing = lists.site_list(owner).where(sites.c.failures > 0).page(connection, None, _ROWS_SHOWN)
        servers, jobs = live_servers(connection, now), jobs_seen_by(connection, context.account)
        turns = {kind: next_turn(connection, kind, now) for kind in ("watch", "follow", "mail")}
    return render(
        context,
        "health",
        servers=servers,
        jobs=jobs,
        turns={kind: at for kind, at in turns.items() if at},
        counts=counts,
        failing=failing,
        destinations=editing.destinations_of(context).values(),
        checks=context.state.checks.of(context.account),
        page=page_of(context, lists.run_list(owner), _ROWS_SHOWN),
    )


@router.get("/runs/{run_id}")
def run(context: Context, run_id: RowId) -> Response:
    row = queries.row_of(context, lists.run_list, run_id)
    with context.store.read() as connection:
        sources = lists.source_list(row).page(connection, None, PAGE_SIZE)
    return render(context, "run", run=row, sources=sources, page=page_of(context, lists.skipped_list(row)))
