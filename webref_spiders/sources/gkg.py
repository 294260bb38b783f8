"""GDELT's Global Knowledge Graph files: one for each quarter of an hour, with the links in each article."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from webref_spiders.sources.client import SourceError

SLOT = timedelta(minutes=15)
STAMP = "%Y%m%d%H%M%S"
# Ten times what a busy quarter of an hour gives.
MAX_ZIPPED, _MAX_UNZIPPED = 128 * 1024 * 1024, 512 * 1024 * 1024
_LONGEST_LINE = 4 * 1024 * 1024
_NEWEST = re.compile(rb"/(\d{14})(?:\.translation)?\.gkg\.csv\.zip")
_RECORD_ID = re.compile(rb"\d{14}-T?\d+\t")
_ARTICLE_COLUMN = 4
# A URL may hold a semicolon itself.
_BETWEEN_LINKS = re.compile(r";(?=https?://)")


def newest_slot(listing: bytes) -> datetime:
    """From `lastupdate.txt`."""
    if not (found := _NEWEST.search(listing)):
        raise SourceError("the list of the newest files names no GKG file")
    return datetime.strptime(found[1].decode(), STAMP).replace(tzinfo=UTC)


def wanted_links(zipped: bytes, is_wanted: Callable[[str], bool]) -> list[tuple[str, str]]:
    """Each link that is wanted, with the article that has it."""
    try:
        with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
            member = archive.infolist()[0]
            if member.file_size > _MAX_UNZIPPED:
                raise SourceError(f"a GKG file holds more than {_MAX_UNZIPPED >> 20} MB")
            with archive.open(member) as file:
                lines = iter(lambda: file.readline(_LONGEST_LINE), b"")
                return [(link, article) for link, article in _links(lines) if is_wanted(link)]
    except (zipfile.BadZipFile, IndexError):
        raise SourceError("a GKG file is not a whole zip file") from None


def _links(lines: Iterator[bytes]) -> Iterator[tuple[str, str]]:
    """A record is mostly one line, but a page's links may bring line breaks with them."""
    article, is_open = "", False
    for line in lines:
        if _RECORD_ID.match(line):
            cells = line.split(b"\t", _ARTICLE_COLUMN + 1)
            article = cells[_ARTICLE_COLUMN].decode(errors="replace") if cells[_ARTICLE_COLUMN:] else ""
            _, opening, line = line.partition(b"<PAGE_LINKS>")
            is_open = bool(opening)
        if is_open:
            links, closing, _ = line.partition(b"</PAGE_LINKS>")
            is_open = not closing
            for link in _BETWEEN_LINKS.split(links.decode(errors="replace")):
                if link.startswith("http"):
                    yield link.strip("; \r\n"), article
