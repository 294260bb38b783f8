"""What the three spiders share: checked arguments, the run's context, and skipping a page."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, ValidationError
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.utils.defer import deferred_from_coro
from twisted.python.failure import Failure

from webref.config import Config, misspelt_settings
from webref.context import RunContext
from webref.errors import InputError, PageError, WebrefError, import_extra
from webref.inputs import read_urls
from webref.store.accounts import LOCAL_ACCOUNT, account_id
from webref.store.database import Store
from webref.store.runs import start_run
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.download.pacing import LocalTurns, Pacer, Turns
from webref_spiders.download.responses import page_error
from webref_spiders.extensions.recorder import Recorder
from webref_spiders.run.feeds import check_feeds
from webref_spiders.run.preflight import check_stages, check_store_under_scrapyd

if TYPE_CHECKING:
    from webref.archive import Archive

# The log names this many skipped pages, and the store this many; all are counted.
_SKIPS_LOGGED = 20
_SKIPS_STORED = 10_000
_RESUMING = (
    "Resuming JOBDIR %s: pages that it has seen are not fetched, so the feed gets only the rest. "
    "`export` gives all; a new folder starts afresh"
)


class Arguments(BaseModel):
    """A spider's `-a` arguments."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @classmethod
    def read(cls, spider: str, given: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            # A misspelt name is also a missing one; the misspelling says more.
            problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        name = problem["loc"][0]
        if problem["type"] == "extra_forbidden":
            raise InputError(f"{spider} has no argument {name!r}; it takes {', '.join(cls.model_fields)}")
        if problem["type"] == "missing":
            raise InputError(f"{spider} needs -a {name}=..., with a URL, several URLs or a file")
        raise InputError(f"{name}={problem['input']}: {problem['msg']}")


A = TypeVar("A", bound=Arguments)


class WebrefSpider(Spider, Generic[A]):
    arguments_class: type[A]
    item_class: ClassVar[type]
    context: RunContext
    recorder: Recorder

    def __init__(self, config: Config, arguments: dict[str, Any]) -> None:
        super().__init__()
        self.config = config
        self.arguments = self.arguments_class.read(self.name, arguments)
        self.archive: Archive | None = None
        self.failure: WebrefError | None = None
        self.skipped: list[tuple[str, str]] = []
        self.hosts_without_scheme: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """Everything that can be wrong before the first request raises WebrefError here."""
        # scrapyd adds arguments of its own, such as _job.
        arguments = {name: value for name, value in kwargs.items() if not name.startswith("_")}
        spider = super().from_crawler(crawler, Config.read(crawler.settings), arguments)
        for problem in misspelt_settings(crawler.settings):
            spider.logger.warning(problem)
        if (job := crawler.settings["JOBDIR"]) and Path(job, "requests.seen").exists():
            spider.logger.warning(_RESUMING, job)
        check_stages()
        if "_job" in kwargs:
            check_store_under_scrapyd(spider.config.database_url)
        check_feeds(crawler.settings, cls.item_class)
        tokenizer = get_tokenizer(spider.config.tokenizer)
        spider._set_up_downloads()
        spider.prepare()
        if spider.config.record:
            spider.recorder = Recorder(crawler, spider.config.record)
        with spider.store.write() as connection:
            run_id = start_run(connection, spider.account_id, cls.name, arguments, datetime.now(UTC))
        spider.context = RunContext(
            spider.config, spider.store, tokenizer, spider.fetcher, run_id, spider.account_id
        )
        return spider

    def prepare(self) -> None:
        """Read the arguments' files. Raises InputError."""

    def _set_up_downloads(self) -> None:
        settings = self.crawler.settings
        if self.config.contact:
            settings.set("USER_AGENT", f"{settings['USER_AGENT']} ({self.config.contact})", "spider")
        if self.config.archive:
            from webref.archive import Archive

            self.archive = Archive(self.config.archive)
            handlers = dict.fromkeys(("http", "https"), "webref_spiders.download.handlers.ArchiveHandler")
            settings["DOWNLOAD_HANDLERS"].update(handlers, "cmdline")
            settings.update(
                {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": False, "RETRY_ENABLED": False}, "cmdline"
            )
        self.pacer = Pacer(
            settings.getfloat("DOWNLOAD_DELAY"), settings["ROBOTSTXT_USER_AGENT"], self._turns()
        )
        self.fetcher = Fetcher(self.crawler, self.config)
        self.crawler.signals.connect(self.pacer.learn_crawl_delay, signals.robots_parsed)

    def _turns(self) -> Turns:
        if not self.config.redis_url:
            return LocalTurns()
        import_extra("scrapy_redis", "redis")
        from webref_spiders.cluster.run import SharedRun

        job = {"spider": self.name, "account": self.config.account, "arguments": self.arguments.model_dump()}
        self._shared_run = SharedRun(self.crawler, self.config.redis_url, job)
        return self._shared_run.turns

    @cached_property
    def store(self) -> Store:
        """Opened on first use, so that a bad argument leaves no empty database behind."""
        return Store(self.config.database_url)

    @cached_property
    def account_id(self) -> int:
        with self.store.read() as connection:
            return account_id(connection, self.config.account)

    def read_list(self, name: str, argument: str | None, **options: Any) -> list[ListedUrl]:
        """The URLs of a list argument. Bad lines are named in the log."""
        if argument is None:
            return []
        try:
            listed = read_urls(argument, **options)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        for problem in listed.problems:
            self.logger.warning("%s: %s", name, problem)
        return listed.urls

    def listed_request(
        self, url: ListedUrl, callback: Callable[..., Any] | None = None, **options: Any
    ) -> Request:
        """A request for a URL that the user gave, which for the operator may be at a private address."""
        is_operators = self.config.account in (None, LOCAL_ACCOUNT)
        meta = {"listed_key": url.key if is_operators else None, "given": url.given} | options.pop("meta", {})
        if not url.has_scheme:
            meta["scheme_guessed"] = True
            self.hosts_without_scheme.add(urlsplit(url.url).netloc)
        options.setdefault("errback", self.download_failed if callback else None)
        return Request(url.url, callback, meta=meta, **options)

    def download_failed(self, failure: Failure) -> Any:
        request: Request = failure.request  # type: ignore[attr-defined]
        self.skip(request.meta.get("given", request.url), page_error(failure.value))

    def fail(self, failure: WebrefError) -> None:
        """End the run, which cannot do its job. The first failure is the one that is told."""
        if self.failure is None:
            self.failure = failure
            if self.crawler.engine.running:
                deferred_from_coro(self.crawler.engine.close_spider_async(reason="failed"))

    def count(self, what: str, number: int = 1) -> None:
        """Add to a figure of the run's summary."""
        self.crawler.stats.inc_value(f"webref/{what}", number)

    def skip(self, url: str, error: PageError) -> None:
        self.count("skipped")
        if len(self.skipped) < _SKIPS_LOGGED:
            self.logger.warning("Skipped %s: %s", url, error)
        elif len(self.skipped) == _SKIPS_LOGGED:
            self.logger.warning("More pages are skipped; the store's skipped_pages table names them")
        if len(self.skipped) < _SKIPS_STORED:
            self.skipped.append((url, str(error)))
