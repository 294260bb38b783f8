"""A report as text, Markdown, JSON or HTML. What came from the web stays text in each."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import datetime
from urllib.parse import quote

from webref.report.build import Referrer, Report, Statement
from webref.text.scripts import JAPANESE_LETTER

_TITLES = {
    "description": "Descriptions",
    "page_opinion": "Opinions of the page",
    "content_opinion": "Opinions of its content",
}
_LOST = "Lost references"
# Terminal escapes, and the marks that reorder the text after them.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Markup anywhere, what would become a link or a mention, and what opens a block at the start of a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$@!{}]|:(?=\S)|(?<=www)\.|^[-+=]|[.)](?<=\d.)(?= |$)")
# HTML and JSON list them all.
_SOURCES_SHOWN = 3


def _plain(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _plain(text))


def _pages(count: int) -> str:
    return f"{count:,} page{'' if count == 1 else 's'}"


def _summary(report: Report) -> str:
    counts = [*report.polarities.items(), ("without a passage", len(report.without_passage))]
    details = ", ".join(f"{count:,} {name}" for name, count in counts if count)
    lost = f" {len(report.lost):,} lost." if report.lost else ""
    return f"Referred to by {_pages(report.pages)}{details and ': '}{details}.{lost}"


def _notes(statement: Statement) -> list[str]:
    polarity = [] if statement.polarity == "neutral" else [str(statement.polarity)]
    return polarity + ([_pages(statement.count)] if statement.count > 1 else [])


def _parts(report: Report) -> list[tuple[str, list[Statement]]]:
    parts = [(_TITLES[section.type], section.statements) for section in report.sections]
    return [*parts, (_LOST, report.lost)] if report.lost else parts


def _credits(statement: Statement, write: Callable[[Referrer], str]) -> Iterator[str]:
    for source in statement.sources[:_SOURCES_SHOWN]:
        yield write(source) + (" (same site)" if source.same_site else "")
    if statement.count > _SOURCES_SHOWN:
        yield f"and {statement.count - _SOURCES_SHOWN:,} more"


def as_text(report: Report) -> str:
    lines = [f"What the web says about {_plain(report.target)}", _summary(report)]
    for title, statements in _parts(report):
        lines += ["", title, "-" * len(title)]
        for statement in statements:
            notes = ", ".join(_notes(statement))
            lines.append(f"* {notes and f'[{notes}] '}{_plain(statement.passage or '(no passage)')}")
            credits = _credits(statement, lambda source: _plain(f"{source.name} <{source.url}>"))
            lines += (f"    {credit}" for credit in credits)
    return "\n".join(lines) + "\n"


def _markdown_link(source: Referrer) -> str:
    if source.link is None:
        return _escaped(source.name)
    return f"[{_escaped(source.name)}]({quote(source.link, safe='%/:?#@&=+,;~!$*', errors='replace')})"


def as_markdown(report: Report) -> str:
    blocks = [f"# What the web says about {_escaped(report.target)}", _summary(report)]
    for title, statements in _parts(report):
        blocks.append(f"## {title}")
        for statement in statements:
            notes = "".join(f"**{note}** · " for note in _notes(statement))
            blocks.append(f"> {_escaped(statement.passage or '(no passage)')}")
            blocks.append(notes + "; ".join(_credits(statement, _markdown_link)))
    return "\n\n".join(blocks) + "\n"


def as_json(report: Report) -> str:
    return json.dumps(asdict(report), ensure_ascii=False, indent=2, default=datetime.isoformat) + "\n"


def as_html(report: Report) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("webref.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"plain": _plain, "pages": _pages}
    environment.tests["japanese"] = lambda text: bool(JAPANESE_LETTER.search(text))
    template = environment.get_template("report.html")
    return template.render(report=report, summary=_summary(report), parts=_parts(report), lost=_LOST)


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
    "html": as_html,
}
