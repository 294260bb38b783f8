"""What the form shows of a page, and the selectors that a click makes."""

import pytest

from tests.support.project import NEW_YEAR
from webref.page import Page
from webref.watching import Site
from webref.watching.marking import MarkedPage, Opening, Text, match_counts
from webref.watching.selectors import match_count, narrow

URL = "https://shop.example/"
# Each has the part as {0}, what comes in before it as {1}, and a name that the next build changes as {2}.
PAGES = {
    "id": '{1}<div><p>Other</p></div><div id="stock"><p>{0}</p></div>',
    "made-up id": '{1}<div class="box">x</div><div id="w{2}" class="css-{2} box stock is-open">{0}</div>',
    "inside a name": '<nav><b class="v">x</b> y</nav>{1}<div id="kite"><i>a</i> <b class="v">{0}</b></div>',
    "row": "<table>{1}<tr><td>Size</td><td>L</td></tr><tr><td>Stock</td><td>{0}</td></tr></table>",
    "term": "<dl>{1}<dt>寸法</dt><dd>大</dd><dt>在庫</dt><dd>{0}</dd></dl>",
    "under a heading": "{1}<h2>Hours</h2><p>Nine</p><h2>Stock</h2><p>{0}</p>",
    "in a section": "{1}<div><h2>Hours</h2><p>Nine</p></div><div><h2>Stock</h2><p>{0}</p></div>",
    "card": '<ul>{1}<li><a href="/a">Red</a> <b class="p">1</b></li>'
    '<li><a href="/b">Blue</a> <b class="p">{0}</b></li></ul>',
    "entry": "<h2>Kites</h2><ul>{1}<li>A<li>B<li><a href='/blue'>{0}</a></ul>",
    "own label": "{1}<p>Hours: nine</p><p>Stock: {0}</p>",
}
BEFORE = {"row": "<tr><td>Colour</td><td>Red</td></tr>", "term": "<dt>色</dt><dd>赤</dd>"}
BEFORE["card"] = BEFORE["entry"] = '<li><a href="/c">Green</a> <b class="p">5</b></li>'


def choices_at(html, words):
    page, parts = MarkedPage(html, URL, "page"), []
    for piece in page.pieces(Site(url=URL), NEW_YEAR):
        if isinstance(piece, Text) and words in piece.text:
            return page.choices(parts[-1])
        parts = [*parts, piece.part] if isinstance(piece, Opening) else parts if piece else parts[:-1]
    raise AssertionError(words)


def marks(html, **options):
    pieces = MarkedPage(html, URL, "page").pieces(Site.read({"url": URL, **options}), NEW_YEAR)
    return [(piece.mark, piece.text.strip()) for piece in pieces if isinstance(piece, Text) and piece.mark]


@pytest.mark.parametrize("name", PAGES)
def test_a_selector_outlasts_new_text_new_neighbours_and_a_new_build(name):
    choice = choices_at(PAGES[name].format("plenty", "", "1x9f4"), "plenty")[0]
    later = PAGES[name].format("none left", BEFORE.get(name, "<div><p>Sale</p></div><p>Now on</p>"), "7k2q8")
    assert narrow(Page(later, URL), (choice.selector,), ()).text.removeprefix("Stock: ") == "none left"
    assert choice.basis != "position"


def test_a_list_is_not_known_by_todays_headline():
    html = "<p>Top</p><div>{}</div>".format(
        "".join(f"<div><h3>Story {n}</h3><p>Text</p></div>" for n in "AB")
    )
    page = MarkedPage(html, URL, "page")
    [choice] = page.choices(page.page.find("div")[0].index)
    assert (
        "Story" not in choice.selector
        and choice.basis == "position"
        and match_count(page.page, [choice.selector]) == [1]
    )


def test_all_that_are_like_a_part_are_offered_too():
    like = choices_at(PAGES["card"].format("plenty", "", ""), "plenty")[1]
    assert (like.selector, like.matches) == (".p", 2)


def test_every_part_of_odd_markup_gets_a_selector_that_matches_once():
    html = '<o:p>a<b>b</b></o:p><p class=\'a"b 9 é\'>c "d": 1<p>e\u00a0f: 2'
    html += "<table><tr><th>\\</th><td>g<x-y>h</x-y></table>"
    page = MarkedPage(html, URL, "page")
    parts = [piece.part for piece in page.pieces(Site(url=URL), NEW_YEAR) if isinstance(piece, Opening)]
    assert match_count(page.page, [page.choices(part)[0].selector for part in parts]) == [1] * 8


def test_each_piece_of_text_is_marked_as_a_visit_would_treat_it():
    html = (
        '<nav><a href="/">Home</a></nav><main><p>Kite ¥900 <i>Advert</i> packed by Aoi</p>'
        "<p>Posted 3 minutes ago</p><p>Served by the quay, ¥5</p></main>"
    )
    assert marks(html, drop="i", ignore_words="packed by *", ignore="served") == [
        ("noise", "Home"),
        ("watched", "Kite ¥900"),
        ("out", "Advert"),
        ("ignored", "packed by Aoi"),
        ("watched", "Posted"),
        ("noise", "3 minutes ago"),
        ("ignored", "Served by the quay, ¥5"),
    ]
    assert [text for mark, text in marks(html, include="//i/text()") if mark != "out"] == ["Advert"]
    counts = match_counts([MarkedPage(html, URL, "page")], Site(url=URL, include=("p", "#no"), drop=(".no",)))
    assert (counts["include"], counts["drop"]) == ({"p": 3, "#no": 0}, {".no": 0})
