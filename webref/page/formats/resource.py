"""The bytes at a URL, and what can be told of their type and encoding."""

import mimetypes
import re
from dataclasses import dataclass
from functools import cached_property

from w3lib.encoding import html_to_unicode

_HTML_TYPES = ("text/html", "application/xhtml+xml", "application/vnd.wap.xhtml+xml")
_TEXT_TYPES = re.compile(
    r"text/.+|.*[/+](?:json|xml)|application/(?:x-)?(?:javascript|yaml|ndjson|jsonl|csv)"
)
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_SNIFFED_BYTES = 5000


@dataclass(frozen=True)
class Resource:
    body: bytes
    content_type: str
    url: str
    encoding: str | None = None  # the user's word, against the server's and the page's

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()

    @cached_property
    def text(self) -> str:
        content_type = f"text/html; charset={self.encoding}" if self.encoding else self.content_type
        return html_to_unicode(content_type, self.body, url=self.url)[1]

    @property
    def is_text(self) -> bool:
        return _TEXT_TYPES.fullmatch(self.media_type) is not None

    @cached_property
    def is_html(self) -> bool:
        """Where the media type is not one of text, the file's name decides, and then its start."""
        media_type, compression = (self.media_type, None) if self.is_text else mimetypes.guess_type(self.url)
        if media_type and not compression and _TEXT_TYPES.fullmatch(media_type):
            return media_type in _HTML_TYPES
        start = self.body[:_SNIFFED_BYTES].lower()
        has_root = b"<html>" in start or (b"<!doctype html>" in start and b"<?xml" not in start)
        return has_root and not _CONTROL_BYTES.search(start)
