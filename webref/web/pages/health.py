"""How watches, runs and checks are going."""

from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Response

from webref.store import lists
from webref.store.tallies import watch_counts
from webref.store.watching.listing import find_site
from webref.store.watching.tables import sites
from webref.urls import as_url
from webref.web import editing, queries
from webref.web.checks import Check, Spider
from webref.web.context import Context, Form, OwnQuery, RequestContext, RowId
from webref.web.rendering import PAGE_SIZE, page_of, redirect, render

router = APIRouter()

_ROWS_SHOWN = 20
_RESULTS: dict[Spider, tuple[str, OwnQuery[[str], Any]]] = {
    "watch": ("sites", find_site),
    "references": ("targets", lists.find_target),
    "profile": ("profiles", lists.find_profile),
}


@router.get("/health")
def health(context: Context) -> Response:
    owner = context.owner
    with context.store.read() as connection:
        counts = watch_counts(connection, owner)
        failing = lists.site_list(owner).where(sites.c.failures > 0).page(connection, None, _ROWS_SHOWN)
    return render(
        context,
        "health",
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


@router.post("/checks")
def check_now(context: Context, form: Form, spider: Annotated[Spider, fastapi.Form()]) -> Response:
    return redirect(context, f"/checks/{editing.check_now(context, spider, form.get('url', '')).id}")


@router.get("/checks/{check_id}")
def check(context: Context, check_id: RowId) -> Response:
    asked = editing.check_of(context, check_id)
    return render(
        context, "check", check=asked, result=None if asked.is_open else _result_path(context, asked)
    )


def _result_path(context: RequestContext, check: Check) -> str | None:
    if check.target_id:
        return f"/targets/{check.target_id}"
    path, find = _RESULTS[check.spider]
    row = context.read(find, as_url(check.url))
    return f"/{path}/{row.id}" if row else None
