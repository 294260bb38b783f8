"""Failures that are told to the user as one line, without a traceback."""

import importlib
import sys
from pathlib import Path
from types import ModuleType


class WebrefError(Exception):
    """The run cannot do its job. The message says why and, where it can, what to do."""


class InputError(WebrefError, ValueError):
    """An argument, setting or file from the user cannot be used."""


class StoreError(WebrefError):
    """The database cannot be opened, read or written."""


class PageError(Exception):
    """One page cannot be had or analysed. It costs that page, never the run."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status

    @property
    def is_gone(self) -> bool:
        """The server said that the page no longer exists, which an outage never does."""
        return self.status in (404, 410)


class StoppedError(PageError):
    """The run is ending. It says nothing of the page."""


def command(words: str) -> str:
    """As the user can type it: a checkout has only `scrapy`, and an installed package `webref`."""
    return f"{'webref' if Path(sys.argv[0]).stem == 'webref' else 'scrapy'} {words}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise WebrefError(
            f"{module} is not installed; in the webref checkout run: pip install '.[{extra}]'"
        ) from error
