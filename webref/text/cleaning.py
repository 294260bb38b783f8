"""Takes control characters out of text that came from a page or a user."""

import re

_SURROGATES = "\ud800-\udfff"
# They reorder the text that follows them.
_DIRECTION_MARKS = "\u202a-\u202e\u2066-\u2069"
_NOT_IN_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
# Not the joiners U+200C and U+200D, which emoji and several scripts need.
_INVISIBLE = "\u061c\u200b\u200e\u200f\u2060-\u206f\ufeff\ufff9-\ufffb\U000e0000-\U000e007f"

_CONTROL = re.compile(
    f"[{_NOT_IN_XML}\t\n\r\x7f-\x9f\u2028\u2029{_SURROGATES}{_DIRECTION_MARKS}{_INVISIBLE}]"
)
_DIRECTION_MARK = re.compile(f"[{_DIRECTION_MARKS}]")
_NOT_IN_CELL = re.compile(f"[{_NOT_IN_XML}\x7f]")
_UNSTORABLE = re.compile(f"[\0{_SURROGATES}]")


def printable(text: str, blank: str = " ") -> str:
    """One line that XML can hold and no terminal obeys. With the default blank, positions hold."""
    return _CONTROL.sub(blank, text)


def one_line(text: str | None) -> str:
    """Printable, and with single spaces."""
    return " ".join(printable(text or "").split())


def shortened(text: str, length: int = 300) -> str:
    """On one line, so that a page cannot write a mail header or fake an entry."""
    line = one_line(text[: length * 2])
    return line if len(line) <= length else line[: length - 1] + "…"


def for_html(text: str) -> str:
    """Line breaks stay, since a form must send back the lines that it was given."""
    return _DIRECTION_MARK.sub("", text)


def for_cell(text: str) -> str:
    """A sheet is data, so it loses only what a workbook cannot hold."""
    return storable(_NOT_IN_CELL.sub(" ", text))


def storable(text: str) -> str:
    """PostgreSQL cannot hold NUL, and no encoding can hold half a surrogate pair."""
    return _UNSTORABLE.sub("\ufffd", text)
