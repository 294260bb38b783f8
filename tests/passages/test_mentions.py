"""Every distinct passage of a page, for links and names."""

import re

import pytest

from webref.analysis.passages import MAX_MENTIONS, find_passages
from webref.analysis.passages.patterns import substance
from webref.page import Occurrence, Page

METHODS = pytest.mark.parametrize("method", ["full", "paper"])


def passages(html, method="full", name="Kitely"):
    page = Page(html, "https://referrer.example/")
    links = [link for link in page.links if "kite.example" in link.url]
    names = [
        Occurrence(page.runs_between(*match.span())[0].element, *match.span(), match[0])
        for match in re.finditer(name, page.text)
    ]
    return find_passages(page, [*links, *names], method=method)


def texts(html, method="full", **options):
    return [passage.text for passage in passages(html, method, **options).distinct]


def entries(count):
    link = '<a href="https://kite.example/{0}">Plan {0}</a>'
    return "<ul>" + "".join(f"<li>{link.format(n)} - A box kite for light winds." for n in range(count))


@METHODS
def test_each_entry_is_a_mention(method):
    assert texts(entries(41), method) == [f"Plan {n} - A box kite for light winds." for n in range(41)]


def test_mentions_stop_at_the_limit():
    assert len(texts(entries(MAX_MENTIONS + 5))) == MAX_MENTIONS


@METHODS
def test_names_and_links_come_in_the_pages_order(method):
    html = (
        "<p>I ordered a reel from Kitely.<h2>Later</h2>"
        '<p>My line came from <a href="https://kite.example/">the same shop</a> in May.'
    )
    assert texts(html, method) == ["I ordered a reel from Kitely.", "My line came from the same shop in May."]


@METHODS
def test_no_words_are_told_twice(method):
    html = "<p>Kitely sells reels, and Kitely sells line. Kitely is slow. It is cheap. I like Kitely."
    assert " ".join(texts(html, method)) == html.removeprefix("<p>")


def test_commenters_who_agree_are_each_heard():
    comment = "<li class=comment><b>{}</b><p>Kitely lost my order.</li>"
    html = "<h1>Reels</h1><ol class=comments>" + comment.format("Ann") + comment.format("Bo")
    assert texts(html) == ["Kitely lost my order."] * 2


def test_a_text_that_the_page_repeats_is_told_once():
    assert texts("<div><p>Kitely lost my order.</div><h2>Again</h2>" * 2) == ["Kitely lost my order."]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Kitely lost my order.", "said"),
        ('<p>Powered by <a href="https://kite.example/">Kitepress</a>', "furniture"),
    ],
)
def test_the_pattern_tells_what_is_really_said(html, expected):
    assert substance(passages(html).most_telling.pattern) == expected
