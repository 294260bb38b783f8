"""`scrapy mail`: digests and brand reports by mail."""

import argparse
import sys
from datetime import UTC, datetime
from typing import Any

from webref.errors import InputError, WebrefError, command
from webref.store import subscriptions
from webref.store.heartbeats import next_turn, note_start
from webref.store.subscriptions import Subscription
from webref.text.cleaning import printable
from webref_spiders.cli.command import WebrefCommand
from webref_spiders.scheduling.zones import in_zone

_OPTIONS = {
    "brand": ("--brand", "NAME", "this brand's report, in place of the digest"),
    "category": ("--category", "C", "a digest of only the sites of this category"),
    "every": ("--every", "PERIOD", "day, week (default) or month"),
    "hour": ("--hour", "H", "of the day after the period, from 0 to 23 (default: 7)"),
    "zone": ("--zone", "NAME", "the time zone, such as Asia/Tokyo (default: the machine's)"),
    "language": ("--lang", "LANG", "en (default) or ja"),
}


class Command(WebrefCommand):
    usage = "add URL [options] | list | remove ID | send [ID]"
    summary = "Have digests and brand reports mailed on a schedule, or send them"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        for name, (option, metavar, meaning) in _OPTIONS.items():
            parser.add_argument(option, dest=name, metavar=metavar, help=meaning)

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        options = {name: value for name in _OPTIONS if (value := getattr(opts, name)) is not None}
        match args:
            case ["add", url]:
                self._add(url, options)
            case [] | ["list"] if not options:
                self._list()
            case ["remove", number] if number.isdecimal() and not options:
                with self.account(write=True) as (connection, owner):
                    subscriptions.delete_subscription(connection, owner, int(number))
                print(f"Removed subscription {number}")
            case ["send"] if not options:
                self._send_due()
            case ["send", number] if number.isdecimal() and not options:
                self._send_now(int(number))
            case _:
                raise InputError(f"usage: mail {self.usage}")

    def _add(self, url: str, options: dict[str, Any]) -> None:
        from webref.alerts.mail.subscribing import Wish, save_subscription

        if "hour" in options:
            options["hour"] = _hour(options["hour"])
        now, wish = datetime.now(UTC), Wish(url=url, **options)
        with self.account(write=True, create=True) as (connection, owner):
            saved = save_subscription(
                connection,
                owner,
                wish,
                now,
                allow_private=self.config.allow_private,
                mail_url=self.config.mail_url,
            )
            is_scheduled = next_turn(connection, "mail", now) is not None
        print(f"Subscription {saved.id}: {', '.join(_facts(saved)[:4])}")
        if not is_scheduled:
            print(
                f"It is sent by `{command('serve')}`, or by `{command('mail send')}` from cron.",
                file=sys.stderr,
            )

    def _list(self) -> None:
        with self.account() as (connection, owner):
            listed = subscriptions.list_subscriptions(connection, owner)
        if not listed:
            print(f"Nothing is mailed. Subscribe with: {command('mail add URL')}", file=sys.stderr)
        for one in listed:
            print(one.id, *_facts(one), sep="\t")

    def _send_due(self) -> None:
        from webref.alerts.mail.sending import Post

        with self.open_store() as store:
            with store.write() as connection:
                note_start(connection, "mail", datetime.now(UTC))
            tried = list(Post(store, self.config, in_zone).send_due())
        print(f"Mails sent: {sum(not one.error for one in tried)}")
        if failures := [f"subscription {one.id}: {one.error}" for one in tried if one.error]:
            raise WebrefError("; ".join(failures))

    def _send_now(self, subscription_id: int) -> None:
        from webref.alerts.mail.sending import Post
        from webref.alerts.mail.subscribing import ask_for_mail

        with self.account(write=True) as (connection, owner):
            ask_for_mail(connection, owner, subscription_id, datetime.now(UTC))
        with self.open_store() as store:
            tried = Post(store, self.config, in_zone).send(subscription_id)
        if tried and tried.error:
            raise WebrefError(tried.error)
        print(
            f"Sent to {', '.join(tried.recipients)}" if tried else "Another run is sending it; see: mail list"
        )


def _hour(text: str) -> int:
    hour = text.strip().removesuffix(":00").removesuffix("時")
    if not (hour.isdecimal() and len(hour) <= 2):
        raise InputError(f"--hour takes a whole hour from 0 to 23, not '{text}'")
    return int(hour)


def _facts(one: Subscription) -> list[str]:
    from webref.alerts.mail.periods import Calendar

    local = Calendar(one.every, one.hour, one.zone).local
    what = f"report on {one.brand}" if one.brand else f"digest of {one.category or 'all sites'}"
    facts = (
        f"{what} ({one.language})",
        f"to {' '.join(one.recipients)}",
        f"every {one.every}",
        f"next {local(one.due_at):%Y-%m-%d %H:%M %Z}",
        f"sent {local(one.sent_at):%Y-%m-%d %H:%M %Z}" if one.sent_at else "never sent",
        f"failed: {one.error}" if one.error else "",
    )
    return [printable(fact) for fact in facts]
