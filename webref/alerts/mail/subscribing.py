"""Adds and edits subscriptions."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

import sqlalchemy as sa

from webref.alerts.addresses import as_stored
from webref.alerts.mail.periods import Calendar
from webref.alerts.mail.smtp import Mailer
from webref.digest.build import in_category
from webref.errors import InputError
from webref.output.options import language_of
from webref.store import accounts
from webref.store import subscriptions as stored
from webref.store.brands import find_brand, find_named
from webref.store.subscriptions import Every, Subscription
from webref.store.watching.listing import list_sites
from webref.text.folding import fold

# Each mail costs the server a digest.
MAX_SUBSCRIPTIONS = 50
_EVERY: dict[Every, str] = {"day": "daily 日 毎日", "week": "weekly 週 毎週", "month": "monthly 月 毎月"}


@dataclass(frozen=True, kw_only=True)
class Wish:
    """A subscription as it is typed."""

    url: str  # in an edit, empty keeps the old
    brand: str | None = None  # or a followed name; without one, the digest
    category: str | None = None
    every: str = "week"
    hour: int = 7
    zone: str | None = None
    language: str = "en"


def save_subscription(
    connection: sa.Connection,
    account_id: int,
    wish: Wish,
    now: datetime,
    subscription_id: int | None = None,
    *,
    allow_private: bool = False,
    mail_url: str | None = None,
    may_replace: bool = True,
) -> Subscription:
    """Add one, or edit the one with this id, or that sends the same people the same thing as often."""
    if not 0 <= wish.hour <= 23:
        raise InputError(f"the hour is from 0 to 23, not {wish.hour}")
    calendar = Calendar(_every(wish.every), wish.hour, _zone(wish.zone))
    old = (
        None if subscription_id is None else stored.find_subscription(connection, account_id, subscription_id)
    )
    url = as_stored(wish.url) or (old.url if old else "")
    may_be_private = allow_private or account_id == accounts.account_id(connection)
    mailer = Mailer(url, may_be_private=may_be_private, mail_url=mail_url)
    what = _subject(connection, account_id, wish) | {"recipients": mailer.recipients, "every": calendar.every}
    listed = stored.list_subscriptions(connection, account_id)
    twin = next((one for one in listed if all(getattr(one, k) == v for k, v in what.items())), None)
    if twin and twin != old and not may_replace:
        raise InputError("these people get this mail already; edit that subscription")
    old = old or twin
    values = what | {"url": url, "hour": calendar.hour, "zone": calendar.zone}
    values["language"] = language_of(wish.language)
    if old is None:
        if len(listed) >= MAX_SUBSCRIPTIONS:
            raise InputError(f"an account has at most {MAX_SUBSCRIPTIONS} mail subscriptions")
        start = {"since": calendar.open_since(now), "due_at": calendar.next_mail(now)}
        saved_id = stored.insert_subscription(connection, account_id=account_id, **values, **start)
    else:
        # What was owed stays owed, and is tried at once, since the edit may have mended it.
        is_owed = old.until is not None or old.due_at <= now
        due_at = now if is_owed else calendar.next_mail(now)
        stored.update_subscription(connection, saved_id := old.id, **values, due_at=due_at, attempts=0)
    return stored.find_subscription(connection, account_id, saved_id)


def ask_for_mail(connection: sa.Connection, account_id: int, subscription_id: int, now: datetime) -> None:
    """Make it due: the mail that failed, or else a copy up to today, which leaves the schedule alone."""
    found = stored.find_subscription(connection, account_id, subscription_id)
    values = {"due_at": now, "attempts": 0} if found.until else {"is_asked_for": True}
    stored.update_subscription(connection, found.id, **values)


def _subject(connection: sa.Connection, account_id: int, wish: Wish) -> dict[str, object]:
    brand, category = ((text or "").strip() or None for text in (wish.brand, wish.category))
    if brand is None:
        if category:
            in_category(list_sites(connection, account_id), category)
        return {"target_id": None, "category": category}
    if category:
        raise InputError("a category is of sites, and goes with the digest, not with a brand's report")
    target = find_named(connection, account_id, brand) or find_brand(connection, account_id, brand)
    return {"target_id": stored.target_id_of(connection, account_id, target), "category": None}


def _every(text: str) -> Every:
    for every, others in _EVERY.items():
        if fold(text).strip() in (every, *others.split()):
            return every
    raise InputError(f"mail is sent every day, week or month, not every '{text}'")


def _zone(text: str | None) -> str | None:
    if not (text and text.strip()):
        return None
    if zone := _zones().get(fold(text).strip().replace(" ", "_")):
        return zone
    raise InputError(f"'{text}' is not a time zone, such as Asia/Tokyo, Europe/London or UTC")


@cache
def _zones() -> dict[str, str]:
    return {fold(name): name for name in available_timezones()}
