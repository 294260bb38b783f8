"""Alerts and Atom feeds from real crawls."""

from datetime import timedelta
from itertools import count

import feedparser
import pytest

from tests.support import Reply, html
from tests.support.project import NEW_YEAR

SITE = "https://shop.example/news"


@pytest.fixture
def visit(project):
    hours = count()

    def visit(*paragraphs, reply=None, **settings):
        page = reply or html("".join(f"<p>{text}</p>" for text in paragraphs), "Shop")
        archive = project.archive({SITE: page}, at=NEW_YEAR + timedelta(hours=next(hours)))
        return project.crawl("watch", sites=SITE, settings=archive | settings)

    return visit


def run(project, *words):
    result = project.run(*words)
    assert result.code == 0, result.log
    return result.out


def test_an_alert_outlasts_an_outage_and_is_sent_once(project, visit, webhook):
    run(project, "alerts", "add", webhook.url("/hook"))
    visit("Kite sale")
    webhook.status = None
    assert "stays in the outbox" in visit("Lamp recall", "Kite sale").log
    assert "1 waiting" in run(project, "alerts", "list")
    assert project.run("alerts", "send").code == 1
    webhook.status = 200
    visit("Lamp recall", "Kite sale")
    run(project, "alerts", "send")
    assert webhook.messages == [f"1 change on Shop\n{SITE}\n+ Lamp recall"]
    run(project, "alerts", "test", 1)
    assert webhook.messages[1:] == ["A test from webref"]
    run(project, "alerts", "remove", 1)
    assert run(project, "alerts", "list") == ""


def test_alerts_and_the_feed_in_japanese(project, visit, webhook):
    run(project, "alerts", "add", webhook.url("/hook"))
    visit("Kite sale")
    visit("Lamp recall", "Kite sale", WEBREF_ALERT_LANG="ja")
    assert webhook.messages == [f"Shop に1件の更新\n{SITE}\n+ Lamp recall"]
    english, japanese = (feedparser.parse(run(project, "atom", *words)) for words in ([], ["--lang", "ja"]))
    assert [feed.entries[0].title for feed in (english, japanese)] == [
        "Shop (added): Lamp recall",
        "Shop (追加): Lamp recall",
    ]
    assert (japanese.entries[0].id, japanese.entries[0].category) == (english.entries[0].id, "added")


@pytest.mark.parametrize("store_text", [True, False])
def test_a_keyword_alert_looks_at_new_text_only(project, visit, webhook, store_text):
    run(project, "filters", "add", "Safety", "リコール")
    run(project, "alerts", "add", webhook.url("/hook"), "--filter", "Safety")
    entries = []
    for entry in ("照明のリコール", "夏祭りを開催", "扇風機のリコール"):
        assert webhook.messages == []
        entries.insert(0, entry)
        visit(*entries, WEBREF_STORE_TEXT=store_text)
    (message,) = webhook.messages
    assert message.splitlines()[2:] == [
        "[Safety] + " + ("扇風機のリコール" if store_text else "paragraph added")
    ]
    on_disk = b"".join(path.read_bytes() for path in project.folder.glob("webref.db*"))
    assert ("扇風機".encode() in on_disk) == store_text


def test_a_price_change_names_its_product_everywhere(project, visit, webhook):
    run(project, "filters", "add", "Kite", "Red kite")
    run(project, "alerts", "add", webhook.url("/hook"), "--filter", "Kite")
    for red, blue in (("2,480", "900"), ("1,780", "950")):
        prices = {"Red kite": red, "Blue kite": blue, "Desk lamp": "5,000"}
        cards = (f"<li><h3>{name}</h3><p class=price>¥{price}</p></li>" for name, price in prices.items())
        (item,) = visit(reply=html(f"<ul>{''.join(cards)}</ul>", "Shop")).items
    said = "Red kite — ¥2,480 → ¥1,780"
    assert [change["context"] for change in item["changes"]] == ["Red kite", "Blue kite"]
    assert webhook.messages == [f"1 change on Shop\n{SITE}\n[Kite] ~ {said}"]
    for words in (["history", SITE], ["digest", "--until", "2026-01-02", "--days", "3"], ["atom"]):
        assert said in run(project, *words)
    assert run(project, "export", "visits", "--format", "csv").splitlines()[-2].endswith(",Red kite")


def test_a_long_alert_is_cut_to_fit(project, visit, webhook):
    run(project, "alerts", "add", webhook.url("/hook"))
    visit("Kite sale")
    visit("Kite sale", *(chr(0x4E00 + n) * 79 + "。" for n in range(60)))
    (message,) = webhook.messages
    shown = message.count("。")
    assert 0 < shown < 60
    assert message.endswith(f"{60 - shown} more items left out. See all: http://127.0.0.1:8000/sites/1")


def test_one_alert_when_a_watch_breaks_and_one_when_it_recovers(project, visit, webhook):
    run(project, "alerts", "add", webhook.url("/hook"))
    visit("Kite sale")
    for _ in range(4):
        visit(reply=Reply(status=500))
    visit("Kite sale")
    assert webhook.messages == [
        f"Watch broken: Shop\n{SITE}\nThe site is out of order (HTTP 500).",
        f"Watch recovered: Shop\n{SITE}",
    ]


def test_each_change_and_reference_is_one_lasting_entry(project, visit, webhook):
    def entries():
        feed = feedparser.parse(run(project, "atom").encode())
        assert not feed.bozo
        return {entry.id: entry.title for entry in feed.entries}

    visit("Old news")
    visit("Kite &lt;b&gt;sale\x08", "Old news")
    first = entries()
    assert list(first.values()) == ["Shop (added): Kite <b>sale"]
    visit("Lamp recall", "Kite &lt;b&gt;sale\x08", "Old news")
    run(project, "alerts", "add", webhook.url("/hook"))
    blog = {"https://blog.example/": html(f'<p>We like <a href="{SITE}">this shop</a>.</p>')}
    project.crawl(
        "references", targets=SITE, pages="blog.example", sources="none", settings=project.archive(blog)
    )
    line = "new: We like this shop. (date of publication unknown) blog.example"
    assert webhook.messages == [f"1 reference to {SITE}\n{line}"]
    second = entries()
    assert len(second) == 3 and first.items() < second.items()
