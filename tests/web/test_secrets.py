"""A site's passwords go in through the form and the API, and never come out."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.web.world import Visitor, app_for
from webref.store.watching.listing import list_sites

STEPS = "go to /login\r\nfill #pw = hunter2\r\nclick button"


@pytest.fixture
def user(small_store):
    user = Visitor(app_for(small_store))
    user.submit("/sites/new", url="club.example", steps=STEPS, headers="Cookie: id=hunter2")
    return user


def secrets(store):
    with store.read() as connection:
        site = list_sites(connection, 1)[0].site
    return site.steps[1].value, site.headers["Cookie"]


def steps_in(form):
    fields = LexborHTMLParser(form.text).css("#steps li:has([selected]) :is([selected], input[value])")
    return [field.attrs["value"] for field in fields]


def test_steps_are_edited_as_rows(user, small_store):
    rows = [
        ("wait for", "2", ""),
        ("fill", "#pw", "********"),
        ("fill", "", "********"),
        ("select", "#l", "ja"),
    ]
    fields = {
        f"step-{number}-{name}": value
        for number, row in enumerate(rows)
        for name, value in zip(("action", "target", "value"), row, strict=True)
    }
    user.submit("/sites/1/edit", **fields, headers="Cookie: ********")
    assert steps_in(user.get("/sites/1/edit")) == [*rows[0], *rows[1], *rows[3]]
    assert secrets(small_store) == ("hunter2", "id=hunter2")
    refused = user.submit("/sites/1/edit", **fields | {"step-1-value": "hunter3"}, interval="often")
    assert steps_in(refused)[3:] == ["fill", "#pw", "????????", *rows[3]]


def test_an_edit_shows_masks_and_keeps_what_they_stand_for(user, small_store):
    form, record = user.get("/sites/1/edit"), user.get("/api/v1/sites/1")
    assert "hunter2" not in form.text + record.text + user.get("/sites/1").text
    assert steps_in(form) == ["go to", "/login", "", "fill", "#pw", "********", "click", "button", ""]
    user.submit("/sites/1/edit", steps=STEPS.replace("hunter2", "********"), headers="Cookie: ********")
    assert "hunter2" not in user.put("/api/v1/sites/1", json=record.json() | {"title": "Club"}).text
    assert user.put("/api/v1/sites/1", json=user.items("/sites")[0]).status_code == 200
    assert secrets(small_store) == ("hunter2", "id=hunter2")
    user.submit("/sites/1/edit", steps=STEPS.replace("hunter2", "new"), headers="Cookie: ********")
    assert secrets(small_store) == ("new", "id=hunter2")


def test_a_refused_form_asks_for_its_secrets_again(user, small_store):
    typed = {"steps": STEPS.replace("2", "3") + "\nfill #pin hunter3", "headers": "Cookie: id=hunter3"}
    refused = user.submit("/sites/1/edit", **typed)
    assert "step 4: fill needs a value" in refused.text and "hunter3" not in refused.text
    assert steps_in(refused)[3:] == ["fill", "#pw", "????????", "click", "button", "", "fill", "????????", ""]
    assert "type the value" in user.submit("/sites/1/edit", steps="fill #pw = ????????").text
    assert secrets(small_store) == ("hunter2", "id=hunter2")
