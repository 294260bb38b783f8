import gzip

import pytest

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
