"""Sends what waits in the outbox. Each destination succeeds, fails and is retried by itself."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from webref.config import Config
from webref.errors import InputError
from webref.output.translation import translator
from webref.store.address import as_served
from webref.store.alerts import (
    Destination,
    Notice,
    claim,
    list_destinations,
    settle,
    update_destination,
    waiting_notices,
)
from webref.store.database import Store

# Twice the longest send. A run that is killed while sending holds its destination this long.
_LEASE = timedelta(minutes=2)
# After these, each run waits twice as long as the last: with MAX_ATTEMPTS, nearly two days in all.
_PROMPT_ATTEMPTS = 3
_FIRST_WAIT = timedelta(minutes=5)
# An hourly job that comes a little early must not put a daily message off by an hour.
_EARLY = timedelta(minutes=10)
_SENT_AT_ONCE = 4


class Delivery(NamedTuple):
    destination: Destination
    error: str | None


def deliver(store: Store, config: Config, now: datetime | None = None) -> list[Delivery]:
    """Send one message to each destination that is due and has something waiting."""
    with store.read() as connection:
        config = as_served(connection, config)
        due = [
            one
            for one in list_destinations(connection)
            if one.waiting and one.due_at <= (now or datetime.now(UTC))
        ]
    with ThreadPoolExecutor(_SENT_AT_ONCE) as pool:
        return list(
            filter(None, pool.map(lambda one: _deliver(store, config, one, now or datetime.now(UTC)), due))
        )


def _deliver(store: Store, config: Config, destination: Destination, now: datetime) -> Delivery | None:
    with store.write() as connection:
        if not claim(connection, destination.id, now, _LEASE):
            return None
        notices, attempts = waiting_notices(connection, destination.id)
        if not notices:  # another run has just sent them
            update_destination(connection, destination.id, due_at=now)
            return None
    error = send_notices(destination, list(notices.values()), config)
    with store.write() as connection:
        settle(connection, notices, sent=error is None)
        if error is None:
            due_at = now + max(timedelta(hours=destination.every_hours) - _EARLY, timedelta())
            update_destination(connection, destination.id, error=None, sent_at=now, due_at=due_at)
        else:
            wait = _FIRST_WAIT * (2 ** (attempts - _PROMPT_ATTEMPTS) if attempts >= _PROMPT_ATTEMPTS else 0)
            update_destination(connection, destination.id, error=error, due_at=now + wait)
    return Delivery(destination, error)


def send_notices(destination: Destination, notices: list[Notice], config: Config) -> str | None:
    """Why it failed, or None."""
    # Imported late: Apprise is slow to load, and most runs have nothing to send.
    from webref.alerts import services
    from webref.alerts.messages import compose

    try:
        service = services.service_for(
            destination.url,
            may_be_private=destination.is_operators or config.allow_private,
            mail_url=config.mail_url,
        )
    except InputError as error:
        return str(error)
    say, room = translator(config.alert_lang), services.room_in(service)
    title, body = compose(notices, room, config.web_url, say, is_chat=not services.is_mail(service))
    return services.send(service, title, body)


def send_test(destination: Destination, config: Config) -> str | None:
    say = translator(config.alert_lang)
    notice = Notice(
        at=datetime.now(UTC), heading=say("A test from webref"), url="", lines=[], total=0, path="/"
    )
    return send_notices(destination, [notice], config)
