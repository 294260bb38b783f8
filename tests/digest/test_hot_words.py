from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.digest import fortnight
from tests.digest.newsroom import TODAY, Newsroom, noon, paragraph
from webref.digest.analysis import PeriodAnalysis
from webref.digest.history import EarlierDays
from webref.digest.items import ShownSite
from webref.digest.keys import TextIndex, contains, key_of
from webref.store.database import Store
from webref.store.digests import NewBlock
from webref.store.watching.listing import StoredSite
from webref.text.words import get_tokenizer
from webref.watching import Site, SiteState

A, B, C = (f"https://{name}.example/" for name in ("alder", "birch", "cedar"))
FILLER = (
    "kites lamps ferries orchards bicycles museums bakeries glaciers violins tunnels lanterns harbours "
    "gardens libraries volcanoes carpets engines spiders pianos bridges"
).split()


@pytest.fixture(scope="module")
def japanese(tmp_path_factory):
    """The digest of each day with an event."""
    with Store(f"sqlite:///{tmp_path_factory.mktemp('ja') / 'store.db'}") as store:
        room = Newsroom(store)
        for site, day, headlines in fortnight.visits():
            room.publish(site, *headlines, day=day)
        return {number: room.digest(fortnight.day_of(number)) for number, *_ in fortnight.EVENTS}


@pytest.fixture
def room(store):
    """Six earlier days on which the council was always in the news."""
    room = Newsroom(store)
    for ago in range(1, 7):
        for site in (A, B, C):
            usual = [f"What the {word} tell us" for word in FILLER[ago::3]]
            room.publish(site, *usual, f"Vote {'i' * ago} at the council", day=TODAY - timedelta(days=ago))
    for site, start in ((A, 0), (B, 7), (C, 14)):
        room.publish(site, *(f"All about {word}" for word in FILLER[start : start + 7]))
    return room


def words(digest):
    return [hot.word for hot in digest.hot_words]


@pytest.mark.parametrize(("number", "word", "word_class"), [event[:3] for event in fortnight.EVENTS])
def test_a_japanese_event_is_hot_whole_and_classed(japanese, number, word, word_class):
    assert (word, word_class) in [(hot.word, hot.word_class) for hot in japanese[number].hot_words[:5]]


def test_japanese_furniture_and_fragments_are_never_hot(japanese):
    shown = {word for d in japanese.values() for hot in d.hot_words for word in (hot.word, *hot.sub_words)}
    assert not shown & set(
        "会員限定 会員 NEW そくほう便 テック 編集部 公表 検討 半島 固体 電池 X2 ミナト 氏".split()
    )


def test_a_japanese_story_on_four_sites_leads(japanese):
    story = japanese[7].top_stories[0]
    assert (len(story.sites), story.count) == (4, 5)
    assert all("ミナト" in item.text for item in story.articles)
    assert "ハルトマン" in japanese[7].hot_words[0].sub_words


def test_an_english_burst_is_hot_and_an_everyday_word_is_not(room):
    room.publish(A, "Zentrik fires CEO Imre Halvorsen", "Council vote is put off")
    room.publish(B, "Zentrik’s board ousts Imre Halvorsen", "A row at the council", "Floods in Peru")
    room.publish(
        C, "Halvorsen is out at ZENTRIK", "Rain and floods close roads in Peru", "Who runs the council"
    )
    digest = room.digest()
    classes = {hot.word: hot.word_class for hot in digest.hot_words}
    assert classes == {"Zentrik": "organisation", "Imre Halvorsen": "person", "Peru": "place"}
    hot = digest.hot_words[words(digest).index("Zentrik")]
    assert (hot.count, hot.sites, hot.sub_words) == (3, [A, B, C], ["Imre Halvorsen"])
    assert {item.text[slice(*item.highlights[0])] for item in hot.articles} == {"Zentrik", "ZENTRIK"}


