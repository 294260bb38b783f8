"""One sheet of a workbook, filled from the top down. Text stays text in it."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from webref.output.links import href
from webref.output.sheets.values import to_cell
from webref.output.sheets.writers import write_text
from webref.report.overview.tables import Address, Table, Value, YearMonth, shown
from webref.text.folding import display_width

_A4 = 9
_NARROWEST, _WIDEST = 11, 60  # characters; a date needs ten
_LINE_COLUMNS, _LINE_HEIGHT = 6, 15
_CHART_SIZE = {"width": 720, "height": 300}
_CHART_ROWS = 16
# Excel's limits. Past them an address is plain text, and so is an earlier day.
_MAX_LINKS, _MAX_LINK = 65_000, 2_000
_FIRST_DAY = date(1900, 3, 1)


class Styles:
    def __init__(self, book: Any) -> None:
        def style(**options: object) -> Any:
            return book.add_format({"valign": "top", **options})

        head = {"bold": True, "font_color": "#ffffff", "bg_color": "#1d4e89", "text_wrap": True}
        self.title = style(bold=True, font_size=16, font_color="#1d4e89")
        self.header, self.number_header = style(**head), style(**head, align="right")
        self.text, self.link = style(text_wrap=True), style(font_color="#1d4e89", underline=1)
        self.number, self.share = style(num_format="#,##0"), style(num_format="0%")
        self.day = style(num_format="yyyy-mm-dd", align="left")
        self.month = style(num_format="yyyy-mm", align="left")


class Sheet:
    def __init__(self, book: Any, name: str, styles: Styles) -> None:
        self._book, self._sheet, self._styles = book, book.add_worksheet(name), styles
        self._row = self._links = 0
        self._widths: dict[int, int] = {}
        self._sheet.set_paper(_A4)
        self._sheet.fit_to_pages(1, 0)

    def add_title(self, text: str) -> None:
        self._sheet.hide_gridlines(2)
        self._text(0, text, self._styles.title)
        self._row += 1

    def add_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._sheet.merge_range(self._row, 0, self._row, _LINE_COLUMNS, "", self._styles.text)
            # Excel fits no row to a merged cell.
            self._sheet.set_row(self._row, _LINE_HEIGHT * (display_width(line) // 90 + 1))
            self._text(0, line, self._styles.text)
            self._row += 1
        self._row += 1

    def add_list(self, table: Table) -> None:
        """A table that has the sheet to itself."""
        self.add_table(table)
        self._sheet.set_landscape()
        self._sheet.freeze_panes(1, 0)
        self._sheet.repeat_rows(0)
        if not table.footer:
            self._sheet.autofilter(0, 0, len(table.rows), len(table.headers) - 1)

    def add_table(self, table: Table) -> int:
        """Returns the row of its headers."""
        top, styles = self._row, self._styles
        for column, (header, is_number) in enumerate(zip(table.headers, table.numeric, strict=True)):
            self._text(column, header, styles.number_header if is_number else styles.header)
            self._widen(column, header)
        for row in (*table.rows, *table.footer):
            self._row += 1
            for column, value in enumerate(row):
                self._write(column, value)
                self._widen(column, shown(value))
        self._row += 2
        return top

    def add_chart(self, title: str, chart: Any) -> None:
        chart.set_title({"name": title, "name_font": {"size": 12}})
        chart.set_size(_CHART_SIZE)
        self._sheet.insert_chart(self._row, 0, chart)
        self._row += _CHART_ROWS

    def stacked_bars(self, top: int, rows: int, colours: Mapping[int, str]) -> Any:
        """A chart of the table whose headers are in row `top`, with a colour for each column to draw."""
        looks = {column: {"fill": {"color": colour}, "gap": 40} for column, colour in colours.items()}
        return self._chart({"type": "column", "subtype": "stacked"}, top, rows, looks)

    def lines(self, top: int, rows: int, colours: Mapping[int, str]) -> Any:
        looks = {}
        for column, colour in colours.items():
            marker = {"type": "circle", "fill": {"color": colour}, "border": {"color": colour}}
            looks[column] = {"line": {"color": colour}, "marker": marker}
        return self._chart({"type": "line"}, top, rows, looks)

    def _chart(self, kind: Mapping[str, str], top: int, rows: int, looks: Mapping[int, Any]) -> Any:
        chart, name = self._book.add_chart(kind), self._sheet.name
        for column, look in looks.items():
            months, values = ([name, top + 1, at, top + rows, at] for at in (0, column))
            chart.add_series({"name": [name, top, column], "categories": months, "values": values, **look})
        chart.set_x_axis({"text_axis": True, "num_format": "yyyy-mm"})
        chart.set_y_axis({"min": 0, "major_gridlines": {"visible": True, "line": {"color": "#d9dee5"}}})
        chart.set_legend({"position": "bottom"})
        return chart

    def _write(self, column: int, value: Value) -> None:
        sheet, styles, place = self._sheet, self._styles, (self._row, column)
        if isinstance(value, Address):
            link = href(value.url)
            if link and len(link) <= _MAX_LINK and self._links < _MAX_LINKS:
                self._links += 1
                sheet.write_url(*place, link, styles.link)
            self._text(column, value.url, styles.link)
        elif isinstance(value, YearMonth):
            sheet.write_datetime(*place, value.first_day, styles.month)
        elif isinstance(value, date) and value >= _FIRST_DAY:
            sheet.write_datetime(*place, value, styles.day)
        elif isinstance(value, int | float):
            sheet.write_number(*place, value, styles.share if isinstance(value, float) else styles.number)
        elif value:
            self._text(column, str(value), styles.text)

    def _text(self, column: int, text: str, style: Any) -> None:
        write_text(self._sheet, self._row, column, str(to_cell(text) or ""), style)

    def _widen(self, column: int, text: str) -> None:
        width = min(max(display_width(text[:_WIDEST]) + 3, _NARROWEST), _WIDEST)
        if width > self._widths.get(column, 0):
            self._widths[column] = width
            self._sheet.set_column(column, column, width)
