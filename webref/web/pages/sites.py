"""Watched sites: their list, each one's timeline, and their options."""

from typing import Any

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.output import charts
from webref.store import lists
from webref.store.paging import read_cursor
from webref.store.watching.inspection import held_back_on, summaries_at
from webref.store.watching.listing import StoredSite, get_site
from webref.watching import Site, format_interval
from webref.watching.model import MAX_DEPTH
from webref.watching.secrets import header_to_correct, masked, step_to_correct
from webref.web import editing, queries
from webref.web.context import Context, Form, RequestContext, RowId, found
from webref.web.rendering import page_of, redirect, render
from webref.web.statistics import count_hits

router = APIRouter(prefix="/sites")

_LINES = ("include", "drop", "ignore", "trigger")
_CHART_DAYS = 30
_CHART_HEIGHT = 150


@router.get("")
def sites(context: Context, listing: queries.Sites) -> Response:
    return render(
        context, "sites", page=page_of(context, listing), categories=context.read(lists.site_categories)
    )


@router.get("/new")
def new_site(context: Context) -> Response:
    return _form(context, None, {})


@router.post("/new")
def add_site(context: Context, form: Form) -> Response:
    return _save(context, None, form)


@router.get("/{site_id}")
def timeline(context: Context, site_id: RowId, after: str | None = None) -> Response:
    stored = _stored(context, site_id)
    page = page_of(context, lists.change_list(context.owner, site_id))
    with context.store.read() as connection:
        since = page.rows[-1].at if page.next else None
        events = lists.site_events(connection, site_id, since, read_cursor(after)[1] if after else None)
        summaries = summaries_at(connection, site_id, {row.at for row in page.rows})
        noise = held_back_on(connection, stored)
    return render(
        context,
        "site",
        stored=stored,
        interval=format_interval(stored.site.interval),
        page=page,
        timeline=sorted([*page.rows, *events], key=lambda row: row.at, reverse=True),
        summaries=summaries,
        noise=noise,
        chart=None if after else _activity(context, stored),
    )


@router.get("/{site_id}/edit")
def site_options(context: Context, site_id: RowId) -> Response:
    stored = _stored(context, site_id)
    return _form(context, stored, _as_typed(masked(stored.site)))


@router.post("/{site_id}/edit")
def edit_site(context: Context, site_id: RowId, form: Form) -> Response:
    return _save(context, _stored(context, site_id), form)


@router.post("/{site_id}/delete")
def delete_site(context: Context, site_id: RowId) -> Response:
    editing.delete_site(context, site_id)
    return redirect(context, "/sites", "deleted")


def _stored(context: RequestContext, site_id: int) -> StoredSite:
    return found(context.read(get_site, site_id))


def _activity(context: RequestContext, stored: StoredSite) -> charts.Chart | None:
    changed_at = stored.state.changed_at
    if changed_at is None or stored.state.update_count < 2:
        return None
    counted = count_hits(context, changed_at.astimezone().date(), _CHART_DAYS, [None], [stored.id])
    return charts.over_time(counted.days, [("", counted.over_time(None))], _CHART_HEIGHT)


def _form(
    context: RequestContext, stored: StoredSite | None, typed: dict[str, str], problem: str = ""
) -> Response:
    values = {"stored": stored, "typed": typed, "problem": problem, "max_depth": MAX_DEPTH}
    return render(context, "site_form", categories=context.read(lists.site_categories), **values)


def _save(context: RequestContext, stored: StoredSite | None, form: dict[str, str]) -> Response:
    try:
        site_id = editing.save_site(context, _options(form), stored.id if stored else None)
    except InputError as error:
        return _form(context, stored, form | _without_secrets(form), str(error))
    return redirect(context, f"/sites/{site_id}", "saved")


def _options(form: dict[str, str]) -> dict[str, Any]:
    headers = [line.partition(":") for line in form.get("headers", "").splitlines() if line.strip()]
    if not all(colon for _, colon, _ in headers):
        raise InputError("write each header as Name: value")
    return {
        **form,
        **{name: form.get(name, "").splitlines() for name in _LINES},
        "headers": {name.strip(): value.strip() for name, _, value in headers},
    }


def _as_typed(site: Site) -> dict[str, str]:
    return {
        **{name: str(value) for name, value in site.options.items()},
        **{name: "\n".join(getattr(site, name)) for name in _LINES},
        "headers": "\n".join(f"{name}: {value}" for name, value in site.headers.items()),
        "steps": "\n".join(step.line for step in site.steps),
        "url": site.url,
    }


def _without_secrets(form: dict[str, str]) -> dict[str, str]:
    return {
        name: "\n".join(shown(line) for line in form.get(name, "").splitlines() if line.strip())
        for name, shown in (("headers", header_to_correct), ("steps", step_to_correct))
    }
