import gzip

import pytest

from webref.analysis.changes.context import context_at
from webref.errors import PageError
from webref.page.decoding import decode, decode_page

SITE = "https://lamp.example/"
PAGE = b"<html><p>A <b>lamp</b></p></html>"
FEED = b"<rss><channel><item><title>A lamp</title></item></channel></rss>"


@pytest.mark.parametrize(
    ("body", "content_type", "name", "kind", "text"),
    [
        (PAGE, "Text/HTML; charset=utf-8", "", "page", "A lamp"),
        (PAGE, "application/xhtml+xml", "", "page", "A lamp"),
        (PAGE, "application/octet-stream", "", "page", "A lamp"),
        (b"<p>A lamp", "application/octet-stream", "a.html", "page", "A lamp"),
        (b"<p>A lamp", "", "a.txt", "page", "A lamp"),
        (PAGE, "text/csv", "a.csv", "page", "A lamp"),
        (PAGE, "text/plain", "a.html", "text", PAGE.decode()),
        (b'{"lamp": 1}', "application/ld+json", "", "text", "lamp: 1"),
        (FEED, "text/html", "", "feed", "A lamp"),
        (FEED, "application/octet-stream", "", "feed", "A lamp"),
    ],
)
def test_the_kind_follows_the_type_then_the_name_then_the_start(body, content_type, name, kind, text):
    page, found = decode(body, content_type, SITE + name)
    assert (found, page.text.strip()) == (kind, text)


@pytest.mark.parametrize(
    ("body", "content_type"),
    [(b"\x89PNG", "text/html"), (b"\x01\x02<html>", "application/zip"), (FEED, "application/rss+xml")],
)
def test_what_is_no_page_is_refused_with_its_type(body, content_type):
    with pytest.raises(PageError, match="not an HTML page") as refusal:
        decode_page(body, content_type, SITE)
    assert content_type in str(refusal.value)


def test_a_compressed_file_is_no_page_whatever_it_holds():
    with pytest.raises(PageError, match="application/gzip"):
        decode_page(gzip.compress(PAGE), "application/gzip", SITE + "a.html.gz")


def test_a_given_encoding_overrules_the_header():
    body = "<p>机の上の照明".encode("euc_jp")
    assert decode_page(body, "text/html; charset=iso-8859-1", SITE, "euc-jp").text.strip() == "机の上の照明"


CSV, JSON = "品名,価格\n凧,980\n糸,<100\n", '{"items": [{"name": "<p>凧</p>", "price": 980}], "open": true}'
XML = '<?xml version="1.0"?><stock><kite>3</kite><reel>0</reel></stock>'


@pytest.mark.parametrize(
    "sent_as", ["application/octet-stream", "text/html", "application/vnd.ms-excel", "text/plain", ""]
)
@pytest.mark.parametrize(
    ("body", "right_type"),
    [
        (CSV.encode(), "text/csv"),
        (CSV.encode("utf-16"), "text/csv"),
        (CSV.encode("cp932"), "text/csv"),
        (JSON.encode("utf-8-sig"), "application/json"),
        (XML.encode(), "application/xml"),
    ],
)
def test_data_is_read_as_under_its_right_type(body, right_type, sent_as):
    (page, kind), (right, _) = decode(body, sent_as, SITE + "get"), decode(body, right_type, SITE + "get")
    assert (kind, page.text) == ("text", right.text)
    assert "\n" in page.text


def test_a_site_that_was_read_by_its_stated_type_still_is():
    assert decode(JSON.encode(), "text/html", SITE, trusts_type=True)[1] == "page"
    assert decode(JSON.encode(), "text/plain", SITE, trusts_type=True)[0].text == JSON


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(PageError, match="application/octet-stream"):
        decode(b"\x7fELF\x02\x01\0\0", "application/octet-stream", SITE)


def test_a_stray_control_character_leaves_a_page_a_page():
    body = b"<!DOCTYPE html><title>Kites\x08</title><p>They fly well."
    assert decode_page(body, "text/html", "https://site.example/").text == "They fly well."


@pytest.mark.parametrize(
    ("text", "content_type", "context"),
    [
        ("町,感染者,死者\n山村,5,0\n港町,80,2", "text/plain", "町,感染者,死者"),
        ('Cases,,\n"Town, or city",2025,2026\nHill,5,0\nPort,80,2', "text/csv", '"Town, or city",2025,2026'),
        ("Town\tState\nPort\topen", "text/tab-separated-values", "Town State"),
        ("Hill,5,0\nPort,80,2", "text/csv", None),
        ("Dear all, hello\nWe are shut, alas", "text/plain", None),
    ],
)
def test_a_row_of_a_table_has_its_header_as_context(text, content_type, context):
    page = decode(text.encode(), content_type, SITE)[0]
    assert page.text.split() == text.split()
    assert context_at(page, len(page.text) - 1) == context
