"""`scrapy alerts`: where alerts go, and sending those that wait."""

import argparse
import sys
from datetime import UTC, datetime

from webref.errors import InputError, WebrefError
from webref.store import alerts
from webref.store.address import as_served
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "add URL [options] | list | test ID | retry ID | remove ID | send"
    summary = "Add, test or list alert destinations, or send what waits"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--every", type=int, default=0, metavar="HOURS", help="gather alerts for 1 to 24 hours"
        )
        parser.add_argument(
            "--filter",
            action="append",
            default=[],
            metavar="LABEL",
            help="send only this filter's hits (may be repeated)",
        )
        parser.add_argument(
            "--published-within",
            type=int,
            metavar="DAYS",
            help="leave out a newly found page that was published more than DAYS days before",
        )
        parser.add_argument("--name", help="what the destination is called in lists")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        match args:
            case ["add", url]:
                self._add(url, opts.every, opts.filter, opts.published_within, opts.name)
            case _ if opts.every or opts.filter or opts.name or opts.published_within is not None:
                raise InputError("--every, --filter, --name and --published-within go with: alerts add URL")
            case ["list"]:
                self._list()
            case ["send"]:
                self._send()
            case ["test", number] if number.isdecimal():
                self._test(int(number))
            case ["retry", number] if number.isdecimal():
                with self.account(write=True) as (connection, owner):
                    alerts.retry_destination(connection, owner, int(number), datetime.now(UTC))
                self._send()
            case ["remove", number] if number.isdecimal():
                with self.account(write=True) as (connection, owner):
                    alerts.delete_destination(connection, owner, int(number))
                print(f"Removed destination {number}")
            case _:
                raise InputError(f"usage: alerts {self.usage}")

    def _add(
        self, url: str, every_hours: int, filters: list[str], days: int | None, name: str | None
    ) -> None:
        from webref.alerts.destinations import destination_at, save_destination

        with self.account(write=True, create=True) as (connection, owner):
            old = destination_at(connection, owner, url)
            saved = save_destination(
                connection,
                owner,
                url,
                every_hours,
                filters,
                allow_private=self.config.allow_private,
                published_within=days,
                name=name,
                mail_url=self.config.mail_url,
            )
        print(f"Destination {saved.id}: {saved.shown_url}")
        if old:
            was = ", ".join(old.filters) or "everything"
            print(f"It was there already, for {was}; its options are replaced.", file=sys.stderr)

    def _list(self) -> None:
        with self.account() as (connection, owner):
            for one in alerts.list_destinations(connection, owner):
                when = f"every {one.every_hours} h" if one.every_hours else "at once"
                health = f"{one.waiting} waiting, {one.given_up} given up"
                wanted = ", ".join(one.filters) or "everything"
                wanted += f", published within {one.published_within} days" if one.published_within else ""
                print(
                    one.id,
                    one.shown_url,
                    when,
                    wanted,
                    health,
                    one.error or "",
                    *filter(None, [one.name]),
                    sep="\t",
                )

    def _test(self, destination_id: int) -> None:
        from webref.alerts.delivery import send_test

        with self.account() as (connection, owner):
            destination = alerts.find_destination(connection, owner, destination_id)
            config = as_served(connection, self.config)
        if error := send_test(destination, config):
            raise WebrefError(f"{destination.shown_url}: {error}")
        print(f"Sent a test to {destination.shown_url}")

    def _send(self) -> None:
        from webref.alerts.delivery import deliver

        with self.open_store() as store:
            deliveries = deliver(store, self.config)
        print(f"Messages sent: {sum(not delivery.error for delivery in deliveries)}")
        if failures := [f"{destination.shown_url}: {error}" for destination, error in deliveries if error]:
            raise WebrefError("; ".join(failures))
