"""Subscriptions to digests and brand reports by mail."""

from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import available_timezones

import fastapi
from fastapi import APIRouter, Response

from webref.alerts.mail.periods import Calendar
from webref.alerts.mail.subscribing import Wish, ask_for_mail, save_subscription
from webref.errors import InputError
from webref.store.heartbeats import next_turn
from webref.store.subscriptions import Subscription, delete_subscription, list_subscriptions
from webref.store.targets import stored_targets
from webref.store.watching.listing import categories_of
from webref.web.context import Context, Form, RequestContext, RowId, found
from webref.web.language import translator_for
from webref.web.rendering import redirect, render

router = APIRouter(prefix="/mail")

Hour = Annotated[int, fastapi.Form()]
_ZONES = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


@router.get("")
def subscriptions(context: Context, brand: str = "") -> Response:
    language = translator_for(context.request).language
    what = f"brand:{brand}" if brand else ""
    return _page(context, None, {"what": what, "every": "week", "hour": "7", "language": language})


@router.post("")
def subscribe(context: Context, form: Form, hour: Hour = 7) -> Response:
    return _save(context, None, form, hour)


@router.get("/{subscription_id}")
def subscription_form(context: Context, subscription_id: RowId) -> Response:
    one = _subscription(context, subscription_id)
    what = f"brand:{one.brand}" if one.brand else f"category:{one.category}" if one.category else ""
    typed = {"what": what, "every": one.every, "hour": str(one.hour), "language": one.language}
    return _page(context, one, typed | {"zone": one.zone or ""})


@router.post("/{subscription_id}")
def edit_subscription(context: Context, subscription_id: RowId, form: Form, hour: Hour = 7) -> Response:
    return _save(context, _subscription(context, subscription_id), form, hour)


@router.post("/{subscription_id}/send")
def send_now(context: Context, subscription_id: RowId) -> Response:
    context.write(ask_for_mail, _subscription(context, subscription_id).id, datetime.now(UTC))
    return redirect(context, "/mail", "mail_queued")


@router.post("/{subscription_id}/delete")
def unsubscribe(context: Context, subscription_id: RowId) -> Response:
    context.write(delete_subscription, _subscription(context, subscription_id).id)
    return redirect(context, "/mail", "deleted")


def _subscription(context: RequestContext, subscription_id: int) -> Subscription:
    return found(next((one for one in context.read(list_subscriptions) if one.id == subscription_id), None))


def _save(context: RequestContext, stored: Subscription | None, form: dict[str, str], hour: int) -> Response:
    kind, _, name = form.get("what", "").partition(":")
    wish = Wish(
        url=form.get("url", ""),
        brand=name if kind == "brand" else None,
        category=name if kind == "category" else None,
        every=form.get("every", "week"),
        hour=hour,
        zone=form.get("zone"),
        language=form.get("language", "en"),
    )
    now, stored_id, mail_url = datetime.now(UTC), stored.id if stored else None, context.state.config.mail_url
    try:
        context.write(save_subscription, wish, now, stored_id, mail_url=mail_url, may_replace=False)
    except InputError as error:
        return _page(context, stored, form, problem=str(error))
    return redirect(context, "/mail", "saved")


def _page(
    context: RequestContext, stored: Subscription | None, typed: dict[str, str], **more: str
) -> Response:
    now, listed = datetime.now(UTC), context.read(list_subscriptions)
    with context.store.read() as connection:
        is_scheduled = next_turn(connection, "mail", now) is not None
    # One that is subscribed to stays a choice, though no site has exactly that category now.
    categories = {*context.read(categories_of), *filter(None, [stored and stored.category])}
    return render(
        context,
        "mail",
        subscriptions=listed,
        local={one.id: Calendar(one.every, one.hour, one.zone).local for one in listed},
        now=now,
        is_scheduled=is_scheduled,
        brands=[one.given for one in context.read(stored_targets, "brand", "name")],
        categories=sorted(categories),
        zones=_ZONES,
        stored=stored,
        typed=typed,
        **more,
    )
