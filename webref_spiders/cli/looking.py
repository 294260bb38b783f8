"""Fetches a site for the web page's form, in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from webref.store.accounts import Account
from webref.watching import Site
from webref.watching.looking import Look
from webref_spiders.cli.checking import crawl_environment

_SECONDS = 120


def look(settings: Sequence[str], site: Site, account: Account) -> Look:
    """`settings` are the NAME=VALUE words of the server's own command line."""
    own = dict(word.split("=", 1) for word in settings)
    asked = {
        "site": site.options | {"url": site.url},
        "is_operators": account.is_operator,
        "settings": own if account.is_operator else own | {"WEBREF_ALLOW_PRIVATE": "False"},
    }
    with subprocess.Popen(
        [sys.executable, "-m", "webref_spiders.cli.fetching"],
        env={"SCRAPY_SETTINGS_MODULE": "webref_spiders.settings"} | crawl_environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            reply, log = process.communicate(json.dumps(asked).encode(), _SECONDS)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # with its browser
            return Look(failure=f"the reply took longer than {_SECONDS} s")
    if process.returncode:
        print(f"A preview for {account.name} failed:\n{log.decode(errors='replace')}", file=sys.stderr)
        return Look(failure=f"its exit status was {process.returncode}")
    return msgspec.json.decode(reply, type=Look)
