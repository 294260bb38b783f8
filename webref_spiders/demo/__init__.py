"""A small made-up web: `first/` as it was yesterday, and in `second/` the pages that have changed since."""

from collections.abc import Iterator
from datetime import datetime
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from webref.archive import ArchiveWriter

TARGET = "https://hikari-lamp.example/guide/"


def pages_of(visit: str) -> dict[str, bytes]:
    return dict(_pages(resources.files(__name__) / visit, "https://"))


def _pages(folder: Traversable, url: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _pages(entry, f"{url}{entry.name}/")
        else:
            yield url + entry.name.removesuffix("index.html"), entry.read_bytes()


def write_archive(path: Path, pages: dict[str, bytes], at: datetime) -> None:
    path.unlink(missing_ok=True)
    writer = ArchiveWriter(path)
    for url, body in pages.items():
        kind = "application/rss+xml" if url.endswith(".xml") else "text/html"
        writer.write(url, at, 200, [("Content-Type", kind)], body)
    writer.close()
