"""An author's edit is told, and a change in our reading is not, whatever that change was."""

import itertools
from dataclasses import replace
from datetime import timedelta

import msgspec
import pytest

from tests.support import html
from tests.support.project import NEW_YEAR
from webref.items import Reference
from webref.page import Page
from webref.references.rewording import Wording
from webref.references.states import decide

TARGET = "https://target.example/lamp"
LINK = f'<a href="{TARGET}">this shop</a>'
RAIN, SOLD, BRIGHT = "It rained all day.", "A fine lamp is sold by this shop.", "It is bright."
SAID = f"{RAIN} {SOLD} {BRIGHT}"
# Whatever a method, threshold, weight or tokeniser might make of that paragraph.
READINGS = [None, "this shop", SOLD, f"{SOLD} {BRIGHT}", SAID, f"Diary {SAID}"]
FILLER = "".join(f"<p>Note number {number} is about the garden.</p>" for number in range(80))


def page(said=SAID, advert="Sofas", below=""):
    linked = said.replace("this shop", LINK)
    return html(f"<div>{advert}</div><h1>Diary</h1><p>{linked}</p>{below}")


def read(markup, passage, rendered=False, link=0):
    item = Reference(
        url="https://blog.example/",
        target=TARGET,
        passage=passage,
        same_site=False,
        source="pages",
        fetched_at=NEW_YEAR,
    )
    item.private.page = Page(markup, item.url)
    item.private.links = [one for one in item.private.page.links if one.url.startswith(TARGET)]
    item.private.link, item.private.rendered = item.private.links[link], rendered
    return item


def stored(item, kept):
    _, known = decide(None, item)
    if "text" not in kept:
        known.reference.passage = None
    return known if "surroundings" in kept else replace(known, wording=Wording(known.wording.digest))


def state(kept, before, after):
    return decide(stored(before, kept), after)[0]


# The first release kept no surroundings, and WEBREF_STORE_TEXT=False keeps no text.
WITH_SURROUNDINGS = ["text, surroundings", "surroundings"]
any_row = pytest.mark.parametrize("kept", [*WITH_SURROUNDINGS, "text", "digest"])
new_row = pytest.mark.parametrize("kept", WITH_SURROUNDINGS)


@any_row
@pytest.mark.parametrize("now", [page(), page(advert="Pianos, half price!", below="<p>Nice post.</p>")])
def test_no_other_reading_is_a_rewording_and_the_passage_is_brought_up_to_date(kept, now):
    for old, new in itertools.permutations(READINGS, 2):
        found, known = decide(stored(read(page(), old), kept), read(now, new))
        assert (found, known.reference.passage) == ("unchanged", new), (old, new)
        assert known.wording == stored(read(now, new), "surroundings").wording


@any_row
@pytest.mark.parametrize(
    "said",
    [
        SAID.replace("fine", "poor"),
        SAID.replace("bright", "bright enough for nothing"),
        SAID.replace(BRIGHT, f"Mine broke. {BRIGHT}"),
        SAID.removesuffix(BRIGHT),
    ],
)
def test_an_edit_of_the_old_passage_is_told_whatever_the_new_reading(kept, said):
    for new in (said, said.removeprefix(RAIN)):
        assert state(kept, read(page(), f"{SOLD} {BRIGHT}"), read(page(said), new)) == "reworded"


@new_row
@pytest.mark.parametrize("old", READINGS)
@pytest.mark.parametrize("said", [f"{SAID} Mine broke.", f"{SAID}すぐ壊れた。"])
def test_an_added_sentence_is_told_whatever_the_old_reading(kept, old, said):
    assert state(kept, read(page(), old), read(page(said), said.removeprefix(RAIN))) == "reworded"


@new_row
def test_a_new_mention_far_from_the_old_one_is_told(kept):
    now = read(page(below=f"{FILLER}<p>Avoid {LINK}.</p>"), "Avoid this shop.", link=1)
    assert state(kept, read(page(below=FILLER), SOLD), now) == "reworded"


@new_row
def test_a_link_that_only_a_wider_scope_counts_is_no_news(kept):
    below = f'{FILLER}<p>See <a href="{TARGET}/2">its sister</a>.</p>'
    before = read(page(below=below), SOLD)
    del before.private.links[1]
    assert state(kept, before, read(page(advert="", below=below), "See its sister.", link=1)) == "unchanged"


