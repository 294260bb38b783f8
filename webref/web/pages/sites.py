"""Watched sites: their list, each one's timeline, and their options."""

from typing import Any

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store import lists
from webref.store.paging import read_cursor
from webref.store.watching import StoredSite, get_site, held_back_on
from webref.watching import Site, format_interval
from webref.watching.model import MAX_DEPTH
from webref.web import charts, choices, editing
from webref.web.desk import AtDesk, Desk, Form, RowId, found
from webref.web.rendering import go_to, page_of, render
from webref.web.statistics import count_hits

router = APIRouter(prefix="/sites")

_LINES = ("include", "drop", "ignore", "trigger")
_CHART_DAYS = 30
_CHART_HEIGHT = 150


@router.get("")
def sites(desk: AtDesk, listing: choices.Sites) -> Response:
    return render(desk, "sites", page=page_of(desk, listing), categories=_categories(desk))


@router.get("/new")
def new_site(desk: AtDesk) -> Response:
    return _form(desk, None, {})


@router.post("/new")
def add_site(desk: AtDesk, form: Form) -> Response:
    return _save(desk, None, form)


@router.get("/{site_id}")
def timeline(desk: AtDesk, site_id: RowId, after: str | None = None) -> Response:
    stored = _stored(desk, site_id)
    page = page_of(desk, lists.change_list(desk.account.id, site_id))
    with desk.store.read() as connection:
        since = page.rows[-1].at if page.next else None
        events = lists.site_events(connection, site_id, since, read_cursor(after)[1] if after else None)
        noise = held_back_on(connection, stored)
    return render(
        desk,
        "site",
        stored=stored,
        interval=format_interval(stored.site.interval),
        page=page,
        timeline=sorted([*page.rows, *events], key=lambda row: row.at, reverse=True),
        noise=noise,
        chart=None if after else _activity(desk, stored),
    )


@router.get("/{site_id}/edit")
def site_options(desk: AtDesk, site_id: RowId) -> Response:
    stored = _stored(desk, site_id)
    return _form(desk, stored, _as_typed(stored.site))


@router.post("/{site_id}/edit")
def edit_site(desk: AtDesk, site_id: RowId, form: Form) -> Response:
    return _save(desk, _stored(desk, site_id), form)


@router.post("/{site_id}/delete")
def delete_site(desk: AtDesk, site_id: RowId) -> Response:
    editing.delete_site(desk, site_id)
    return go_to(desk, "/sites", "deleted")


def _stored(desk: Desk, site_id: int) -> StoredSite:
    with desk.store.read() as connection:
        return found(get_site(connection, desk.account.id, site_id))


def _categories(desk: Desk) -> list[str]:
    with desk.store.read() as connection:
        return lists.site_categories(connection, desk.account.id)


def _activity(desk: Desk, stored: StoredSite) -> charts.Chart | None:
    changed_at = stored.state.changed_at
    if changed_at is None or stored.state.update_count < 2:
        return None
    counted = count_hits(desk, changed_at.astimezone().date(), _CHART_DAYS, [None], [stored.id])
    return charts.over_time(counted.days, [("", counted.over_time(None))], _CHART_HEIGHT)


def _form(desk: Desk, stored: StoredSite | None, typed: dict[str, str], problem: str = "") -> Response:
    values = {"stored": stored, "typed": typed, "problem": problem, "categories": _categories(desk)}
    return render(desk, "site_form", 422 if problem else 200, max_depth=MAX_DEPTH, **values)


def _save(desk: Desk, stored: StoredSite | None, form: dict[str, str]) -> Response:
    try:
        site_id = editing.save_site(desk, _options(form), stored.id if stored else None)
    except InputError as error:
        return _form(desk, stored, form, str(error))
    return go_to(desk, f"/sites/{site_id}", "saved")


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
        "url": site.url,
    }
