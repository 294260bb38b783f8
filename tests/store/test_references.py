import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from webref.items import Reference, StageName
from webref.references.followed import Followed
from webref.store.accounts import account_id
from webref.store.mentions import references_to
from webref.store.references import earlier_references, reference_events
from webref.store.runs import start_run
from webref.store.saving_references import save_references
from webref.store.schema import url_digest
from webref.store.source_runs import SourceRun, last_answers, save_source_runs
from webref.store.targets import add_targets, stored_targets
from webref.urls import ListedUrl

TARGET = "https://lamp.example/a"


def day(number):
    return datetime(2026, 1, number, tzinfo=UTC)


def seen(on, passage="A good lamp.", **fields):
    usual = {"url": "https://blog.example/p", "target": TARGET, "same_site": False, "source": "pages"}
    return Reference(passage=passage, fetched_at=day(on), **(usual | fields))


def save(store, *items, store_text=True):
    with store.write() as connection:
        return save_references(connection, items, store_text)[1]


def states(store, *items):
    with store.write() as connection:
        return save_references(connection, items, store_text=True)[0]


def stored(store):
    with store.read() as connection:
        return references_to(connection, TARGET)


def logged(store):
    with store.read() as connection:
        columns = reference_events.c["id", "kind", "at", "passage", "old_passage"]
        return [tuple(row) for row in connection.execute(sa.select(*columns).order_by(reference_events.c.id))]


def test_a_life_from_new_to_lost_and_back(store):
    items = [
        seen(1),
        seen(2, "a good  LAMP", url="http://www.blog.example/p/"),
        seen(3, "A bad lamp."),
        seen(4, None, state="lost"),
        seen(5, None, state="lost"),
        seen(6, "A bad lamp."),
    ]
    with store.write() as connection:
        saved = [save_references(connection, [item], store_text=True) for item in items]
    events = [event for _, written in saved for event in written]
    assert [state for (state,), _ in saved] == ["new", "unchanged", "reworded", "lost", "lost", "new"]
    assert [item.state for item in items] == [None, None, None, "lost", "lost", None]
    assert events[2].passage == "A bad lamp."
    assert [(event.kind, event.at.day) for event in events] == [
        ("new", 1),
        ("reworded", 3),
        ("lost", 4),
        ("new", 6),
    ]
    assert events[1].old_passage == "a good  LAMP"
    assert logged(store) == [(e.id, e.kind, e.at, e.passage, e.old_passage) for e in events]
    assert {(event.target, event.target_digest) for event in events} == {(TARGET, url_digest(TARGET))}
    assert len(stored(store)) == 1


@pytest.mark.parametrize("older", [{"passage": "Older words."}, {"state": "lost"}])
def test_an_older_capture_changes_nothing(store, older):
    save(store, seen(5))
    assert save(store, seen(2, **older)) == []
    assert [(row.passage, row.state, row.fetched_at) for row in stored(store)] == [
        ("A good lamp.", "new", day(5))
    ]


def test_what_was_never_stored_cannot_be_lost(store):
    assert save(store, seen(1, state="lost")) == []
    assert stored(store) == []


def test_a_failed_passage_stage_is_no_rewording(store):
    def failed(on):
        item = seen(on, passage=None)
        item.stage_failed(StageName.PASSAGES, "ValueError: no")
        return item

    assert [event.kind for event in save(store, failed(1))] == ["new"]
    assert save(store, seen(2)) == []
    assert save(store, failed(3)) == []
    assert stored(store)[0].passage == "A good lamp."
    assert save(store, seen(4)) == []


def test_without_text_a_rewording_is_still_noticed(store):
    save(store, seen(1, anchor_text="lamp"))
    item = seen(2, "A bad lamp.")
    (event,) = save(store, item, store_text=False)
    assert (event.kind, event.passage, event.old_passage) == ("reworded", None, None)
    assert (stored(store)[0].passage, item.passage) == (None, "A bad lamp.")


def test_one_reference_twice_in_a_batch_is_one_event(store):
    assert states(store, seen(1), seen(1)) == ["new", "unchanged"]
    assert len(logged(store)) == 1


def test_overlapping_runs_write_each_event_once(store):
    together = threading.Barrier(4)

    def run(number, on, **fields):
        items = [seen(on, url=f"https://blog.example/{page}", **fields) for page in range(30)]
        together.wait()
        return len(save(store, *(items[::-1] if number % 2 else items)))

    with ThreadPoolExecutor(4) as pool:
        for on, fields in enumerate([{}, {"passage": "Other words."}, {"state": "lost"}], 1):
            assert sum(job.result() for job in [pool.submit(run, n, on, **fields) for n in range(4)]) == 30
    assert len(logged(store)) == 90


def test_how_a_reference_was_found_comes_back(store):
    item = seen(1)
    how = item.private
    how.origin, how.scope, how.rendered, how.link_url = "listed", "domain", True, "https://t.co/x"
    save(store, item, seen(1, target="https://other.example/"))
    with store.read() as connection:
        target = Followed.of_url(ListedUrl.parse("www.lamp.example/a/"))
        ((_, found),) = earlier_references(connection, account_id(connection), [target])
    assert (found.private.origin, found.private.scope, found.private.rendered) == ("listed", "domain", True)
    assert (found.private.link_url, found.target) == ("https://t.co/x", "www.lamp.example/a/")


def test_targets_are_stored_once_as_typed(store):
    with store.write() as connection:
        owner = account_id(connection)
        for spelling in ("lamp.example/a", "http://www.lamp.example/a/"):
            add_targets(connection, owner, [ListedUrl.parse(spelling)])
        assert [one.given for one in stored_targets(connection, owner)] == ["lamp.example/a"]
        assert stored_targets(connection, owner + 1) == []


def test_last_answers_leave_out_failures_and_other_sources(store):
    records = [
        SourceRun("qiita", "a.example", "complete", 1, None, day(1)),
        SourceRun("qiita", "b.example", "truncated", 1, "too many", day(1)),
        SourceRun("qiita", "a.example", "failed", 0, "HTTP 503", day(2)),
        SourceRun("hatena", "a.example", "complete", 0, None, day(2)),
    ]
    with store.write() as connection:
        run_id = start_run(connection, account_id(connection), "references", {}, day(1))
        save_source_runs(connection, run_id, records)
        answers = last_answers(connection, "qiita")
    assert answers[url_digest("https://a.example")] < answers[url_digest("https://b.example")]


def test_a_page_is_reported_from_the_references_of_its_domain(store):
    found = seen(1, "A good lamp.")
    found.private.scope, found.private.link_url = "domain", "http://www.shop.example/desk/"
    save(store, found)
    with store.read() as connection:
        assert [item.passage for item in references_to(connection, "shop.example/desk")] == ["A good lamp."]
        assert references_to(connection, "shop.example/chair") == []