@new_row
def test_a_footnote_far_from_its_link_is_news_only_when_it_grows(kept):
    note = "Bought in May."

    def noted(text, advert):
        return page(advert=advert, below=f"{FILLER}<p>{text}</p>")

    assert state(kept, read(noted(note, "a"), SOLD), read(noted(note, "b"), note)) == "unchanged"
    longer = f"{note} Broke in June."
    assert state(kept, read(noted(note, "a"), note), read(noted(longer, "b"), longer)) == "reworded"


@new_row
def test_a_passage_put_together_from_parts_is_judged_by_what_is_near_the_link(kept):
    before = read(page(below=FILLER), f"{RAIN} {BRIGHT}")
    assert state(kept, before, read(page(below=f"{FILLER}Nice post."), f"{BRIGHT} {RAIN}")) == "unchanged"
    edited = page(SAID.replace("bright", "dim"), below=FILLER)
    assert state(kept, before, read(edited, f"{RAIN} It is dim.")) == "reworded"


@new_row
def test_a_copy_in_a_teaser_does_not_stand_for_the_passage(kept):
    before = read(page(advert=SAID), SAID)
    assert state(kept, before, read(page(SOLD, advert=SAID), SOLD)) == "reworded"


@any_row
@pytest.mark.parametrize("start", [0, 700, -1500])
def test_a_passage_that_was_cut_short_is_still_found(kept, start):
    words = " ".join(f"word{number}" for number in range(400))
    markup = page(f"{words} this shop {words}")
    whole = Page(markup, TARGET)
    said = whole.text.partition("Diary\n\n")[2]
    start = said.index("this shop") - 750 if start == 700 else start
    now = read(markup.replace("Sofas", "Pianos"), "this shop")
    assert state(kept, read(markup, said[start:][:1500]), now) == "unchanged"


@any_row
@pytest.mark.parametrize("was_rendered", [False, True])
def test_what_scripts_add_is_no_rewording(kept, was_rendered):
    plain, drawn = read(page(), SAID), read(page(f"{SAID} Liked by 3."), f"{SAID} Liked by 3.", rendered=True)
    assert state(kept, *((drawn, plain) if was_rendered else (plain, drawn))) == "unchanged"


@pytest.mark.parametrize("damaged", [b"\xc1", b"\x96\x09\xa0\x01\xc3\x90\x90"])
def test_surroundings_that_are_damaged_or_of_another_version_count_as_none(damaged):
    known = stored(read(page(), SOLD), "text")
    known = replace(known, wording=Wording(known.wording.digest, damaged))
    assert decide(known, read(page(), SAID))[0] == "unchanged"
    assert decide(known, read(page("Avoid this shop."), "Avoid this shop."))[0] == "reworded"


def test_version_1_is_still_written_as_it_was():
    """If this fails, raise `rewording.VERSION`: stored surroundings would no longer match."""
    known = stored(read(page(f"{SOLD} ㈱ﾗﾝﾌﾟは、良い。"), SOLD), "surroundings")
    first_fields = msgspec.msgpack.decode(known.wording.surroundings)[:6]
    assert msgspec.msgpack.encode(first_fields).hex() == (
        "9601d920623331363430393138356433653636643861393235393932663132653563663019c391ce"
        "d8a10d6b97ce81c26336ce917bede2ce9bde49b0ceb9560c21ceca2a831fcee2a547a5cee9c615b2"
    )


@pytest.mark.parametrize("store_text", [True, False])
def test_a_retuned_extractor_is_no_edit_by_the_author(project, webhook, store_text):
    def crawl(markup, days):
        settings = project.archive({"https://blog.example/": markup}, NEW_YEAR + timedelta(days))
        (item,) = project.crawl(
            "references", targets=TARGET, settings=settings | {"WEBREF_STORE_TEXT": store_text}
        ).items
        return item

    first = crawl(page(), 0)
    project.run("alerts", "add", webhook.url("/hook"), "--every", 24)
    project.environment["SCRAPY_SETTINGS_MODULE"] = "tests.references.retuned_settings"
    second = crawl(page(), 0)
    assert first["passage"] != second["passage"]
    assert second["state"] == "unchanged"
    assert project.sql("select kind from reference_events") == [("new",)]
    assert project.sql("select * from outbox") == []
    assert project.sql("select passage from page_references") == [
        (second["passage"] if store_text else None,)
    ]

    project.environment["SCRAPY_SETTINGS_MODULE"] = "webref_spiders.settings"
    assert crawl(page(SAID.replace("this shop", "this shop, alas")), 1)["state"] == "reworded"
    assert len(project.sql("select * from outbox")) == 1
