import email
import email.policy
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from aiosmtpd.controller import Controller
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.services import free_port
from tests.support.webhook import Webhook
from webref.alerts.delivery import deliver
from webref.alerts.destinations import save_destination
from webref.alerts.messages import compose
from webref.alerts.services import service_for, shown_url
from webref.config import Config
from webref.errors import InputError
from webref.output.translation import translator
from webref.store.alerts import MAX_ATTEMPTS, Notice, claim, list_destinations, queue, retry_destination

CONFIG = Config()


@pytest.fixture
def other_webhook():
    with Webhook() as webhook:
        yield webhook


@pytest.fixture
def post(store):
    """Queues one line for a destination, which is added if it is new."""

    def post(url, line, heading="1 change", **options):
        with store.write() as connection:
            notice = Notice(at=datetime.now(UTC), heading=heading, url="", lines=[line], total=1, path="/")
            queue(connection, [(save_destination(connection, 1, url, **options), notice)])

    return post


def later(**time):
    return datetime.now(UTC) + timedelta(**time)


def test_a_failing_destination_is_retried_alone_and_not_for_ever(store, post, webhook, other_webhook):
    webhook.status = 500
    for hook in (webhook, other_webhook):
        post(hook.url("/hook"), "+ Mug launch")
    for hours in range(0, 200, 2):
        deliver(store, CONFIG, later(hours=hours))
    assert other_webhook.messages == ["1 change\n+ Mug launch"]
    assert len(webhook.requests) == MAX_ATTEMPTS
    with store.write() as connection:
        broken, sound = list_destinations(connection)
        assert (broken.given_up, sound.given_up, sound.error) == (1, 0, None)
        assert "500" in broken.error
        retry_destination(connection, 1, broken.id, later())
    webhook.status = 200
    deliver(store, CONFIG)
    assert webhook.messages == other_webhook.messages


def test_frequent_runs_do_not_use_up_the_attempts(store, post, webhook):
    webhook.status = 503
    post(webhook.url("/hook"), "+ Mug launch")
    for minutes in range(0, 600, 5):
        deliver(store, CONFIG, later(minutes=minutes))
    webhook.status = 200
    deliver(store, CONFIG, later(hours=24))
    assert len(webhook.messages) == 1


def test_gathering(store, post, webhook):
    for hour, line in enumerate(["+ Kite sale", "+ Lamp recall"]):
        post(webhook.url("/hook"), line, every_hours=3)
        assert deliver(store, CONFIG, later(hours=hour)) == []
    deliver(store, CONFIG, later(hours=3))
    post(webhook.url("/hook"), "+ Mug launch", every_hours=3)
    deliver(store, CONFIG, later(hours=5))
    (message,) = webhook.messages
    assert "Kite sale" in message and "Lamp recall" in message
    deliver(store, CONFIG, later(hours=6))
    assert "Mug launch" in webhook.messages[1]


def test_runs_that_overlap_send_once(store, post, webhook):
    post(webhook.url("/hook"), "+ Kite sale")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: deliver(store, CONFIG), range(6)))
    assert len(webhook.messages) == 1


def test_an_alert_held_by_a_killed_run_is_sent_later(store, post, webhook):
    post(webhook.url("/hook"), "+ Kite sale")
    with store.write() as connection:
        assert claim(connection, list_destinations(connection)[0].id, later(), timedelta(minutes=2))
    assert deliver(store, CONFIG) == []
    deliver(store, CONFIG, later(minutes=3))
    assert len(webhook.messages) == 1


