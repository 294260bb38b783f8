from datetime import timedelta

import pytest

from tests.digest.newsroom import TODAY, Newsroom, noon, paragraph
from webref.config import Config
from webref.errors import InputError
from webref.inputs.dates import day_start
from webref.items import Reference
from webref.store.accounts import accounts
from webref.store.filters import save_filter
from webref.store.saving_references import save_references
from webref.store.targets import add_targets
from webref.urls import ListedUrl

A, B, C = (f"https://{name}.example/" for name in ("alder", "birch", "cedar"))
DAY = timedelta(days=1)


@pytest.fixture
def room(store):
    return Newsroom(store)


def add_filter(room, *fields):
    with room.store.write() as connection:
        save_filter(connection, room.account, *fields)


def refer(room, url, target, day=TODAY, *, own=True, **fields):
    found = Reference(url=url, target=target, same_site=False, source="pages", fetched_at=noon(day), **fields)
    with room.store.write() as connection:
        add_targets(connection, room.account, [ListedUrl.parse(target)] if own else [])
        save_references(connection, [found], store_text=True)


def test_days_hold_what_was_new_from_midnight_to_midnight(room):
    start, second = day_start(TODAY - DAY), timedelta(seconds=1)
    room.publish(A, "Too early", at=start - second)
    room.publish(A, {"text": "First", "gone_at": noon(TODAY)}, {"kind": "removed", "text": None}, at=start)
    room.publish(A, "Last", paragraph("Its text"), at=day_start(TODAY + DAY) - second)
    room.publish(A, "Too late", at=day_start(TODAY + DAY))
    digest = room.digest(days=2)
    assert [(day.date, [(item.text, item.gone) for item in day.items]) for day in digest.days] == [
        (TODAY, [("Last", False), ("Its text", False)]),
        (TODAY - DAY, [("First", True)]),
    ]
    assert (digest.links, digest.paragraphs) == (2, 1)


def test_stories_rank_by_sites_and_not_by_articles(room):
    room.publish(
        A,
        "Ferry strike halts island traffic",
        *(f"Lumo lamp recall {w}" for w in ("grows", "ends", "goes on")),
    )
    room.publish(
        B, "Island ferry crews begin strike", "Acme recall of the Lumo lamp", "Traffic to a museum doubles"
    )
    room.publish(C, "Strike stops the island ferry", "Glaciers retreat")
    assert [(sorted(story.sites), story.count) for story in room.digest().top_stories] == [
        ([A, B, C], 3),
        ([A, B], 4),
    ]


def test_two_pages_of_one_host_count_for_less_than_two_hosts(room):
    for site in (A, A + "tech/", A + "world/"):
        room.publish(site, "Ferry strike halts island traffic")
    for site in (B, C):
        room.publish(site, "Acme recalls the Lumo lamp")
    assert room.digest().top_stories[0].title == "Acme recalls the Lumo lamp"


def test_like_headlines_weeks_apart_are_not_one_story(room):
    room.publish(A, "Ferry strike halts island traffic", day=TODAY - 20 * DAY)
    room.publish(B, "Ferry strike halts island traffic")
    assert room.digest(days=30).top_stories == []


def test_each_feature_lifts_its_article(room):
    room.publish(A, "Orchards and bakeries", day=TODAY - DAY)
    room.publish(
        A,
        "Bakeries in orchards",
        "Glaciers and violins",
        "速報：港で火災",
        "Ferry strike halts island traffic",
    )
    room.publish(B, "Island ferry strike")
    ranked = {entry.article.text: entry for entry in room.digest().ranking}
    *_, fresh, stale = ranked.values()
    assert (fresh.article.text, stale.article.text) == ("Glaciers and violins", "Bakeries in orchards")
    assert ranked["速報：港で火災"].urgency == 1 > fresh.urgency
    [popular] = (entry for entry in ranked.values() if entry.in_top_story)
    assert popular.popularity > fresh.popularity


def test_a_site_far_above_its_usual_pace_is_urgent(room):
    for site in (A, B):
        room.site(site, state={"first_read_at": noon(TODAY - 3 * DAY)})
        room.publish(site, "Kites", "Lamps", day=TODAY - 2 * DAY)
    room.publish(A, *"Oars Hats Nets Ropes Maps Sails Masts Keels".split())
    room.publish(B, "Violins")
    digest = room.digest()
    assert [(site.site, site.links, site.usual) for site in digest.active_sites] == [(A, 8, 1), (B, 1, 1)]
    assert {entry.article.site: entry.urgency for entry in digest.ranking} == {A: 0.75, B: 0}


