"""Digests and reports through a real mail server."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.digest.newsroom import Newsroom, paragraph
from tests.support import Project, html
from tests.support.mail import PASSWORD, MailServer
from tests.support.services import wait_until
from webref.alerts.mail import letters
from webref.alerts.mail.periods import Calendar
from webref.alerts.mail.sending import Post
from webref.alerts.mail.subscribing import MAX_SUBSCRIPTIONS, Wish, ask_for_mail, save_subscription
from webref.config import Config
from webref.errors import InputError
from webref.output.translation import translator
from webref.store.accounts import add_account
from webref.store.alerts import MAX_ATTEMPTS
from webref.store.subscriptions import claim_subscription, delete_subscription, list_subscriptions
from webref_spiders.scheduling.zones import in_zone

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
SHOP = "https://shop.example/"
WEDNESDAY = datetime(2026, 3, 4, 12, tzinfo=UTC)
MONDAY = datetime(2026, 3, 9, 7, tzinfo=UTC)
WEEK = timedelta(weeks=1)


@pytest.fixture
def smtp(tmp_path, monkeypatch):
    with MailServer(tmp_path) as smtp:
        monkeypatch.setenv("SSL_CERT_FILE", str(smtp.certificate))
        yield smtp


def subscribe(store, url, now=WEDNESDAY, account=1, **wish):
    with store.write() as connection:
        return save_subscription(connection, account, Wish(url=url, **{"zone": "UTC"} | wish), now)


def send(store, now, **config):
    return [one.error for one in Post(store, Config(**config), in_zone, lambda: now).send_due()]


def part(message, kind):
    return message.get_body([kind]).get_content()


def subjects(smtp):
    return [(recipient.partition("@")[0], message["Subject"]) for recipient, message in smtp.messages]


@on_sqlite
def test_a_week_is_the_subscribers_and_page_text_stays_text(store, smtp):
    room, tokyo_monday = Newsroom(store), datetime(2026, 3, 8, 15, tzinfo=UTC)
    unruly = "<img src=x> ![a](http://b.example/c) | **照明** <script>"
    room.publish(SHOP, "日曜の新しい照明", paragraph(unruly), at=tokyo_monday - timedelta(minutes=1))
    room.publish(SHOP, "月曜の新しい照明", at=tokyo_monday)
    subscribe(store, smtp.url(), zone="asia/tokyo", language="JA")
    assert send(store, tokyo_monday + timedelta(hours=6, minutes=59)) == []
    assert send(store, tokyo_monday + timedelta(hours=7)) == [None]

    [(_, message)] = smtp.messages
    assert "2026年3月2日" in message["Subject"] and "3月8日" in message["Subject"]
    page, text = LexborHTMLParser(part(message, "html")), part(message, "plain")
    assert page.root.attributes["lang"] == "ja" and not page.css("img, script, style, svg, link")
    assert all(node.attributes.get("style") for node in page.css("h1, h2, li, a"))
    assert unruly in page.text() and unruly in text
    assert f"{SHOP}news/0" in text and page.css(f'a[href="{SHOP}news/0"]')
    [newspaper] = message.iter_attachments()
    for content in (page.text(), text, newspaper.get_content()):
        assert "日曜の新しい" in content and "月曜の新しい" not in content


def test_runs_that_overlap_send_once_and_missed_weeks_are_one_mail(store, smtp):
    Newsroom(store).publish(SHOP, "Kite sale", day=date(2026, 3, 3))
    subscribe(store, smtp.url(), zone=None)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: send(store, MONDAY + 2 * WEEK + timedelta(days=2)), range(6)))
    [(_, message)] = smtp.messages
    assert message["Subject"] == "The 21-Day Digest · Monday 2 March 2026 – Sunday 22 March 2026"
    assert "Kite sale" in part(message, "plain")
    assert send(store, MONDAY + 3 * WEEK + timedelta(days=1)) == [None]
    assert "Weekly Digest · Monday 23 March" in smtp.messages[1][1]["Subject"]


def test_a_refused_address_is_retried_alone_and_not_for_ever(store, smtp):
    smtp.refused = {"gone@mihon.example"}
    subscribe(store, smtp.url("desk@mihon.example,gone@mihon.example&bcc=quiet@mihon.example"))
    errors = [error for hours in range(0, 160, 4) for error in send(store, MONDAY + timedelta(hours=hours))]
    assert errors == ["127.0.0.1 did not take the mail for gone@mihon.example"] * MAX_ATTEMPTS
    assert [name for name, _ in subjects(smtp)] == ["desk", "quiet"]
    assert "quiet" not in str(smtp.messages[0][1].items())
    smtp.refused = set()
    assert send(store, MONDAY + WEEK) == [None]
    assert ["Weekly Digest · Monday 9 March" in subject for _, subject in subjects(smtp)[2:]] == [True] * 3


@on_sqlite
def test_a_wrong_password_loses_no_day_and_an_unknown_certificate_gets_no_password(store, smtp, monkeypatch):
    subscribe(store, smtp.url(password="wrong"))
    assert (
        send(store, MONDAY) == send(store, MONDAY + WEEK) == ["127.0.0.1 refused the user name or password"]
    )
    assert subscribe(store, smtp.url(), MONDAY + WEEK).id == 1
    with monkeypatch.context() as untrusting:
        untrusting.delenv("SSL_CERT_FILE")
        assert "certificate verify failed" in send(store, MONDAY + WEEK)[0]
    with store.write() as connection:
        ask_for_mail(connection, 1, 1, MONDAY + WEEK)
    assert send(store, MONDAY + WEEK) == [None]
    assert subjects(smtp) == [("desk", "The 14-Day Digest · Monday 2 March 2026 – Sunday 15 March 2026")]


@on_sqlite
def test_a_copy_leaves_the_schedule_alone_and_a_killed_run_only_delays_it(store, smtp):
    subscribe(store, smtp.url())
    with store.write() as connection:
        ask_for_mail(connection, 1, 1, WEDNESDAY)
    assert [send(store, WEDNESDAY) for _ in range(2)] == [[None], []]
    with store.write() as connection:
        assert claim_subscription(connection, 1, MONDAY, MONDAY + timedelta(minutes=15))
    assert [send(store, MONDAY + timedelta(minutes=n)) for n in (14, 15)] == [[], [None]]
    assert [subject.rpartition(" – ")[2] for _, subject in subjects(smtp)] == [
        "Wednesday 4 March 2026",
        "Sunday 8 March 2026",
    ]


@on_sqlite
def test_a_subscription_that_is_removed_meanwhile_goes_no_further(store, smtp):
    def remove():
        with store.write() as connection:
            delete_subscription(connection, 1, 1)

    smtp.on_message = remove
    subscribe(store, smtp.url("a@mihon.example,b@mihon.example"))
    assert send(store, MONDAY) == [] and len(smtp.messages) == 1


def test_an_account_has_only_its_own_and_no_way_to_this_machine(store, smtp):
    Newsroom(store).publish(SHOP, "Kite sale", day=date(2026, 3, 3))
    with store.write() as connection:
        bob = add_account(connection, "bob", "x").id
        with pytest.raises(InputError, match="private address"):
            save_subscription(connection, bob, Wish(url=smtp.url()), WEDNESDAY)
        save_subscription(connection, bob, Wish(url=smtp.url(), zone="UTC"), WEDNESDAY, allow_private=True)
        assert list_subscriptions(connection, 1) == []
        with pytest.raises(InputError, match="no mail subscription 1"):
            ask_for_mail(connection, 1, 1, WEDNESDAY)
    assert "private address" in send(store, MONDAY)[0] and not smtp.messages
    assert send(store, MONDAY + timedelta(hours=1), allow_private=True) == [None]
    assert "Kite" not in part(smtp.messages[0][1], "plain")


@on_sqlite
def test_bad_subscriptions(store):
    good = f"mailtos://me:{PASSWORD}@mihon.example"
    for url, wish, message in [
        ("desk@mihon.example", {}, "WEBREF_MAIL_URL"),
        ("json://mihon.example", {}, "mail server's URL"),
        (f"{good}?to=desk", {}, "not a mail address"),
        (f"{good}?pgp=encrypt", {}, "PGP"),
        (f"{good}?+X-Note=a%0D%0ABcc:b@mihon.example", {}, "cannot carry"),
        (f"{good}?to={','.join(f'a{n}@mihon.example' for n in range(51))}", {}, "at most 50"),
        (good, {"every": "fortnight"}, "day, week or month"),
        (good, {"hour": 24}, "0 to 23"),
        (good, {"zone": "JST"}, "Asia/Tokyo"),
        (good, {"language": "fr"}, "en or ja"),
        (good, {"brand": "Akari"}, "no brand"),
        (good, {"category": "News"}, "no site is in"),
    ]:
        with pytest.raises(InputError, match=message) as refusal:
            subscribe(store, url, **wish)
        assert PASSWORD not in str(refusal.value)
    with pytest.raises(InputError, match="at most"):
        for n in range(MAX_SUBSCRIPTIONS + 1):
            subscribe(store, f"{good}?to=a{n}@mihon.example")


@on_sqlite
def test_a_busy_digest_is_cut_and_says_so(store, monkeypatch):
    room = Newsroom(store)
    for day in range(8, 15):
        room.publish(
            SHOP, *(f"Lamp {n} of day {day} " + "is bright " * 12 for n in range(60)), day=date(2026, 3, day)
        )
    digest = room.digest(days=7)
    letter = letters.digest_letter(digest, translator("en"), "")
    assert len(letter.html.encode()) <= letters.MAX_HTML_BYTES and "more not listed" in letter.html
    assert letter.attachments[0].content.count(b"Lamp 59 of") >= 7
    monkeypatch.setattr(letters, "MAX_ATTACHED_BYTES", 1000)
    letter = letters.digest_letter(digest, translator("en"), "")
    assert not letter.attachments and "digest-2026-03-14.html is too large" in letter.text


@given(
    st.sampled_from(["day", "week", "month"]),
    st.integers(0, 23),
    st.sampled_from(["Asia/Tokyo", "America/New_York", "America/Santiago", "Australia/Lord_Howe"]),
    st.datetimes(datetime(2026, 1, 1), datetime(2028, 12, 31), timezones=st.just(UTC)),  # noqa: DTZ001
)
def test_periods_follow_each_other_without_gap_across_clock_changes(every, hour, zone, now):
    calendar = Calendar(every, hour, zone)
    for _ in range(40):
        since, due = calendar.open_since(now), calendar.next_mail(now)
        assert due > now and calendar.open_since(due - timedelta(seconds=1)) == since
        following = calendar.open_since(due)
        assert following == calendar.local(due).date() and calendar.local(due).hour in (hour, hour + 1)
        assert (following - since).days in {"day": [1], "week": [7], "month": range(28, 32)}[every]
        now = due


def test_the_server_mails_a_brand_report(tmp_path, smtp, server):
    server.pages["/blog"] = html("<p>The Akari is a terrible lamp, and it broke within a week.</p>", "Blog")
    project = Project(tmp_path)
    project.run("brands", "add", "Akari", "--sources", "none")
    project.crawl("references", brands="due", pages=server.url("/blog"))
    added = project.run("mail", "add", smtp.url() + "&verify=no", "--brand", "akari", "--every", "monthly")
    assert "report on Akari" in added.out and "scrapy serve" in added.log
    assert project.run("mail", "send", 1).out == "Sent to desk@mihon.example\n"
    [(_, message)] = smtp.messages
    assert message["Subject"].startswith("What the web says about Akari")
    sheet, page = message.iter_attachments()
    cells = str([list(one.values) for one in openpyxl.load_workbook(io.BytesIO(sheet.get_content()))])
    for content in (part(message, "html"), part(message, "plain"), page.get_content(), cells):
        assert "a terrible lamp" in content
    assert LexborHTMLParser(part(message, "html")).css("th[style]")

    project.execute("UPDATE subscriptions SET since = '2020-01-01', due_at = '2020-02-01 07:00:00'")
    serving = project.start("serve", "--port", 0)
    try:
        wait_until(lambda: project.sql("SELECT 1 FROM jobs WHERE kind = 'mail' AND outcome IS NOT NULL"))
    finally:
        serving.terminate()
        _, log = serving.communicate(timeout=120)
    listed = project.run("mail", "list").out
    assert len(smtp.messages) == 2 and "\tsent " in listed and PASSWORD not in listed + log + added.out
    project.run("brands", "remove", "Akari")
    assert "Nothing is mailed" in project.run("mail").log
