"""Which files are read, and why the others are not."""

import re
from dataclasses import replace

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.pdfs.made import drawn, scanned, spinning, swelling, typeset
from tests.support import html
from webref.errors import PageError
from webref.page.decoding import decode, decode_page
from webref.page.formats import pdf

URL = "https://ferry.example/fares.pdf"
FARES = typeset(["Fares rise in May."])
MENU = "".join(f'<a href="/{n}">Department number {n}</a> ' for n in range(100))


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (FARES, "application/octet-stream"),
        (b"<b>Warning</b>: headers sent\n" + FARES, "text/html"),
        (typeset(["Fares rise in May."], encrypt=StandardEncryption("", "owner", canCopy=0)), ""),
    ],
    ids=["untyped", "after a warning", "owner's password"],
)
def test_a_pdf_is_known_by_its_content(body, content_type):
    page, kind = decode(body, content_type, "https://ferry.example/get?id=1")
    assert (kind, page.text_of(page.css('body > section[data-page="1"] > p')[-1])) == (
        "pdf",
        "Fares rise in May.",
    )


REFUSED = {
    "encrypted": (lambda: typeset(["Secret"], encrypt="password"), "the PDF is encrypted"),
    "cut": (lambda: FARES[:-200], "the PDF is damaged: it is cut short"),
    "garbled": (lambda: b"%PDF-1.7\nnothing\n%%EOF", "the PDF is damaged"),
    "other bytes": (lambda: b"\0\1\2", "the PDF is damaged: it does not start as a PDF does"),
    "blank": (lambda: drawn([]), "the PDF is blank"),
    "long": (lambda: drawn(*[[]] * 501), "more than 500 pages: the PDF is too large"),
    "swelling": (swelling, "the PDF takes too much memory"),
    "scan": (lambda: scanned(1, 2), "the PDF is a scan"),
    "error page": (
        lambda: html(f"{MENU}<p>It moved.", "Oops").encode(),
        "a web page came in place of the PDF: Oops",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_a_reason(name):
    make, reason = REFUSED[name]
    with pytest.raises(PageError, match=re.escape(reason)):
        decode_page(make(), "application/pdf", URL)


def test_one_that_takes_too_long(monkeypatch):
    monkeypatch.setattr(pdf, "_READING", replace(pdf._READING, seconds=0.2))
    with pytest.raises(PageError, match="the PDF takes too long"):
        decode_page(spinning(), "application/pdf", URL)


@pytest.mark.parametrize(
    "page", [html("<p>Uploaded in May", "File:Fares.pdf"), html("<p>Fares rise. " * 200)]
)
def test_a_real_page_at_a_pdfs_address_is_a_page(page):
    assert decode(page.encode(), "text/html", URL)[1] == "page"


def test_scanned_pages_are_named_and_add_no_words_to_what_is_analysed():
    page = decode_page(scanned("Fares rise in May.", 1), "application/pdf", URL)
    assert page.text == "Fares rise in May."
    assert page.unread == "the PDF has scanned pages, with no text that can be read: 2"