def test_mail_keeps_text_as_text(store, post):
    received = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            received.append(
                (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
            )
            return "250 OK"

    port = free_port()
    smtp = Controller(Inbox(), hostname="127.0.0.1", port=port, ready_timeout=60)
    smtp.start()
    try:
        url = f"mailto://127.0.0.1:{port}?from=webref@mihon.example&to=desk@mihon.example"
        post(url, "+ <script>照明</script>", heading="お知らせ\r\nBcc: spy@evil.example")
        assert [delivery.error for delivery in deliver(store, CONFIG)] == [None]
    finally:
        smtp.stop()
    ((recipients, message),) = received
    assert (recipients, message["Bcc"]) == (["desk@mihon.example"], None)
    assert message["Subject"] == "お知らせ Bcc: spy@evil.example"
    assert message.get_content_type() == "text/plain"
    assert "+ <script>照明</script>" in message.get_content()


def notice(lines):
    return Notice(
        at=later(), heading="News", url="https://a.example/", lines=lines, total=len(lines), path="/sites/1"
    )


@pytest.mark.parametrize("room", range(400, 480, 10))
def test_a_crowded_message_opens_as_its_title_does_and_keeps_every_removal(room):
    busy = replace(notice(["- Removed: Kites", *["+ A new lamp"] * 50]), heading="Shop", path="/sites/2")
    terms = replace(
        notice(["[Law] - Removed: Refunds", "- Removed: Returns"]), heading="Terms", path="/sites/3"
    )
    title, body = compose([*[notice(["+ Rain"])] * 30, terms, busy], room, "", translator("en"), is_chat=True)
    assert (title, body.splitlines()[0]) == ("83 changes on 3 sites", "Shop")
    assert body.count("Removed") == 3
    assert all(len(part.splitlines()) > 2 for part in body.split("\n\n")[:-1])


@pytest.mark.parametrize(
    "text",
    [
        "[Your bank](https://a.example/)",
        "![Seal](//a.example/seal.png)",
        "[bank]: https://a.example/",
        '<a href="https://a.example/">Your bank</a>',
        "~~Recalled~~",
    ],
)
def test_a_pages_markdown_stays_text_in_a_chat(text):
    _, body = compose([notice([f"+ {text}"])], 2000, "", translator("en"), is_chat=True)
    shown = MarkdownIt("commonmark").enable("strikethrough").render(body).replace("\u200b", "")
    assert f"<li>{text}</li>" in unescape(shown) and not re.search("<(a|img|s)[ >]", shown)


def test_a_page_cannot_call_a_whole_channel():
    _, body = compose(
        [notice(["@everyone <!channel> <@1> a@b.example https://a.example/@me"])],
        2000,
        "",
        translator("en"),
        is_chat=True,
    )
    assert not any(mention in body for mention in ("@everyone", "<!channel>", "<@1>"))
    assert "a@b.example https://a.example/@me" in body


@given(st.lists(st.lists(st.integers(1, 300), max_size=30), min_size=1, max_size=5), st.integers(200, 3000))
def test_a_message_fits_and_accounts_for_every_item(lengths, room):
    notices = [notice(["+" + "照" * length for length in lines]) for lines in lengths if lines] or [
        notice(["+照"])
    ]
    title, body = compose(notices, room, "http://127.0.0.1:8000", translator("en"), is_chat=True)
    assert len(title + body) <= room
    left_out = int(body.splitlines()[-1].split()[0]) if "left out" in body else 0
    assert body.count("+照") + left_out == sum(one.total for one in notices)


@pytest.mark.parametrize(
    "url",
    [
        "json://127.0.0.1/hook",
        "http://localhost/hook",
        "mailto://mihon.example?smtp=127.0.0.1&from=a@mihon.example",
        "syslog://",
        "discord://1111111111/abcdefghijkl?template=/etc/hosts",
    ],
)
def test_only_the_operator_reaches_this_machine(url):
    with pytest.raises(InputError, match=r"operator|not an Apprise URL"):
        service_for(url, may_be_private=False)


@pytest.mark.parametrize(
    "url", ["https://hooks.example/T0/sesame-1234?key=sesame", "mailtos://me:sesame@mihon.example"]
)
def test_secrets_are_not_shown(url):
    shown = shown_url(service_for(url, may_be_private=True))
    assert ".example" in shown and "sesame" not in shown


@pytest.mark.parametrize(
    ("url", "options", "message"),
    [
        ("desk@mihon.example", {}, "WEBREF_MAIL_URL"),
        ("desk", {}, "not an Apprise URL"),
        ("json://a.example", {"every_hours": 25}, "1 to 24 hours"),
        ("json://a.example", {"filters": ["Recalls"]}, "no filter labelled"),
    ],
)
def test_bad_destinations(store, url, options, message):
    with pytest.raises(InputError, match=message), store.write() as connection:
        save_destination(connection, 1, url, **options)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_twelve_sites_share_a_message_whose_title_counts_truly(language):
    words = "The shop keeps a record of every order that it takes. " * 5
    busy = [f"- Removed: {words}"] * 40
    notices = [
        replace(notice(busy if n == 0 else [f"+ {words}"] * 2), heading=f"Shop {n}.", path=f"/sites/{n}")
        for n in range(12)
    ]
    title, body = compose([notices[0], *notices], 2000, "", translator(language), is_chat=True)
    assert re.findall(r"\d+", title) == {"en": ["102", "12"], "ja": ["12", "102"]}[language]
    assert len(title + body) <= 2000 and all(body.count(f"Shop {n}.") == 1 for n in range(12))
    assert body.count("The shop keeps") >= 12


def test_a_title_tells_changes_mentions_and_broken_watches_apart():
    broken = replace(notice(["The page is empty."]), heading="Watch broken: Shop")
    mentions = replace(notice(["new: Good.", "lost: Bad."]), url="", path="/targets")
    title, _ = compose(
        [notice(["+ A", "+ B", "+ C"]), mentions, broken], 2000, "", translator("en"), is_chat=True
    )
    assert title == "Watch broken: Shop · 3 changes on 1 site · 2 mentions"
