"""An overview in each format, followed by the passages of its period."""

from collections.abc import Sequence
from dataclasses import asdict

from webref.output.sheets.values import to_json
from webref.output.translation import Translator
from webref.report import formats
from webref.report.build import DEFAULT_ORDER, Report, build_report
from webref.report.overview import outline, page, workbook
from webref.report.overview.entries import Record
from webref.report.overview.model import Overview
from webref.vocabulary import PassageType

OVERVIEW_FORMATS = (*formats.FORMATS, "xlsx")


def passages_of(record: Record, overview: Overview, order: Sequence[PassageType] = DEFAULT_ORDER) -> Report:
    """Of the pages that the overview counts, lists as undated, or has lost."""
    urls = {entry.url for entry in (*overview.mentions, *(one.mention for one in overview.lost))}
    is_all = overview.period.holds(None)
    return build_report(
        record.target.given, (row for row in record.references if is_all or row.url in urls), order
    )


def as_document(format_name: str, overview: Overview, passages: Report, say: Translator) -> bytes:
    heading = say("Every page, with its most telling passage")
    match format_name:
        case "xlsx":
            return workbook.as_xlsx(overview, say)
        case "html":
            text = page.as_html(overview, say, passages)
        case "json":
            text = to_json({**asdict(passages), "overview": overview}, indent=2) + "\n"
        case "md":
            text = f"{outline.as_markdown(overview, say)}\n{formats.as_markdown(passages, say, heading)}"
        case _:
            text = f"{outline.as_text(overview, say)}\n{formats.as_text(passages, say, heading)}"
    return text.encode(errors="replace")
