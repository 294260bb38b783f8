"""What all pages share, and Health, Tools and Profiles."""

import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import served
from tests.web.world import Visitor, add_user, app_for, fill, texts
from webref.store.heartbeats import beat
from webref.store.jobs import Job, save_job


def test_health_says_whether_the_schedule_runs_and_how_its_jobs_fared(small_store):
    user, now = Visitor(app_for(small_store)), datetime.now(UTC)
    assert texts(user.get("/health"), "#schedule .notice.bad code") == ["scrapy serve"]
    with small_store.write() as connection:
        beat(connection, "here", now)
        failed = {"finished_at": now, "outcome": "failed", "not_before": now + timedelta(minutes=5)}
        save_job(connection, Job("mail", "mail", failures=2, failure="a bug stopped it", **failed))
        save_job(connection, Job("watch 0", "watch", server="here"))
    page = user.get("/health")
    assert texts(page, "#schedule .notice")[0].startswith("The schedule is running")
    assert texts(page, "#schedule .tag") == ["failing", "running"]
    assert texts(page, "#schedule [data-label=Result]")[0].startswith(
        "webref itself failed. Failures in a row: 2"
    )


@pytest.mark.parametrize(("started", "named"), [("bin/scrapy", "scrapy"), ("bin/webref", "webref")])
def test_a_command_is_named_as_the_server_was_started(small_store, monkeypatch, started, named):
    monkeypatch.setattr(sys, "argv", [started, "serve"])
    assert texts(Visitor(app_for(small_store)).get("/login"), "code") == [f"{named} accounts add NAME"]


def test_reloading_tools_makes_no_other_token(small_store):
    add_user(small_store, "alice")
    alice = Visitor(app_for(small_store))
    alice.log_in("alice")
    made = alice.submit("/account", kind="api")
    assert made.request.method == "GET" and texts(made, "#secret")
    again = alice.get(made.url)
    assert not texts(again, "#secret") and len(texts(again, "#tokens tbody tr")) == 1


def test_a_profile_can_be_deleted(store, visitor):
    path = f"/profiles/{fill(store, 1, 'own', 'text')['profile_id']}/delete"
    assert texts(visitor.submit(path), "[role=status]") == ["Deleted."] and visitor.items("/profiles") == []
    stale = visitor.submit(path)
    assert stale.status_code == 404 and texts(stale, "header nav a")


@pytest.mark.parametrize(
    ("referer", "lands_on"),
    [
        ("http://127.0.0.1/health?after=", "/health"),
        ("http://127.0.0.1/alerts/1/test", "/checks"),
        ("http://127.0.0.1//other.example/", "/checks"),
        ("http://other.example/health", "/checks"),
    ],
)
def test_a_refused_form_goes_back_to_its_page_if_that_is_ours(small_store, referer, lands_on):
    page = Visitor(app_for(small_store), headers={"Referer": referer}).submit(
        "/checks", spider="watch", url=""
    )
    assert (page.url.host, page.url.path) == ("127.0.0.1", lands_on)
    assert texts(page, "[role=alert]") and texts(page, "header nav a")


WORDS = {
    "en": ("Look up", "Nothing new", "Mail", "Mail addresses", "Save", "Digest of everything"),
    "ja": ("調べる", "新しいものはありません", "メール配信", "メールアドレス", "保存", "全体のダイジェスト"),
}


def test_a_new_user_gets_a_first_result_and_subscribes_on_a_phone(small_store, chromium):
    app = app_for(small_store, mail_url="mailtos://mail.example?from=webref@mail.example")
    with served(app) as origin, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        for language, (look_up, result, mail, address, save, digest) in WORDS.items():
            page = browser.new_page(locale=language, viewport={"width": 360, "height": 700})
            page.goto(origin)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            for typed in ("two words", "https://lamp.example/"):
                page.get_by_label("URL").fill(typed)
                page.get_by_role("button", name=look_up).click()
                if " " in typed:
                    expect(page.get_by_role("alert")).to_be_visible()
                    expect(page.get_by_label("URL")).to_have_value(typed)
            expect(page.locator("h1")).to_contain_text(result, timeout=30_000)
            page.get_by_role("link", name=mail, exact=True).click()
            page.get_by_label(address).fill(f"{language}@mihon.example")
            page.get_by_role("button", name=save).click()
            expect(page.get_by_role("row").last).to_contain_text(f"{digest} {language}@mihon.example")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
