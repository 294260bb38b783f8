"""An overview as a workbook: every row, as real numbers and dates, with Excel's own charts."""

import io
from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook

from webref.output.citations import citations
from webref.output.translation import Translator
from webref.report.overview.model import Entry, Overview
from webref.report.overview.sheet import Sheet, Styles
from webref.report.overview.tables import Address, Table, Tables, Value
from webref.report.overview.wording import Wording

# As in the HTML.
_TONE = {2: "#b3261e", 3: "#ccd3dc", 4: "#3a9d8f"}
_SITES = {5: "#1d4e89", 6: "#b3261e", 7: "#3a9d8f"}
_BRANDS = ("#1d4e89", "#e08a1e", "#8f5fb0", "#56b4e9", "#7a8a2e", "#d783a9")


def as_xlsx(overview: Overview, say: Translator) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        _Writer(book, overview, say).write()
    return file.getvalue()


class _Writer:
    def __init__(self, book: Any, overview: Overview, say: Translator) -> None:
        self._book, self._styles, self._overview, self._say = book, Styles(book), overview, say
        self._tables, self._wording = Tables(overview, say), Wording(overview, say)

    def write(self) -> None:
        overview, tables, say, titles = self._overview, self._tables, self._say, self._wording.headings
        summary = self._sheet(say("Summary"))
        complaints = [*overview.complaints, *overview.undated_complaints]
        rows = [[*self._row(one.mention), one.pages] for one in complaints]
        self._list(titles["complaints"], Table([*self._headers(), say("Pages that say it")], rows))
        self._summary(summary)
        if overview.competitors:
            self._competitors()
        self._list(titles["linked_pages"], tables.linked_pages())
        self._list(titles["publishers"], tables.publishers())
        self._list(say("Kinds of publisher"), tables.kinds())
        self._list(say("New, reworded and lost"), self._developments())
        headers = [*self._headers(), say("Counted as"), say("Links to"), say("Source")]
        rows = [
            [
                *self._row(one),
                tables.standings[one.standing],
                Address(one.link) if one.link else None,
                one.source,
            ]
            for one in overview.mentions
        ]
        self._list(say("All mentions"), Table(headers, rows))

    def _sheet(self, name: str) -> Sheet:
        return Sheet(self._book, name, self._styles)

    def _list(self, name: str, table: Table) -> Sheet:
        sheet = self._sheet(name)
        sheet.add_list(table)
        return sheet

    def _summary(self, sheet: Sheet) -> None:
        overview, say, wording = self._overview, self._say, self._wording
        months = self._list(wording.headings["months"], self._tables.months())
        sheet.add_title(wording.title())
        sheet.add_lines([" · ".join(wording.dateline()), *wording.summary(), *wording.not_looked_for()])
        sheet.add_table(self._tables.counted_apart())
        count = len(overview.figures.months)
        sheet.add_chart(say("Mentions by month"), months.stacked_bars(0, count, _TONE))
        sheet.add_chart(say("Referring sites by month"), months.lines(0, count, _SITES))
        sheet.add_lines([*wording.method(), *map(str, citations(overview.sources, say))])

    def _competitors(self) -> None:
        sheet, by_month = (
            self._sheet(self._wording.headings["competitors"]),
            self._tables.competitors_by_month(),
        )
        sheet.add_table(self._tables.competitors())
        top = sheet.add_table(by_month)
        colours = dict(zip(range(1, len(by_month.headers)), _BRANDS, strict=False))
        sheet.add_chart(self._say("Mentions by month"), sheet.lines(top, len(by_month.rows), colours))

    def _developments(self) -> Table:
        overview, say = self._overview, self._say
        found = {"new": overview.new, "reworded": overview.reworded, "lost": overview.lost}
        return Table(
            [say("What happened"), say("Noticed"), say("Passage"), say("Old wording"), *self._headers()[2:]],
            [
                [
                    self._wording.headings[kind],
                    one.noticed,
                    one.passage,
                    one.old_passage,
                    *self._row(one.mention)[2:],
                ]
                for kind, developments in found.items()
                for one in developments
            ],
        )

    def _headers(self) -> Sequence[str]:
        say = self._say
        about = (say("Publisher"), say("Kind"), say("Author"), say("Title"), "URL", "ID")
        return [say("Passage"), say("Polarity"), say("Published"), say("Found"), *about]

    def _row(self, entry: Entry) -> list[Value]:
        about = (
            entry.publisher or entry.site,
            self._tables.kind(entry.publisher_kind),
            entry.author,
            entry.title,
        )
        polarity = self._tables.sides[entry.polarity]
        return [entry.passage, polarity, entry.published, entry.found, *about, Address(entry.url), entry.id]
