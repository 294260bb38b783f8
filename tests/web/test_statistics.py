"""Search, statistics and filters agree, and every figure opens exactly its rows."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import served
from tests.web.world import NOON, Visitor, add_changes, add_site, app_for, links, texts
from webref.store.filters import save_filter
from webref.web import newspaper

DAY = timedelta(days=1)


def fill_seventeen_sites(store, at=NOON):
    with store.write() as connection:
        for number in range(17):
            site = add_site(connection, 1, f"https://s{number}.example/", title=f"Site {number}")
            add_changes(connection, 1, site, ["AI lamps", "The chairman", "全固体電池"][: number % 3 + 1], at)
        add_changes(connection, 1, site, ["AI and 電池", "See https://s.example/ai/"], at - DAY)
        add_changes(connection, 1, site, ["AI is here"], at, kind="edited", old_text="It is here")
        add_changes(connection, 1, site, ["AI, edited"], at, kind="edited", old_text="AI")
        add_changes(connection, 1, site, [None], at, kind="removed", old_text="AI")
        save_filter(connection, 1, "Last site", "AI", "s16.example")


@pytest.mark.parametrize(
    "query",
    [
        "keyword=AI、電池&filter=1",
        'keyword=AI&keyword=全固体電池&keyword="ai lamps"&compare=sites',
        "keyword=-AI&all_text=1&site=17&site=2",
    ],
)
def test_every_figure_is_the_length_of_its_list(store, visitor, query):
    fill_seventeen_sites(store)
    figures = set(links(visitor.get(f"/statistics?days=2&{query}"), "a.figure"))
    assert len(figures) > 5
    for number, link in figures:
        assert len(visitor.get(f"/api/v1{link}").json()["items"]) == int(number), link


def test_words_are_whole_and_the_sites_that_do_not_fit_are_one_row(store, visitor):
    fill_seventeen_sites(store)
    page = visitor.get("/statistics?keyword=AI, 電池")
    assert texts(page, ".facts dt, .facts dd") == ["AI", "19", "電池", "6"]
    assert texts(page, ".pair figure:first-child th[scope=row]")[11:] == ["Other sites"]
    assert sum(map(int, texts(page, ".pair figure:first-child td"))) == 25
    listed = visitor.get(links(page, ".facts a")[0][1])
    assert texts(listed, "h1") == ["Changes Total: 19"] and set(texts(listed, "mark")) == {"AI"}


def test_equal_lines_show_through_each_other(store, visitor):
    fill_seventeen_sites(store)
    page = visitor.get("/statistics?keyword=chairman&keyword=chair*")
    assert len(texts(page, ".wide .series path.line")) == 2
    assert len(texts(page, ".wide path[stroke-dasharray]")) == 1


@pytest.mark.parametrize(
    ("expression", "site", "hits"),
    [("zebra, giraffe", "", 2), ("シマウマ、キリン", "", 1), ("zebra", "http://zoo.example/", 1)],
)
def test_a_filter_shows_last_weeks_hits_and_then_matches_as_meant(small_store, expression, site, hits):
    with small_store.write() as connection:
        zoo, now = add_site(connection, 1, "http://zoo.example/z"), datetime.now(UTC)
        add_changes(connection, 1, zoo, ["A zebra", "A giraffe", "キリンの赤ちゃん", "An owl"], now)
        add_changes(connection, 1, zoo, ["An old zebra", "昔のキリン"], now - 8 * DAY)
    user, form = Visitor(app_for(small_store)), {"label": "Zoo", "expression": expression, "site": site}
    assert len(texts(user.submit("/filters", **form, **{"try": "on"}), "#hits li")) == hits
    assert user.items("/filters") == []
    user.submit("/filters", **form)
    assert len(user.items("/changes", filter=1)) == hits + 1


def test_a_filter_on_a_page_that_is_not_watched_says_so(small_store):
    user = Visitor(app_for(small_store))
    refused = user.submit("/filters", label="Zoo", expression="zebra", site="http://zoo.example/a")
    assert "no watched site is at this address" in texts(refused, "[role=alert]")[0]
    saved = user.submit("/filters", label="Zoo", expression="zebra", site="zoo.example")
    assert texts(saved, "td .bad") == ["It covers no watched site."]


def test_the_newspaper_offers_parent_categories_and_no_future(small_store):
    with small_store.write() as connection:
        site = add_site(connection, 1, "https://a.example/", category="News/Tech")
        add_changes(connection, 1, site, [None], datetime.now(UTC), kind="removed", old_text="Refunds")
    user = Visitor(app_for(small_store))
    page = user.get("/?category=News")
    assert texts(page, "option")[1:] == ["News", "News/Tech"] and "Refunds" in texts(page, ".removals")[0]
    assert not links(page, "[rel=next]")
    earlier = user.get(f"/{links(page, '[rel=prev]')[0][1]}&days=7")
    assert f"until={datetime.now().astimezone().date()}" in links(earlier, "[rel=next]")[0][1]


WORDS = {
    "en": ("Keyword", "Show", "Total: 19", "Search everything", "Expression", "Show last week's hits"),
    "ja": ("キーワード", "表示", "全19件", "すべてを検索", "条件式", "過去7日間のヒットを見る"),
}


def test_keywords_are_compared_searched_and_tried_on_a_phone(small_store, chromium, monkeypatch):
    monkeypatch.setattr(newspaper, "_READ_AT_ONCE", 10)
    fill_seventeen_sites(small_store, datetime.now(UTC))
    with served(app_for(small_store)) as origin, sync_playwright() as playwright:
        partial = Visitor(app_for(small_store)).get("/")
        assert texts(partial, ".filters h3") == ["Last site 3 hits"]
        assert not texts(partial, ".top_stories")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        for language, (keyword, show, total, search, expression, try_it) in WORDS.items():
            page = browser.new_page(locale=language, viewport={"width": 360, "height": 700})
            page.goto(origin)
            expect(page.locator(".top_stories")).to_be_visible(timeout=60_000)
            page.goto(f"{origin}/statistics")
            for place, typed in enumerate(("ＡＩ", "「電池」")):
                page.get_by_role("textbox", name=keyword).nth(place).fill(typed)
            page.get_by_role("button", name=show).click()
            expect(page.locator(".facts dd")).to_have_text(["19", "6"])
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            page.locator(".facts a").first.click()
            page.get_by_role("button", name=show).click()
            expect(page.locator("h1")).to_contain_text(total)
            page.get_by_label(search).fill("chairman OR 全固体電池")
            page.keyboard.press("Enter")
            expect(page.locator("h2")).to_contain_text("16")
            page.goto(f"{origin}/filters")
            page.get_by_label(expression).fill("電池")
            page.get_by_role("button", name=try_it).click()
            expect(page.locator("#hits li")).to_have_count(6)
