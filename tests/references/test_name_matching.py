"""What is a mention of a name, and what only looks like one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import html
from webref.analysis.names import Name, NameIndex
from webref.filters.keywords import Keyword, KeywordIndex, folded_text
from webref.page import Page
from webref.text.words import get_tokenizer


def found(body, *aliases, **words):
    name = Name(aliases, **words)
    page = Page(html(body), "https://blog.example/")
    return [one.anchor_text for one in NameIndex([name], get_tokenizer()).find(page).get(name, [])]


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("楽天", "楽天市場で買った。", "楽天"),
        ("楽天", "いつも楽天で買う。", "楽天"),
        ("日立", "日立製作所の発表。", "日立"),
        ("アマゾン", "アマゾンプライムに入った。", "アマゾン"),
        ("アマゾン", "ｱﾏｿﾞﾝで買った。", "ｱﾏｿﾞﾝ"),
        ("Amazon", "Amazonで買った。", "Amazon"),
        ("amazon", "ＡＭＡＺＯＮの箱。", "ＡＭＡＺＯＮ"),
        ("Amazon", "Amazon’s boxes are big.", "Amazon"),
        ("Amazon", "<b>Ama</b>zon is big.", "Amazon"),
        ("McDonald's", "We ate at McDonald’s.", "McDonald’s"),
        ("McDonald’s", "We ate at McDonalds.", "McDonalds"),
        ("Coca-Cola", "A Coca Cola, please.", "Coca Cola"),
        ("C++", "I write C++17 daily.", "C++"),
        (".NET", "I moved to .NET 8.", ".NET"),
        ("AT&T", "AT&amp;T raised prices.", "AT&T"),
    ],
)
def test_a_name_is_found(name, text, written):
    assert found(f"<p>{text}</p>", name) == [written]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("楽天", "彼は楽天的な人だ。"),
        ("楽天", "彼は楽天家だ。"),
        ("楽天", "楽天主義を貫く。"),
        ("京都", "東京都に住む。"),
        ("ライン", "オンラインで買う。"),
        ("ライン", "ラインナップが多い。"),
        ("Amazon", "An Amazonian parrot."),
        ("Amazon", "See https://www.amazon.example/dp/1 for it."),
        ("C", "I write C++ and C#."),
        (".NET", "Write to example.net today."),
        ("Don", "I don’t know."),
    ],
)
def test_part_of_another_word_is_no_name(name, text):
    assert found(f"<p>{text}</p>", name) == []


def test_the_frame_of_a_page_mentions_nothing():
    frame = (
        '<header>Acme</header><nav><a href="/a">Acme</a></nav><p hidden>Acme</p><p>A day in the garden.</p>'
        '<div class="cookie-banner">Acme sets cookies.</div><footer>We are part of Acme.</footer>'
    )
    assert found(frame, "Acme") == []
    assert found(f'{frame}<div class="comments"><p>ACME never wrote back.</p></div>', "Acme") == ["ACME"]


def test_words_that_must_or_must_not_be_near():
    body = f"<p>An apple pie.</p><p>The Apple phone.</p><p>{'And so on. ' * 30}</p><p>APPLE again.</p>"
    assert found(body, "Apple", not_near=("pie",)) == ["Apple", "APPLE"]
    assert found(body, "Apple", near=("phone", "laptop"), not_near=("pie",)) == ["Apple"]


@given(st.lists(st.text("abＡ楽天ｶﾞ.+ ", min_size=1, max_size=3).filter(str.strip)), st.text("abＡ楽天ｶﾞ.+ \n"))
def test_the_index_finds_whatever_each_keyword_finds(words, text):
    keywords, folded = list(map(Keyword, words)), folded_text(text)
    together = {(keyword, folded.original(*span)) for keyword, span in KeywordIndex(keywords).find(folded)}
    assert {(keyword, span) for keyword in keywords for span in keyword.find(text)} <= together
