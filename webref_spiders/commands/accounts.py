"""`scrapy accounts`: who may log in to the web page."""

import argparse
import getpass
import re
import sys
import unicodedata
from dataclasses import replace
from datetime import timedelta

from webref.errors import InputError, command
from webref.store import accounts
from webref.store.keys import set_password
from webref.store.quotas import COUNTED, quota_of, set_quota
from webref.watching.intervals import format_interval, parse_interval
from webref_spiders.cli.command import WebrefCommand


class Command(WebrefCommand):
    usage = "add NAME | password NAME | list | quota NAME [LIMIT=VALUE ...] | remove NAME --yes"
    summary = "Add, list or remove accounts of the web page, or set a password or quotas"

    def long_desc(self) -> str:
        return (
            "The password is asked for, or read from standard input. "
            "What was stored before there were accounts belongs to the account 'local'. "
            f"The limits are {', '.join(COUNTED)} and interval: quota alice sites=200 interval=1h pages=none"
        )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--yes", action="store_true", help="with remove: delete all that the account owns"
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        match args:
            case ["add", name]:
                self._add(name)
            case ["password", name]:
                self._set_password(name)
            case ["list"]:
                with self.open_store() as store, store.read() as connection:
                    for account in accounts.list_accounts(connection):
                        print(
                            account.name, "can log in" if account.password_hash else "no password", sep="\t"
                        )
            case ["quota", name, *words]:
                self._quota(name, dict(map(_limit, words)))
            case ["remove", name] if opts.yes:
                self._remove(name)
            case ["remove", name]:
                raise InputError(f"this deletes the sites, history, filters and alerts of {name}; add --yes")
            case _:
                raise InputError(f"usage: accounts {self.usage}")

    def _add(self, name: str) -> None:
        with self.open_store(create=True) as store:
            with store.read() as connection:
                accounts.check_new_name(connection, name)
            password_hash = _new_password_hash()
            with store.write() as connection:
                accounts.add_account(connection, name, password_hash)
                operator = accounts.get_account(connection)
        print(f"Added the account {name}. The web page needs a login.")
        if not operator.password_hash:
            print(f"To see what {operator.name} owns, run: {command('accounts password')} {operator.name}")

    def _set_password(self, name: str) -> None:
        with self.open_store(create=name == accounts.LOCAL_ACCOUNT) as store:
            with store.read() as connection:
                account = accounts.get_account(connection, name)
            password_hash = _new_password_hash()
            with store.write() as connection:
                set_password(connection, account, password_hash)
        print(f"Set the password of {name}, and revoked its sessions and tokens.")

    def _quota(self, name: str, limits: dict[str, int | None]) -> None:
        with self.open_store() as store, store.write() if limits else store.read() as connection:
            owner = accounts.account_id(connection, name)
            quota = replace(quota_of(connection, owner), **limits)
            if limits:
                set_quota(connection, owner, quota)
        shown: dict[str, object] = {what: getattr(quota, what) for what in COUNTED}
        shown["interval"] = quota.interval_seconds and format_interval(
            timedelta(seconds=quota.interval_seconds)
        )
        print(*(f"{what}={'none' if limit is None else limit}" for what, limit in shown.items()))

    def _remove(self, name: str) -> None:
        with self.open_store() as store, store.write() as connection:
            accounts.delete_account(connection, name)
            is_open = not accounts.has_passwords(connection)
        print(f"Removed the account {name}." + " On loopback the web page needs no login now." * is_open)


def _limit(word: str) -> tuple[str, int | None]:
    """A field of Quota, and its value."""
    what, _, value = unicodedata.normalize("NFKC", word).partition("=")
    if what not in (*COUNTED, "interval") or not value:
        raise InputError(f"{word!r} is no limit; write {'=N, '.join(COUNTED)}=N or interval=1h, or =none")
    if value == "none":
        return "interval_seconds" if what == "interval" else what, None
    if what == "interval":
        interval = parse_interval(value)
        if not timedelta(minutes=1) <= interval <= timedelta(days=366):
            raise InputError("interval must be between a minute and a year")
        return "interval_seconds", round(interval.total_seconds())
    if not re.fullmatch("[0-9]{1,9}", value := value.replace(",", "")):
        raise InputError(f"{what} takes a whole number below a billion, or none, not {value!r}")
    return what, int(value)


def _new_password_hash() -> str:
    from webref.web.passwords import hash_password

    if not sys.stdin.isatty():
        return hash_password(sys.stdin.readline().rstrip("\r\n").removeprefix("\ufeff"))
    try:
        password = getpass.getpass("Password: ")
        if password != getpass.getpass("Again: "):
            raise InputError("the two passwords differ")
    except (EOFError, KeyboardInterrupt):
        raise InputError("no password given") from None
    return hash_password(password)
