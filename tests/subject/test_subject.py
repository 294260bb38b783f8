import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.subject import MAX_SECTIONS, find_phrase, find_subject
from webref.page import Page
from webref.text.words import Tokenizer, get_tokenizer

MENU = "<nav><a href=/>Home</a> <a href=/shop>Shop</a> <a href=/about>About</a></nav>"
FOOTER = "<div id=footer><p>Our shipping policy is a good shipping policy.</p></div>"
BEES = "<p>蜜蜂は花から蜜を集めます。蜜蜂の巣には女王がいて、蜜蜂は冬も巣で過ごします。</p>"


def subject(html, url="https://site.example/notes/a.html", site_name=None):
    return find_subject(Page(html, url), get_tokenizer(), site_name)


def sections(html):
    return [(section.kind, section.heading, section.subject) for section in subject(html).sections]


def test_every_kind_of_section_has_a_subject_and_furniture_has_none():
    assert sections(
        f"""{MENU}<h1>Garden notes</h1>
        <h2>Roses</h2><p>Roses need sun. The rose is pruned in winter.</p>
        <figure><img src=a.jpg><figcaption>A climbing rose</figcaption></figure>
        <h2>Prices</h2><table><tr><th>Plant<th>Price<tr><td>Rose<td>12</table>
        <h2>Nurseries</h2><ul><li><a href=/a>Hill Farm</a>
        <li><a href=/b>Elm Lane</a><li><a href=/c>Oakly</a></ul>
        {FOOTER}"""
    ) == [
        ("heading", "Garden notes", "Garden notes"),
        ("text", "Roses", "Roses"),
        ("figure", None, "A climbing rose"),
        ("table", "Prices", "Prices"),
        ("link", "Nurseries", "Nurseries"),
    ]


def test_a_similar_heading_is_preferred_to_the_best_phrase():
    text = "<p>隠れ場所は川岸の穴です。昼は隠れ場所で休み、夜に餌を探します。</p>"
    assert sections(text)[0][2] == "隠れ場所"
    assert sections(f"<h2>生息場所</h2>{text}")[0][2] == "生息場所"


def test_an_unrelated_heading_gives_way_to_the_best_phrase():
    [(_, heading, found)] = sections(f"<h2>お知らせ</h2>{BEES}")
    assert heading == "お知らせ"
    assert found.startswith("蜜蜂")


def test_a_layout_table_is_text_and_a_bold_line_its_heading():
    assert sections(f"<table><tr><td><b>蜜蜂</b><br>{BEES}</table>") == [("text", "蜜蜂", "蜜蜂")]


def test_an_image_map_is_a_link_section():
    assert sections("<map><area href=/n alt=North><area href=/s alt=South></map>") == [
        ("link", None, "North / South")
    ]


def test_a_wrapper_named_after_the_sidebar_is_not_furniture():
    assert sections(f"<div class=has-sidebar>{BEES}</div>")


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        (
            "アクセス｜みどり商事株式会社",
            "<h1>アクセス</h1><p>駅から歩いて五分ほどの所です。</p>",
            "アクセス",
        ),
        ("みどり商事 - 品質管理", "<h1>品質管理</h1><p>品質管理は毎日の検査から始まります。</p>", "品質管理"),
        (
            "How to Repot Orchids Without Killing Them | Green Thumb",
            "<h1>How to Repot Orchids Without Killing Them</h1><p>Orchids like bark.</p>",
            "How to Repot Orchids",
        ),
        (
            "老舗の工房が、軽くて丈夫な「折りたたみ踏み台」を来月から全国で発売 - 道具新聞",
            "<p>折りたたみ踏み台は木製です。この折りたたみ踏み台は片手で運べます。</p>",
            "折りたたみ踏み台",
        ),
    ],
)
def test_the_phrase_is_the_topic_of_the_title(title, body, expected):
    phrase = subject(f"<title>{title}</title>{MENU}{body}{FOOTER}").phrase
    assert expected in phrase
    assert len(phrase) <= 2.5 * len(expected)


@pytest.mark.parametrize("title", ["", "無題ドキュメント", "みどり通信"])
def test_without_a_telling_title_the_sections_decide(title):
    html = f"<title>{title}</title>{MENU}{BEES}<p>© みどり通信</p>"
    assert "蜜蜂" in subject(html, site_name="みどり通信").phrase


@pytest.mark.parametrize(
    "label",
    [
        "main content",
        "Skip to main content",
        "メインコンテンツ",
        "ここから本文です",
        "トップ",
        "サイトトップ",
        "その2",
    ],
)
@pytest.mark.parametrize(
    "place", ["<title>{}</title>", "<h1>{}</h1>", "<h2>{}</h2>", "<title>蜜蜂（{}）</title>"]
)
def test_a_place_in_the_site_is_never_the_subject(label, place):
    assert "蜜蜂" in subject(place.format(label) + BEES).phrase