def test_filters_hit_new_text_on_their_sites(room):
    add_filter(room, "Recalls", "リコール")
    add_filter(room, "Birch", "リコール", "birch.example")
    edited = {"kind": "edited", "old_text": "照明のリコール", "text": "照明のリコール（続報）"}
    room.publish(A, "夏祭りを開催", edited, "扇風機のﾘｺｰﾙ", paragraph("あ" * 5000 + "リコール"))
    everywhere, birch = room.digest().filters
    assert [hit.text[slice(*hit.highlights[0])] for hit in everywhere.hits] == ["ﾘｺｰﾙ", "リコール"]
    assert (everywhere.count, birch.count) == (2, 0)


def test_a_sample_is_fair_to_sites_and_days_and_totals_stay_exact(room):
    add_filter(room, "Kites", "kite")
    room.publish(A, "Quiet day", day=TODAY - DAY)
    room.publish(A, *(f"Kite {n}" for n in range(50)))
    room.publish(B, "Lamps", "Oars")
    digest = room.digest(days=2, max_blocks=6)
    assert [[item.text for item in day.items] for day in digest.days] == [
        ["Kite 0", "Kite 1", "Kite 2", "Lamps", "Oars"],
        ["Quiet day"],
    ]
    assert (digest.is_sampled, digest.links, digest.filters[0].count) == (True, 53, 50)


def test_categories_nest_and_select(room):
    for site, category, count in ((A, "News/Tech", 1), (B, "News", 2), (C, "Newsletters", 4)):
        room.site(site, category=category)
        room.publish(site, *(f"Kite {n}" for n in range(count)))
    categories = [(one.category, one.links) for one in room.digest().active_categories]
    assert categories == [("Newsletters", 4), ("News", 3), ("News/Tech", 1)]
    assert [site.site for site in room.digest(category="ｎｅｗｓ").active_sites] == [B, A]
    with pytest.raises(InputError, match="the categories are News, News/Tech, Newsletters"):
        room.digest(category="Sport")


def test_archival_pages_rank_by_live_references(room):
    long_ago = {"first_read_at": noon(TODAY - 200 * DAY), "read_at": noon(TODAY)}
    room.site(A, state=long_ago)
    room.site(B, state=long_ago)
    room.site(C, state=long_ago | {"changed_at": noon(TODAY), "update_count": 1})
    for number, target in enumerate((A, A, B, B, C)):
        refer(room, f"https://blog.example/{number}", target, TODAY - DAY)
    refer(room, "https://blog.example/0", A, state="lost")
    assert [(page.site, page.linked_by) for page in room.digest().archival_pages] == [(B, 2), (A, 1)]


def test_new_and_lost_references_are_those_of_the_period_and_the_account(room):
    refer(room, "https://blog.example/old", A, TODAY - DAY, passage="Once liked")
    refer(room, "https://blog.example/old", A, state="lost")
    refer(room, "https://blog.example/new", A, passage="Liked")
    refer(room, "https://blog.example/new", B, own=False)
    news = room.digest().references
    assert [(one.url, one.passage) for one in news.new] == [("https://blog.example/new", "Liked")]
    assert [(one.url, one.passage) for one in news.lost] == [("https://blog.example/old", "Once liked")]


def test_another_account_sees_nothing(room, store):
    add_filter(room, "Kites", "kite")
    room.publish(A, "Kite")
    with store.write() as connection:
        connection.execute(accounts.insert().values(name="other"))
    digest = Newsroom(store, "other").digest()
    assert (digest.days, digest.filters, digest.watched_sites) == ([], [], 0)


def test_without_text_there_are_links_and_counts(room):
    for site in (A, B):
        room.publish(site, {"text": "Secret", "link": "https://kite.example/fair"}, paragraph("Secret"))
    refer(room, "https://blog.example/", A, passage="Secret", title="Secret")
    digest = room.digest(config=Config(store_text=False))
    assert "Secret" not in repr(digest)
    assert (digest.links, digest.paragraphs, digest.has_text) == (2, 2, False)
    assert [story.title for story in digest.top_stories] == ["https://kite.example/fair"]


def test_a_stock_phrase_makes_no_story(room):
    room.publish(
        A, *(f"{what}の調査結果" for what in "桜 温泉 公園 年金 介護 野菜".split()), "港", day=TODAY - DAY
    )
    room.publish(A, "日銀、牛乳の調査結果")
    room.publish(B, "日銀、森林の調査結果")
    room.publish(C, "日銀の総裁が会見", day=TODAY - DAY)
    room.publish(C, "日銀と円安", day=TODAY - 2 * DAY)
    assert room.digest().top_stories == []


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Alder Post: local news", "Alder Post"),
        ("榛の木新聞 -地域の話題", "榛の木新聞"),
        (" | ", "alder.example"),
    ],
)
def test_a_site_is_named_by_its_title_without_the_tagline(room, title, name):
    room.publish(A, "Acme recalls the Lumo lamp")
    room.publish(B, "Acme recalls the Lumo lamp")
    room.site(A, state={"title": title})
    assert name in {item.site_name for item in room.digest().top_stories[0].articles}
