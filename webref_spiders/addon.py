"""Turns the WEBREF_* settings into Scrapy's: what a crawl of ours adds, replays, records or shares."""

from typing import Self

from scrapy.crawler import Crawler
from scrapy.settings import Settings

from webref.config import Config
from webref.errors import import_extra
from webref_spiders.download.handlers import ArchiveHandler
from webref_spiders.download.pacing import Pacer
from webref_spiders.download.silence import SilentHosts
from webref_spiders.extensions.recorder import Recorder
from webref_spiders.extensions.run_status import RunStatusTracker
from webref_spiders.run import failures
from webref_spiders.spider import WebrefSpider

# What a mode cannot work without outranks even `-s`.
_FORCED = "cmdline"


class Addon:
    """Each spider enables it, so a user's own ADDONS or EXTENSIONS cannot leave these parts out."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def update_settings(self, settings: Settings) -> None:
        config = Config.read(settings)
        self._hear_failures(settings)
        # The tracker comes last, so that a run that cannot start leaves no store behind.
        settings["EXTENSIONS"].update(
            {Pacer: 50, SilentHosts: 55, Recorder: 60, RunStatusTracker: 100}, "addon"
        )
        if config.contact:
            settings.set("USER_AGENT", f"{settings['USER_AGENT']} ({config.contact})", "spider")
        if config.archive:
            settings["DOWNLOAD_HANDLERS"].update(dict.fromkeys(("http", "https"), ArchiveHandler), _FORCED)
            settings.update(
                {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": False, "RETRY_ENABLED": False}, _FORCED
            )
            # Nothing hangs, and each reply is in memory until its page is read.
            settings.set("CONCURRENT_REQUESTS", 32, "spider")
        if config.redis_url:
            self._share(settings, config, config.redis_url)

    def _hear_failures(self, settings: Settings) -> None:
        self.crawler.signals = failures.ReportingSignals(self.crawler)
        settings.set("SCHEDULER", failures.ReportingScheduler, "addon")
        settings.set("ITEM_PROCESSOR", failures.ReportingPipelines, "addon")
        settings["FEED_STORAGES"].update(dict.fromkeys(("", "file"), failures.ReportingFileStorage), "addon")

    def _share(self, settings: Settings, config: Config, url: str) -> None:
        import_extra("scrapy_redis", "redis")
        from webref_spiders.cluster.responses import SharedResponses
        from webref_spiders.cluster.run import SharedRun

        spider = self.crawler.spider
        assert isinstance(spider, WebrefSpider)
        job = {"spider": spider.name, "account": config.account, "arguments": spider.arguments.model_dump()}
        self._shared_run = SharedRun(self.crawler, url, job)
        settings.update(self._shared_run.settings, _FORCED)
        if config.store_text:  # Redis may write what it holds to disk
            settings["DOWNLOADER_MIDDLEWARES"].set(SharedResponses, 960, _FORCED)
