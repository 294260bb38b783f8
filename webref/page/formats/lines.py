"""JSON, XML and plain text: one paragraph for each line."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from statistics import mode

from webref.errors import PageError
from webref.page import limits
from webref.page.formats.resource import Resource
from webref.page.model import Page
from webref.text.cleaning import shortened

_JSON_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]")
_TAG = re.compile(rb"</[a-z]|<!|<(?:p|br|hr|a|img|meta|script|title|frame|body|html|h\d|li|div)\b", re.I)
_XML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml")
_FIGURE = re.compile(r"[-+]?\d[\d,./:%-]*")
_YEAR = re.compile(r"(?:19|20)\d\d")
# Of a table's first lines, most are rows. The others are its title and notes.
_SAMPLED_LINES, _SHARE_OF_ROWS = 30, 0.6
_LONGEST_HEADER = 150


def read(resource: Resource) -> Page | None:
    if resource.media_type.endswith(("/json", "+json")):
        lines: Iterable[str] | None = _json_lines(_parsed(resource))
    else:
        is_stated = resource.is_html or resource.is_text or not resource.media_type
        lines = None if resource.trusts_type and is_stated else _by_content(resource)
    if lines is None and resource.is_text and not resource.is_html:
        is_xml = resource.media_type.endswith(("/xml", "+xml"))
        lines = _xml_lines(resource) if is_xml else resource.text.splitlines()
    if lines is None:
        return None
    texts = []
    for line in filter(str.strip, lines):
        texts.append(escape(line))
        limits.refuse_over(limits.MAX_BLOCKS, len(texts), "lines")
    return Page(_markup(texts, _header_row(resource)), resource.url)


def _markup(texts: list[str], header: str | None) -> str:
    """Rows note their header, unless that would take the page past its limit."""
    plain = "".join(f"<p>{text}" for text in texts)
    if not header or escape(header) not in texts:
        return plain
    start, note = (
        texts.index(escape(header)) + 1,
        f' data-context="{escape(shortened(header, _LONGEST_HEADER))}"',
    )
    if len(plain) + len(note) * len(texts) > limits.MAX_BYTES:
        return plain
    return "".join(f"<p{note if place >= start else ''}>{text}" for place, text in enumerate(texts))


def _header_row(resource: Resource) -> str | None:
    """The line that names the columns, if the text is a table."""
    lines = [*filter(str.strip, resource.text[:50_000].splitlines())][:_SAMPLED_LINES]
    if not lines or lines[0].lstrip().startswith(("<", "{", "[")):
        return None
    is_stated = any(
        (kind or "").endswith(("csv", "-values")) for kind in (resource.media_type, resource.named_type)
    )
    for delimiter in "\t,;":
        rows = [(line, next(csv.reader([line], delimiter=delimiter))) for line in lines]
        width = mode(len(cells) for _, cells in reversed(rows))
        # A sheet pads its title with empty cells.
        rows = [(line, cells) for line, cells in rows if len(cells) == width and any(cells[1:])]
        if len(rows) < max(2, len(lines) * _SHARE_OF_ROWS):
            continue
        (header, names), *others = rows
        is_data = any(_FIGURE.fullmatch(name.strip()) and not _YEAR.fullmatch(name) for name in names)
        if not is_data and (is_stated or any(_FIGURE.fullmatch(c) for _, cells in others for c in cells)):
            return header
    return None


def _by_content(resource: Resource) -> Iterable[str] | None:
    """Scripts send data as HTML, and file servers as bytes of no type."""
    body = resource.body
    if resource.is_binary or not body.strip():
        return None
    if _JSON_START.match(body):
        with suppress(PageError):
            return _json_lines(_parsed(resource))
    if _XML_START.match(body) and not resource.has_html_root:
        return _xml_lines(resource)
    if resource.is_html or not resource.media_type:
        is_plain = (b"\n" in body.strip() or resource.named_type == "text/csv") and not _TAG.search(body)
        return resource.text.splitlines() if is_plain else None
    return (
        None if resource.media_type.startswith(("image/", "audio/", "video/")) else resource.text.splitlines()
    )


def _xml_lines(resource: Resource) -> list[str]:
    return resource.text.replace("><", ">\n<").splitlines()


def _parsed(resource: Resource) -> object:
    try:
        return json.loads(resource.text, parse_float=str, parse_int=str, strict=False)
    except (ValueError, RecursionError):
        raise PageError("the reply is not valid JSON") from None


def _json_lines(data: object) -> Iterator[str]:
    """`path: value`, and an object in a list on one line. No indexes: one new item would shift them all."""
    pending = [("", data, False)]
    while pending:
        path, value, is_item = pending.pop()
        label = f"{path}: " if path else ""
        if isinstance(value, list) and value:
            pending += ((path, item, True) for item in reversed(value))
        elif isinstance(value, dict) and value:
            names = sorted(value)
            flat = dict.fromkeys(
                name for name in names if is_item and not isinstance(value[name], dict | list)
            )
            if flat:
                yield label + ", ".join(f"{name}: {_scalar(value[name])}" for name in flat)
            inner = (name for name in reversed(names) if name not in flat)
            pending += (
                (_shortened(f"{path}.{name}" if path else name), value[name], False) for name in inner
            )
        else:
            yield label + _scalar(value)


def _shortened(path: str) -> str:
    # Every line repeats its path, so a long one would multiply the size of the reply.
    return path[-200:]


def _scalar(value: object) -> str:
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)
