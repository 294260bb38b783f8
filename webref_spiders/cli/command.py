"""The base of our commands."""

import argparse
import io
import os
import sys
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import ClassVar

import sqlalchemy as sa
from scrapy.commands import ScrapyCommand

from webref.config import Config
from webref.errors import InputError, WebrefError
from webref.store.accounts import account_id
from webref.store.database import Store
from webref_spiders.cli.scrapy_options import check_option_files, check_settings

FAILED = 1
BAD_INPUT = 2
_FAILURE_START = "webref: "
OUT_OF_MEMORY = WebrefError("out of memory: allow it more, or give it less at a time")


def tell_failure(error: WebrefError) -> int:
    """Print the one line that a failure gets, and return the exit status."""
    print(f"{_FAILURE_START}{error}", file=sys.stderr)
    return BAD_INPUT if isinstance(error, InputError) else FAILED


def last_failure(output: str) -> str | None:
    """What `tell_failure` printed at the end of another process's output."""
    line = output.rstrip().rpartition("\n")[2]
    return line.removeprefix(_FAILURE_START) if line.startswith(_FAILURE_START) else None


class CheckedCommand(ScrapyCommand):
    """Bad options get one line, before Scrapy acts on them."""

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        try:
            check_option_files(opts)
            super().process_options(args, opts)
            check_settings(self.settings)
        except InputError as error:
            sys.exit(tell_failure(error))


class WebrefCommand(CheckedCommand):
    """A command whose failures are one line and an exit status."""

    requires_project = True
    requires_crawler_process = False
    usage: ClassVar[str]
    summary: ClassVar[str]

    def syntax(self) -> str:
        return self.usage

    def short_desc(self) -> str:
        return self.summary

    @abstractmethod
    def execute(self, args: list[str], opts: argparse.Namespace) -> None: ...

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # cron's locale may know no Japanese
        try:
            # Scrapy passes options that it does not know as arguments.
            if unknown := [word for word in args if word.startswith("-") and word != "-"]:
                raise InputError(f"unknown option {unknown[0]}")
            self.execute(args, opts)
            sys.stdout.flush()
        except WebrefError as error:
            self.exitcode = tell_failure(error)
        except BrokenPipeError:
            # The reader, such as head, has had enough. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            self.exitcode = tell_failure(WebrefError(str(error)))
        except MemoryError:
            self.exitcode = tell_failure(OUT_OF_MEMORY)

    @cached_property
    def config(self) -> Config:
        assert self.settings is not None
        return Config.read(self.settings)

    def open_store(self, *, create: bool = False) -> Store:
        return Store(self.config.database_url, create=create)

    def viewer(self, owner: int) -> int | None:
        """Whose view of the references a command gives. With no account named, it gives everyone's."""
        return owner if self.config.account else None

    @contextmanager
    def account(self, *, write: bool = False, create: bool = False) -> Iterator[tuple[sa.Connection, int]]:
        """A connection to the store, and the id of WEBREF_ACCOUNT."""
        with self.open_store(create=create) as store, store.write() if write else store.read() as connection:
            yield connection, account_id(connection, self.config.account)
