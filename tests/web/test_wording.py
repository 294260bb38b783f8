import json
from importlib.resources import files

import feedparser

from tests.web.world import NOON, Visitor, add_site, add_user, app_for, texts
from webref.store.accounts import account_id
from webref.store.watching.tables import held_back

PACKAGE = files("webref.web")


def test_an_empty_newspaper_links_to_adding_a_site_and_names_no_command(small_store):
    add_user(small_store, "alice")
    alice = Visitor(app_for(small_store))
    alice.log_in("alice")
    for language, label in {"en": "Add a site", "ja": "サイトを追加"}.items():
        page = alice.get(f"/?lang={language}")
        assert texts(page, 'main a[href="/sites/new"]') == [label] and "scrapy" not in page.text


def test_only_bad_input_is_to_be_corrected(small_store):
    visitor = Visitor(app_for(small_store))
    for path in ("/nowhere", "/sites/9"):
        assert texts(visitor.get(path), "main p:last-child") == ["Go to the front page"]
    assert "Go back to correct it" in visitor.get("/changes?since=soon").text


def test_the_extension_has_the_same_messages_in_both_languages():
    english, japanese = (
        json.loads((PACKAGE / f"extension/_locales/{code}/messages.json").read_bytes())
        for code in ("en", "ja")
    )
    assert english.keys() == japanese.keys()


def test_the_language_is_the_browsers_until_one_is_chosen(small_store):
    visitor = Visitor(app_for(small_store), headers={"Accept-Language": "fr, ja-JP;q=0.8, en;q=0.5"})
    titles = [texts(visitor.get(path), "h1") for path in ("/sites", "/sites?lang=en", "/sites?lang=xx")]
    assert titles == [["サイト"], ["Sites"], ["Sites"]]


def test_the_feed_is_english_unless_its_address_asks_for_another_language(small_store):
    visitor = Visitor(app_for(small_store), headers={"Accept-Language": "ja"})
    feeds = [visitor.get(f"/feed.atom?kind=changes{more}").text for more in ("", "&lang=xx", "&lang=ja")]
    assert [feedparser.parse(feed).feed.title for feed in feeds] == ["webref: changes"] * 2 + ["webref: 更新"]


def test_stored_reasons_and_problems_are_translated_and_stay_text(small_store):
    with small_store.write() as connection:
        site_id = add_site(connection, account_id(connection), "https://kite.example/")
        noise = [["edited", "a counter", "2 likes", "1 like"], ["edited", "<b>{0} 5%", "b", "a"]]
        connection.execute(held_back.insert().values(site_id=site_id, slot=0, at=NOON, differences=noise))
    visitor = Visitor(app_for(small_store), headers={"Accept-Language": "ja"})
    assert texts(visitor.get(f"/sites/{site_id}"), "td[data-label=理由]") == ["カウンター", "<b>{0} 5%"]
    assert texts(visitor.get("/nowhere"), ".notice") == ["実行できませんでした: ページが見つかりません"]
