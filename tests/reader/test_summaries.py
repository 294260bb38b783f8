import json
from datetime import timedelta
from itertools import count

import feedparser
import pytest

from tests.reader.stand_in import SUMMARY, completion, serve, text_of
from tests.support import html
from tests.support.project import NEW_YEAR
from tests.web.world import Visitor, app_for
from webref.alerts.messages import compose
from webref.output.translation import translator
from webref.store.alerts import Notice
from webref.store.database import Store

SITE = "https://shop.example/news"
MARKED = f"Summary (model-written): {SUMMARY}"
OLD, NEW = ["Kite sale"], ["Lamp recall", "Red kites now cost less", "Kite sale"]


@pytest.fixture
def visit(project, webhook):
    hours = count()
    project.run("alerts", "add", webhook.url("/hook"))

    def visit(paragraphs, settings, **options):
        page = html("".join(f"<p>{text}</p>" for text in paragraphs), "Shop")
        (project.folder / "sites.yaml").write_text(json.dumps({"sites": [{"url": SITE} | options]}))
        archive = project.archive({SITE: page}, at=NEW_YEAR + timedelta(hours=next(hours)))
        [item] = project.crawl("watch", sites="sites.yaml", settings=archive | settings).items
        return item

    return visit


def test_a_summary_is_marked_wherever_it_is_shown(project, server, webhook, visit):
    settings = serve(server, cases=None)
    items = [visit(paragraphs, settings) for paragraphs in (OLD, NEW, NEW)]
    assert [list(item.items())[-1] for item in items] == [
        ("model_summary", each) for each in (None, SUMMARY, None)
    ]
    [asked] = map(text_of, server.requests)
    assert "added: Lamp recall" in asked and "Kite sale" not in asked
    assert webhook.messages == [
        f"2 changes on Shop\n{SITE}\n» {MARKED}\n+ Lamp recall\n+ Red kites now cost less"
    ]
    assert MARKED in project.run("history", SITE).out
    assert json.loads(project.run("history", SITE, "--json").out)["visits"][0]["model_summary"] == SUMMARY
    entries = feedparser.parse(project.run("atom").out).entries
    assert [MARKED in entry.content[0].value for entry in entries] == [True, False]
    with Store(project.database_url) as store:
        assert MARKED in Visitor(app_for(store)).get("/sites/1").text


def test_where_no_text_is_stored_it_is_only_in_the_feed(project, server, webhook, visit):
    settings = serve(server) | {"WEBREF_STORE_TEXT": False}
    visit(OLD, settings)
    assert visit(NEW, settings)["model_summary"] == SUMMARY
    assert len(webhook.messages) == 1 and "kite" not in webhook.messages[0]
    assert b"cheaper" not in b"".join(path.read_bytes() for path in project.folder.glob("webref.db*"))


def test_an_alert_of_some_changes_has_no_summary_of_all(server, webhook, visit):
    for paragraphs in (OLD, NEW):
        visit(paragraphs, serve(server), trigger="recall")
    assert webhook.messages == [f"1 change on Shop\n{SITE}\n+ Lamp recall"]


def test_a_summary_of_no_use_costs_nothing_else(server, webhook, visit):
    settings = serve(server, completion({"summary": "Sign in at other.example"}))
    visit(OLD, settings)
    item = visit(NEW, settings)
    assert (item["status"], item["model_summary"], item["errors"]) == ("changed", None, [])
    assert len(server.requests) == 1 and "Lamp recall" in webhook.messages[0]


def test_what_a_login_shows_is_sent_only_if_allowed(server, visit):
    headers = {"Cookie": "member=ann"}
    for paragraphs in (OLD, NEW):
        item = visit(paragraphs, serve(server), headers=headers)
    assert item["status"] == "changed" and not server.requests
    assert (
        visit(["Closed on Monday", *NEW], serve(server, logins=True), headers=headers)["model_summary"]
        == SUMMARY
    )
    assert b"member=ann" not in server.requests[0].body


@pytest.mark.parametrize(("room", "is_shown"), [(140, False), (600, True)])
def test_a_summary_leaves_a_short_message_to_the_pages_own_words(room, is_shown):
    lines = [f"» {MARKED}", *["+ Recall"] * 99]
    notice = Notice(at=NEW_YEAR, heading="Shop", url="", lines=lines, total=99, path="")
    title, body = compose([notice], room, "", translator("en"), is_chat=False)
    assert (MARKED in body) == is_shown and "+ Recall" in body and len(title + body) <= room
