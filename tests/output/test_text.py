"""What came from the web stays text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from webref.output import markdown
from webref.text.cleaning import for_cell, for_html, one_line, printable, storable

ODD = "a\0\x1b\x9b\n\u202e\u200b\ud800\uffff　👩\u200d💻"


@pytest.mark.parametrize(
    ("clean", "cleaned"),
    [
        (printable, "a        　👩\u200d💻"),
        (one_line, "a 👩\u200d💻"),
        (for_html, ODD.replace("\u202e", "")),
        (for_cell, "a  \x9b\n\u202e\u200b\ufffd 　👩\u200d💻"),
        (storable, "a\ufffd\x1b\x9b\n\u202e\u200b\ufffd\uffff　👩\u200d💻"),
    ],
    ids=["printable", "one_line", "for_html", "for_cell", "storable"],
)
def test_each_format_loses_only_what_it_must(clean, cleaned):
    assert clean(ODD) == cleaned


@given(st.text(st.characters()))
def test_printable_text_is_one_line_of_xml_and_keeps_its_positions(text):
    element = etree.Element("text")
    element.text = f"<{printable(text)}>"
    assert etree.fromstring(etree.tostring(element)).text.splitlines() == [element.text]
    assert len(printable(text)) == len(text)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("- 1. *a* <b> [c]", r"\- 1\. \*a\* \<b\> \[c\]"),
        ("@all www.a.example http://b :tada:", r"\@all www\.a.example http\://b \:tada:"),
        ("Plain: 3.5 (or so), well-known.", "Plain: 3.5 (or so), well-known."),
    ],
)
def test_markdown_escapes_markup_mentions_and_bare_links(text, escaped):
    assert markdown.escape(text) == escaped


def test_a_markdown_link_leads_where_its_url_does():
    assert (
        markdown.link("a", "http://[2001:db8::1]/a (b)?c&copy;")
        == "[a](http://[2001:db8::1]/a%20%28b%29?c&amp;copy;)"
    )
    assert markdown.link("a", None) == "a"
