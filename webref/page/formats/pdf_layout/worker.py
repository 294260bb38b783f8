"""Reads one PDF. Only a worker process loads this."""

import re
from contextlib import suppress
from html import escape
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from webref.errors import PageError
from webref.page import limits
from webref.page.formats.pdf_layout.columns import Row, arrange
from webref.page.formats.pdf_layout.lines import Line, Span, lines_of, plain
from webref.page.formats.pdf_layout.margins import take_margins
from webref.page.formats.pdf_layout.paragraphs import Paragraph, paragraphs_of
from webref.page.formats.pdf_layout.sheets import is_picture, picture_digest, read_sheet
from webref.page.formats.pdf_layout.wording import Wording
from webref.text.cleaning import one_line

# More letters than a stamp or a page number on a scan.
_LETTERS_OF_A_TEXT = 100
# What programs write where nobody gave a title.
_NO_TITLE = re.compile(
    r"\W*(?:untitled|無題|about:blank|anonymous|(?:slide|スライド|document|文書) ?\d*|PowerPoint .*)?\W*"
    r"|Microsoft \w+ - .*|.*\.[a-z]{2,4}x?|\w+://.*",
    re.I,
)
_WRITTEN_ADDRESS = re.compile(r"(https?://[\w!#-'*-;=?@~]*[\w/=#-])", re.ASCII)


def read(body: bytes) -> dict[str, Any]:
    """`title`, the markup of `header`, `footer` and `pages`, and in `scans` a digest or None a page."""
    try:
        with pdfium.PdfDocument(body) as document:
            return _read(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PageError("the PDF is encrypted, and needs a password or a key") from None
        raise PageError("the PDF is damaged") from None


def _read(document: pdfium.PdfDocument) -> dict[str, Any]:
    limits.refuse_over(limits.MAX_PDF_PAGES, len(document), "pages: the PDF is too large")
    pages, scans, bare_links, letters = [], [], [], 0
    for number, page in enumerate(document, 1):
        sheet = read_sheet(page, number)
        letters += len(sheet.glyphs)
        limits.refuse_over(limits.MAX_PDF_LETTERS, letters, "letters: the PDF is too large")
        is_scan = len(sheet.glyphs) < _LETTERS_OF_A_TEXT and is_picture(page, bool(sheet.glyphs))
        scans.append(picture_digest(page) if is_scan else None)
        pages.append(lines_of(sheet))
        bare_links.append("".join(f'<p><a href="{escape(href)}"></a></p>' for href in sheet.bare_links))
        page.close()
    wording = Wording(line for lines in pages for line in lines)
    headers, footers = take_margins(pages)
    blocks = paragraphs_of([part for lines in pages for part in arrange(lines)])
    heading = _first_heading([each for each in blocks if isinstance(each, Paragraph) and _page_of(each) == 1])
    on_page = {number: list(group) for number, group in groupby(blocks, _page_of)}
    return {
        "title": _stated_title(document) or (heading and plain(wording.join(heading.lines))),
        "header": "".join(f"<p>{_inline(line.spans)}</p>" for line in headers),
        "footer": "".join(f"<p>{_inline(line.spans)}</p>" for line in footers),
        "pages": [
            _markup(on_page.get(n, []), wording, heading) + bare for n, bare in enumerate(bare_links, 1)
        ],
        "scans": scans,
    }


def _page_of(block: Paragraph | Row) -> int:
    """Where it starts."""
    return (block.cells[0] if isinstance(block, Row) else block.lines)[0].page


def _stated_title(document: pdfium.PdfDocument) -> str | None:
    with suppress(UnicodeError):
        title = one_line(document.get_metadata_value("Title"))
        return None if _NO_TITLE.fullmatch(title[:500]) else title
    return None


def _first_heading(paragraphs: list[Paragraph]) -> Paragraph | None:
    """The largest, or else a centred line: a Japanese notice often has only one size of type."""
    if headings := [each for each in paragraphs if each.is_heading and len(each.lines[0].text) > 1]:
        return max(headings, key=lambda each: round(each.lines[0].size))
    return next((each for each in paragraphs[:10] if _is_centred(each.lines[0])), None)


def _is_centred(line: Line) -> bool:
    before, after = line.start - line.paper.left, line.paper.right - line.end
    return len(line.text) > 3 and abs(before - after) < 2 * line.size and before > (line.end - line.start) / 4


def _markup(blocks: list[Paragraph | Row], wording: Wording, title: Paragraph | None) -> str:
    def element(block: Paragraph | Row) -> str:
        if isinstance(block, Row):
            return f"<tr>{''.join(f'<td>{_inline(wording.join(cell))}</td>' for cell in block.cells)}</tr>"
        tag = "h1" if block is title else "h2" if block.is_heading and len(block.lines) < 4 else "p"
        return f"<{tag}>{_inline(wording.join(block.lines))}</{tag}>"

    return "".join(
        ("<table>{}</table>" if is_table else "{}").format("".join(map(element, group)))
        for is_table, group in groupby(blocks, lambda block: isinstance(block, Row))
    )


def _inline(spans: list[Span]) -> str:
    """An address that is written out is a link too, as PDF viewers make it."""
    linked: list[Span] = []
    for text, href in spans:
        parts = [text] if href else _WRITTEN_ADDRESS.split(text)
        linked += ((part, part if index % 2 else href) for index, part in enumerate(parts))
    return "".join(
        f'<a href="{escape(href)}">{escape(text)}</a>' if href else escape(text) for text, href in linked
    )
