"""The pages and the extension in Chromium, with hostile text in every field. One server, one browser."""

import io
import shutil
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import Reply, html
from tests.web.serving import served
from tests.web.world import HOSTILE, PASSWORD, Visitor, add_user, app_for, fill, routes_of
from webref.store.database import Store

SCRIPT = "<script>window.harmed=1</script>"
WITHOUT_STORED_TEXT = (
    "/login",
    "/api",
    "/targets",
    "/targets/{target_id}/edit",
    "/checks/{check_id}",
    "/sites/new",
    "/sites/import",
    "/targets/{target_id}/import",
    "/targets/{target_id}/pages",
    "/targets/{target_id}/skipped",
)
FAULTS = """() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  if (window.harmed || all("script:not([src^='/sites/assets/']), img, .planted").length)
    faults.push("markup got in");
  if (all("a[href]").some((a) => !/^https?:$/.test(a.protocol))) faults.push("a link that is not http");
  if (document.documentElement.scrollWidth > innerWidth) {
    const widest = all("main :not(nav *)").find((one) => one.getBoundingClientRect().right > innerWidth);
    faults.push(`wider than the window: ${widest?.outerHTML.slice(0, 200)}`);
  }
  if (all("h1").length !== 1) faults.push("not one h1");
  const fields = all("input:not([type=hidden], [hidden]), select, textarea");
  if (fields.some((field) => !field.labels.length && !field.ariaLabel)) faults.push("a field with no label");
  return faults;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Store(f"sqlite:///{tmp_path_factory.mktemp('web') / 'store.db'}") as store:
        ids = fill(store, add_user(store, "alice"), "hostile", HOSTILE)
        app = app_for(store)
        with served(app) as origin:
            client = Visitor(app, origin)
            client.log_in("alice")
            client.submit("/checks", spider="profile", url="https://hostile.example/")
            yield SimpleNamespace(origin=origin, app=app, client=client, ids=ids | {"check_id": 1})


@pytest.fixture(scope="module")
def browser(chromium, site, tmp_path_factory):
    """Logged in, and with the extension as a user downloads it."""
    folder = tmp_path_factory.mktemp("extension")
    zipfile.ZipFile(io.BytesIO(site.client.get("/extension.zip").content)).extractall(folder)
    # The headless shell cannot load extensions.
    full = shutil.which("chromium") if "headless" in chromium else chromium
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=full or playwright.chromium.executable_path,
            args=[f"--load-extension={folder}", "--no-proxy-server"],
            ignore_default_args=["--disable-extensions"],
            locale="en-US",
        )
        context.set_default_timeout(60_000)
        page = context.pages[0]
        page.goto(f"{site.origin}/filters")
        page.get_by_label("Name").fill("alice")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url("**/filters")
        yield context
        context.close()


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize(("language", "width"), [("ja", 360), ("en", 1200)])
def test_every_page_shows_hostile_text_as_text_and_fits(site, page, language, width):
    complaints, requested = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    paths = [route.path for route in routes_of(site.app) if route.method == "GET"]
    for path in [path for path in paths if "." not in path and not path.startswith("/api/v1")]:
        query = f"?lang={language}" + ("&q=<script>" if path == "/search" else "")
        assert page.goto(site.origin + path.format(**site.ids) + query).status == 200, path
        page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        complaints += (f"{path}: {fault}" for fault in page.evaluate(FAULTS))
        assert page.get_attribute("html", "lang") == language
        typed = page.evaluate("[...document.querySelectorAll('input')].map((one) => one.value).join()")
        if path not in WITHOUT_STORED_TEXT and SCRIPT not in page.inner_text("main") + typed:
            complaints.append(f"{path}: the text is not shown")
    assert not complaints, "\n".join(complaints)
    assert all(url.startswith((site.origin, "data:")) for url in requested)


def test_hostile_text_typed_into_each_form_comes_back_as_text(site, page):
    typed = HOSTILE.replace("\u202e\x1b", "")
    forms = ("/sites/new", "/brands/new", "/targets", "/filters", "/alerts")
    for path in (*forms, "/profiles", "/changes", "/statistics"):
        page.goto(f"{site.origin}{path}?lang=en")
        page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        fields = page.locator("main :is(input:not([type]), [type=search], textarea):visible").all()
        for field in fields:
            field.fill(typed)
        with page.expect_navigation() as navigation:
            fields[0].press("Enter")
        assert navigation.value.status in (200, 422), path
        assert "markup got in" not in page.evaluate(FAULTS), path
        if path in forms:
            # What may hold a password is never shown again.
            shown = {field.get_attribute("name"): field.input_value() for field in fields}
            lost = {name for name, value in shown.items() if not value or not typed.startswith(value)}
            assert lost == {"/sites/new": {"headers"}, "/brands/new": {"feeds"}}.get(path, set()), path


def test_a_target_is_added_and_deleted_by_keyboard_alone(site, page):
    def tab_to(text):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()") == text:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reached {text}")

    page.goto(f"{site.origin}/targets?lang=en")
    tab_to("Skip to the content")
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.type("typed.example")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("typed.example")
    with page.expect_navigation():
        tab_to("Edit")
    tab_to("Delete…")
    with page.expect_navigation():
        tab_to("Delete")
    assert "Deleted." in page.inner_text("main") and "typed.example" not in page.inner_text("main")


def card_of(page):
    """The tag names and the text in the card's closed shadow root, which only DevTools can read."""
    tree = page.context.new_cdp_session(page).send("DOM.getDocument", {"depth": -1, "pierce": True})
    holder = tree["root"]["children"][-1]["children"][-1]
    tags, text, nodes = set(), "", holder.get("shadowRoots", [])
    while nodes:
        node = nodes.pop(0)
        tags.add(node["localName"])
        text += node["nodeValue"]
        nodes = node.get("children", []) + nodes
    return tags - {""}, text


def test_the_extension_previews_a_link_from_the_users_server(site, browser, page, server):
    worker = (
        browser.service_workers[0] if browser.service_workers else browser.wait_for_event("serviceworker")
    )
    page.goto(worker.url.replace("worker.js", "options.html"))
    expect(page.locator("[name=server]")).to_have_value(site.origin)
    for token, answer in (
        ("wrong", "needs a valid API token"),
        (site.client.new_token(), "The server answers"),
    ):
        page.fill("[name=token]", token)
        page.click("button")
        expect(page.get_by_role("status")).to_contain_text(answer, timeout=60_000)

    links = '<p><a id=known href="https://hostile.example/#top">known</a> <a id=other href="/other">other</a>'
    server.pages["/"] = Reply(html(links), headers={"Content-Security-Policy": "default-src 'none'"})
    page.goto(server.url())
    card = page.locator("html > div")
    page.hover("#known")
    card.wait_for(state="attached")
    tags, text = card_of(page)
    assert tags == {"div", "p", "small", "b", "blockquote"}
    assert f"Publisher · company{HOSTILE}Subject{HOSTILE}References: 2 (2 positive, 0 negative)" in text
    assert text.count(SCRIPT) == 4  # the remark and its author too
    assert page.evaluate("[window.harmed, document.querySelector('html > div').shadowRoot]") == [None, None]
    page.keyboard.press("Escape")
    card.wait_for(state="detached")

    page.hover("#other")
    page.dispatch_event("#known", "mouseover")
    page.wait_for_timeout(1000)
    assert card.count() == 0
    page.keyboard.press("Tab")
    card.wait_for(state="attached")
    assert "/other" not in server.paths
