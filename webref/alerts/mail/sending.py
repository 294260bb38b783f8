"""Sends the subscriptions that are due. Each succeeds, fails and is retried by itself."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from webref.alerts.mail.letters import write_letter
from webref.alerts.mail.periods import DAY, Calendar
from webref.alerts.mail.smtp import Mailer
from webref.config import Config
from webref.digest.build import MAX_DAYS
from webref.errors import StoreError, WebrefError
from webref.store.address import as_served
from webref.store.alerts import MAX_ATTEMPTS
from webref.store.database import Store
from webref.store.subscriptions import Subscription, claim_subscription, due_subscriptions, update_claimed

logger = logging.getLogger(__name__)

# Renewed before each recipient. A run that is killed holds its subscription this long.
_LEASE = timedelta(minutes=15)
# Each further wait is twice as long: with MAX_ATTEMPTS, two and a half days in all.
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=5), timedelta(hours=12)


class _TakenOverError(Exception):
    """The subscription is no longer this run's."""


class Post:
    def __init__(
        self,
        store: Store,
        config: Config,
        in_zone: Callable[[str | None], AbstractContextManager[None]],
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """Digests count days in local time, which inside `in_zone(name)` is that zone's."""
        self._store, self._config, self._in_zone, self._clock = store, config, in_zone, clock

    def send_due(self) -> Iterator[Subscription]:
        """Yields each that was tried, with its `error`."""
        with self._store.read() as connection:
            due = due_subscriptions(connection, self._clock())
        yield from filter(None, map(self.send, due))

    def send(self, subscription_id: int) -> Subscription | None:
        """None if it is not due, or another run has it."""
        now = self._clock()
        with self._store.write() as connection:
            claimed = claim_subscription(connection, subscription_id, now, now + _LEASE)
        if claimed is None:
            return None
        self._claimed = claimed
        calendar = Calendar(claimed.every, claimed.hour, claimed.zone)
        try:
            self._note(is_asked_for=False)
            if claimed.due_at <= now:
                self._send_owed(calendar, now)
            else:
                self._attempt(*calendar.up_to_today(now), is_owed=False)
            self._note(sending_until=None)
        except _TakenOverError:
            return None
        return self._claimed

    def _send_owed(self, calendar: Calendar, now: datetime) -> None:
        """One mail covers every period that has ended since the last, however many were missed."""
        was, until = self._claimed, calendar.open_since(now) - DAY
        if was.until != until:
            # One address that is refused for good must not make the others read the same days again.
            since = was.until + DAY if was.until and was.reached else was.since
            self._note(since=since, until=until, reached=[], attempts=0)
        since, attempts = self._claimed.since, self._claimed.attempts + 1
        next_mail = calendar.next_mail(now)
        # An edit of the period or the zone may leave no day to tell of.
        if since > until or self._attempt(max(since, until - (MAX_DAYS - 1) * DAY), until, is_owed=True):
            self._note(since=max(since, until + DAY), until=None, reached=[], attempts=0, due_at=next_mail)
        else:
            again = now + min(_FIRST_WAIT * (1 << min(attempts - 1, MAX_ATTEMPTS)), _LONGEST_WAIT)
            self._note(
                attempts=attempts, due_at=min(again, next_mail) if attempts < MAX_ATTEMPTS else next_mail
            )

    def _attempt(self, since: date, until: date, *, is_owed: bool) -> bool:
        one = self._claimed
        try:
            mailer = Mailer(
                one.url,
                may_be_private=one.is_operators or self._config.allow_private,
                mail_url=self._config.mail_url,
            )
            with self._in_zone(one.zone), self._store.read() as connection:
                letter = write_letter(connection, one, since, until, as_served(connection, self._config))
            self._note()
            waiting = [address for address in mailer.recipients if not (is_owed and address in one.reached)]
            for address in mailer.send(letter, waiting):
                self._note(reached=[*self._claimed.reached, *([address] if is_owed else [])])
        except (_TakenOverError, StoreError):
            raise
        except WebrefError as error:
            self._note(error=str(error))
        except Exception:
            logger.exception("A bug stopped mail subscription %s", one.id)
            self._note(error="a bug stopped it; the server's log has more")
        else:
            self._note(error=None, sent_at=self._clock())
        return self._claimed.error is None

    def _note(self, **values: object) -> None:
        """Store them, and renew the lease."""
        values = {"sending_until": self._clock() + _LEASE} | values
        with self._store.write() as connection:
            if not update_claimed(connection, self._claimed, **values):
                raise _TakenOverError
        self._claimed = replace(self._claimed, **values)  # type: ignore[arg-type]
