"""A brand is set up, read and corrected on the web page alone."""

import io
from datetime import timedelta

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import html
from tests.web.serving import served
from tests.web.world import NOON, Visitor, add_user, app_for, links, reference, texts
from webref.store.saving_references import save_references
from webref.store.targets import add_targets, stored_targets
from webref.urls import ListedUrl

TARGET = "https://lamp.example/"
PRAISE, COMPLAINT = "The Akari lamp is excellent and I love it.", "The Akari lamp is terrible and I hate it."


def post(text):
    date = '<meta property="article:published_time" content="2026-03-10T12:00:00+09:00">'
    return date + html(f"<article><h1>My desk</h1><p>{text}</p></article>")


def fill_target(store):
    """Twelve publishers, of which every third complains; one more complaint is lost."""
    rows = [
        reference(
            f"https://blog{n}.example/",
            TARGET,
            f"Blog number {n} found that the lamp {'broke' if n % 3 == 0 else 'works'} after {n} weeks.",
            polarity="negative" if n % 3 == 0 else "neutral",
            passage_type="content_opinion",
            publisher=f"Blog {n}",
            published_at=f"2026-0{n % 2 + 1}-15" if n else None,
        )
        for n in range(13)
    ]
    lost = reference(rows[-1].url, TARGET, None, state="lost", fetched_at=NOON + timedelta(days=1))
    with store.write() as connection:
        add_targets(connection, 1, [ListedUrl.parse(TARGET)])
        for batch in (rows, [lost]):
            save_references(connection, batch, store_text=True)


def test_every_figure_of_a_target_is_the_length_of_its_list(store, visitor):
    fill_target(store)
    page = visitor.get("/targets/1")
    assert texts(page, ".facts dd")[:2] == ["12", "4"] and "All others 4" in texts(page, ".facet")
    narrowed = visitor.get("/targets/1/mentions?polarity=negative")
    assert "Blog 1 1" not in texts(narrowed, ".facet")
    figures = {*links(page, "a.figure, a.facet"), *links(narrowed, "a.facet")}
    for text, link in figures | set(links(visitor.get("/targets"), "a.figure")):
        rows = texts(visitor.get(link), "tbody tr" if "group=" in link else "article")
        assert len(rows) == int(text.split()[-1]), link


def test_a_report_is_downloaded_as_a_page_and_a_workbook(store, visitor):
    fill_target(store)
    page, workbook = (visitor.get(link) for _, link in links(visitor.get("/targets/1"), "#downloads a")[:2])
    assert "Blog number 3 found" in page.text and "'lamp-example-20" in page.headers["content-disposition"]
    sheets = openpyxl.load_workbook(io.BytesIO(workbook.content))
    assert any("Blog number 3 found" in str(row) for sheet in sheets for row in sheet.values)


def test_an_export_is_reviewed_before_it_is_saved(small_store):
    add_user(small_store, "alice")
    user = Visitor(app_for(small_store))
    user.log_in("alice")
    user.submit("/targets", url=TARGET)
    listed = "https://a.example/\nhttps://a.example/\nhttp://10.0.0.1/\nftp://b.example/\nhttps://c.example/"
    review = user.submit("/targets/1/import", text=listed)
    assert texts(review, ".facts dd") == ["2", "0", "1", "2"]
    assert user.items("/targets/1/pages") == []
    token = review.text.partition('name="list" value="')[2].partition('"')[0]
    user.submit("/targets/1/pages", list=token)
    assert {one["url"] for one in user.items("/targets/1/pages")} == {
        "https://a.example/",
        "https://c.example/",
    }


def test_a_brand_keeps_its_feed_secret_through_forms_and_the_api(small_store):
    user, feed = Visitor(app_for(small_store)), "https://alerts.example/feeds/123456/secret-987654"
    form = {"name": "Akari", "aliases": "あかり、灯", "ticks": "on", "feeds": feed}
    refused = user.submit("/brands/new", **form, interval="soon")
    assert refused.status_code == 422 and "987654" not in refused.text and "あかり" in refused.text
    user.submit("/brands/new", **form, interval="6h")
    (brand,) = user.items("/brands")
    assert (brand["aliases"], brand["sources"], brand["interval"]) == (["あかり", "灯"], "none", "6h")
    assert "987654" not in user.get("/targets/1/edit").text + str(brand)
    assert user.put("/api/v1/brands/1", json=brand | {"not_near": ["電球"]}).json()["feeds"] == brand["feeds"]
    with small_store.read() as connection:
        assert stored_targets(connection, 1)[0].feeds == (feed,)


WORDS = {
    "en": "Follow a brand|Brand name|Save|Upload backlinks|Or choose a file|See what is understood|Check now|"
    "Correct or hide…|Polarity|Hide this mention|Undo",
    "ja": "ブランドを追う|ブランド名|保存|被リンクをアップロード|またはファイルを選ぶ|読み取り結果を確認|"
    "今すぐ確認|訂正・非表示…|評価|この言及を非表示|取り消す",
}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("language", "width"), [("ja", 360), ("en", 1200)])
def test_praise_that_turns_into_a_complaint_is_seen_and_corrected(user, server, chromium, language, width):
    follow, name, save, upload, file, review, check, correct, polarity, hide, undo = WORDS[language].split(
        "|"
    )
    server.pages["/post"] = post(PRAISE)
    export = (
        f"Linking page,Last crawled\n{server.url('/post')},2026-03-11\n{server.url('/gone')},2026-03-11\n"
    )
    with served(user.app) as origin, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page = browser.new_page(locale=language, viewport={"width": width, "height": 700})

        def press(text):
            page.get_by_role("button", name=text, exact=True).first.click()

        def check_now():
            press(check)
            page.locator(".pager a").first.click(timeout=120_000)

        page.goto(origin)
        page.get_by_role("link", name=follow).click()
        page.get_by_label(name).fill("Akari")
        for source in page.locator("[name^=source]").all():
            source.uncheck()
        press(save)
        page.get_by_role("link", name=upload).click()
        page.get_by_label(file).set_input_files(
            {"name": "links.csv", "mimeType": "text/csv", "buffer": export.encode("utf-16")}
        )
        press(review)
        expect(page.locator("#understood li")).to_have_count(2)
        press(save)
        check_now()
        expect(page.locator("#praise blockquote")).to_have_text(PRAISE)
        expect(page.locator("#praise .dates")).to_contain_text("2026")
        expect(page.locator("#skipped")).to_contain_text("404")

        server.pages["/post"] = post(COMPLAINT)
        check_now()
        expect(page.locator("#news del")).to_have_text(PRAISE)
        expect(page.locator("#complaints blockquote")).to_have_text(COMPLAINT)
        assert COMPLAINT in texts(user.get("/"), ".references li")[0]
        assert PRAISE in texts(user.get("/"), ".references li p")[0]
        page.get_by_text(correct).first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == width
        page.locator("#complaints").get_by_label(polarity).select_option("neutral")
        press(save)
        expect(page.locator(".facts dd")).to_have_text(["1", "0", "1", "0", "1"])
        page.get_by_text(correct).first.click()
        press(hide)
        expect(page.locator("blockquote")).to_have_count(0)
        press(undo)
        expect(page.locator("#news blockquote")).to_have_text(COMPLAINT)
