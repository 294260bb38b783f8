"""Local time, set for a while to a subscriber's zone."""

import os
import time
import zoneinfo
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path


@contextmanager
def in_zone(name: str | None) -> Iterator[None]:
    """For the whole process, so never in a server. None leaves the machine's own."""
    if name is None:
        yield
        return
    usual = os.environ.get("TZ")
    _set(f":{_file_of(name)}")
    try:
        yield
    finally:
        _set(usual)


def _file_of(name: str) -> Path:
    """By its path, since on a machine without the zone files the C library would silently take UTC."""
    installed = (Path(folder, name) for folder in zoneinfo.TZPATH)
    return next(filter(Path.is_file, installed), None) or Path(str(files("tzdata")), "zoneinfo", name)


def _set(zone: str | None) -> None:
    if zone is None:
        os.environ.pop("TZ", None)
    else:
        os.environ["TZ"] = zone
    time.tzset()
