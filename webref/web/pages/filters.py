"""Keyword filters."""

from datetime import datetime, timedelta

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.filters import Filter
from webref.store.changes import ChangeQuery
from webref.store.filters import checked_filter
from webref.store.lists import site_names
from webref.store.paging import Slice
from webref.web import editing, queries
from webref.web.context import Context, Form, RequestContext, RowId, found
from webref.web.rendering import page_of, redirect, render
from webref.web.search import worded

router = APIRouter(prefix="/filters")

_HITS_SHOWN = 20


@router.get("")
def filters(context: Context) -> Response:
    return _page(context, None, {})


@router.post("")
def add_filter(context: Context, form: Form) -> Response:
    return _save(context, None, form)


@router.get("/{filter_id}")
def filter_form(context: Context, filter_id: RowId) -> Response:
    stored = found(queries.filters_of(context).get(filter_id))
    typed = {"label": stored.label, "expression": stored.expression, "site": stored.site or ""}
    return _page(context, filter_id, typed)


@router.post("/{filter_id}")
def edit_filter(context: Context, filter_id: RowId, form: Form) -> Response:
    return _save(
        context, filter_id, form | {"label": found(queries.filters_of(context).get(filter_id)).label}
    )


@router.post("/{filter_id}/delete")
def delete_filter(context: Context, filter_id: RowId) -> Response:
    editing.delete_filter(context, filter_id)
    return redirect(context, "/filters", "deleted")


def _page(context: RequestContext, filter_id: int | None, typed: dict[str, str], **more: object) -> Response:
    stored, watched = queries.filters_of(context), _watched(context)
    idle = {key for key, one in stored.items() if one.site and not any(map(one.covers, watched))}
    return render(context, "filters", filters=stored, idle=idle, filter_id=filter_id, typed=typed, **more)


def _watched(context: RequestContext) -> list[str]:
    return [site.url for site in context.read(site_names).values()]


def _save(context: RequestContext, filter_id: int | None, form: dict[str, str]) -> Response:
    label, expression, site = form.get("label", ""), form.get("expression", ""), form.get("site")
    try:
        tried = context.read(checked_filter, label, expression, site)
        if "/" in (tried.site or "") and not any(map(tried.covers, _watched(context))):
            raise InputError(
                "no watched site is at this address; give a host or a watched URL, or leave it empty"
            )
        if "try" in form:
            return _page(context, filter_id, form, tried=tried, hits=_last_weeks_hits(context, tried))
        editing.save_filter(context, label, expression, site, filter_id)
    except InputError as error:
        return _page(context, filter_id, form, problem=worded(context, error))
    return redirect(context, "/filters", "saved")


def _last_weeks_hits(context: RequestContext, tried: Filter) -> Slice:
    since = datetime.now().astimezone().date() - timedelta(days=6)
    return page_of(context, ChangeQuery(context.owner, filters=(tried,), since=since).listing(), _HITS_SHOWN)
