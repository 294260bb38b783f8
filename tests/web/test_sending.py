"""Alert destinations and mail subscriptions on the web page, with a real mail server."""

from datetime import UTC, datetime

import pytest

from tests.alerts.test_mail import send, smtp  # noqa: F401
from tests.web.world import Visitor, add_user, app_for, texts
from webref.alerts.addresses import addresses_in
from webref.errors import InputError
from webref.store.address import note_address
from webref.store.filters import save_filter
from webref.store.heartbeats import beat


def test_adding_a_destination_again_says_so_and_changes_nothing(small_store):
    user, hook = Visitor(app_for(small_store)), "https://hooks.example/secret-path"
    with small_store.write() as connection:
        recalls, prices = (
            f"filter-{save_filter(connection, 1, one, one).id}" for one in ("Recalls", "Prices")
        )
    user.submit("/alerts", url=hook, name="Press office", published_within="３０", **{recalls: "on"})
    before = user.items("/destinations")
    assert [(one["name"], one["filters"], one["published_within"]) for one in before] == [
        ("Press office", ["Recalls"], 30)
    ]
    again = user.submit("/alerts", url=f" {hook}", **{prices: "on"})
    assert "added already" in texts(again, "[role=alert]")[0]
    assert texts(again, '.notice a[href="/alerts/1"]') == ["Press office"]
    assert user.submit("/alerts/1", published_within="soon").status_code == 422
    assert user.items("/destinations") == before


@pytest.mark.parametrize(
    "typed",
    [
        "a@x.example, b@x.example",
        "Ｂ＠ｘ.example、a@x.example",
        '"Desk, A" <a@x.example>; mailto:b@x.example',
    ],
)
def test_addresses_are_read_as_people_type_them(typed):
    assert addresses_in(typed) == ["a@x.example", "b@x.example"]


@pytest.mark.parametrize("typed", ["a@x.example&smtp=other.example", "a@x", "mailtos:/me:sesame@x.example"])
def test_anything_else_is_no_address(typed):
    with pytest.raises(InputError, match="not a mail address") as refusal:
        addresses_in(typed)
    assert "sesame" not in str(refusal.value)


def test_a_plain_address_goes_through_the_operators_server(small_store, smtp):  # noqa: F811
    add_user(small_store, "alice")
    mail_url = smtp.url(to="operator@mihon.example")
    without, alice = Visitor(app_for(small_store)), Visitor(app_for(small_store, mail_url=mail_url))
    for user in (without, alice):
        user.log_in("alice")
    assert "WEBREF_MAIL_URL" in texts(without.submit("/alerts", url="alice@mihon.example"), "[role=alert]")[0]
    pages = [alice.submit("/alerts", url="Alice@mihon.example"), alice.submit("/alerts/1/test")]
    assert texts(pages[1], "[role=status]") == ["The test was sent."]

    wish = {"url": "desk@mihon.example", "every": "month", "zone": "asia/tokyo", "language": "ja"}
    pages.append(alice.submit("/mail", **wish))
    assert "no mail will be sent" in pages[-1].text and texts(pages[-1], "[data-label='Next mail']") == ["–"]
    assert "already" in texts(alice.submit("/mail", **wish), "[role=alert]")[0]
    with small_store.write() as connection:
        beat(connection, "a server", datetime.now(UTC))
        note_address(connection, "http://127.0.0.1:18740")
    assert texts(alice.get("/mail"), "[data-label='Next mail']")[0].endswith("-01 07:00 JST")
    assert texts(alice.submit("/mail/1/send"), "[data-label='Next mail']") == ["Being sent"]
    assert send(small_store, datetime.now(UTC), mail_url=mail_url) == [None]
    assert [to for to, _ in smtp.messages] == ["alice@mihon.example", "desk@mihon.example"]
    assert "http://127.0.0.1:18740" in smtp.messages[1][1].get_body(["plain"]).get_content()
    assert not any("sesame" in page.text for page in (*pages, alice.get("/mail/1"), alice.get("/alerts/1")))

    wrong = alice.submit("/mail/1?lang=ja", **wish | {"url": "", "zone": "Tokyo"})
    assert "「Tokyo」はタイムゾーンではありません" in wrong.text and 'value="Tokyo"' in wrong.text
    assert not texts(alice.submit("/mail/1/delete"), "td")
