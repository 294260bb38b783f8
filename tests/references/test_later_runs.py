"""New, reworded and lost; and everything that must not look like lost."""

from datetime import timedelta

import pytest

from tests.support import Project, Reply, Server, html
from tests.support.project import NEW_YEAR
from webref.items import Reference
from webref.page import Page
from webref.references.losses import is_missing

TARGET = "https://target.example/lamp"
WITHOUT = html("<p>These days I write about my garden, and nothing else.</p>")


def says(href, words="A fine lamp"):
    return html(f'<p>{words} is sold by <a href="{href}">this shop</a>.</p>')


LOST = {
    "removed": WITHOUT,
    "404": Reply(status=404),
    "410": Reply(status=410),
    "relinked": says("/elsewhere"),
}
KEPT = {
    "503": Reply(status=503),
    "403": Reply(status=403),
    "dropped": lambda _: None,
    "blank": "",
    "robot-check": html("<h1>Verify you are human</h1>", "Just a moment..."),
    "maintenance": html("<h1>ただいまメンテナンス中です</h1>"),
    "unknown-notice": html("<p>Mihon Hosting is moving house.</p>", "Mihon Hosting"),
    "shell": html('<div id="app">Blog</div><script src="/app.js"></script>'),
    "members": Reply.redirect("/login", 302),
    "to-missing-error-page": Reply.redirect("/error.html", 302),
    "pdf": Reply(b"%PDF-1.4", content_type="application/pdf"),
    "barred": WITHOUT,
    "new-short-link": says("/go/new"),
}
# These pages stay as they are. What they link through fails.
STEADY = {"short-link": says("/go/lamp"), "new-home": says("/desk-2"), "same": says("/lamp")}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("later"))
    with Server() as site:
        names = [*LOST, *KEPT, "reworded"]
        before = {f"/{name}": page for name, page in (dict.fromkeys(names, says("/lamp")) | STEADY).items()}
        around = {
            "/lamp": html("", "Lamp"),
            "/go/lamp": Reply.redirect("/lamp"),
            "/desk": Reply.redirect("/desk-2"),
            "/desk-2": html("", "Desk"),
        }
        site.pages = before | around

        def crawl(**arguments):
            settings = {"WEBREF_ALLOW_PRIVATE": True}
            result = project.crawl("references", sources="none", settings=settings, **arguments)
            return {item["url"].rpartition("/")[2]: item for item in result.items}

        first = crawl(targets=[site.url("/lamp"), site.url("/desk")], pages=list(map(site.url, before)))
        site.pages |= {f"/{name}": page for name, page in (LOST | KEPT).items()}
        site.pages |= dict.fromkeys(("/go/lamp", "/go/new", "/desk"), Reply(status=500)) | {
            "/reworded": says("/lamp", "A poor lamp"),
            "/login": html("<p>Members only.</p>"),
            "/robots.txt": Reply("User-agent: *\nDisallow: /barred", content_type="text/plain"),
        }
        second, third = crawl(targets="stored"), crawl(targets="stored")
        site.pages = before | around
        return project, first, second, third, crawl(targets="stored")


def states(run):
    return {name: item["state"] for name, item in run.items()}


def test_stored_references_are_rechecked_unlisted_and_only_real_losses_are_told(runs):
    _, first, second, *_ = runs
    assert states(first) == dict.fromkeys([*LOST, *KEPT, *STEADY, "reworded"], "new")
    assert states(second) == dict.fromkeys(LOST, "lost") | {"reworded": "reworded", "same": "unchanged"}


def test_a_lost_reference_comes_with_its_last_passage(runs):
    item = runs[2]["removed"]
    assert (item["passage"], item["source"]) == ("A fine lamp is sold by this shop.", "pages")


def test_a_loss_is_told_once_and_a_return_is_new(runs):
    project, first, _, third, fourth = runs
    assert states(third) == {"reworded": "unchanged", "same": "unchanged"}
    changed = dict.fromkeys(LOST, "new") | {"reworded": "reworded"}
    assert states(fourth) == dict.fromkeys(first, "unchanged") | changed
    events = dict(project.sql("select kind, count(*) from reference_events group by kind"))
    assert events == {"new": len(first) + len(LOST), "lost": len(LOST), "reworded": 2}


def test_a_narrower_scope_an_older_capture_and_a_gap_in_the_archive_lose_nothing(project):
    def crawl(captured, days, **arguments):
        web = {f"https://blog.example/{name}": page for name, page in captured.items()}
        archive = project.archive(web, NEW_YEAR + timedelta(days))
        result = project.crawl("references", targets=TARGET, settings=archive, **arguments)
        return {item["url"].rpartition("/")[2]: item["state"] for item in result.items}

    assert crawl(dict.fromkeys("abc", says(f"{TARGET}/1")), 5, scope="prefix") == dict.fromkeys("abc", "new")
    assert crawl({"a": says(f"{TARGET}/2")}, 6) == {}
    assert crawl({"a": WITHOUT, "b": Reply(status=404)}, 1, scope="prefix") == {}
    listed = [f"https://blog.example/{name}" for name in "abc"]
    later = crawl({"a": WITHOUT, "b": Reply(status=404)}, 7, scope="prefix", pages=listed)
    assert later == {"a": "lost", "b": "lost"}


def test_another_passage_method_is_no_rewording(project):
    text = f'<p>It rained all day. I slept. A fine lamp is sold by <a href="{TARGET}">this shop</a>.</p>'
    archive = project.archive({"https://blog.example/": html(text)})
    (first,), (second,) = (
        project.crawl(
            "references", targets=TARGET, settings=archive | {"WEBREF_PASSAGE_METHOD": method}
        ).items
        for method in ("full", "paper")
    )
    assert first["passage"] != second["passage"]
    assert second["state"] == "unchanged"


@pytest.mark.parametrize("was_rendered", [False, True])
def test_a_link_that_scripts_made_is_not_missed_without_them(was_rendered):
    old = Reference(
        url="https://blog.example/", target=TARGET, same_site=False, source="pages", fetched_at=NEW_YEAR
    )
    old.private.link_url, old.private.rendered = TARGET, was_rendered
    assert is_missing(old, Page(WITHOUT, old.url), "page", []) is not was_rendered
