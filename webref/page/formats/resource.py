"""The bytes at a URL, and what can be told of their type and encoding."""

import codecs
import mimetypes
import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from w3lib.encoding import html_to_unicode

_HTML_TYPES = ("text/html", "application/xhtml+xml", "application/vnd.wap.xhtml+xml")
_TEXT_TYPES = re.compile(
    r"text/.+|.*[/+](?:json|xml)|application/(?:x-)?(?:javascript|yaml|ndjson|jsonl|csv)"
)
# Not the escape of ISO-2022-JP, nor a form feed or the end mark of DOS.
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0b\x0e-\x19\x1c-\x1f]")
_HTML_ROOT = re.compile(rb"<html[\s>]|<!doctype html", re.I)
_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
_SNIFFED_BYTES = 5000


@dataclass(frozen=True)
class Resource:
    body: bytes
    content_type: str
    url: str
    encoding: str | None = None  # the user's word, against the server's and the page's
    trusts_type: bool = False  # a type of text is taken at its word, as the first release took it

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
    def named_type(self) -> str | None:
        """What the file's name says."""
        media_type, compression = mimetypes.guess_type(f"file{urlsplit(self.url).path[-20:]}")
        return None if compression else media_type

    @property
    def is_binary(self) -> bool:
        is_wide = self.body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return not is_wide and _CONTROL_BYTES.search(self.body, 0, _SNIFFED_BYTES) is not None

    @cached_property
    def is_html(self) -> bool:
        """Where the media type is not one of text, the file's name decides, and then its start."""
        # Only under text/plain is a whole page meant to be seen as source.
        if (
            not self.trusts_type
            and self.media_type != "text/plain"
            and _HTML_ROOT.match(self.body[:200].lstrip())
        ):
            return True
        media_type = self.media_type if self.is_text else self.named_type
        if media_type and _TEXT_TYPES.fullmatch(media_type):
            return media_type in _HTML_TYPES
        return self.has_html_root and not self.is_binary

    @property
    def has_html_root(self) -> bool:
        return _HTML_ROOT.search(self.body, 0, _SNIFFED_BYTES) is not None

    @property
    def is_pdf(self) -> bool:
        """By its content alone. Viewers allow a kilobyte before it, where a script may have put a warning."""
        body = self.body
        return bool(_PDF_START.match(body)) or (b"%PDF-" in body[:1024] and body.rstrip().endswith(b"%%EOF"))

    @property
    def promises_pdf(self) -> bool:
        return "application/pdf" in (self.media_type, self.named_type)
