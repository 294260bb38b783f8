"""Scrapy settings. Our own, WEBREF_*, have their defaults in `webref.config` and their effects in `addon`."""

import os

from scrapy.settings import default_settings

from webref import __version__
from webref.page.limits import MAX_BYTES
from webref_spiders import start_up

start_up.prepare()
globals().update({name: value for name, value in os.environ.items() if name.startswith("WEBREF_")})

BOT_NAME = "webref"
SPIDER_MODULES = ["webref_spiders.spiders"]
COMMANDS_MODULE = start_up.commands_module()

# Polite
USER_AGENT = f"webref/{__version__}"
ROBOTSTXT_OBEY = True
ROBOTSTXT_USER_AGENT = "webref"
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0
CONCURRENT_REQUESTS_PER_DOMAIN = 2
DOWNLOAD_SLOTS = {"page assets": {"concurrency": 6, "delay": 0}}
DEFAULT_REQUEST_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Language": "ja,en;q=0.9",
}

# Broad: hosts that hang hold two places each, and leave room for the rest
CONCURRENT_REQUESTS = 256
DOWNLOADER = "webref_spiders.download.queueing.CountingDownloader"
SCHEDULER_PRIORITY_QUEUE = "webref_spiders.download.queueing.HostQueue"
REACTOR_THREADPOOL_MAXSIZE = 64  # each name is looked up in a thread
DNS_TIMEOUT = 20

# Closed
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
COOKIES_ENABLED = False  # its one jar would serve every site and account: see middlewares/credentials.py
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {
    **dict.fromkeys(("http", "https"), "webref_spiders.download.handlers.PacedHandler"),
    **dict.fromkeys(("data", "file", "ftp", "s3")),
}

# Bounded
DOWNLOAD_MAXSIZE = MAX_BYTES
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 45
REDIRECT_MAX_TIMES = 10
METAREFRESH_MAXDELAY = 11  # after a longer wait, the page is there to be read
URLLENGTH_LIMIT = 8192

REQUEST_FINGERPRINTER_CLASS = "webref_spiders.download.fingerprints.PageFingerprinter"
DOWNLOADER_MIDDLEWARES = {
    "webref_spiders.middlewares.private_addresses.PrivateAddressGuard": 90,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "webref_spiders.middlewares.robots.Robots": 100,
    "webref_spiders.middlewares.stand_in.StandIn": 110,
    "webref_spiders.middlewares.http_fallback.HttpFallback": 560,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "webref_spiders.middlewares.meta_refresh.MetaRefresh": 580,
    "webref_spiders.middlewares.backlog.Backlog": 595,
    "webref_spiders.middlewares.put_back.PutBack": 940,
    "webref_spiders.middlewares.credentials.Credentials": 945,
    "webref_spiders.middlewares.reuse.ReuseResponses": 950,
}
# Scrapy imports even an extension that is turned off, and these two are slow to load.
EXTENSIONS_BASE = {
    path: order
    for path, order in default_settings.EXTENSIONS_BASE.items()
    if not path.endswith(("RemoteControl", "TelnetConsole"))
}
EXTENSIONS = {
    "webref_spiders.extensions.quiet_log.QuietLog": 10,
    "webref_spiders.extensions.progress.ProgressBar": 200,
    "webref_spiders.extensions.alerts.AlertSender": 300,
    "webref_spiders.extensions.gc.GarbageCollector": 400,
}
ITEM_PIPELINES = {
    "pipelines.page.PageStage": 100,
    "pipelines.passages.PassageStage": 200,
    "pipelines.publisher.PublisherStage": 300,
    "pipelines.reader.ReaderStage": 350,
    "pipelines.authors.AuthorStage": 400,
    "pipelines.dates.DateStage": 450,
    "pipelines.subject.SubjectStage": 500,
    "pipelines.changes.ChangeStage": 600,
    "pipelines.summaries.SummaryStage": 700,
    "pipelines.storage.StorageStage": 900,
}
CONCURRENT_ITEMS = 10  # Scrapy starts this many tasks for each response, however few its items

FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {
    "csv": "webref_spiders.run.feeds.CsvExporter",
    "xlsx": "webref_spiders.run.feeds.XlsxExporter",
    "json": "webref_spiders.run.feeds.JsonExporter",
    **dict.fromkeys(("jsonl", "jsonlines", "jl"), "webref_spiders.run.feeds.JsonLinesExporter"),
}

LOG_LEVEL = "WARNING"
LOG_FORMAT = "%(asctime)s %(levelname)s: %(message)s"
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"  # the spider names the page and the reason
DEFAULT_DROPITEM_LOG_LEVEL = "DEBUG"
WARN_ON_GENERATOR_RETURN_VALUE = False  # the check reads source files, which a zipped egg has not
