"""PDF: one `<section data-page>` for each page, with the paragraphs and rows that start on it."""

import re
from html import escape
from typing import Any

from webref.bounded.allowances import Task, bounded
from webref.errors import PageError
from webref.page import limits
from webref.page.formats.resource import Resource
from webref.page.model import Page

_READING = Task("the PDF", f"{__package__}.pdf_layout.worker:read", limits.MAX_PDF_SECONDS, is_isolated=True)
_OBJECT = re.compile(rb"\d \d+ obj\b")
# An apology is a few sentences, whatever menus stand round it.
_LONGEST_STAND_IN = 1000


class PdfText(Page):
    """A page that was made from a PDF, and so has no scripts or layout for a browser to add."""

    def __init__(self, html: str, url: str, scans: list[int], page_count: int) -> None:
        super().__init__(html, url)
        self.scans = scans  # the numbers of the pages that are pictures
        self.page_count = page_count

    @property
    def unread(self) -> str | None:
        """Why some or all of its text is missing."""
        if not self.scans:
            return None
        if len(self.scans) == self.page_count:
            return "the PDF is a scan, or has no text that can be read"
        listed = ", ".join(map(str, self.scans[:10])) + (", …" if self.scans[10:] else "")
        return f"the PDF has scanned pages, with no text that can be read: {listed}"


def read(resource: Resource) -> PdfText | None:
    """To be compared: a scanned page is one paragraph, which differs when the picture does."""
    return _page(resource, tell_scans=True) if resource.is_pdf else None


def read_text(resource: Resource) -> PdfText | None:
    """To be analysed: only the document's own words."""
    if not resource.is_pdf:
        return None
    page = _page(resource, tell_scans=False)
    if page.unread and (len(page.scans) == page.page_count or not page.text):
        raise PageError(page.unread)
    return page


def _page(resource: Resource, *, tell_scans: bool) -> PdfText:
    reading = _reading(resource.body)
    scans = {number: digest for number, digest in enumerate(reading["scans"], 1) if digest}
    if not (scans or any(reading["pages"]) or reading["header"] or reading["footer"]):
        raise PageError("the PDF is blank or damaged: it has no text or pictures")
    told = {
        number: f"<p>Scanned page with no readable text (picture {scans[number]})</p>" for number in scans
    }
    sections = "".join(
        f'<section data-page="{number}">{markup}{told.get(number, "") if tell_scans else ""}</section>'
        for number, markup in enumerate(reading["pages"], 1)
    )
    html = (
        f"<!doctype html><title>{escape(reading['title'] or '')}</title><header>{reading['header']}</header>"
        f"{sections}<footer>{reading['footer']}</footer>"
    )
    return PdfText(html, resource.url, list(scans), len(reading["pages"]))


def _reading(body: bytes) -> dict[str, Any]:
    """In a process of its own: a small file can make PDFium spin, swell or crash."""
    end = body.rfind(b"%%EOF")
    if end < 0 or _OBJECT.search(body, end):  # PDFium would read what is there, and the rest seem removed
        raise PageError("the PDF is damaged: it is cut short")
    reading: dict[str, Any] = bounded(_READING, body)
    return reading


def refuse_stand_in(resource: Resource, page: Page | None) -> None:
    """Raises PageError for an error page in place of a PDF. A page about the file has its name as title."""
    is_data = resource.named_type not in (None, "application/pdf", "text/html")
    if not resource.promises_pdf or isinstance(page, PdfText) or (page and is_data):
        return
    if page is None:
        raise PageError("the PDF is damaged: it does not start as a PDF does")
    title, own_text = page.title or "", len(page.text) - sum(link.end - link.start for link in page.links)
    if own_text < _LONGEST_STAND_IN and ".pdf" not in title.lower():
        words = " ".join((title or page.text[:200]).split())[:80]
        raise PageError(f"a web page came in place of the PDF: {words}" if words else "the PDF is empty")
