import json
import re
from importlib.resources import files
from string import Formatter
from typing import get_args

from tests.web.world import Visitor, add_user, app_for, texts
from webref import items
from webref.analysis.publisher.candidates import FAMILIES
from webref.analysis.subject.sections import Kind
from webref.store.runs import RunStatus
from webref.web.wording import words_of

PACKAGE = files("webref.web")


def test_every_text_and_code_has_its_japanese_with_the_same_blanks():
    templates = "".join(file.read_text(encoding="utf-8") for file in (PACKAGE / "templates").iterdir())
    used = {text for _, text in re.findall(r"""\b_\((["'])(.+?)\1[,)]""", templates)}
    kinds = (items.PassageType, items.Polarity, items.PublisherKind, items.ChangeKind, RunStatus)
    japanese = words_of("ja")
    assert len(used) > 100
    assert {*used, *words_of("en"), *(code for kind in kinds for code in get_args(kind))} <= japanese.keys()
    for english, translated in japanese.items():
        blanks = [{part[1] for part in Formatter().parse(text)} - {None} for text in (english, translated)]
        assert blanks[0] == blanks[1], english


def test_every_rule_on_a_profile_page_is_put_into_words():
    rules = {*FAMILIES, "account", "chunker", "domain", "cue", "first_post", "json_ld", "meta"}
    assert rules | set(get_args(Kind)) <= words_of("ja").keys()
    assert {rule for rule in rules if "_" in rule} <= words_of("en").keys()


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
