import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.server import Reply
from webref.learning.columns import ColumnForest
from webref.learning.trees import leaf_sum
from webref.page import Box, Layout, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.regions import Region, Regions

URL = "https://kite.example/notes/spars"
PROSE = {
    "en": "<p>Bamboo spar number {} bends further than carbon, so the kite forgives a gusty afternoon.</p>",
    "ja": "<p>竹の骨は{}本目もよくしなるので、風の強い午後でも凧が落ち着いて揚がります。</p>",
}


def links(*labels):
    return "<ul>" + "".join(f"<li><a href=/{n}>{label}</a>" for n, label in enumerate(labels)) + "</ul>"


def article(language="en"):
    return "<h1>Choosing spars</h1>" + "".join(map(PROSE[language].format, range(8)))


def region_of(html, text):
    page = Page(html, URL)
    return page.derived(Regions).at(page.text.index(text))


def landmarks_of(html, text):
    page = Page(html, URL)
    return page.derived(Landmarks).of(page.runs_between(page.text.index(text), len(page.text))[0].element)


@pytest.mark.parametrize("language", PROSE)
def test_every_region_of_a_page_that_names_its_parts(language):
    html = f"""<div class=cookie-banner><p>We use cookies to count visits.</p><button>Accept</button></div>
        <header><a href=/>Kite Forest</a></header><nav>{links("Home", "Plans", "Shop")}</nav>
        <main><article>{article(language)}</article>
        <div class=related-posts><h3>Related posts</h3>{links("Sewing a sail", "Tying a bridle")}</div>
        <div id=comments><p>Thank you for this.</p></div></main>
        <aside><h3>Archives</h3>{links("May 2025", "June 2025")}</aside>
        <footer><p>© 2026 Kite Works</p></footer>"""
    texts = ["We use", "Kite Forest", "Plans", "Choosing", "7", "Sewing", "Thank you", "June", "©"]
    regions = ["consent", "header", "menu", "main", "main", "promotion", "comments", "side", "footer"]
    assert [region_of(html, text) for text in texts] == regions


@pytest.mark.parametrize("language", PROSE)
def test_content_is_found_where_the_markup_names_nothing(language):
    menu, legal = links("Home", "Plans", "Shop", "About", "Contact"), links("Privacy Policy", "Terms")
    html = (
        f"<div>{menu}</div><div>{article(language)}</div><div>{legal}<p>Copyright 2026 Kite Works</p></div>"
    )
    assert Page(html, URL).derived(Regions).content_text == Page(article(language), URL).text
    assert (region_of(html, "Plans"), region_of(html, "Copyright")) == (Region.MENU, Region.FOOTER)


@pytest.mark.parametrize(
    "html", ["<p>Nice kite!</p>", "<dl><dt><a href=//a.example>凧の森</a><dd>和凧の図鑑</dl>", ""]
)
def test_a_page_that_is_only_a_post_or_a_list_is_all_content(html):
    page = Page(html, URL)
    assert page.derived(Regions).content_text == page.text
    assert page.derived(Regions).at(0) is Region.MAIN


def drawn(html, is_drawn):
    page = Page(html, URL)
    texts = [page.text_of(run) for run in page.runs]
    boxes = [(text, Box(0, 0, 10, 10) if is_drawn(text) else None) for text in texts]
    return page.with_layout(Layout(1280, 1024, boxes, []))


def test_what_the_browser_did_not_draw_is_hidden():
    page = drawn(article(), lambda text: "number 3" not in text)
    assert page.derived(Regions).at(page.text.index("number 3")) is Region.HIDDEN
    assert [n for n in range(8) if f"number {n}" not in page.derived(Regions).content_text] == [3]


def test_a_page_that_waits_for_a_script_to_show_it_is_not_hidden():
    page = drawn(article(), lambda text: False)
    assert page.derived(Regions).content_text == page.text


def test_a_style_sheet_that_was_loaded_keeps_its_hidden_text_out_of_the_sections(project, chromium):
    html = f"<link rel=stylesheet href=/a.css>{article()}<div class=x><h2>Sold lots</h2>{PROSE['en']}</div>"
    archive = project.archive(
        {URL: html, "https://kite.example/a.css": Reply(".x { display: none }", content_type="text/css")}
    )
    headings = {}
    for render in ("never", "always"):
        (item,) = project.crawl("profile", urls=URL, settings=archive | {"WEBREF_RENDER": render}).items
        headings[render] = [section["heading"] for section in item["sections"]]
    assert headings == {"never": ["Choosing spars", "Sold lots"], "always": ["Choosing spars"]}


@pytest.mark.parametrize(
    ("box", "landmarks"),
    [
        ("<div class=pankuzu>HERE</div>", Landmark.TRAIL),
        ("<div class='box mostRead'>HERE</div>", Landmark.PROMOTION),
        ("<div><h3>アクセスランキング</h3><ul><li>HERE</ul></div>", Landmark.PROMOTION),
        ("<aside><div><h3>お知らせ</h3><p>HERE</div></aside>", Landmark.SIDE | Landmark.NOTICES),
        ("<div role=contentinfo>HERE</div>", Landmark.FOOTER),
        ("<article><footer>HERE</footer></article>", Landmark.NONE),
        ("<div class='has-sidebar tag-weather'>HERE</div>", Landmark.NONE),
        (f"<div class=sidebar-wrap>HERE{article() * 2}</div>", Landmark.NONE),
        ("<section id=advertising><h2>Advertising</h2><p>HERE we sell no data.</section>", Landmark.NONE),
        ("<ul>" + "<li class=ad>HERE" * 6 + "</ul>", Landmark.NONE),
    ],
)
def test_landmarks_and_their_lookalikes(box, landmarks):
    assert landmarks_of(article() + box, "HERE") == landmarks


NUMBERS = st.integers(-3, 3).map(float)
TREES = st.recursive(
    NUMBERS, lambda inner: st.tuples(st.sampled_from("ab"), NUMBERS, inner, inner).map(list), max_leaves=8
)


@given(st.lists(TREES, min_size=1, max_size=4), st.lists(st.tuples(NUMBERS, NUMBERS), max_size=5))
def test_trees_give_the_same_for_a_column_as_for_each_row(trees, rows):
    columns = {"a": [a for a, _ in rows], "b": [b for _, b in rows]}
    assert list(ColumnForest(trees).leaf_sums(columns)) == [
        leaf_sum({"a": a, "b": b}, trees) for a, b in rows
    ]
