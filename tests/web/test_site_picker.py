"""Choosing a page's parts in Chromium, with the real fetch behind it. One server, one browser."""

import socket
import threading
from functools import partial
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from tests.support import Reply, Server, html
from tests.watch.runaways import PAGE, REGEX, XPATH
from tests.web.world import Visitor, add_user, app_for, texts
from webref.store.accounts import Account
from webref.store.database import Store
from webref.watching import Site
from webref.watching.looking import Fetched, Look
from webref.web.looks import Looks
from webref_spiders.cli.looking import look

SHOP = """<header><nav><ul><li><a href="/">Home</a><li><a href="/kites">Kites</a></ul></nav></header>
<main><h1>Harbour Kites</h1><section id="offers"><h2>Offers</h2>
<p>Red kite ¥900. <span>14 people are looking</span></p><p class="advert">Try our rope</p></section>
<table><tr><th>Stock</th><td>Plenty</td></tr><tr><th>配送</th><td>三日以内</td></tr></table>
<p>Posted 3 minutes ago</p><p>&lt;script&gt;window.harmed=1&lt;/script&gt;</p></main>
<script src="{0}/a.js"></script><script>window.harmed=1</script><link rel="stylesheet" href="{0}/a.css">
<img src="{0}/a.png" onerror="window.harmed=1"><iframe src="{0}/frame"></iframe>"""
WORDS = {
    "en": ("Show the page", "Watch this", "Leave this out", "Ignore these words", "Wider", "Save"),
    "ja": ("ページを表示", "ここを監視", "ここを除外", "この語句を無視", "広げる", "保存"),
}


@pytest.fixture(scope="module")
def world(chromium, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('picker') / 'store.db'}"
    with Store(url) as store, Server() as other, Server() as shop, sync_playwright() as playwright:
        shop.pages = dict.fromkeys(("/en", "/ja", "/typed"), html(SHOP.format(other.origin), "Kites"))
        app, listener = app_for(store), socket.create_server(("127.0.0.1", 0))
        app.state.looks = Looks(partial(look, ["DOWNLOAD_DELAY=0", "RETRY_TIMES=0", "WEBREF_RENDER=never"]))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield SimpleNamespace(browser=browser, origin=origin, shop=shop, other=other, client=Visitor(app))
        browser.close()
        server.should_exit = True
        thread.join()


def open_form(world, language, path, **options):
    page = world.browser.new_page(locale=language, **options)
    page.set_default_timeout(90_000)
    page.goto(f"{world.origin}/sites/new")
    page.fill("[name=url]", world.shop.url(path))
    return page


def saved_options(world, page):
    page.wait_for_url(lambda url: url[-1].isdigit())
    return world.client.get("/api/v1" + page.url.removeprefix(world.origin)).json()["options"]


