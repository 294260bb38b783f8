"""Which column headings a cell of a table stands under."""

from itertools import islice

from webref.page.model import Page
from webref.page.outline import Element

_MOST_HEADER_ROWS = 4
_MOST_COLUMNS = 100


def column_headings(page: Page, row: Element, offset: int) -> list[Element]:
    """The cells above a position in this row, from the top. The table's own title is none."""
    table = next((up for up in islice(row.ancestors(), 2) if up.tag == "table"), None)
    place = next((n for n, cell in enumerate(row.children) if cell.start <= offset < cell.end), None)
    if table is None or place is None or len(row.children) < 2:
        return []
    # Counted from the right, since cells on the left often span several rows.
    from_right = sum(_span(cell, "colspan") for cell in row.children[place : place + _MOST_COLUMNS])
    above = (line[-from_right] for line in page.derived(_header, table) if from_right <= len(line))
    return [cell for cell in dict.fromkeys(above) if cell.start < row.start]


def _header(page: Page, table: Element) -> list[list[Element]]:
    """The leading rows of `th` cells, or else the first row, with one entry for each column."""
    sections = (each for each in table.children[:4] if each.tag in ("thead", "tbody"))
    rows = [row for section in sections for row in section.children[:_MOST_HEADER_ROWS]]
    lines: list[list[Element]] = []
    reaching: list[tuple[Element, int]] = []  # each column's last cell, and the last row that it covers
    for number, row in enumerate(rows[:_MOST_HEADER_ROWS]):
        if lines and not all(cell.tag == "th" for cell in row.children if cell.end > cell.start):
            break
        cells = (cell for cell in row.children for _ in range(_span(cell, "colspan")))
        line = [(cell, number + _span(cell, "rowspan") - 1) for cell in islice(cells, _MOST_COLUMNS)]
        for column, (cell, last) in enumerate(reaching):
            if last >= number:
                line.insert(column, (cell, last))
        reaching = line
        if len({cell for cell, _ in line}) > 1:
            lines.append([cell for cell, _ in line])
    return lines


def _span(cell: Element, name: str) -> int:
    written = cell.get(name).strip()
    return min(max(int(written[:3]), 1), _MOST_COLUMNS) if written.isdecimal() else 1
