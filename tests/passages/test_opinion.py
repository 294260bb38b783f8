import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webref.analysis.opinion import Opinion, Target, judge
from webref.page import Page
from webref.text.words import get_tokenizer


def judged(text, anchor_text=None):
    target = Target(anchor_text, "https://kite.example/a") if anchor_text else None
    return judge(text, tokenizer=get_tokenizer(), target=target)


def toward(name, text):
    return judge(text, tokenizer=get_tokenizer(), target=Target(name))


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("凧の森 和凧の型紙を集めたサイト。よく更新される。", "凧の森"),
        ("最高に面白い凧の本 2020年刊", "最高に面白い凧の本"),
        ("凧の森 揚げ方を快適にするための道具。最低バージョンは3。", "凧の森"),
        ("詳しくは凧の森をご覧ください。よければどうぞ。", "凧の森"),
        ("The Best Kites - a free, simple list of best practices.", "The Best Kites"),
        ("The storm killed ten and was a disaster, according to a report.", "a report"),
        ('"It was a wonderful and perfect day for us," the mayor said in Kite News.', "Kite News"),
        ("糸を巻くのが面倒なので、凧の森で道具を注文した。", "凧の森"),
        ("If the reel doesn't work, see the manual.", "the manual"),
        ("Kite Forest is funded by Great Plains Bank.", "Kite Forest"),
    ],
)
def test_descriptions_stay_neutral(text, anchor):
    assert judged(text, anchor) == Opinion("description", "neutral")


@pytest.mark.parametrize(
    ("text", "kind", "polarity"),
    [
        ("解説がとても分かりやすいサイトです。", "page_opinion", "positive"),
        ("このページは見づらくて情報も古い。", "page_opinion", "negative"),
        ("この糸巻きは使いやすかった。", "content_opinion", "positive"),
        ("買ったけれど期待外れでした。", "content_opinion", "negative"),
        ("高機能だが起動に時間がかかります。", "content_opinion", "negative"),
        ("軽くて速い。", "content_opinion", "positive"),
        ("The reel is slow.", "content_opinion", "negative"),
        ("A very informative article.", "page_opinion", "positive"),
        ("The guide is misleading.", "page_opinion", "negative"),
        ("I love this reel.", "content_opinion", "positive"),
        ("The app looks nice, but it is buggy.", "content_opinion", "neutral"),
        ("The app is popular, but it is buggy and slow.", "content_opinion", "negative"),
    ],
)
def test_opinions(text, kind, polarity):
    assert judged(text) == Opinion(kind, polarity)


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("面白くない。", "negative"),
        ("あまりよくない。", "negative"),
        ("便利ではありません。", "negative"),
        ("おすすめできません。", "negative"),
        ("参考にならなかった。", "negative"),
        ("良いとは言えない。", "negative"),
        ("おすすめできるようなものではない。", "negative"),
        ("快適だとは言い難い。", "negative"),
        ("便利なんです。", "positive"),
        ("悪くない。", "positive"),
        ("便利じゃないですか。", "positive"),
        ("良いのではないか。", "positive"),
        ("It isn’t very useful.", "negative"),
        ("I would never recommend it.", "negative"),
        ("Not bad at all.", "positive"),
        ("It is not only useful.", "positive"),
    ],
)
def test_negation(text, polarity):
    assert judged(text).polarity == polarity


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("届いた(^_^)", "positive"),
        ("届いた（＾▽＾）", "positive"),
        ("届いた(*´∀｀*)", "positive"),
        ("届いた(T_T)", "negative"),
        ("届いた（´・ω・｀）", "negative"),
        ("届いたorz", "negative"),
        ("届いた(^_^;)", "neutral"),
        ("It came :(", "negative"),
        ("Mr Korzh has a std::Data", "neutral"),
    ],
)
def test_faces(text, polarity):
    assert judged(text).polarity == polarity


def test_praise_in_a_phrase_that_is_the_anchor_counts():
    assert judged("Ann wrote an excellent guide on knots.", "an excellent guide").polarity == "positive"


def test_comment_may_use_any_word_of_feeling():
    assert judged("Disgusting and shameful.").polarity == "negative"


@pytest.mark.parametrize(
    ("text", "anchor", "kind"),
    [
        ("Hikari's guide is disappointing.", "Hikari's guide", "page_opinion"),
        ("The lamp that Hikari's guide recommends is disappointing.", "Hikari's guide", "content_opinion"),
        ("凧ガイドは分かりにくかった。", "凧ガイド", "page_opinion"),
        ("凧ガイドで紹介されていた糸巻きは残念だった。", "凧ガイド", "content_opinion"),
    ],
)
def test_a_verdict_on_what_a_page_recommends_is_not_on_the_page(text, anchor, kind):
    assert judged(text, anchor) == Opinion(kind, "negative")


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("凧の森 糸が巻きやすいです。", "positive"),
        ("凧の森 糸が巻きづらいです。", "negative"),
        ("凧の森 骨が太すぎる。", "negative"),
        ("凧の森 The spars are too thick.", "negative"),
    ],
)
def test_forms_that_make_a_verdict_of_any_word(text, polarity):
    assert judged(text, "凧の森").polarity == polarity


def test_balanced_opinion_is_neutral():
    assert judged("Good sail and great spars. Awful string. Pricey.") == Opinion("content_opinion", "neutral")


