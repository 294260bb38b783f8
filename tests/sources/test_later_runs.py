"""Names put to the sources, and what a later run spares."""

import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from tests.sources.busy import Busy, let_days_pass
from tests.sources.stand_ins import ITEM, as_json, says
from tests.support import html
from webref.items import Reference
from webref.references.rechecks import Reading, due_pages

UNPACED = {"WEBREF_HACKERNEWS_DELAY": 0, "WEBREF_WIKIPEDIA_DELAY": 0}
START = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def states(result):
    return Counter(item["state"] for item in result.items)


def test_later_runs_for_a_well_known_site_cost_under_a_tenth(project, stack):
    busy = Busy(stack, posts=120, articles=200)

    def crawl(**arguments):
        arguments |= {"targets": busy.target, "sources": "hackernews,wikipedia"}
        result = project.crawl("references", settings=busy.settings | UNPACED, **arguments)
        return states(result), [seen.path for seen in busy.take_requests()]

    found, first = crawl()
    assert found == {"new": 60 + 160}
    assert not [path for path in first if path.startswith("/paper") or path[1:].isdigit()]  # the near misses

    del busy.posts[0]
    busy.posts[998] = time.time(), says(busy.target)
    busy.articles.append("New")
    busy.wiki.pages["/wiki/New"] = html(says(busy.target))
    found, second = crawl()
    assert found == {"new": 2} and [path for path in second if "/wiki/" in path] == ["/wiki/New"]

    let_days_pass(project, 1)
    found, third = crawl()
    assert set(found) == {"unchanged"} and sum("/wiki/" in path for path in third) == 10
    assert max(len(second), len(third)) < len(first) / 10

    let_days_pass(project, 7)
    found, fourth = crawl()
    assert found["lost"] == 1 and not {path for path in third if "/wiki/" in path} & set(fourth)

    del busy.posts[2]
    found, forced = crawl(recheck="all")
    assert found["lost"] == 1 and sum("/wiki/" in path for path in forced) == 201


def test_a_run_that_did_not_finish_or_had_another_scope_is_not_built_on(project, stack):
    busy = Busy(stack, posts=110, articles=0)
    busy.posts = dict.fromkeys(busy.posts, (time.time() - 86400, "<p>No link.</p>"))

    def is_asked_in_full(**arguments):
        settings = busy.settings | UNPACED
        project.crawl("references", targets=busy.target, sources="hackernews", settings=settings, **arguments)
        return not any("numericFilters" in seen.query for seen in busy.take_requests())

    assert [is_asked_in_full(), is_asked_in_full(), is_asked_in_full(scope="domain")] == [True, False, True]
    project.execute("update runs set status = 'stopped'")
    assert is_asked_in_full()


def test_a_page_rests_for_as_long_as_it_has_been_unchanged():
    old = Reference(url="https://a.example/", target="x", same_site=False, source="pages", fetched_at=START)
    old.private.changed_at = START
    readings, days = {}, []
    for day in range(1, 250):
        now = START + timedelta(days=day)
        if due_pages({"a": old}, readings, None, now):
            readings["a"] = Reading(START, now)
            days.append(day)
    assert [later - earlier for earlier, later in pairwise(days)] == [1, 2, 4, 8, 16, 32, 60, 60, 60]
    assert due_pages({"a": old}, {}, "an edited brand", START) == ["a"]


def test_names_and_brands_are_put_to_the_sources_and_posts_are_verified(project, server):
    said = {
        "1": "My Hikari lamp is excellent.",
        "2": "Hikarium is a made-up metal.",
        "3": "The Hikari train was late.",
        "4": says("https://shop.hikari.example/"),
    }

    def search(seen):
        is_phrase = seen.query["query"] == '"Hikari"'
        hits = [
            {"objectID": key, "comment_text": text, "created_at_i": 1740789000, "story_title": "Hikari"}
            for key, text in said.items()
            if seen.query["tags"] != "story" and is_phrase == ("href" not in text)
        ]
        return as_json({"hits": hits, "nbHits": len(hits), "nbPages": 1})

    server.pages = {"/search_by_date": search}
    settings = {"WEBREF_HACKERNEWS_URL": server.origin, "WEBREF_BLUESKY_URL": server.origin} | UNPACED
    settings["WEBREF_BLUESKY_APPVIEW_URL"] = server.origin

    def crawl(**arguments):
        items = project.crawl("references", settings=settings, **arguments).items
        assert all(item["published_at"] == "2025-03-01T00:30:00+00:00" for item in items)
        return {item["url"].removeprefix(ITEM): item["state"] for item in items}

    assert crawl(names="Hikari", sources="hackernews,bluesky") == {"1": "new", "3": "new"}
    assert set(server.paths) == {"/search_by_date"}
    del said["3"]
    assert crawl(names="Hikari", sources="hackernews") == {"1": "unchanged", "3": "lost"}

    said |= {"3": "The Hikari train was late.", "4": says(server.url("/shop"))}
    options = ["--url", server.origin, "--not-near", "train", "--sources", "hackernews"]
    assert project.run("brands", "add", "Hikari", *options).code == 0
    assert crawl(brands="Hikari") == {"1": "new", "4": "new"}
    assert project.run("brands", "edit", "Hikari", "--url", "").code == 0
    assert crawl(brands="Hikari") == {"1": "unchanged"}  # an edit is no loss
