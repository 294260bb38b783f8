"""Adds and edits alert destinations."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from webref.alerts.addresses import addresses_in, as_stored
from webref.alerts.services import service_for, shown_url
from webref.errors import InputError
from webref.store import accounts
from webref.store.alerts import (
    Destination,
    destinations,
    find_destination,
    list_destinations,
    update_destination,
)
from webref.store.filters import find_filter
from webref.store.quotas import within_quota

MAX_HOURS = 24
MAX_DAYS = 36_500
MAX_NAME = 100


def destination_at(connection: sa.Connection, account_id: int, url: str) -> Destination | None:
    """The one that adding this URL would replace."""
    url = as_stored(url)
    return next((one for one in list_destinations(connection, account_id) if one.url == url), None)


def save_destination(
    connection: sa.Connection,
    account_id: int,
    url: str,
    every_hours: int = 0,
    filters: Sequence[str] = (),
    destination_id: int | None = None,
    *,
    allow_private: bool = False,
    published_within: int | None = None,
    name: str | None = None,
    mail_url: str | None = None,
) -> Destination:
    """Add a destination, or edit the one with this id or URL. In an edit, an empty URL keeps the old.

    With no `name` it keeps its name.
    """
    if not 0 <= every_hours <= MAX_HOURS:
        raise InputError(f"alerts are gathered for 1 to {MAX_HOURS} hours, or 0 to send at once")
    if published_within is not None and not 1 <= published_within <= MAX_DAYS:
        raise InputError(f"the age of a page to alert on is 1 to {MAX_DAYS:,} days")
    if len(name or "") > MAX_NAME:
        raise InputError(f"a name has at most {MAX_NAME} characters")
    old: Destination | None
    if destination_id is not None:
        old = find_destination(connection, account_id, destination_id)
    else:
        old = destination_at(connection, account_id, url)
    url = as_stored(url) or (old.url if old else "")
    may_be_private = allow_private or account_id == accounts.account_id(connection)
    service = service_for(url, may_be_private=may_be_private, mail_url=mail_url)
    values = {
        "url": url,
        "shown_url": ", ".join(addresses_in(url)) or shown_url(service),
        "name": (old and old.name) if name is None else " ".join(name.split()) or None,
        "every_hours": every_hours,
        "published_within": published_within,
        "filters": [find_filter(connection, account_id, label).label for label in filters],
    }
    due = {"due_at": datetime.now(UTC) + timedelta(hours=every_hours)}
    if old is None:
        insert = destinations.insert().values(account_id=account_id, **values, **due)
        with within_quota(connection, account_id, "destinations", destinations, destinations.c.account_id):
            added = connection.execute(insert.returning(destinations.c.id)).scalar_one()
        return find_destination(connection, account_id, added)
    update_destination(
        connection, old.id, **values, **({} if (old.url, old.every_hours) == (url, every_hours) else due)
    )
    return find_destination(connection, account_id, old.id)
