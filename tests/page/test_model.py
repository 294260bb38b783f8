import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.errors import PageError
from webref.page import Box, Layout, Page, limits
from webref.text.words import get_tokenizer

URL = "https://shop.example/dir/page.html"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>a <b>b</b>c</p>\n<p> d<br>e<br><br>f</p>", "a bc\n\nd\ne\n\nf"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a\tb\n\nc"),
        ("<p>a</p></body>b</html>c", "a\n\nbc"),
        ("<p>a<script>x</script><style>y</style><!--z--><span hidden>w</span></p>", "a"),
        ("<ruby>照明<rt>しょうめい</rt></ruby>", "照明"),
        ("<pre>a\n  b\n\nc</pre>", "a\nb\n\nc"),
        (
            '<p>Hi</p><div style="display:none">Revealed by a script later</div>',
            "Hi\n\nRevealed by a script later",
        ),
        ('<noscript><iframe src="/tags"/></noscript><p>a</p>', "a"),
        ("<font>x" * 5000, "x" * 5000),
    ],
    ids=range(9),
)
def test_visible_text(markup, text):
    assert Page(markup, URL).text == text


def test_links():
    page = Page(
        '<base href="/base/"><a href="a">one</a><a href="http://[bad">two</a>'
        '<a href="mailto:x@a.example">three</a>'
        '<a href=" ..\\b "><img alt="picture"></a>'
        '<map><area href="/c" alt="area"></map><iframe src="/d"></iframe>',
        URL,
    )
    assert page.text == "onetwothree"
    assert [(link.url.removeprefix("https://shop.example"), link.anchor_text) for link in page.links] == [
        ("/base/a", "one"),
        ("/b", "picture"),
        ("/c", "area"),
        ("/d", ""),
    ]


def test_title_and_language():
    page = Page('<html lang="en"><title> 照明の\n選び方 </title><p>これは日本語です。', URL)
    assert (page.title, page.language) == ("照明の 選び方", "ja")


TAGS = "<p> </p> <div> </div> <b> </b> <br> <img> <td> <table> </table> <li> <pre> </pre> </html>".split()
pieces = st.sampled_from([*TAGS, '<a href="/">', "</a>", "x", "照", " ", "\n"])


@given(st.lists(pieces, max_size=40))
def test_no_text_is_lost_and_ranges_nest(parts):
    page = Page("".join(parts), URL)
    assert sorted("".join(page.text.split())) == sorted(part for part in parts if part in "x照")
    for element in page.elements[1:]:
        assert element.parent.start <= element.start <= element.end <= element.parent.end
    for run in page.runs:
        assert run.element.start <= run.start < run.end <= run.element.end


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        (lambda: "<div>" * 400_000, "levels of nesting"),
        (lambda: "<span>" * (limits.MAX_NESTING + 10), "levels of nesting"),
        (lambda: "<i></i>" * 300_000, "tags"),
        (lambda: "<a href=x></a>" * (limits.MAX_LINKS + 1), "links"),
        (lambda: "x" * (limits.MAX_BYTES + 1), "characters"),
    ],
)
def test_limits(markup, reason):
    with pytest.raises(PageError, match=f"more than .* {reason}"):
        Page(markup(), URL).check_limits()


def test_a_long_table_of_unclosed_fonts_is_not_deep():
    assert Page("<table>" + "<tr><td><font>x" * 12_000, URL).text.count("x") == 12_000


def test_boxes_pair_up_by_text():
    boxes = [Box(0, 0, 10, 10), Box(1200, 1900, 10, 10)]
    layout = Layout(1280, 2000, [("stray", boxes[1]), ("a", boxes[0]), (" a\n", boxes[1])], [])
    page = Page("<p>a<p>b<p>a", URL).with_layout(layout)
    assert page.boxes == [boxes[0], None, boxes[1]]
    assert [layout.cell(box, 5) for box in boxes] == [(0, 0), (4, 4)]


@pytest.mark.parametrize("name", ["janome", "fugashi"])
def test_tokens_know_their_place(name):
    text = " 明るい 照明を\0選んだ\nDesk lamp, 2"
    tokens = get_tokenizer(name).tokenize(text)
    assert [token.base for token in tokens] == [
        "明るい",
        "照明",
        "を",
        "選ぶ",
        "だ",
        "desk",
        "lamp",
        ",",
        "2",
    ]
    assert [token.pos[0] for token in tokens[:2]] == ["形容詞", "名詞"]
    assert all(text[token.start : token.end] == token.surface for token in tokens)
