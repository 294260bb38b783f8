"""`scrapy crawl`, with an exit status that can be trusted. Scrapy's own is 0 after most failures."""

import argparse
import logging
import sys
from collections import Counter

from scrapy.commands import crawl
from scrapy.exceptions import UsageError

from webref.errors import InputError, WebrefError
from webref_spiders.cli.command import OUT_OF_MEMORY, CheckedCommand, tell_failure
from webref_spiders.extensions.run_status import crawl_to_end


class Command(CheckedCommand, crawl.Command):
    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        # Scrapy would keep the last of two arguments silently, and meet a bad option with its usage.
        names = Counter(argument.partition("=")[0] for argument in opts.spargs)
        try:
            if repeated := [name for name, count in names.items() if count > 1]:
                raise UsageError(f"-a {repeated[0]} is given twice: give several URLs or one file")
            super().process_options(args, opts)
        except UsageError as error:
            is_format = "output format" in str(error)
            message = "name the feed .jsonl, .json, .csv or .xlsx" if is_format else str(error)
            sys.exit(tell_failure(InputError(message)))

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            self._crawl(args, opts.spargs)
        except WebrefError as error:
            self.exitcode = tell_failure(error)
            assert self.settings is not None
            if self.settings["LOG_FILE"]:  # under scrapyd, the only place where a user would look
                logging.getLogger(__name__).error("%s", error)
        except MemoryError:
            self.exitcode = tell_failure(OUT_OF_MEMORY)

    def _crawl(self, args: list[str], arguments: dict[str, str]) -> None:
        assert self.crawler_process is not None
        spiders = sorted(self.crawler_process.spider_loader.list())
        if len(args) != 1 or args[0] not in spiders:
            given = f", not {' '.join(args)!r}" if args else ""
            raise InputError(
                f"name one spider ({', '.join(spiders)}) and pass arguments as -a NAME=VALUE{given}"
            )
        crawl_to_end(
            self.crawler_process, self.crawler_process.create_crawler(args[0]), tell_failure, **arguments
        )