@pytest.mark.parametrize(
    ("text", "anchor", "polarity"),
    [
        ("I followed the Kite Guide and the kite fell apart in two minutes.", "Kite Guide", "negative"),
        ("The Kite Guide glosses over the bridle.", "Kite Guide", "negative"),
        ("I bought the Gull reel and it gave out.", "Gull reel", "negative"),
        ("The Kite Guide came in handy.", "Kite Guide", "positive"),
        ("The Kite Guide is broken down into ten parts.", "Kite Guide", "neutral"),
        ("See this superb guide by Ann.", "this superb guide by Ann", "positive"),
        ("凧の森 型紙は一目瞭然です。", "凧の森", "positive"),
        ("凧の森は使いやすいように思います。", "凧の森", "positive"),
        ("凧の森の説明は見当違いです。", "凧の森", "negative"),
        ("凧の森の手順を試したが直らなかった。", "凧の森", "negative"),
    ],
)
def test_idioms_of_praise_failure_and_dispute(text, anchor, polarity):
    assert judged(text, anchor).polarity == polarity


@pytest.mark.parametrize("judged_as", [judged, lambda text, name: toward(name, text)], ids=["link", "name"])
@pytest.mark.parametrize(
    ("text", "target", "polarity"),
    [
        ("CNBC reported that the mood was pessimistic.", "CNBC", "neutral"),
        ("Kite News wrote that the festival had been a miserable failure.", "Kite News", "neutral"),
        ("The outlook for the fleet is terrible, Kite News said.", "Kite News", "neutral"),
        ("凧新聞は、大会の運営がひどかったと報じた。", "凧新聞", "neutral"),
        ("凧新聞によれば、今年の大会は最悪の結果だった。", "凧新聞", "neutral"),
        ("Gullは相性が悪かったため利用していません。", "Gull", "negative"),
        ("Gull 相性が悪かったため利用していません", "Gull", "negative"),
        ("Gullは私の環境に合わなかったので、今は使っていません。", "Gull", "negative"),
        ("Gull ★☆☆☆☆", "Gull", "negative"),
        ("Gull 糸巻き 総合★★☆☆☆", "Gull", "negative"),
        ("I rate Gull 2/10.", "Gull", "negative"),
        ("Gullは10点満点中3点。", "Gull", "negative"),
        ("Gull reel ★★★★★", "Gull", "positive"),
        ("Gull scores 4.8 out of 5.", "Gull", "positive"),
        ("Gull has earned its 4.2-star rating.", "Gull", "positive"),
        ("I give Gull 1 out of 5 stars.", "Gull", "negative"),
        ("Gull is a two-star hotel.", "Gull", "neutral"),
        ("Gull reel ★★★☆☆", "Gull", "neutral"),
        ("Gull opens on 1/5 at noon.", "Gull", "neutral"),
        ("Gullは精度が低いです。", "Gull", "negative"),
        ("Gullは故障が少ないです。", "Gull", "positive"),
        ("Gull has very high fees.", "Gull", "negative"),
    ],
)
def test_the_opinion_is_of_the_target_and_not_of_the_topic(judged_as, text, target, polarity):
    assert judged_as(text, target).polarity == polarity


@pytest.mark.parametrize(
    ("text", "blamed", "praised"),
    [
        ("A is slow but B is fine.", "A", "B"),
        ("Gull is slow but Tern is fine.", "Gull", "Tern"),
        ("Tern is excellent, while Gull is unreliable.", "Gull", "Tern"),
        ("Gull was a disappointment. Tern is wonderful.", "Gull", "Tern"),
        ("Gullは遅いが、Ternは快適だ。", "Gull", "Tern"),
        ("Ternは使いやすいけど、Gullは不安定です。", "Gull", "Tern"),
    ],
)
def test_each_of_two_targets_has_its_own_polarity(text, blamed, praised):
    assert (toward(blamed, text).polarity, toward(praised, text).polarity) == ("negative", "positive")


def test_the_words_of_a_name_are_no_opinion():
    assert toward("Awful Records", "The album came out on Awful Records in May.").polarity == "neutral"


def test_a_plain_verdict_is_surer_than_a_hint():
    plain, hint = (
        toward("Gull", "Gull is really excellent. I love it."),
        toward("Gull", "Gull is fairly quick."),
    )
    assert plain.confidence > 0.8 > hint.chances["positive"]


def test_praise_of_ones_own_site_counts_for_less():
    def chance(url):
        page = Page('<p><a href="https://gull.example/reel">Gull</a> is a great reel.', url)
        target = Target.at(page, page.links[0])
        return judge(page.text, tokenizer=get_tokenizer(), target=target).chances["positive"]

    assert chance("https://www.gull.example/news") < chance("https://tern.example/") - 0.1


_PIECES = st.sampled_from(
    [*"Ω★☆()「」\\.。 は", "Gull", "good", "not ", "but ", "悪い", "ない", "5/5", "星1", "\n"]
)


@settings(derandomize=True, deadline=None)
@given(st.lists(_PIECES).map("".join), st.none() | st.lists(_PIECES, max_size=3).map("".join))
def test_any_text_gets_chances_that_agree_with_its_answer(text, name):
    opinion = judged(text) if name is None else toward(name, text)
    assert sum(opinion.chances.values()) == pytest.approx(1)
    assert 0.25 <= opinion.confidence <= 1
    assert opinion.type != "description" or opinion.polarity == "neutral"
