"""How watches, runs and checks are going."""

from typing import Annotated

import fastapi
from fastapi import APIRouter, Response

from webref.store import lists
from webref.store.tallies import watch_counts
from webref.store.watching.listing import find_site
from webref.store.watching.tables import sites
from webref.urls import as_url
from webref.web import editing, queries
from webref.web.checks import Check, Spider
from webref.web.context import Context, Form, RequestContext, RowId
from webref.web.rendering import PAGE_SIZE, page_of, redirect, render

router = APIRouter()

_ROWS_SHOWN = 20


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
    owner, url = context.owner, as_url(check.url)
    with context.store.read() as connection:
        if check.spider == "watch":
            site = find_site(connection, owner, url)
            return f"/sites/{site.id}" if site else None
        find, path = (
            (lists.find_profile, "profiles") if check.spider == "profile" else (lists.find_target, "targets")
        )
        row = find(connection, owner, url)
    return f"/{path}/{row.id}" if row else None
