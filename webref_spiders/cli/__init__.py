"""What the commands stand on. It is kept out of `commands`, where Scrapy takes every class for a command."""

import os

from scrapy.cmdline import execute


def main() -> None:
    """The `webref` command: `scrapy` with this project's settings, from any folder."""
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "webref_spiders.settings")
    execute()
