"""`scrapy follow`: the one scheduled command for every account's targets and brands."""

import argparse
import signal
import subprocess
from datetime import UTC, datetime

from webref.errors import InputError, WebrefError
from webref.store.accounts import Account, list_accounts
from webref.store.database import Store
from webref.store.heartbeats import note_start
from webref.store.targets import mark_followed, stored_targets
from webref_spiders.cli.checking import (
    FOLLOW_DUE,
    command_line,
    crawl_environment,
    crawl_words,
    inherited_settings,
)
from webref_spiders.cli.command import WebrefCommand
from webref_spiders.run.empty_store import tell_if_empty


class Command(WebrefCommand):
    """Each account gets a crawl of its own, so that no page, cache or record of one can reach another."""

    usage = "[options]"
    summary = "Collect references to every account's targets and brands that are due"
    _crawl: subprocess.Popen[bytes] | None = None
    _is_stopping = False

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        if args:
            raise InputError(f"follow takes no argument, not {args[0]!r}; for one brand use crawl references")
        settings = inherited_settings(opts)
        signal.signal(signal.SIGTERM, self._stop)
        signal.signal(signal.SIGINT, self._stop)
        with self.open_store(create=True) as store:
            tell_if_empty(store)
            with store.write() as connection:
                note_start(connection, "follow", datetime.now(UTC))
                accounts = list_accounts(connection)
            failed = [account.name for account in accounts if not self._serve(store, account, settings)]
        if self._is_stopping:
            raise WebrefError("stopped before the end; what was done is stored")
        if failed:
            raise WebrefError(f"the crawl failed for {', '.join(failed)}")

    def _serve(self, store: Store, account: Account, settings: list[str]) -> bool:
        with store.read() as connection:
            due = stored_targets(connection, account.id, due_at=datetime.now(UTC))
        if not due or self._is_stopping:
            return True
        command = command_line(crawl_words("references", FOLLOW_DUE), account.name, settings)
        # In a session of its own, or Ctrl-C would reach it twice, which means "stop at once".
        self._crawl = subprocess.Popen(command, env=crawl_environment(), start_new_session=True)
        if self._crawl.wait() == 0:
            return True
        with store.write() as connection:
            mark_followed(connection, account.id, due, None)
        return False

    def _stop(self, *_: object) -> None:
        self._is_stopping = True
        if self._crawl:
            self._crawl.terminate()
