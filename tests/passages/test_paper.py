"""Each example of Itabashi (2002), section 3.2.1, with made-up text."""

import pytest

from webref.analysis.passages import find_passage
from webref.page import Page

TARGET = "https://kite.example/"
LINK = f'<a href="{TARGET}">凧の森</a>'
ONE, TWO = '<a href="https://one.example/">一番堂</a>', '<a href="https://two.example/">二葉屋</a>'


def found(html):
    page = Page(html, "https://referrer.example/")
    links = [link for link in page.links if link.url == TARGET]
    passage = find_passage(page, links, method="paper")
    return passage.pattern, passage.text


def table(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


@pytest.mark.parametrize(
    "anchor",
    "凧の森トップへ|凧の森ホーム|ホームへ|凧のホームページへ|ホームページ|前に戻る|もどる|TOP|ｔｏｐへ|Back|Home|homeへ"
    "|Home Pageへ|home page".split("|"),
)
def test_navigation_has_no_passage(anchor):
    assert found(f'<p>読み終えたら<a href="{TARGET}">{anchor}</a>どうぞ') == ("navigation", None)


@pytest.mark.parametrize("anchor", ["凧の森のホームページ", "Back issues"])
def test_whole_word_navigation_cues_do_not_match_longer_anchors(anchor):
    assert found(f'<p><a href="{TARGET}">{anchor}</a>') == ("other", anchor)


def test_list_item_runs_to_the_next_item():
    html = f"<ul><li>{ONE} — 独楽の店。<li>{LINK} — 和凧の図鑑。<ul><li>{TWO} — 糸の店。</ul></ul>"
    assert found(html) == ("list", "凧の森 — 和凧の図鑑。")


def test_link_in_dd_takes_its_dt():
    assert found(f"<dl><dt>独楽<dd>{ONE}<dt>・和凧の図鑑<dd>{LINK}<dt>糸<dd>{TWO}</dl>") == (
        "dl",
        "・和凧の図鑑 凧の森",
    )


def test_link_in_dt_takes_its_dd():
    assert found(f"<dl><dt>{LINK}<dd>各地の凧を分類<dt>{ONE}<dd>独楽</dl>") == ("dl", "凧の森 各地の凧を分類")


def test_first_two_tags_of_a_dl_decide_the_pairs():
    assert found(f"<dl><dd>独楽<dt>{ONE}<dd>和凧<dt>{LINK}<dd>糸<dt>{TWO}</dl>") == ("dl", "和凧 凧の森")


def test_lines_parted_by_br():
    assert found(f"{ONE} - 独楽<br>{LINK} - 図鑑・型紙<br>{TWO}") == ("br", "凧の森 - 図鑑・型紙")


def test_three_links_without_br():
    assert found(f"<p>{ONE} {LINK} 型紙つき {TWO}") == ("br", "凧の森 型紙つき")


def test_two_links_are_no_series():
    assert found(f"<p>{ONE} - 独楽<br>{LINK} - 図鑑")[0] == "other"


def test_column_of_links_is_described_on_the_right():
    html = table((ONE, "独楽の店"), (LINK, "和凧の図鑑。型紙も有り"), (TWO, "糸の店"))
    assert found(html) == ("table_right", "和凧の図鑑。型紙も有り")


@pytest.mark.parametrize(("plain_rows", "pattern"), [(3, "table_right"), (4, "other")])
def test_seven_cells_in_ten_must_be_links(plain_rows, pattern):
    rows = [(LINK, "和凧の図鑑")] + [(ONE, "独楽")] * (9 - plain_rows) + [("休止中", "糸")] * plain_rows
    assert found(table(*rows))[0] == pattern


def test_row_of_links_is_described_below():
    assert found(table((ONE, LINK, TWO), ("独楽の店", "和凧の図鑑", "糸の店"))) == (
        "table_below",
        "和凧の図鑑",
    )


def test_links_alternate_with_descriptions():
    html = table([ONE], ["独楽の店"], [LINK], ["日暮れまで揚げよう！"], [TWO], ["糸の店"])
    assert found(html) == ("table_alternating", "日暮れまで揚げよう！")


def test_fallback_ignores_inline_tags_and_comments():
    html = table([f"{LINK} 定番の<b>図鑑</b>。<img src=a.png><!-- x --><u>初心者も安心</u>", "隣の話"])
    assert found(html) == ("other", "凧の森 定番の図鑑。初心者も安心")


def test_fallback_passes_one_br_each_way():
    assert found(f"<p>一行目<br>二行目<br>{LINK}です<br>四行目<br>五行目") == (
        "other",
        "二行目 凧の森です 四行目",
    )


@pytest.mark.parametrize("anchor", ["x/-", "Kites", "kite.example", TARGET])
def test_short_symbols_and_parts_of_the_url_are_invalid(anchor):
    assert found(f'<p><a href="{TARGET}">{anchor}</a>') == ("invalid", None)


@pytest.mark.parametrize("symbol", ["-", '<a href="/sample">A</a>'])
def test_symbol_cell_is_skipped(symbol):
    html = table((ONE, "A", "独楽の店"), (LINK, symbol, "型紙が多い図鑑です。"), (TWO, "A", "糸の店"))
    assert found(html) == ("table_right", "型紙が多い図鑑です。")


def test_invalid_passage_gives_way_to_the_next_pattern():
    assert found(table((ONE, "A"), (LINK, "★★"), (TWO, "B"))) == ("other", "凧の森")
