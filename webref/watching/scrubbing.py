"""Takes what steps have typed out of URLs, pages and messages, however it was escaped on the way."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from html.entities import codepoint2name
from urllib.parse import quote

from webref.watching.steps import MASK

# A form is sent in its page's encoding.
_ENCODINGS = ("utf-8", "cp932", "euc-jp", "cp1252")
# A shorter password may be part of an innocent word.
_UNMISTAKABLE = 8


class Scrubber(logging.Filter):
    """A password is masked wherever it stands; any other value only where it is that of a URL's parameter."""

    def __init__(self, values: Iterable[str]) -> None:
        super().__init__()
        self._parameters = [re.compile(rf"(?<==){_spellings(v)}(?![^&#\s>)'\"])") for v in values if v]
        self._passwords: dict[str, re.Pattern[str]] = {}

    def add_password(self, password: str) -> None:
        pattern = _spellings(password)
        if len(password) < _UNMISTAKABLE:
            pattern = rf"(?:(?<![0-9A-Za-z])|(?<=%3[Dd])){pattern}(?![0-9A-Za-z])"
        if password.strip():
            self._passwords[password] = re.compile(pattern)

    def content(self, text: str) -> str:
        for pattern in self._passwords.values():
            text = pattern.sub(MASK, text)
        return text

    def body(self, body: bytes) -> bytes:
        return self.content(body.decode("latin-1")).encode("latin-1")

    def line(self, text: str) -> str:
        """A URL, a header or a message."""
        for pattern in self._parameters:
            text = pattern.sub(MASK, text)
        return self.content(text)

    def filter(self, record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if (clean := self.line(message)) != message:
            record.msg, record.args = clean, ()
        if record.exc_info:
            record.exc_text = self.line(
                record.exc_text or logging.Formatter().formatException(record.exc_info)
            )
        return True


def _spellings(text: str) -> str:
    return "".join(map(_spellings_of_one, text))


def _spellings_of_one(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    plain = {character, f"\\{character}", f"&#{code};", f"&#{code:03};"}
    if code in codepoint2name:
        plain.add(f"&{codepoint2name[code]};")
    units = character.encode("utf-16-be", errors="replace").hex(" ", 2).split()
    coded = {f"&#x{code:x};", "".join(f"\\u{unit}" for unit in units)}
    for encoding in _ENCODINGS:
        with suppress(UnicodeError):
            data = character.encode(encoding)
            plain.add(data.decode("latin-1"))
            for escaped in (quote(data, safe=""), "".join(f"%{byte:02X}" for byte in data)):
                coded |= {escaped, quote(escaped)}
    if character == " ":
        coded |= {"+", "%2B"}
    longest_first = sorted(plain | coded, key=len, reverse=True)
    return f"(?i:{'|'.join(map(re.escape, longest_first))})"
