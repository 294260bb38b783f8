"""Alert destinations, and the Atom feed."""

import unicodedata
import zlib
from datetime import UTC, datetime
from typing import Annotated

import fastapi
from fastapi import APIRouter, Request, Response

from webref.alerts.atom import FeedKind, atom_feed
from webref.alerts.delivery import send_test
from webref.alerts.destinations import MAX_DAYS, MAX_HOURS, MAX_NAME, destination_at
from webref.errors import InputError
from webref.output.translation import LANGUAGES, translator
from webref.store.alerts import Destination, retry_destination
from webref.web import editing, queries
from webref.web.context import Context, Form, RequestContext, RowId, context_for
from webref.web.rendering import redirect, render

router = APIRouter()

Hours = Annotated[int, fastapi.Form()]


@router.get("/alerts")
def destinations(context: Context) -> Response:
    return _page(context, None, {})


@router.post("/alerts")
def add_destination(context: Context, form: Form, every_hours: Hours = 0) -> Response:
    return _save(context, None, form, every_hours)


@router.get("/alerts/{destination_id}")
def destination_form(context: Context, destination_id: RowId) -> Response:
    stored = editing.destination_of(context, destination_id)
    return _page(context, stored, _as_typed(context, stored))


@router.post("/alerts/{destination_id}")
def edit_destination(context: Context, destination_id: RowId, form: Form, every_hours: Hours = 0) -> Response:
    return _save(context, editing.destination_of(context, destination_id), form, every_hours)


@router.post("/alerts/{destination_id}/test")
def test_destination(context: Context, destination_id: RowId) -> Response:
    stored = editing.destination_of(context, destination_id)
    if failure := send_test(stored, context.state.config.model_copy(update={"web_url": context.origin})):
        return _page(context, stored, _as_typed(context, stored), failure=failure)
    return redirect(context, "/alerts", "test_sent")


@router.post("/alerts/{destination_id}/retry")
def retry(context: Context, destination_id: RowId) -> Response:
    context.write(retry_destination, editing.destination_of(context, destination_id).id, datetime.now(UTC))
    return redirect(context, "/alerts", "queued_again")


@router.post("/alerts/{destination_id}/delete")
def delete_destination(context: Context, destination_id: RowId) -> Response:
    editing.delete_alerts(context, destination_id)
    return redirect(context, "/alerts", "deleted")


@router.get("/feed.atom")
def feed(request: Request, kind: FeedKind = "all", token: str | None = None, lang: str = "en") -> Response:
    """Feed readers can send nothing but a URL, so the token in it opens nothing but the feed."""
    context = context_for(request, "feed" if token else "session", token or request.session.get("key"))
    say = translator(lang if lang in LANGUAGES else "en")
    entries = context.read(atom_feed, kind, context.origin, say)
    headers = {"ETag": f'"{zlib.crc32(entries):x}-{len(entries):x}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(entries, headers=headers, media_type="application/atom+xml")


def _as_typed(context: RequestContext, stored: Destination) -> dict[str, str]:
    ticked = [one.id for one in queries.filters_of(context).values() if one.label in stored.filters]
    return {
        "name": stored.name or "",
        "every_hours": str(stored.every_hours),
        "published_within": str(stored.published_within or ""),
        **{f"filter-{filter_id}": "on" for filter_id in ticked},
    }


def _page(
    context: RequestContext,
    stored: Destination | None,
    typed: dict[str, str],
    problem: str = "",
    *,
    failure: str | None = None,
    twin: Destination | None = None,
) -> Response:
    return render(
        context,
        "alerts",
        422 if failure else 0,
        failure=failure,
        twin=twin,
        limits={"name": MAX_NAME, "days": MAX_DAYS},
        destinations=editing.destinations_of(context).values(),
        filters=queries.filters_of(context),
        hours=range(1, MAX_HOURS + 1),
        stored=stored,
        typed=typed,
        **({"problem": problem} if problem else {}),
    )


def _save(
    context: RequestContext, stored: Destination | None, form: dict[str, str], every_hours: int
) -> Response:
    labels = [one.label for one in queries.filters_of(context).values() if f"filter-{one.id}" in form]
    url, days = form.get("url", ""), unicodedata.normalize("NFKC", form.get("published_within", "")).strip()
    try:
        if (twin := context.read(destination_at, url)) and twin.id != (stored and stored.id):
            return _page(context, stored, form, "this destination has been added already", twin=twin)
        if days and not (days.isdecimal() and len(days) <= len(str(MAX_DAYS))):
            raise InputError("give the days as a whole number")
        stored_id, within = stored.id if stored else None, int(days) if days else None
        editing.save_alerts(context, url, every_hours, labels, stored_id, within, form.get("name", ""))
    except InputError as error:
        return _page(context, stored, form, str(error))
    return redirect(context, "/alerts", "saved")
