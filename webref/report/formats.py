"""A report as text, Markdown, JSON or HTML. What came from the web stays text in each."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from webref.output import markdown
from webref.output.citations import citations
from webref.output.sheets.values import to_json
from webref.output.templates import Templates
from webref.output.translation import Translator
from webref.report.build import Referrer, Report, Statement
from webref.text.cleaning import one_line
from webref.text.folding import display_width

# HTML and JSON list them all.
_SOURCES_SHOWN = 3

_templates = Templates("webref.report", one_line=one_line)


class _Part(NamedTuple):
    title: str
    statements: list[Statement]
    is_lost: bool = False


def _parts(report: Report, say: Translator) -> list[_Part]:
    titles = {
        "description": say("Descriptions"),
        "page_opinion": say("Opinions of the page"),
        "content_opinion": say("Opinions of its content"),
    }
    parts = [_Part(titles[section.type], section.statements) for section in report.sections]
    return [*parts, _Part(say("Lost references"), report.lost, is_lost=True)] if report.lost else parts


def _summary(report: Report, say: Translator) -> str:
    counts = {say.pgettext("code", side): count for side, count in report.polarities.items()}
    counts[say("without a passage")] = len(report.without_passage)
    details = say.pgettext("between list items", ", ").join(
        say("{n:,} {kind}", n=count, kind=kind) for kind, count in counts.items() if count
    )
    lost = " " + say("{n:,} lost.", n=len(report.lost)) if report.lost else ""
    if not report.pages:
        return say("Referred to by 0 pages.") + lost
    return say("Referred to by {pages}: {details}.", pages=_pages(report.pages, say), details=details) + lost


def _pages(count: int, say: Translator) -> str:
    return say.ngettext("{n} page", "{n} pages", count)


def _notes(statement: Statement, say: Translator) -> list[str]:
    polarity = [] if statement.polarity == "neutral" else [say.pgettext("code", statement.polarity)]
    return polarity + ([_pages(statement.count, say)] if statement.count > 1 else [])


def _credits(statement: Statement, write: Callable[[Referrer], str], say: Translator) -> Iterator[str]:
    for source in statement.sources[:_SOURCES_SHOWN]:
        yield say("{source} (same site)", source=write(source)) if source.same_site else write(source)
    if statement.count > _SOURCES_SHOWN:
        yield say("and {n:,} more", n=statement.count - _SOURCES_SHOWN)


def as_text(report: Report, say: Translator, heading: str = "") -> str:
    heading = heading or say("What the web says about {target}", target=one_line(report.target))
    lines = [heading, _summary(report, say)]
    for title, statements, _ in _parts(report, say):
        lines += ["", title, "-" * display_width(title)]
        for statement in statements:
            notes = ", ".join(_notes(statement, say))
            passage = one_line(statement.passage or say("(no passage)"))
            lines.append(f"* {notes and f'[{notes}] '}{passage}")
            credits = _credits(statement, lambda source: one_line(f"{source.name} <{source.url}>"), say)
            lines += (f"    {credit}" for credit in credits)
    lines += (f"\n{citation}" for citation in citations(report.sources, say))
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return markdown.escape(one_line(text))


def as_markdown(report: Report, say: Translator, heading: str = "") -> str:
    heading = heading or say("What the web says about {target}", target=_escaped(report.target))
    blocks = [f"# {heading}", _summary(report, say)]
    for title, statements, _ in _parts(report, say):
        blocks.append(f"## {title}")
        for statement in statements:
            notes = "".join(f"**{note}** · " for note in _notes(statement, say))
            credits = _credits(
                statement, lambda source: markdown.link(_escaped(source.name), source.link), say
            )
            blocks += ["> " + _escaped(statement.passage or say("(no passage)")), notes + "; ".join(credits)]
    blocks += (citation.as_markdown() for citation in citations(report.sources, say))
    return "\n\n".join(blocks) + "\n"


def as_html(report: Report, say: Translator) -> str:
    values = {"report": report, "summary": _summary(report, say), "parts": _parts(report, say)}
    return _templates.render("report.html", say, citations=citations(report.sources, say), **values) + "\n"


def as_html_part(report: Report, say: Translator) -> Markup:
    """The passages alone, for another page."""
    return Markup(_templates.render("passages.html", say, report=report, parts=_parts(report, say)))


FORMATS: dict[str, Callable[[Report, Translator], str]] = {
    "text": as_text,
    "md": as_markdown,
    "json": lambda report, _: to_json(report, indent=2) + "\n",
    "html": as_html,
}
