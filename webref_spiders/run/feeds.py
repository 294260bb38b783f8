"""Scrapy's feeds, written by webref.output.sheets so that they match `scrapy export` and the web page."""

import re
from pathlib import Path, PureWindowsPath
from typing import IO, Any, ClassVar, Self
from urllib.parse import urlsplit

from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter
from scrapy.settings import BaseSettings
from scrapy.utils.conf import feed_complete_default_values_from_settings
from w3lib.url import file_uri_to_path

from webref.errors import InputError
from webref.output.files import check_writable
from webref.output.sheets import WRITERS, SheetLayout
from webref.output.sheets.writers import CsvWriter, JsonLinesWriter, JsonWriter, Writer, XlsxWriter
from webref_spiders.run.failures import reported


class _Exporter(BaseItemExporter):
    writer_class: ClassVar[type[Writer]]

    def __init__(self, file: IO[bytes], *, item_class: type | None = None, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file
        self._item_class = item_class
        self._crawler: Crawler | None = None
        self._output: tuple[SheetLayout, Writer] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        exporter = cls(file, item_class=getattr(crawler.spider, "item_class", None), **options)
        exporter._crawler = crawler
        return exporter

    def export_item(self, item: Any) -> None:
        layout, writer = self._opened(item)
        for row in layout.rows(item):
            writer.write(row)

    def finish_exporting(self) -> None:
        # Scrapy runs this in a task that nobody awaits.
        with reported(self._crawler):
            _, writer = self._opened(self._item_class or {})
            writer.close()

    def _opened(self, item: Any) -> tuple[SheetLayout, Writer]:
        if self._output is None:
            layout = SheetLayout.of(item, self.fields_to_export, flat=self.writer_class.is_flat)
            writer = self.writer_class(self._file, layout.headers)
            if isinstance(writer, JsonWriter):
                writer.indent = self.indent or None
            self._output = layout, writer
        return self._output


class CsvExporter(_Exporter):
    writer_class = CsvWriter


class XlsxExporter(_Exporter):
    writer_class = XlsxWriter


class JsonLinesExporter(_Exporter):
    writer_class = JsonLinesWriter


class JsonExporter(_Exporter):
    writer_class = JsonWriter


def check_feeds(settings: BaseSettings, item_class: type) -> None:
    """Raise InputError for a feed that would fail or spoil a file once the crawl is over. Touches nothing."""
    for uri, given in settings.getdict("FEEDS").items():
        options = feed_complete_default_values_from_settings(given, settings, str(uri))
        path = _local_path(str(uri))
        if path:
            check_writable(path)
        writer_class = WRITERS.get(options["format"])
        if writer_class is None:
            continue
        if not re.fullmatch(r"utf[-_]?8(?:[-_]sig)?", options["encoding"] or "utf-8", re.IGNORECASE):
            raise InputError(
                f"feeds are always UTF-8, which Excel opens; remove the encoding {options['encoding']}"
            )
        layout = SheetLayout.of(item_class, options["fields"], flat=writer_class.is_flat)
        is_added_to = not options.get("overwrite") and not options.get("postprocessing")
        if path and is_added_to and path.is_file() and path.stat().st_size:
            writer_class.check_append(path, layout.headers)


def is_a_feed_missing(settings: BaseSettings, stored: int) -> bool:
    """Scrapy counts no failure for a feed that it could not finish, or whose scheme it does not know."""
    default = settings.getbool("FEED_STORE_EMPTY")
    return stored < sum(bool(feed.get("store_empty", default)) for feed in settings.getdict("FEEDS").values())


def _local_path(uri: str) -> Path | None:
    """None for standard output and remote storage. A placeholder such as %(time)s stays as it is."""
    if uri.startswith("file:"):
        return Path(file_uri_to_path(uri))
    return Path(uri) if not urlsplit(uri).scheme or PureWindowsPath(uri).drive else None
