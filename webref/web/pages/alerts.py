"""Alert destinations, and the Atom feed."""

from datetime import UTC, datetime
from typing import Annotated

import fastapi
from fastapi import APIRouter, Request, Response

from webref.alerts.atom import FeedKind, atom_feed
from webref.alerts.delivery import send_test
from webref.alerts.destinations import MAX_HOURS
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
    ticked = {
        f"filter-{one.id}": "on"
        for one in queries.filters_of(context).values()
        if one.label in stored.filters
    }
    return _page(context, stored, {"every_hours": str(stored.every_hours), **ticked})


@router.post("/alerts/{destination_id}")
def edit_destination(context: Context, destination_id: RowId, form: Form, every_hours: Hours = 0) -> Response:
    return _save(context, editing.destination_of(context, destination_id), form, every_hours)


@router.post("/alerts/{destination_id}/test")
def test_destination(context: Context, destination_id: RowId) -> Response:
    if failure := send_test(editing.destination_of(context, destination_id), context.state.config):
        raise InputError(failure)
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
    return Response(entries, media_type="application/atom+xml")


def _page(
    context: RequestContext, stored: Destination | None, typed: dict[str, str], problem: str = ""
) -> Response:
    return render(
        context,
        "alerts",
        destinations=editing.destinations_of(context).values(),
        filters=queries.filters_of(context),
        hours=range(1, MAX_HOURS + 1),
        stored=stored,
        typed=typed,
        problem=problem,
    )


def _save(
    context: RequestContext, stored: Destination | None, form: dict[str, str], every_hours: int
) -> Response:
    labels = [one.label for one in queries.filters_of(context).values() if f"filter-{one.id}" in form]
    try:
        # The form has no field for the days, so an edit keeps them.
        kept = (stored.id, stored.published_within) if stored else (None, None)
        editing.save_alerts(context, form.get("url", ""), every_hours, labels, *kept)
    except InputError as error:
        return _page(context, stored, form, str(error))
    return redirect(context, "/alerts", "saved")
