"""Mistakes in how webref is installed or started, which would otherwise fail obscurely."""

import importlib.util
import logging
from pathlib import Path

from scrapy.settings import BaseSettings
from sqlalchemy import make_url

from webref.config import Config, misspelt_settings
from webref.errors import InputError, WebrefError
from webref_spiders.run.feeds import check_feeds

logger = logging.getLogger(__name__)

_RESUMING = (
    "Resuming JOBDIR %s: pages that it has seen are not fetched, so the feed gets only the rest. "
    "`export` gives all; a new folder starts afresh"
)


def check_set_up(settings: BaseSettings, item_class: type, *, under_scrapyd: bool) -> None:
    for problem in misspelt_settings(settings):
        logger.warning(problem)
    if (job := settings["JOBDIR"]) and Path(job, "requests.seen").exists():
        logger.warning(_RESUMING, job)
    check_stages()
    if under_scrapyd:
        _check_store_under_scrapyd(Config.read(settings).database_url)
    check_feeds(settings, item_class)


def check_stages() -> None:
    """`pipelines` is a common name, and Python takes the first package that has it."""
    package = importlib.util.find_spec("pipelines")
    if (
        package is None
        or not package.submodule_search_locations
        or not importlib.util.find_spec("pipelines.stage")
    ):
        where = package and (package.origin or package.submodule_search_locations)
        raise WebrefError(
            f"another package named pipelines ({where}) hides webref's own: "
            "rename or remove it, or give webref a virtual environment of its own"
        )


def _check_store_under_scrapyd(database_url: str) -> None:
    """scrapyd runs jobs in its own folder, where a relative path would make a second, unseen store."""
    if database_url.startswith("sqlite"):
        path = Path(make_url(database_url).database or "").expanduser()
        if not path.is_absolute():
            raise InputError(
                "under scrapyd, set WEBREF_DATABASE_URL to an absolute path: sqlite:////srv/webref.db"
            )
