"""`scrapy doctor`: checks what an unattended run depends on."""

import argparse
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from typing import Any

from scrapy.crawler import AsyncCrawlerProcess

from webref.config import misspelt_settings
from webref.errors import InputError, WebrefError, import_extra
from webref.store.alerts import Destination, list_destinations
from webref.store.filters import find_filter
from webref.text.words import get_tokenizer
from webref_spiders.cli.command import WebrefCommand
from webref_spiders.cli.visiting import AsideSpider, crawl_aside
from webref_spiders.rendering.chromium import HOW_TO_GET_ONE, find_chromium
from webref_spiders.run.empty_store import tell_if_empty
from webref_spiders.run.preflight import check_stages
from webref_spiders.sources.probing import probe_all
from webref_spiders.sources.registry import choose_sources, source_names


class Command(WebrefCommand):
    usage = "[--send] [--sources [NAMES]]"
    summary = "Check the configuration, store, browser, reader and alert destinations"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--send", action="store_true", help="send a test message to each destination")
        parser.add_argument(
            "--sources",
            nargs="?",
            const="",
            metavar="NAMES",
            help="put one known query to each live source, or to those named",
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        if args:
            raise InputError(f"usage: doctor {self.syntax()}")
        self._destinations: list[Destination] = []
        failed = []
        for name, check in self._checks(opts.send, opts.sources):
            try:
                print(f"ok    {name}: {check()}")
            except WebrefError as error:
                print(f"FAIL  {name}: {error}")
                failed.append(name)
        if failed:
            raise WebrefError(f"not in order: {', '.join(failed)}")

    def _checks(self, send: bool, sources: str | None) -> Iterator[tuple[str, Callable[[], str]]]:
        has_redis = self.config.redis_url
        yield from {
            "configuration": self._configuration,
            "store": self._store,
            "browser": self._browser,
        }.items()
        if has_redis:
            yield "Redis", self._redis
        if self.config.reader_url:
            yield "reader", self._reader
        for destination in self._destinations:
            yield f"alerts to {destination.shown_url}", partial(self._destination, destination, send)
        if sources is not None:
            for name, result in self._probe(sources).items():
                yield f"source {name}", partial(_told, result)

    def _probe(self, sources: str) -> dict[str, str | WebrefError]:
        results: dict[str, str | WebrefError] = {}

        class ProbingSpider(AsideSpider):
            def prepare(self) -> None:
                self.names = source_names(self.settings, sources or None)
                if sources:
                    choose_sources(self, sources)  # one that is named must be set up

            async def start(self) -> AsyncIterator[Any]:
                results.update(await probe_all(self, self.names))
                return
                yield

        crawl_aside(AsyncCrawlerProcess(self.settings), ProbingSpider)
        return results

    def _configuration(self) -> str:
        assert self.settings is not None
        for problem in misspelt_settings(self.settings):
            raise InputError(problem)
        for path in filter(None, (self.config.archive, self.config.publisher_model)):
            if not path.exists():
                raise InputError(f"{path} does not exist")
        check_stages()
        get_tokenizer(self.config.tokenizer)
        return "the settings are valid"

    def _store(self) -> str:
        with self.open_store(create=True) as store:
            store.check()
            tell_if_empty(store)
            with store.write() as connection:
                self._destinations = list_destinations(connection)
            return f"{store.name} can be read and written"

    def _browser(self) -> str:
        if self.config.render == "never":
            return "not needed, as WEBREF_RENDER is never"
        from playwright.sync_api import Error, sync_playwright

        path = find_chromium(self.config.chromium)
        if path is None:
            raise WebrefError(f"none found: {HOW_TO_GET_ONE}, or do without through WEBREF_RENDER=never")
        try:
            with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
                browser.new_page().set_content("<p>webref</p>")
                return f"{path}, version {browser.version}"
        except Error as error:
            raise WebrefError(f"{path} does not start: {error.message.splitlines()[0]}") from error

    def _redis(self) -> str:
        import_extra("scrapy_redis", "redis")
        from webref_spiders.cluster.connection import connect

        connect(str(self.config.redis_url))
        return "it answers"

    def _reader(self) -> str:
        from webref_spiders.reader.checking import check_reader

        return check_reader(self.config)

    def _destination(self, destination: Destination, send: bool) -> str:
        from webref.alerts.delivery import send_test
        from webref.alerts.services import service_for

        service_for(destination.url, may_be_private=destination.is_operators or self.config.allow_private)
        with self.open_store() as store, store.read() as connection:
            for label in destination.filters:
                find_filter(connection, destination.account_id, label)
        if error := send_test(destination, self.config) if send else destination.error:
            raise WebrefError(f"the last attempt failed: {error}")
        if destination.given_up:
            raise WebrefError(
                f"{destination.given_up} were given up; to send them: alerts retry {destination.id}"
            )
        return "a test was sent" if send else f"valid, {destination.waiting} waiting (--send tries it)"


def _told(result: str | WebrefError) -> str:
    if isinstance(result, WebrefError):
        raise result
    return result
