"""An overview as plain text and as Markdown. Every figure of a chart is in a table."""

from collections.abc import Collection, Iterator

from webref.output import markdown
from webref.output.citations import citations
from webref.output.links import href
from webref.output.translation import Translator
from webref.report.overview.model import Overview
from webref.report.overview.sections import Quote, Section, sections
from webref.report.overview.tables import Address, Table, Value, shown
from webref.report.overview.wording import Wording
from webref.text.cleaning import one_line
from webref.text.folding import display_width


def as_text(overview: Overview, say: Translator, only: Collection[str] = ()) -> str:
    """`only` picks sections by their keys."""
    wording = Wording(overview, say)
    lines = [one_line(wording.title()), " · ".join(wording.dateline()), "", *map(one_line, wording.summary())]
    for section in (one for one in sections(overview, say) if not only or one.key in only):
        title = _title(section)
        lines += ["", title, "-" * display_width(title)]
        for quote in section.quotes:
            lines += [f"* {_edit(quote)}", f"    {' · '.join(quote.facts)} <{one_line(quote.mention.url)}>"]
        for place, table in enumerate(section.tables):
            lines += [*([""] if place else []), *_columns(table)]
        lines += map(one_line, section.notes)
    lines += map(str, citations(overview.sources, say))
    return "\n".join(lines) + "\n"


def as_markdown(overview: Overview, say: Translator) -> str:
    wording = Wording(overview, say)
    blocks = [f"# {_escaped(wording.title())}", " · ".join(wording.dateline())]
    blocks.append(" ".join(map(_escaped, wording.summary())))
    for section in sections(overview, say):
        blocks.append(f"## {_title(section)}")
        for quote in section.quotes:
            who, *facts = map(_escaped, quote.facts)
            credit = " · ".join((markdown.link(who, href(quote.mention.url)), *facts))
            blocks += [f"> {_escaped(_edit(quote))}", credit]
        blocks += ("\n".join(_pipes(table)) for table in section.tables)
        blocks += map(_escaped, section.notes)
    blocks += (citation.as_markdown() for citation in citations(overview.sources, say))
    return "\n\n".join(blocks) + "\n"


def _title(section: Section) -> str:
    return f"{section.title} ({section.count:,})" if section.count else section.title


def _edit(quote: Quote) -> str:
    return f"{quote.old_text} → {quote.text}" if quote.old_text else quote.text


def _columns(table: Table) -> Iterator[str]:
    rows = [[one_line(shown(value)) for value in row] for row in (table.headers, *table.rows, *table.footer)]
    widths, numeric = [max(map(display_width, column)) for column in zip(*rows, strict=True)], table.numeric
    for row in rows:
        gaps = (" " * (width - display_width(text)) for text, width in zip(row, widths, strict=True))
        cells = zip(row, gaps, numeric, strict=True)
        yield "  ".join(gap + text if is_number else text + gap for text, gap, is_number in cells).rstrip()


def _pipes(table: Table) -> Iterator[str]:
    head, *body = ([_cell(value) for value in row] for row in (table.headers, *table.rows, *table.footer))
    rule = ["--:" if is_number else "---" for is_number in table.numeric]
    return (f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _cell(value: Value) -> str:
    text = _escaped(shown(value))
    return markdown.link(text, href(value.url)) if isinstance(value, Address) else text


def _escaped(text: str) -> str:
    return markdown.escape(one_line(text))
