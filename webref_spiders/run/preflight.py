"""Mistakes in how webref is installed or started, which would otherwise fail obscurely."""

import importlib.util
from pathlib import Path

from sqlalchemy import make_url

from webref.errors import InputError, WebrefError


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


def check_store_under_scrapyd(database_url: str) -> None:
    """scrapyd runs jobs in its own folder, where a relative path would make a second, unseen store."""
    if database_url.startswith("sqlite"):
        path = Path(make_url(database_url).database or "").expanduser()
        if not path.is_absolute():
            raise InputError(
                "under scrapyd, set WEBREF_DATABASE_URL to an absolute path: sqlite:////srv/webref.db"
            )