def test_a_word_stays_hot_on_the_third_day_of_its_story(room):
    for ago in range(3):
        for site in (A, B, C):
            headlines = [f"Staff of Zentrik {verb} {'again ' * ago}" for verb in ("leave", "speak")]
            room.publish(site, *headlines, day=TODAY - timedelta(days=ago))
    assert "Zentrik" in words(room.digest())


@pytest.mark.parametrize(
    "furniture",
    [
        "{} | Harbour Desk",
        "[Partner Offer] {}",
        "{} on Sat, 14 Mar 2026 09:15 Europe/Lisbon",
        "{}. By Ines Varga",
        "{}. Keep browsing »",
        "{0}. The post {0} appeared first on Harbour Gazette.",
        "{}, says Alder",
        "{}, says Okoro Velt",
    ],
)
def test_furniture_is_not_hot_even_without_history(store, furniture):
    room = Newsroom(store)
    room.site(A, title="Okoro Velt")
    room.publish(A, *(furniture.format(f"What we know about {word}") for word in FILLER[:4]))
    room.publish(
        A,
        *(f"All about {word}" for word in FILLER[4:]),
        *(f"{w} by Zentrik" for w in ("Oars", "Hats", "Nets")),
    )
    assert words(room.digest()) == ["Zentrik"]


def test_a_lead_in_that_is_new_today_is_news(room):
    room.publish(A, *(f"Brennock fire: what we know of the {word}" for word in ("cause", "victims", "owner")))
    assert "Brennock" in words(room.digest())[0]


def test_an_edit_brings_only_its_new_words(room):
    for site in (A, B, C):
        room.publish(site, {"kind": "edited", "old_text": "Ask Zentrik", "text": "Ask Zentrik about Lumora"})
    assert words(room.digest()) == ["Lumora"]


def test_a_headline_and_its_paragraph_are_one_article(room):
    room.publish(A, "A loss for Zentrik", paragraph("Shares of Zentrik fell."), "A loss for Zentrik")
    assert words(room.digest()) == []


def test_texts_past_the_tokeniser_budget_still_count(store, monkeypatch):
    monkeypatch.setattr("webref.digest.terms._JAPANESE_BUDGET", 20)
    room = Newsroom(store)
    for site, text in ((A, "全固体電池の量産"), (B, "全固体電池とは何か"), (C, "各社が競う全固体電池")):
        room.publish(site, text)
    assert [(hot.word, hot.count) for hot in room.digest().hot_words] == [("全固体電池", 3)]


texts = st.lists(
    st.sampled_from(
        "Zentrik ’s GPT-3.5 4090 の 氏 半導体 タイ タイトル ｶﾞｽ 社 CEO US ( 」 : / ™ 9:05 _ é".split()
    )
    | st.sampled_from([" ", "\n"])
    | st.text(max_size=3),
    max_size=10,
).map("".join)


@given(st.lists(texts, max_size=5), texts.map(key_of).filter(bool))
def test_the_index_finds_what_a_scan_finds(corpus, key):
    assert TextIndex([*corpus, key]).find(key) == [
        number for number, text in enumerate([*corpus, key]) if contains(key_of(text), key)
    ]


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(texts, max_size=6))
def test_any_text_gives_hot_words_that_are_in_their_articles(corpus):
    shown_sites = {
        n: ShownSite(StoredSite(n, Site.read({"url": url}), None, SiteState()))
        for n, url in enumerate((A, B, C))
    }
    blocks = [
        NewBlock(0, site, site, noon(TODAY), "added", "paragraph", None, None, None, text, None)
        for site in shown_sites
        for text in corpus
    ]
    analysis = PeriodAnalysis(blocks, EarlierDays([]), shown_sites, get_tokenizer())
    for hot in analysis.hot_words():
        assert hot.count >= 2
        shown = (text for item in hot.articles for text in (item.text, item.summary) if text)
        assert any(key_of(hot.word) in key_of(text.replace("™", "")) for text in shown)
    assert all(0 <= entry.score <= 1 for entry in analysis.ranking({}, TODAY))
