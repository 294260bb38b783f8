"""Reads and writes WARC files."""

import io
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from http.client import responses as status_phrases
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from w3lib.url import safe_url_string
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from webref.errors import InputError
from webref.urls import host_of, url_key

Headers = list[tuple[str, str]]

_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, ValueError, zlib.error)
_READ_SIZE = 1 << 16


@dataclass(frozen=True, slots=True)
class Entry:
    """Where one capture is."""

    url: str
    at: datetime
    status: int
    is_html: bool
    is_pdf: bool
    path: Path
    offset: int
    is_cut: bool = False  # the crawler kept only the beginning
    original: "Entry | None" = None  # of a revisit, which has headers of its own but no body


@dataclass(frozen=True)
class Capture:
    url: str
    at: datetime
    status: int
    headers: Headers
    body: bytes


class Archive:
    """A WARC file or a folder of them. Only an index is held in memory; the latest capture of a URL wins."""

    def __init__(self, path: Path) -> None:
        found = [*path.rglob("*.warc"), *path.rglob("*.warc.gz")] if path.is_dir() else [path]
        self.paths = sorted(file for file in found if file.is_file())
        if not self.paths:
            raise InputError(f"WEBREF_ARCHIVE: there is no WARC file at {path}")
        self.damage: list[str] = []
        self._payloads: dict[str, Entry] = {}
        self._revisits: list[tuple[Entry, str, bool]] = []  # with its payload's digest, and if it has headers
        self._by_url: dict[str, Entry] = {}
        self._by_key: dict[str, Entry] = {}
        for file in self.paths:
            self._index(file)
        for revisit in self._revisits:  # only now, as the original may be in a later file
            self._add_revisit(*revisit)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._by_url.values())

    @cached_property
    def latest(self) -> datetime:
        return max((entry.at for entry in self), default=datetime.now(UTC))

    def find(self, url: str) -> Entry | None:
        """The capture of this spelling of the URL or, failing that, of another."""
        return self._by_url.get(_as_requested(url)) or self._by_key.get(url_key(url))

    def read(self, entry: Entry, limit: int | None) -> Capture:
        """The capture, with at most `limit` bytes of its body."""
        with entry.path.open("rb") as file:
            file.seek(entry.offset)
            record = next(WARCIterator(file))
            http = record.http_headers
            headers = http.headers if http else [("Content-Type", record.content_type or "")]
            stream = record.raw_stream
            if http and "chunked" in http.get_header("Transfer-Encoding", "").lower():
                stream = ChunkedDataReader(stream)
            body = self.read(entry.original, limit).body if entry.original else stream.read(limit)
            return Capture(entry.url, entry.at, entry.status, headers, body)

    def _index(self, path: Path) -> None:
        whole = 0
        try:
            with path.open("rb") as file:
                records = WARCIterator(file)
                for record in records:
                    _read_to_end(record)
                    self._add(record, path, records.get_record_offset())
                    whole += 1
                if records.offset < path.stat().st_size:
                    raise EOFError
        except OSError as error:
            raise InputError(f"WEBREF_ARCHIVE: cannot read {path}: {error.strerror}") from None
        except (*_DAMAGE, AttributeError) as error:  # warcio meets a cut header with AttributeError
            if "non-chunked gzip" in str(error):
                raise InputError(f"WEBREF_ARCHIVE: {path} is zipped as a whole: gunzip it first") from None
            if not whole:
                raise InputError(f"WEBREF_ARCHIVE: {path} is not a WARC file, or is cut short") from None
            self.damage.append(f"{path} is cut short or damaged after {whole} records")

    def _add(self, record: Any, path: Path, offset: int) -> None:
        header = record.rec_headers.get_header
        url = _as_requested((header("WARC-Target-URI") or "").strip("<>"))
        http = record.http_headers
        if record.rec_type not in ("response", "resource", "revisit"):
            return
        status = http.get_statuscode() if http else "200"
        if not url or not status.isdigit() or status == "304":
            return
        at = datetime.fromisoformat(header("WARC-Date") or "").astimezone(UTC)
        content_type = http.get_header("Content-Type", "html") if http else record.content_type or ""
        is_pdf = "pdf" in content_type.lower() or url.lower().endswith(".pdf")
        entry = Entry(url, at, int(status), "html" in content_type.lower(), is_pdf, path, offset)
        payload = header("WARC-Payload-Digest") or ""
        if record.rec_type == "revisit":
            self._revisits.append((entry, payload, http is not None))
            return
        entry = replace(entry, is_cut=bool(header("WARC-Truncated")))
        if payload:
            self._payloads[payload] = entry
        self._list(entry)

    def _add_revisit(self, entry: Entry, payload: str, has_headers: bool) -> None:
        original = self._payloads.get(payload)
        if has_headers and 300 <= entry.status < 400:  # all that counts is in its own headers
            self._list(entry)
        elif original and has_headers:
            self._list(replace(entry, original=original, is_cut=original.is_cut))
        elif original:
            self._list(replace(original, url=entry.url, at=entry.at))

    def _list(self, entry: Entry) -> None:
        url, at = entry.url, entry.at
        if url not in self._by_url or at >= self._by_url[url].at:
            self._by_url[url] = entry
        # A redirect to another spelling must not answer for that spelling too.
        rival = self._by_key.get(url_key(url))
        if rival is None or (entry.status == 200, at) >= (rival.status == 200, rival.at):
            self._by_key[url_key(url)] = entry


def _as_requested(url: str) -> str:
    if not url.lower().startswith("http") or not host_of(url):
        return ""
    return safe_url_string(urldefrag(url).url)


def _read_to_end(record: Any) -> None:
    """warcio hands out a cut record without complaint, and half a page would look like a change."""
    while record.raw_stream.read(_READ_SIZE):
        pass
    if record.raw_stream.limit or (record.rec_type == "response" and not record.length):
        raise EOFError


class ArchiveWriter:
    """Appends responses to a WARC file. Requests are left out, as their headers may hold secrets."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("ab")
        except OSError as error:
            raise InputError(f"WEBREF_RECORD: cannot write {path}: {error.strerror}") from None
        self._writer = WARCWriter(self._file, gzip=path.suffix == ".gz", warc_version="1.1")

    def write(
        self, url: str, at: datetime, status: int, headers: Iterable[tuple[str, str]], body: bytes
    ) -> None:
        # The body is no longer in chunks.
        kept = [(name, value) for name, value in headers if name.lower() != "transfer-encoding"]
        record = self._writer.create_warc_record(
            url,
            "response",
            payload=io.BytesIO(body),
            length=len(body),
            http_headers=StatusAndHeaders(f"{status} {status_phrases.get(status, '')}", kept, "HTTP/1.1"),
            warc_headers_dict={"WARC-Date": at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")},
        )
        self._writer.write_record(record)

    def close(self) -> None:
        self._file.close()