@pytest.mark.parametrize(
    "title",
    [
        "風まかせ日記",
        "風まかせ日記: 蜜蜂の冬越し",
        "蜜蜂の冬越し - 風まかせ日記",
        "2024-01-03 | 風まかせ日記",
    ],
)
@pytest.mark.parametrize(
    "heading", ["<h2>蜜蜂の冬越し</h2>", "<div class=entry-title>蜜蜂の冬越し</div>", ""]
)
@pytest.mark.parametrize("site_name", ["風まかせ日記", None])
def test_a_post_is_never_about_its_blog(title, heading, site_name):
    html = f"<title>{title}</title><h1><a href=/>風まかせ日記</a></h1>{heading}{BEES}"
    assert "蜜蜂" in subject(html, "https://blog.example/2024/01/a.html", site_name).phrase


@pytest.mark.parametrize(
    "signpost",
    [
        "<div class=breadcrumb><a href=/>ホーム</a> &gt; 入会案内</div>",
        "<nav><a href=/>ホーム</a> <a href=a.html>入会案内</a> <a href=b.html>沿革</a></nav>",
        "<div>入会案内</div>",
    ],
)
def test_where_every_page_has_the_sites_title_the_page_says_what_it_is_called(signpost):
    text = "<p>入会を希望する方は、申込書を事務局に送ってください。折り返し案内をお送りします。</p>"
    html = f"<title>みどり養蜂クラブ</title>{signpost}{text}<p>© みどり養蜂クラブ</p>"
    assert subject(html, site_name="みどり養蜂クラブ").phrase == "入会案内"


def test_the_front_page_of_a_blog_in_a_folder_is_about_the_blog():
    posts = f"<h2>冬越し</h2>{BEES}<h2>採蜜</h2>{BEES}"
    html = f"<title>風まかせ日記</title><h1><a href=./>風まかせ日記</a></h1>{posts}"
    assert subject(html, "https://host.example/blog/", "風まかせ日記").phrase == "風まかせ日記"


def test_a_top_page_is_about_its_site():
    html = (
        "<title>ホーム | みどり歯科医院</title><h1>みどり歯科医院</h1><p>みどり歯科医院は駅前にあります。</p>"
    )
    assert subject(html, "https://site.example/", "みどり歯科医院").phrase == "みどり歯科医院"


@pytest.mark.parametrize("html", ["", "<title>Untitled</title>", MENU, "<title>***</title><p>…</p>"])
def test_a_page_that_says_nothing_has_no_subject(html):
    assert subject(html).phrase is None


@pytest.mark.parametrize("headline", [["a", "b"], {"x": 1}, 7, None, "Tea \ud83d kettles"])
def test_odd_metadata_does_not_win(headline):
    script = json.dumps({"@type": ["Article"], "headline": headline})
    html = f"<title>Tea kettles</title><script type=application/ld+json>{script}</script><h1>Tea kettles</h1>"
    assert subject(html).phrase == "Tea kettles"


class Counting(Tokenizer):
    characters = 0

    def _morphemes(self, line):
        self.characters += len(line)
        return get_tokenizer()._morphemes(line)


def test_a_long_page_costs_no_more_words_than_a_short_one():
    page = Page("".join(f"<h2>第{n}章</h2>{BEES * 20}" for n in range(300)), "https://site.example/a")
    tokenizer = Counting()
    phrase = find_phrase(page, tokenizer)
    assert tokenizer.characters < 500
    found = find_subject(page, tokenizer)
    assert tokenizer.characters < 1600
    assert (found.phrase, len(found.sections)) == (phrase, MAX_SECTIONS)


def test_deep_nesting():
    assert "蜜蜂" in subject("<div><font>" * 2000 + BEES).phrase


TAGS = "<h1> </h1> <h2> <p> <table><tr><td> <b> <nav> <figure>".split()
PIECES = [*TAGS, "<a href=/>", "<img alt=猫と犬>", "蜜蜂は", " The dog ", *"「」(|：。の1"]


@given(st.lists(st.sampled_from(PIECES), max_size=20), st.text(max_size=20))
def test_the_phrase_is_one_line_found_on_the_page(pieces, title):
    page = Page(f"<title>{title}</title>{''.join(pieces)}", "https://site.example/a")
    phrase = find_subject(page, get_tokenizer()).phrase
    assert phrase is None or phrase in " ".join(f"{page.title} {page.text} 猫と犬".split())