@pytest.mark.parametrize(("language", "width"), [("en", 1200), ("ja", 360)])
def test_parts_of_a_new_site_are_chosen_by_pointer_and_keyboard(world, language, width):
    page = open_form(
        world, language, f"/{language}", viewport={"width": width, "height": 740}, has_touch=True
    )
    show, watch, drop, ignore, wider, save = (
        page.get_by_role("button", name=name) for name in WORDS[language]
    )
    marked, touch = page.locator(".marked"), "tap" if width < 400 else "click"
    show.click()
    marked.wait_for()
    expect(marked.locator(".noise")).to_have_text(["Home", "Kites", "Try our rope", "3 minutes ago"])

    getattr(marked.get_by_text("Offers"), touch)()
    wider.click(), watch.click()
    marked.locator(".out", has_text="Plenty").wait_for()
    getattr(marked.get_by_text("people are looking"), touch)()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    ignore.click()
    marked.locator(".ignored").wait_for()

    page.keyboard.press("ArrowDown")
    expect(page.locator("#excerpt")).to_have_text("Try our rope")
    page.locator("#choices input").wait_for()
    for key in ("Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(drop).to_be_focused()
    page.keyboard.press("Enter")
    marked.locator(".out", has_text="Try our rope").wait_for()
    expect(marked.locator(".watched")).to_have_text(["Offers", "Red kite ¥900."])

    assert page.evaluate("window.harmed") is None and "<script>" in marked.inner_text()
    save.click()
    chosen = {"include": ["#offers"], "drop": [".advert"], "ignore_words": ["14 people are looking"]}
    assert saved_options(world, page) == chosen
    assert world.shop.paths.count(f"/{language}") == 1 and not world.other.requests


def test_a_selector_that_matches_nothing_is_flagged_before_it_is_saved(world):
    page = open_form(world, "en", "/typed")
    page.click("#look summary")
    page.fill("[name=drop]", ".gone")
    page.press("[name=url]", "Enter")
    page.locator(".matches .bad", has_text=".gone").wait_for()
    expect(page.locator("#status")).to_contain_text("press Save again")
    page.get_by_role("button", name="Save").click()
    assert saved_options(world, page) == {"drop": [".gone"]}


def test_steps_are_added_moved_and_removed(world):
    page = open_form(world, "en", "/members")
    page.click("#steps summary")
    for number, target in enumerate(("#a", "#b", "#c")):
        page.fill(f"[name=step-{number}-target]", target)
        page.click("[data-step=add]")
    page.locator("[data-step=up]").nth(2).click()
    page.locator("[data-step=remove]").first.click()
    page.get_by_role("button", name="Save").click()
    assert saved_options(world, page) == {"steps": [{"click": "#c"}, {"click": "#b"}]}


def test_the_page_is_fetched_after_its_steps_with_the_stored_password(small_store, server, chromium):
    login = html(
        '<form action="/in" method="post">'
        '<input id="pw" name="pw" type="password"><button>Enter</button></form>'
    )
    inside = Reply(html("<p>Members' regatta on Sunday</p>"), headers={"Set-Cookie": "member=1"})
    server.pages = {"/": login, "/in": lambda seen: inside if seen.body == b"pw=hunter2" else login}
    app = app_for(small_store)
    app.state.looks = Looks(
        partial(look, ["DOWNLOAD_DELAY=0", "WEBREF_ALLOW_PRIVATE=1", f"WEBREF_CHROMIUM={chromium}"])
    )
    user, steps = Visitor(app), "fill #pw = {}\nclick button"
    user.submit("/sites/new", url=server.url(), steps=steps.format("hunter2"))
    shown = user.submit("/sites/1/look", steps=steps.format("********"))
    assert texts(shown, ".marked .watched") == ["Members' regatta on Sunday"] and "hunter2" not in shown.text


def test_a_feed_is_shown_by_entry_and_a_missing_page_is_explained(small_store, server):
    feed = "<rss><channel><item><title>Kite sale</title>"
    feed += "<description>Served by b7</description></item></channel></rss>"
    server.pages = {"/feed": Reply(feed, content_type="application/rss+xml")}
    app = app_for(small_store)
    app.state.looks = Looks(partial(look, ["DOWNLOAD_DELAY=0"]))
    shown = Visitor(app).submit("/sites/look", url=server.url("/feed"), ignore_words="served by *")
    assert [texts(shown, f".marked .{mark}") for mark in ("watched", "ignored")] == [
        ["Kite sale"],
        ["Served by b7"],
    ]
    assert "does not exist" in texts(Visitor(app).submit("/sites/look", url=server.url("/no")), ".failure")[0]


def test_only_the_operator_is_shown_a_private_address(small_store, server):
    add_user(small_store, "alice")
    alice = Visitor(app_for(small_store))
    alice.log_in("alice")
    assert "own network" in alice.submit("/sites/look", url=server.url()).text
    # As for a public name that leads inside, which only the crawler can tell.
    refused = look(["WEBREF_ALLOW_PRIVATE=True"], Site(url=server.url()), Account(2, "alice", None))
    assert "private address" in refused.failure and not server.requests


@pytest.mark.parametrize("option", [{"ignore": REGEX}, {"include": XPATH}])
def test_a_runaway_expression_fails_only_its_preview(small_store, option):
    app = app_for(small_store, expression_timeout=0.2)
    app.state.looks = Looks(lambda site, _: Look([Fetched(PAGE, site.url)]))
    shown = Visitor(app).submit("/sites/look", url="https://shop.example/", **option)
    assert "takes too long to apply" in texts(shown, ".failure")[0]
    assert texts(
        Visitor(app).submit("/sites/look", url="https://shop.example/", include="//p"), ".marked .watched"
    )
