"""Contexts, edits, cards and removals in a digest."""

import json

import pytest
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from tests.digest.newsroom import Newsroom, paragraph
from webref.config import Config
from webref.digest.formats import FORMATS
from webref.output.translation import translator
from webref.store.filters import save_filter

A, B = "https://alder.example/", "https://birch.example/"
FILLER = "The shop keeps a record of every order that it takes. " * 25
PRICE = paragraph("¥1,780") | {"kind": "edited", "old_text": "¥2,480", "context": "Red kite"}
CLAUSE = paragraph(None) | {
    "kind": "removed",
    "old_text": "Refunds are paid in cash.",
    "context": "Terms › 4",
}


@pytest.fixture
def room(store):
    return Newsroom(store)


def written(digest, name, language="en"):
    return FORMATS[name](digest, translator(language))


def hits(room, expression):
    with room.store.write() as connection:
        save_filter(connection, room.account, "F", expression)
    return [(item.kind, item.text) for item in room.digest().filters[0].hits]


def test_every_format_has_the_context_the_old_text_and_the_removals(room):
    room.publish(A, PRICE, CLAUSE, {"kind": "edited", "text": "Pricing", "old_text": "Pricing"})
    digest = room.digest()
    for name in ("text", "md"):
        lines = written(digest, name).splitlines()
        assert "  - Red kite — ¥2,480 → ¥1,780 (edited)" in lines
        assert "- Terms › 4 — Refunds are paid in cash. (alder.example · removed)" in lines
        assert any(line.endswith("(the link's address changed)") and "→" not in line for line in lines)
    page = LexborHTMLParser(written(digest, "html", "ja"))
    shown = [node.text() for node in page.css(".days :is(.context, del, ins)")]
    assert shown == ["Red kite", "2,480", "1,780"]
    assert page.css_first(".removals li").text() == "Terms › 4 Refunds are paid in cash. alder.example 削除"
    item = json.loads(written(digest, "json"))["days"][0]["items"][0]
    assert (item["context"], item["old_text"], item["text"]) == ("Red kite", "¥2,480", "¥1,780")
    assert etree.fromstring(written(digest, "xml").encode()).findtext("removals/item/context") == "Terms › 4"
    assert hits(room, "red kite") == [("edited", "¥1,780")]
    assert hits(room, "refunds") == [("removed", "Refunds are paid in cash.")]
    assert "Red kite" not in written(room.digest(config=Config(store_text=False)), "json")


def test_a_context_that_is_the_sites_name_is_not_said_twice(room):
    room.site(A, title="Red kite")
    room.publish(A, PRICE)
    assert "  - ¥2,480 → ¥1,780 (edited)" in written(room.digest(), "text").splitlines()


def test_a_day_of_removals_alone_is_not_called_quiet(room):
    room.publish(A, CLAUSE)
    text = written(room.digest(), "text")
    assert "== Removed ==" in text and "Nothing was new" not in text
    bare = room.digest(config=Config(store_text=False))
    assert all("1 more not listed" in written(bare, name) for name in ("text", "html"))


def test_an_edit_deep_in_a_long_clause_is_shown(room):
    old, new = (f"{FILLER}Return it within {days} days." for days in (30, 14))
    room.publish(A, {"kind": "edited", "old_text": old, "text": new})
    (item,) = room.digest().days[0].items
    assert item.old_text.endswith("within 30 days.") and item.text.endswith("within 14 days.")


@pytest.mark.parametrize(
    "edit", [{}, {"kind": "edited", "old_text": "Zentrik opens its harbour factory\nSoon."}]
)
def test_a_cards_first_line_is_its_headline(room, edit):
    card = {"text": "Zentrik opens its harbour factory\nIt will employ ninety welders."} | edit
    room.publish(A, card, paragraph("Our office is closed on Monday, when the whole street is resurfaced."))
    room.publish(B, card)
    (story,) = room.digest().top_stories
    assert (story.title, story.summary) == tuple(card["text"].split("\n"))
    assert {item.summary for item in story.articles} == {story.summary}
    assert all("ninety welders" in written(room.digest(), name) for name in FORMATS)
    assert hits(room, "welders")[0][1] == card["text"].replace("\n", " / ")


def test_contexts_make_no_hot_words(room):
    for site, texts in ((A, ("Kites fly", "Glaciers melt")), (B, ("Trains stop", "Bakers strike"))):
        room.publish(site, *({"text": text, "context": "Zentrik Lumora"} for text in texts))
    digest = room.digest()
    assert (digest.hot_words, digest.top_stories) == ([], [])


def test_a_deleted_clause_leads_and_what_made_room_for_headlines_does_not(room):
    story = "Zentrik opens its harbour factory"
    room.publish(A, story, CLAUSE | {"old_text": "Careers", "context": None})
    room.publish(B, story)
    assert (text := written(room.digest(), "text")).index("Top stories") < text.index("Removed")
    room.publish("https://cedar.example/", CLAUSE, {"kind": "edited", "text": "Help", "old_text": "FAQ"})
    assert room.digest().removals[0].text == CLAUSE["old_text"]
    for name in ("text", "md", "html"):
        text = written(room.digest(), name).rpartition("</nav>")[2]
        assert text.index("Refunds") < text.index("Careers") < text.index("Zentrik")


def test_a_story_links_to_its_page_and_names_whose_summary_it_has(room):
    for url in (A, "https://cedar.example/"):
        room.publish(url, paragraph("Zentrik opens its harbour factory"))
    room.publish(B, paragraph("Zentrik opens its harbour factory\nIt will employ ninety welders."))
    (story,) = room.digest().top_stories
    assert story.link == story.articles[0].site != B and story.summary_source == "birch.example"
    page = LexborHTMLParser(written(room.digest(), "html"))
    assert page.css_first(".lead h3 a").attributes["href"] == story.link
    assert page.css_first(".lead .summary").text() == "It will employ ninety welders. — birch.example"


@pytest.mark.parametrize(
    ("path", "title", "name"),
    [
        ("privacy", "Privacy Policy", "Privacy Policy · alder.example"),
        ("privacy", "プライバシーポリシー｜見本商事", "プライバシーポリシー · 見本商事"),
        ("privacy", "Alder Privacy Policy", "Alder Privacy Policy"),
        ("", "Harbour Post | News that lasts", "Harbour Post"),
    ],
)
def test_an_inner_page_carries_its_publishers_name(room, path, title, name):
    room.publish(A + path, CLAUSE)
    room.site(A + path, state={"title": title})
    assert room.digest().removals[0].site_name == name
