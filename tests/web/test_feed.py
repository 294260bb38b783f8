"""The Atom feed, as feedparser's own client gets it over HTTP."""

from datetime import timedelta

import feedparser
import httpx

from tests.web.serving import served
from tests.web.world import NOON, add_changes, add_site, app_for, reference
from webref.alerts.atom import MIN_ENTRIES
from webref.store.saving_references import save_references
from webref.store.targets import add_targets
from webref.urls import ListedUrl

DAY, TARGET = timedelta(days=1), "https://lamp.example/"


def publish(store, site, day, count):
    at = NOON + day * DAY
    with store.write() as connection:
        add_changes(connection, 1, site, [f"story {day}-{number}" for number in range(count)], at)
        found = reference(f"https://blog.example/{day}", TARGET, f"story {day}-r", fetched_at=at)
        save_references(connection, [found], store_text=True)


def test_a_reader_that_polls_every_third_day_misses_nothing(store):
    with store.write() as connection:
        site = add_site(connection, 1, "https://news.example/")
        add_targets(connection, 1, [ListedUrl.parse(TARGET)])
    with served(app_for(store)) as origin:
        url, read, tag = f"{origin}/feed.atom", {}, None
        for poll in range(2):
            for day in range(3):
                publish(store, site, poll * 3 + day, 200)
            feed = feedparser.parse(url, etag=tag)
            assert (feed.status, feed.bozo) == (200, False)
            assert all(read.setdefault(one.id, one.title) == one.title for one in feed.entries)
            tag = feed.etag
        assert len(read) == len(set(read.values())) == 6 * 201
        assert len(feed.entries) == 5 * 201
        assert feedparser.parse(url, etag=tag).status == 304
        head = httpx.head(url, trust_env=False)
        assert (head.status_code, head.content, head.headers["etag"]) == (200, b"", tag)

        publish(store, site, 30, 1)
        assert httpx.get(url, trust_env=False).text.count("<entry>") == MIN_ENTRIES
