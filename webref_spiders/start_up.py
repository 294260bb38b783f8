"""Keeps a command's start short. The settings call it, before the commands are loaded."""

import gc
import os
import pkgutil
import sys
from pathlib import Path

_COMMANDS = "webref_spiders.commands"
# At Python's default, loading the modules, or one page's short-lived objects, starts many collections.
OBJECTS_PER_COLLECTION = 20_000


def prepare() -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    # NumPy would start a spinning thread for each core, and our arrays are too small to share out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # As it loads, it searches all loaded modules once for each frame of the stack. Both are few now.
    import scrapy.core.downloader.contextfactory  # noqa: F401


def commands_module() -> str:
    """Scrapy imports every command in it, so it is the one that was asked for, if that is ours."""
    ours = {module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("commands"))])}
    return f"{_COMMANDS}.{sys.argv[1]}" if ours.intersection(sys.argv[1:2]) else _COMMANDS
