"""The candidates that the ranker offers, and small pages, which the corpus lacks."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.passages import find_passage, find_passages
from webref.analysis.passages.patterns import substance
from webref.page import Page

PARTS = [
    "<p>",
    "<li>",
    "<br>",
    "<h2>",
    "</h2>",
    "<td>",
    "It flies. ",
    "凧は、",
    "Plans",
    " / ",
    "[Kite]",
    "[<img>]",
]


def page_of(html):
    html = html.replace("[", '<a href="https://kite.example/">').replace("]", "</a>")
    return Page(html, "https://referrer.example/")


def passage_in(html):
    page = page_of(html)
    return find_passage(page, page.links)


@given(st.lists(st.sampled_from(PARTS), max_size=14))
def test_chances_add_up_and_no_text_is_told_twice(parts):
    page = page_of("".join(parts) + "<p>I like [Kite] a lot.")
    spans = []
    for passage in find_passages(page, page.links).distinct:
        best = passage.candidates[0]
        assert sum(each.chance for each in passage.candidates) == pytest.approx(1)
        assert (passage.text, passage.confidence) == (
            " ".join(page.text[best.start : best.end].split()),
            best.chance,
        )
        spans.append(best[:2])
    assert spans and all(one[1] <= other[0] for one, other in pairwise(sorted(spans)))


def test_an_entry_is_surer_than_the_end_of_running_text():
    entry = passage_in("<ul><li>Top Shop - Tops<li>[Kite Forest] - Plans<li>Yarn Barn - Yarn</ul>")
    prose = passage_in("<p>I got a plan from [Kite Forest]. It took a week. The paper was thin. So I wait.")
    assert entry.confidence > 0.8 > prose.confidence
    assert len({each.end for each in prose.candidates}) > 2


@pytest.mark.parametrize(
    "text",
    [
        "Good review of [the lamp].",
        "[Home] is a fine film.",
        "I saw it on [Twitter] today.",
        "[凧の森]は便利",
    ],
)
def test_a_short_remark_on_a_small_page_is_said(text):
    passage = passage_in(f"<p>{text}")
    assert (passage.text, substance(passage.pattern)) == (text.replace("[", "").replace("]", ""), "said")


@pytest.mark.parametrize("html", ["[Kite Forest]", "<ul><li>[Kite Forest]</ul>", "<p>3. [Kite Forest]"])
def test_an_anchor_alone_is_a_title(html):
    assert substance(passage_in(html).pattern) == "title"


def test_a_download_link_keeps_its_entry():
    entry = "<h3>{}</h3><p>A box kite in four sheets.<p>{}"
    other = '<a href="https://one.example/">Download</a>'
    page = page_of(
        entry.format("Sled", other) + entry.format("Cody", "[Download]") + entry.format("Delta", other)
    )
    assert find_passage(page, page.links[1:2]).text == "Cody A box kite in four sheets."
