import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.changes.visits import URL, Site, told
from webref.analysis.changes.blocks import split
from webref.page import Page


def blocks(html):
    return [(block.block_type, block.text) for block in split(Page(html, URL))]


def test_blocks_are_typed():
    html = (
        "<h2>Stock</h2><p>Rope is in.</p><ul><li><a href=/a>Price list</a></ul>"
        "<table><tr><td>Oar<td><div>$30</div></table><img src=/i/quay.jpg alt='The quay'>"
        "<video><source src=/tour.mp4></video><img src=/beacon.gif width=1>"
    )
    assert blocks(html) == [
        ("heading", "Stock"),
        ("paragraph", "Rope is in."),
        ("link", "Price list"),
        ("row", "Oar\t$30"),
        ("image", "The quay"),
        ("media", "tour.mp4"),
    ]


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("長い説明の<br>続きです。<br><br>別の話題です。", ["長い説明の\n続きです。", "別の話題です。"]),
        (
            "<a href=/a>新工場が稼働</a> - 17時26分<br><a href=/b>港の工事が完了</a> - 18時02分",
            ["新工場が稼働 - 17時26分", "港の工事が完了 - 18時02分"],
        ),
        (
            "<a href=/a>カナダ</a> - <a href=/b>ブラジル</a> - <a href=/c>チリ</a>",
            ["カナダ", "ブラジル", "チリ"],
        ),
        ("<a href=/a>Rope</a> $10 <a href=/b>Buy</a>", ["Rope $10 Buy"]),
        ("1/5 初売り<br>十時から<br>1/9 休業", ["1/5 初売り\n十時から", "1/9 休業"]),
        ("<table><tr><td><h2>Menu</h2><td><p>One</p><p>Two</p></table>", ["Menu", "One", "Two"]),
    ],
)
def test_the_cut_follows_the_share_of_link_text(html, texts):
    assert [text for _, text in blocks(html)] == texts


def test_deep_nesting_is_no_obstacle():
    page = "<font>" * 5000 + "Price {} yen"
    assert Site().follow(page.format(980), page.format(890)) == [
        [("edited", "Price 890 yen", "Price 980 yen")]
    ]


def feed(*entries):
    return "".join(
        f"<article><h2><a href=/{name}>{title}</a></h2><p>More soon.</p></article>" for name, title in entries
    )


def test_a_feed_has_one_block_an_entry_and_loses_old_ones_silently():
    site = Site(is_feed=True)
    site.visit(feed(("b", "Daily report"), ("a", "Kite sale")))
    outcome = site.visit(feed(("c", "Daily report"), ("b", "Daily report")))
    assert told(outcome) == [("added", "Daily report\nMore soon.", None)]
    assert outcome.changes[0].link == "https://shop.example/c" and len(outcome.gone) == 1
    assert told(site.visit(feed(("c", "Lamp recall"), ("b", "Daily report")))) == [
        ("edited", "Lamp recall\nMore soon.", "Daily report\nMore soon.")
    ]


def test_a_feed_may_start_empty():
    assert Site(is_feed=True).follow("", feed(("a", "Kite sale"))) == [
        [("added", "Kite sale\nMore soon.", None)]
    ]


PARTS = [
    *(
        "<p>Rope</p>",
        "<p>$10</p>",
        "<p>$12</p>",
        "<p>Sold out</p>",
        "<p>3分前</p>",
        "<p>8分前</p>",
        "<p>12</p>",
    ),
    *(
        "<h2>Paint is in</h2>",
        "<p><a href=/a>Lighthouse gets a new lens</a> 2 days ago</p>",
        "<img src=/a.png>",
    ),
    *(
        "<p><a href=/a>Lighthouse gets a new lens</a> 3 days ago</p>",
        "<table><tr><td>Oar<td>2026/1/5</table>",
    ),
    *("<aside><a href=/b>Dredging starts in the channel</a></aside>", "<p>Rope Paint is in</p>"),
]
PAGES = st.lists(st.sampled_from(PARTS), max_size=10).map(lambda parts: "<h1>Harbour</h1>" + "".join(parts))
seeded = settings(derandomize=True, deadline=None, max_examples=100)


@seeded
@given(st.lists(PAGES, min_size=2, max_size=6), st.booleans())
def test_after_any_history_new_words_are_told_and_a_still_page_goes_quiet(pages, store_text):
    site = Site(store_text=store_text, is_second_look=True)
    site.follow(*pages)
    last = pages[-1] + "<h3>Mug launch</h3>"
    assert "Mug launch" in [change.text for change in site.visit(last).changes]
    site.visit(last)
    assert site.visit(last).memory is None


@seeded
@given(
    st.permutations(
        [f"<p>Shackle, {n} mm: ${n + 3}</p>" for n in range(6)] + ["<p>Rope</p>", "<h2>Oars</h2>"] * 2
    )
)
def test_any_order_is_silent(parts):
    assert Site().follow("".join(sorted(parts)), "".join(parts)) == [[]]
