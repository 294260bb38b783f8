"""What the three spiders share: checked arguments, the run's context, and skipping a page."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, ValidationError
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from webref.config import Config
from webref.context import Reader, RunContext
from webref.errors import InputError, PageError
from webref.inputs import read_urls
from webref.store.accounts import LOCAL_ACCOUNT, account_id
from webref.store.database import Store
from webref.store.hosts import waiting_digest
from webref.store.runs import start_run
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl, url_key
from webref_spiders.download.fetcher import Fetcher
from webref_spiders.download.publishers import PublisherGatherer
from webref_spiders.download.responses import page_error
from webref_spiders.download.waiting import WaitingPages
from webref_spiders.errors import LeftForLaterError
from webref_spiders.run.preflight import check_set_up
from webref_spiders.run.signals import page_skipped

if TYPE_CHECKING:
    from webref.archive import Archive
    from webref_spiders.reader.endpoint import Endpoint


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
    needs_whole_pages: ClassVar[bool] = False  # else it reads what an archive has of a cut one
    rereads_about_pages = False
    context: RunContext

    def __init__(self, crawler: Crawler, arguments: dict[str, Any]) -> None:
        super().__init__()
        self.config = Config.read(crawler.settings)
        # scrapyd adds arguments of its own, such as _job.
        self._given = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self.arguments = self.arguments_class.read(self.name, self._given)
        if "feeds" in self._given:  # the run's record is shown, and a feed's address may be a secret
            self._given["feeds"] = "…"
        check_set_up(crawler.settings, self.item_class, under_scrapyd="_job" in arguments)
        self.tokenizer = get_tokenizer(self.config.tokenizer)
        self.archive = _open_archive(self.config.archive) if self.config.archive else None
        self._endpoint = _endpoint(self.config) if self.config.reader_url else None
        self.fetcher = Fetcher(crawler, self.config)
        self.hosts_without_scheme: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """A bad argument or setting raises WebrefError here, or in the add-on: before any request."""
        # Not in update_settings: the process lays its own ADDONS over the crawler's after that.
        crawler.settings["ADDONS"].setdefault("webref_spiders.addon.Addon", 0)
        spider = super().from_crawler(crawler, crawler, kwargs)
        spider.prepare()
        return spider

    def prepare(self) -> None:
        """Read the arguments' files. Raises InputError."""

    def start_run(self) -> RunContext:
        """Record the run, once nothing more can keep it from starting."""
        account = self.account_id
        with self.store.write() as connection:
            run_id = start_run(connection, account, self.name, self._given, datetime.now(UTC))
        publishers = PublisherGatherer(
            self.fetcher, self.store, account, self.tokenizer, is_afresh=self.rereads_about_pages
        )
        reader = self._reader()
        self.context = RunContext(
            self.config,
            self.store,
            self.tokenizer,
            publishers,
            run_id,
            account,
            self.fetcher.slow_work,
            reader,
        )
        return self.context

    def _reader(self) -> Reader | None:
        if self._endpoint is None:
            return None
        from webref_spiders.reader.run import RunReader

        return RunReader(self._endpoint, self.config.reader_budget, self.crawler, self.store, self.account_id)

    @cached_property
    def store(self) -> Store:
        """Opened on first use, so that a bad argument leaves no empty database behind."""
        return Store(self.config.database_url)

    @cached_property
    def account_id(self) -> int:
        with self.store.read() as connection:
            return account_id(connection, self.config.account)

    @cached_property
    def waiting(self) -> WaitingPages:
        self.crawler.signals.connect(self._save_waiting, signals.spider_closed)
        digest_of = partial(waiting_digest, self.name, self._owner_of_pages, bool(self.archive))
        return WaitingPages(self.store, digest_of)

    @property
    def _owner_of_pages(self) -> int | None:
        return self.account_id

    def _save_waiting(self, reason: str) -> None:
        if reason != "failed":
            self.waiting.save(is_finished=reason == "finished")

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
        if isinstance(failure.value, LeftForLaterError):
            self.waiting.leave(url_key(request.meta.get("redirect_urls", [request.url])[0]))
        self.skip(request.meta.get("given", request.url), page_error(failure.value))

    def count(self, what: str, number: int = 1) -> None:
        """Add to a figure of the run's summary."""
        self.crawler.stats.inc_value(f"webref/{what}", number)

    def skip(self, url: str, error: PageError) -> None:
        self.crawler.signals.send_catch_log(page_skipped, url=url, error=error)


def _endpoint(config: Config) -> "Endpoint":
    from webref_spiders.reader.endpoint import Endpoint

    return Endpoint(config)


def _open_archive(path: Path) -> "Archive":
    from webref.archive import Archive

    return Archive(path)
