"""The shipped model, on made-up pages."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import html
from webref.analysis.publisher import find_publisher, rank_publishers
from webref.page import Box, Layout, Page
from webref.text.words import get_tokenizer

ENGLISH = "<p>The kite is made of paper and bamboo, and it flies well in a light wind from the sea.</p>" * 12
JAPANESE = (
    "<p>この凧は和紙と竹でできていて、海からの弱い風でもよく揚がります。糸の長さは調整できます。</p>" * 20
)


def publisher_of(body, title="Page", head="", url="https://site.example/a/page.html", **options):
    return find_publisher(Page(html(body, title, head), url), get_tokenizer(), **options)


def footer(text):
    return f"<footer>{text}</footer>"


def site_name(name):
    return f'<meta property="og:site_name" content="{name}">'


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


@pytest.mark.parametrize(
    ("notice", "name"),
    [
        ("© 2024 Harbour Kites, Inc. All rights reserved.", "Harbour Kites, Inc."),
        ("Copyright (C) 2001-2024 Harbour Kite Co., Ltd. All Rights Reserved.", "Harbour Kite Co., Ltd."),
        ("Copyright &copy; Harbour Kites 2024", "Harbour Kites"),
        ("Harbour Kites © 2024", "Harbour Kites"),
        ("Harbour Kites. All rights reserved.", "Harbour Kites"),
        ("© 2024 All rights reserved by Harbour Kites", "Harbour Kites"),
        ("© 2019–present <a href='/'>Harbour Kites</a>, LLC<a href='/t'>Terms</a>", "Harbour Kites, LLC"),
        ("© 2024 Harbour Kites<a href='/j'>Jobs</a>", "Harbour Kites"),
        ("© 2024 Harbour Kites, 12 Quay Road, Portsea", "Harbour Kites"),
        ("© 2024 J. R. Sample. Powered by Hugo.", "J. R. Sample"),
        ("© 2024 Harbour Kites and its licensors", "Harbour Kites"),
        ("© 2024 Harbour Kites | Theme by Pixel Forge Ltd.", "Harbour Kites"),
        ("Forum software by BoardKit © 2010 BoardKit Ltd.<br>© 2024 Harbour Kites", "Harbour Kites"),
        ("<p>© 2024</p><p>Harbour Kites Ltd</p>", "Harbour Kites Ltd"),
        ("Published by Harbour Press Ltd.", "Harbour Press Ltd."),
        ("This site is operated by the Harbour Kite Society.", "Harbour Kite Society"),
    ],
)
def test_english_names_end_where_they_should(notice, name):
    assert publisher_of(ENGLISH + footer(notice)).name == name


@pytest.mark.parametrize(
    ("notice", "name"),
    [
        ("Copyright © 2024 株式会社みなと凧工房 All Rights Reserved.", "株式会社みなと凧工房"),
        ("（Ｃ）２０２４ みなと凧の会", "みなと凧の会"),
        ("©2024みなと凧の会 無断転載を禁じます", "みなと凧の会"),
        ("運営：株式会社<a href='/c'>みなと企画</a>", "株式会社みなと企画"),
        ("<dl><dt>運営会社</dt><dd>みなと企画合同会社</dd></dl>", "みなと企画合同会社"),
        ("当サイトは一般社団法人みなと凧協会が運営しています。", "一般社団法人みなと凧協会"),
        ("このサイトは、株式会社みなと企画が運営する凧の情報サイトです。", "株式会社みなと企画"),
        ("管理人：たこすけ", "たこすけ"),
        ("管理人：たこすけ（連絡はメールで）", "たこすけ"),
        ("文責 山田 花子", "山田 花子"),
        ("<p>みなと凧保存会</p><p>〒000-0000 港県港市1-2-3</p>", "みなと凧保存会"),
    ],
)
def test_japanese_names_end_where_they_should(notice, name):
    assert publisher_of(JAPANESE + footer(notice), "凧の揚げ方").name == name


def test_the_operator_wins_over_the_brand():
    body = f"<header><a href='/'>KiteHub</a></header>{ENGLISH}{footer('© 2024 Windward Corporation')}"
    found = publisher_of(body, "Paper kites | KiteHub", site_name("KiteHub"), "https://kitehub.example/a")
    assert (found.name, found.site_name, found.kind) == ("Windward Corporation", "KiteHub", "company")


@pytest.mark.parametrize(
    ("label", "name"),
    [("運営会社：株式会社みなと企画", "株式会社みなと企画"), ("管理人：たこすけ", "たこすけ")],
)
def test_a_stated_operator_wins_over_the_brand_in_the_notice(label, name):
    body = f"<h1><a href='/'>凧ナビ</a></h1>{JAPANESE}{footer(f'<p>{label}</p><p>© 2024 凧ナビ</p>')}"
    assert publisher_of(body, "凧の揚げ方｜凧ナビ", site_name("凧ナビ")).name == name


@pytest.mark.parametrize(
    "other",
    [
        "<figure><figcaption>© Getty Images</figcaption></figure>",
        "<p>Copyright 2024 The Associated Press. This material may not be published.</p>",
        "<p>The maker, which is owned by Windward Corporation, did not comment.</p>",
        "<div class=advert>Sponsored by Gale Insurance Inc.</div>",
    ],
)
def test_others_named_in_a_story_do_not_publish_it(other):
    body = f"<article>{ENGLISH}{other}{ENGLISH}</article>{footer('Powered by WordPress')}"
    assert publisher_of(body, "Kites | Portsea Herald", site_name("Portsea Herald")).name == "Portsea Herald"


def test_a_platform_does_not_publish_its_users_pages():
    head = site_name("note（ノート）") + json_ld(
        {"@type": "BlogPosting", "author": {"name": "たこすけ"}, "publisher": {"name": "note（ノート）"}}
    )
    assert (
        publisher_of(JAPANESE, "凧の揚げ方｜たこすけ", head, "https://note.com/takosuke/n/1").name
        == "たこすけ"
    )


@pytest.mark.parametrize(
    ("title", "name", "kind"),
    [
        ("ごみの出し方｜みなと市公式ホームページ", "みなと市", "government"),
        ("研究紹介 - みなと大学 風工学研究室", "みなと大学 風工学研究室", "education"),
        ("活動報告｜NPO法人みなと凧の会", "NPO法人みなと凧の会", "nonprofit"),
        ("製品案内｜みなと凧株式会社", "みなと凧株式会社", "company"),
        ("凧揚げ大会が開幕｜みなと新聞", "みなと新聞", "media"),
        ("凧の揚げ方 - たこすけのブログ", "たこすけ", "individual"),
    ],
)
def test_the_title_alone_can_give_name_and_kind(title, name, kind):
    found = publisher_of(JAPANESE, title)
    assert (found.name, found.kind) == (name, kind)


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("", ""),
        (ENGLISH, "How to fly a kite"),
        (JAPANESE, "凧の揚げ方"),
        (ENGLISH + footer("© 2024 All rights reserved. Powered by WordPress"), "Home"),
        (ENGLISH + footer("© 2024 Your Company Name"), "Untitled Document"),
        (JAPANESE + footer("<a href='/o'>運営会社</a> <a href='/k'>凧図鑑</a>"), "凧の揚げ方"),
        (ENGLISH + "<p>Read about copyright law and section 501(c)(3) first.</p>", "Notes on the law"),
    ],
)
def test_a_page_that_names_nobody_gets_no_answer(body, title):
    found = publisher_of(body, title)
    assert (found.name, found.kind, found.confidence, found.evidence) == (None, None, None, ())


def test_an_about_page_names_the_company_behind_the_brand():
    table = "<table><tr><th>会社名<td>株式会社みなと企画<tr><th>取引銀行<td>株式会社みなと銀行</table>"
    body = f"<a href='/'>凧ナビ</a>{JAPANESE}{table}{JAPANESE}{footer('© 凧ナビ')}"
    assert publisher_of(body, "凧ナビ", site_name("凧ナビ"), is_about=True).name == "株式会社みなと企画"
    assert publisher_of(body, "凧ナビ", site_name("凧ナビ")).name == "凧ナビ"


@pytest.mark.parametrize(
    "head",
    [
        json_ld({"publisher": {"name": "Harbour Kites"}}),
        json_ld({"publisher": [{"name": ["Harbour Kites"]}]}),
        json_ld({"@graph": [{"publisher": {"@id": "#o"}}, {"@id": "#o", "name": "Harbour Kites"}]}),
        site_name("Harbour Kites"),
        '<meta name="copyright" content="(c) 2024 Harbour Kites">',
        '<div itemprop="publisher" itemscope><meta itemprop="name" content="Harbour Kites"></div>',
    ],
)
def test_markup_alone_is_enough(head):
    assert publisher_of(ENGLISH, head=head).name == "Harbour Kites"
    assert publisher_of(JAPANESE, head=head.replace("Harbour Kites", "うみかぜ通信")).name == "うみかぜ通信"


@pytest.mark.parametrize(
    "head",
    [
        '<script type="application/ld+json">{"publisher": {"name": </script>',
        json_ld({"@type": {"a": 1}, "@id": [], "publisher": {"name": {"x": 1}, "@id": {}}, "author": 7}),
        json_ld({"@type": "Organization", "name": ["One", "Two", None]}),
        json_ld({"publisher": {"name": "Half \ud83d"}}),
        json_ld(
            {"@type": "NewsArticle", "author": {"name": "Syndication Feed"}, "publisher": "Syndication Feed"}
        ),
        site_name("{{ site.title }}") + '<meta name="author" content="admin">',
    ],
)
def test_odd_metadata_never_wins_over_the_visible_page(head):
    assert publisher_of(ENGLISH + footer("© 2024 Harbour Kites"), head=head).name == "Harbour Kites"


def test_evidence_gives_the_text_the_rule_and_the_cell():
    page = Page(html(ENGLISH + footer("© 2024 Harbour Kites")), "https://site.example/")
    estimated = find_publisher(page, get_tokenizer()).evidence[0]
    assert (estimated.text, estimated.rule, estimated.cell) == ("© 2024 Harbour Kites", "copyright", (2, 4))
    layout = Layout(1000, 1000, [("© 2024 Harbour Kites", Box(850, 10, 100, 20))], [])
    assert find_publisher(page.with_layout(layout), get_tokenizer()).evidence[0].cell == (4, 0)


def test_more_evidence_gives_more_confidence():
    weak = publisher_of(ENGLISH, "Paper kites | Harbour Kites")
    strong = publisher_of(ENGLISH + footer("© 2024 Harbour Kites Ltd"), "Paper kites | Harbour Kites")
    assert weak.name == "Harbour Kites"
    assert weak.confidence < 0.8 < strong.confidence < 1


PIECES = (
    "©|(c)|Copyright|2024|運営|管理人|：|株式会社|Inc.|,|.|Acme|"
    "みなと|の|ブログ|〒|İ|ß|㈱|(|)|「|'s blog| |-|\x1f|site|"
    "<br>|<p>|<td>|<a href=/>|</a>|<footer>|<h1>|<pre>\n|"
    "<img alt='logo ㍿'>|published by |About Me|プロフィール"
).split("|")
soup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=300)
@given(soup, soup)
def test_any_page_gets_a_whole_answer_or_none(body, title):
    found = publisher_of(body, title)
    if found.name is None:
        assert (found.kind, found.confidence, found.evidence) == (None, None, ())
    else:
        assert found.name == " ".join(found.name.split())
        assert found.kind and found.evidence and 0 < found.confidence < 1


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ('<ul><li><a href="https://kite.example/">株式会社たかはし</a> 和凧の店</li></ul>', "リンク集"),
        ('<p><a href="https://kite.example/">凧工房</a>、わかりにくい…(T_T)</p>', "日記"),
        ("<h1>1月3日</h1><p>河原で凧をあげた。</p>", "1月3日の日記"),
    ],
)
def test_neither_a_linked_site_nor_a_date_is_the_publisher(body, title):
    assert publisher_of(body, title).name is None


@pytest.mark.parametrize("credit", ["Proudly powered by WordPress", "This site is powered by Hugo"])
def test_the_words_of_a_platforms_credit_are_no_name(credit):
    assert publisher_of(ENGLISH + footer(credit), "Flying in winter | Kite Notes").name == "Kite Notes"


@pytest.mark.parametrize("name", ["株式会社ミナモ商会", "有限会社山田商会"])
def test_the_legal_form_decides_the_kind(name):
    assert publisher_of(JAPANESE + footer(f"© 2026 {name}")).kind == "company"


@pytest.mark.parametrize("length", range(118, 150, 3))
def test_a_long_notice_is_not_cut_inside_a_name(length):
    middle = ("no part of this site or its content may be copied " * 4)[:length].strip()
    body = ENGLISH + footer(f"© 2026 Red Kite Entertainment, Inc. {middle}. All rights reserved.")
    ranked = rank_publishers(Page(html(body), "https://site.example/a"), get_tokenizer())
    names = [publisher.name for publisher, _ in ranked if "Inc" in (publisher.name or "")]
    assert names == ["Red Kite Entertainment, Inc."]
