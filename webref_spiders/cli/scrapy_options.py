"""Scrapy's own options and settings that name a file or a level, which it would meet with a traceback."""

import argparse
import logging
from pathlib import Path

from scrapy.settings import BaseSettings

from webref.errors import InputError
from webref.output.files import check_writable


def check_option_files(opts: argparse.Namespace) -> None:
    """Before Scrapy reads the options, when it writes the first of these."""
    for name in ("logfile", "pidfile", "profile"):
        _check_file(f"--{name}", getattr(opts, name))


def check_settings(settings: BaseSettings) -> None:
    if settings.getbool("LOG_ENABLED"):
        _check_file("LOG_FILE", settings["LOG_FILE"])
    level = settings["LOG_LEVEL"]
    if isinstance(level, str) and level.upper() not in logging.getLevelNamesMapping():
        raise InputError(f"the log level is DEBUG, INFO, WARNING, ERROR or CRITICAL, not {level!r}")
    if isinstance(level, str):
        settings.set("LOG_LEVEL", level.upper(), settings.getpriority("LOG_LEVEL") or 0)
    if job := settings["JOBDIR"]:
        check_writable(Path(job, "requests.seen"))


def _check_file(option: str, name: str | None) -> None:
    if name:
        check_writable(Path(name))
        if not Path(name).parent.is_dir():
            raise InputError(f"{option}: there is no folder {Path(name).parent}")
