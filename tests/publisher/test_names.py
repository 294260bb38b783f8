"""Whole kinds of name that the shipped model must get right, on made-up pages."""

from dataclasses import replace

import pytest

from tests.publisher.test_pages import ENGLISH, JAPANESE, footer, publisher_of, site_name
from tests.support import html
from webref.analysis.publisher import Publisher, find_publisher, rank_publishers
from webref.analysis.publisher.merging import better_of
from webref.page import Page
from webref.text.words import get_tokenizer

BLOG = "https://tk.github.io/"


@pytest.mark.parametrize(
    ("title", "foot", "name"),
    [
        ("ごみの出し方｜横浜市", "© City of Yokohama. All rights reserved.", "横浜市"),
        ("凧揚げ大会／青森県ホームページ", "© Aomori Prefectural Government", "青森県"),
        ("製品案内｜株式会社うみかぜ", "© 2024 Umikaze Co., Ltd.", "株式会社うみかぜ"),
        ("製品案内｜株式会社ハーバーカイト", "© 2024 Harbour Kite Inc.", "株式会社ハーバーカイト"),
        ("製品案内｜株式会社KTW", "© 2024 KTW Inc.", "株式会社KTW"),
        ("研究紹介 - 山田研究室", "© Yamada Laboratory", "山田研究室"),
        ("活動報告｜日本凧協会", "© Japan Kite Association", "日本凧協会"),
        ("大会が開幕：若葉新聞デジタル", "<p>若葉新聞社の案内<p>© The Wakaba Shimbun Company", "若葉新聞社"),
    ],
)
def test_a_japanese_body_is_named_in_japanese(title, foot, name):
    found = publisher_of(JAPANESE + footer(foot), title)
    assert found.name == name
    assert "copyright" in [evidence.rule for evidence in found.evidence]
    assert any(name in evidence.text for evidence in found.evidence)


def test_the_sites_english_pages_do_not_rename_its_japanese_ones():
    own = replace(publisher_of(JAPANESE + footer("© City of Yokohama"), "ごみ｜横浜市"), confidence=0.6)
    assert better_of(own, Publisher("City of Yokohama", "government", 0.99)).name == "横浜市"
    assert better_of(own, Publisher("Harbour Kites Inc.", "company", 0.99)).name == "Harbour Kites Inc."


@pytest.mark.parametrize(
    ("body", "title"),
    [
        (JAPANESE, "凧の揚げ方"),
        (f"<h1>冬の凧</h1>{JAPANESE}<p>糸は株式会社たかはしの製品です。</p>{JAPANESE}", "冬の凧｜読みもの"),
        (ENGLISH, "Kites | 株式会社ハーバーカイト"),
    ],
)
def test_a_latin_name_stays_where_a_japanese_page_gives_no_other(body, title):
    assert publisher_of(body + footer("© 2024 Harbour Kite Inc."), title).name == "Harbour Kite Inc."


@pytest.mark.parametrize(
    ("extra", "name"),
    [
        ("<aside><h2>プロフィール</h2><p>たこすけ</p><p>凧が好きです。</p></aside>", "たこすけ"),
        ("<aside><div class=profile><h3>山田 花子</h3><p>凧が好きです。</p></div></aside>", "山田 花子"),
        ("<p>こんにちは、たこすけです。</p>", "たこすけ"),
        ("<p>投稿者 takosuke : 21:50</p>", "takosuke"),
        ("<p><span class=post-author>takosuke</span></p>", "takosuke"),
        (footer("© 2024 takosuke"), "takosuke"),
        ("", "風まかせ日記"),
    ],
)
def test_a_personal_site_names_its_owner_or_else_its_title(extra, name):
    body = f"<header><a href='/'>風まかせ日記</a></header><h1>冬の凧</h1>{JAPANESE}{extra}"
    found = publisher_of(body, "冬の凧 - 風まかせ日記", url=f"{BLOG}winter.html")
    assert (found.name, found.kind) == (name, "individual")


@pytest.mark.parametrize(
    "other",
    [
        "<h1>Flying In Winter</h1>",
        footer("<p>© 2024</p><button>Back to top</button>"),
        footer("© 2024. See Terms of Use for more."),
        footer("© 2024 All rights reserved. If you would like to reprint a story, write to us."),
        footer("Theme by Pixel Forge Ltd."),
        footer("Powered by phpBB® Forum Software © phpBB Limited"),
        footer("Market data provided by Tickerline Inc."),
        footer("© Crown copyright 2024"),
        footer("© MMXXIV"),
    ],
)
def test_what_is_no_publisher(other):
    found = publisher_of(ENGLISH + other, "Flying In Winter | Portsea Herald", site_name("Portsea Herald"))
    assert found.name == "Portsea Herald"


def test_the_holder_of_an_index_does_not_publish_the_page():
    foot = footer("<p>凧株価指数の著作権は株式会社たかはしに帰属します。<p>© 2024 みなと新聞社")
    assert publisher_of(JAPANESE + foot, "市況｜みなと新聞").name == "みなと新聞社"


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("Hale, Finch & Co. Ltd.", " All rights reserved."),
        ("Ministry of Wind, Weather and Kites", ". All rights reserved."),
        ("Harbour Sails, Ropes, Masts & Kites", " | Privacy"),
        ("The University of Portsea at Eastcliff", ""),
        ("Harbour Kites", " 12 Quay Road, Portsea"),
        ("Harbour Kites", " PO Box 12, Portsea"),
        ("Harbour Kites", ", Portsea, Hampshire"),
        ("株式会社みなと凧", " 東京都港区海岸1-2-3"),
        ("みなと凧の会", " 横浜市中区海岸通1丁目2"),
    ],
)
def test_a_name_is_neither_cut_at_a_comma_nor_run_into_its_address(name, rest):
    text = ENGLISH if name.isascii() else JAPANESE
    assert publisher_of(text + footer(f"© 2024 {name}{rest}")).name == name


@pytest.mark.parametrize(
    ("title", "names"),
    [("ごみの出し方｜横浜市", ["横浜市"]), ("Kites | KiteHub", ["City of Yokohama", "KiteHub"])],
)
def test_the_ranked_answers_begin_with_the_answer_and_share_the_probability(title, names):
    page = Page(html(JAPANESE + footer("© City of Yokohama"), title), "https://site.example/a")
    ranked = rank_publishers(page, get_tokenizer(), limit=100)
    found = [publisher.name for publisher, _ in ranked]
    assert ranked[0][0] == find_publisher(page, get_tokenizer())
    assert found[: len(names)] == names and None in found and len(set(found)) == len(found)
    assert sum(chance for _, chance in ranked) == pytest.approx(1)
