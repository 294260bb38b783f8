"""Finds Chromium. Run as a module, it installs Playwright's own if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from webref.errors import PageError

HOW_TO_GET_ONE = (
    "install Chromium (apt install chromium), or run `playwright install chromium`, or set WEBREF_CHROMIUM"
)
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


class NoBrowserError(PageError):
    """Rendering is off, or there is no browser. The user has been told once."""


def system_chromium(setting: str | None) -> str | None:
    """The browser that the setting names, else one on PATH. None leaves Playwright's own."""
    if setting:
        return shutil.which(setting) or setting
    return next(filter(None, map(shutil.which, _NAMES)), None)


def find_chromium(setting: str | None) -> str | None:
    """The browser that a crawl would use, if it exists. Not for use inside an event loop."""
    path = system_chromium(setting)
    if path is None:
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            path = playwright.chromium.executable_path
    return path if Path(path).is_file() else None


if __name__ == "__main__" and not find_chromium(os.environ.get("WEBREF_CHROMIUM")):
    # A failure is not fatal: a crawl without a browser says how to get one.
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
