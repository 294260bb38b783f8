"""JSON, XML and plain text: one paragraph for each line."""

import json
from collections.abc import Iterable, Iterator
from html import escape

from webref.errors import PageError
from webref.page import limits
from webref.page.formats.resource import Resource
from webref.page.model import Page


def read(resource: Resource) -> Page | None:
    if resource.is_html or not resource.is_text:
        return None
    if resource.media_type.endswith(("/json", "+json")):
        lines: Iterable[str] = _json_lines(resource.text)
    elif resource.media_type.endswith(("/xml", "+xml")):
        lines = resource.text.replace("><", ">\n<").splitlines()
    else:
        lines = resource.text.splitlines()
    paragraphs = []
    for line in filter(str.strip, lines):
        paragraphs.append(f"<p>{escape(line)}")
        limits.refuse_over(limits.MAX_BLOCKS, len(paragraphs), "lines")
    return Page("".join(paragraphs), resource.url)


def _json_lines(text: str) -> Iterator[str]:
    """`path: value`, and an object in a list on one line. No indexes: one new item would shift them all."""
    try:
        pending = [("", json.loads(text, parse_float=str, parse_int=str, strict=False), False)]
    except (ValueError, RecursionError):
        raise PageError("the reply is not valid JSON") from None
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
