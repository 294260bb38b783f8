import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.page import Page
from webref.page.headings import Headings
from webref.page.structure import records_at


def records(html, text):
    page = Page(html, "https://kite.example/")
    return [
        (each.kind, each.title, each.link and each.link.get("href"), page.text[each.start : each.end].split())
        for each in records_at(page, page.text.index(text))
    ]


def path(html, text):
    page = Page(html, "https://kite.example/")
    return page.derived(Headings).path(page.text.index(text))


@pytest.mark.parametrize(
    ("html", "kind", "link"),
    [
        (
            "<div class=c><h3><a href=/r>Red</a></h3><p>¥2,480</div><div class=c><h3>Blue</h3></div>",
            "card",
            "/r",
        ),
        (
            "<div><div><p class=itemName>Red<p>¥2,480</div><div><p class=itemName>Blue<p>¥9</div></div>",
            "card",
            None,
        ),
        ("<div><a href=/r><div>Red</div><div>¥2,480</div></a></div><div>Blue</div>", "card", "/r"),
        ("<ul><li><a href=/r>Red</a> ¥2,480<li>Blue ¥900</ul>", "list_entry", "/r"),
        ("<table><tr><th>Red<td>¥2,480<tr><th>Blue<td>¥900</table>", "row", None),
        ("<dl><dt>Blue<dd>¥900<dt><a href=/r>Red</a><dd>¥2,480<dt>Green</dl>", "pair", "/r"),
        ("<h2>Blue</h2><p>¥900<h2>Red</h2><p>¥2,480<h2>Green</h2>", "section", None),
        (
            "<a href=/b>Blue</a><br>¥900<br><a href=/r>Red</a><br>¥2,480<br><a href=/g>Green</a>",
            "typed_entry",
            "/r",
        ),
    ],
)
def test_each_kind_of_record_has_its_title_and_nothing_of_its_neighbours(html, kind, link):
    assert records(html, "¥2,480") == [(kind, "Red", link, ["Red", "¥2,480"])]


def test_entries_typed_with_bullets_keep_their_wrapped_lines():
    html = "<p>・凧の教室<br>四月に開きます<br>・型紙の配布<br>五月から</p>"
    assert records(html, "四月") == [("typed_entry", "・凧の教室", None, ["・凧の教室", "四月に開きます"])]


def test_a_cards_title_need_not_come_first_and_a_button_is_not_its_link():
    card = (
        "<article><p>1 May<h3><a href=/{0}>{0}</a></h3><p>{1}</p><a href=/cart>Add to the cart</a></article>"
    )
    ((_, title, link, _),) = records(card.format("Red", "¥2,480") + card.format("Blue", "¥900"), "¥2,480")
    assert (title, link) == ("Red", "/Red")


def test_records_come_innermost_first():
    html = "<h1>Shop</h1><h2>Kites</h2><ul><li>Red<table><tr><td>Small<td>¥2,480</table><li>Blue</ul>"
    assert [title for _, title, *_ in records(html, "¥2,480")] == ["Small", "Red", "Kites", "Shop"]


def test_wrapped_prose_and_a_layout_table_are_no_records():
    assert records("<p>We fly kites<br>on the beach.</p>", "beach") == []
    assert records("<table><tr><td>Menu<td><table><tr><td>On the beach</table></table>", "beach") == []


@pytest.mark.parametrize(
    ("html", "headings"),
    [
        (
            "<h1>Terms</h1><h2>Fees</h2><h3>Late</h3><p>a<h2>Data</h2><h3>Sharing</h3><p>HERE",
            ["Terms", "Data", "Sharing"],
        ),
        ("<h1>Terms</h1><section><h2>Fees</h2><p>a</section><p>HERE", ["Terms"]),
        ("<h2>News</h2><div><h2>Card</h2><p>a</div><p>HERE", ["News"]),
        ("<article><header><h2>Post</h2><p>1 May</header><p>HERE</article>", ["Post"]),
        ("<div><div class=box-head><div><h2>Post</h2></div><p>1 May</div><p>HERE</div>", ["Post"]),
        ("<p>HERE<h2>Later</h2>", []),
    ],
)
def test_the_heading_path(html, headings):
    assert path(html, "HERE") == headings


PIECES = (
    "<h1> <h2> </h2> <div> </div> <li> <dt> <dd> <table><tr><td> <td> <br> <p> <a\thref=/x> </a> ・凧 kite"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=30))
def test_every_record_holds_its_position_and_its_title(pieces):
    page = Page("".join(pieces), "https://kite.example/")
    for run in page.runs:
        for record in records_at(page, run.start):
            assert record.start <= run.start < record.end
            assert record.title in page.text[record.start : record.end]
