from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from webref.analysis.changes import CompareOptions, compare
from webref.items import Reference, Visit
from webref.page import Page
from webref.store.accounts import accounts
from webref.store.references import reference_events, references
from webref.store.runs import finish_run, runs, skipped_pages, start_run
from webref.store.saving_references import save_references
from webref.store.watching import inspection, listing, saving, tables, visiting
from webref.store.watching.pruning import prune
from webref.watching import Site

URL, LOCAL = "https://a.example/", 1
START = datetime(2026, 1, 1, tzinfo=UTC)
KITE, LAMP = "<p>Kite sale</p>", "<p>Lamp recall</p>"
TABLES = (tables.sites, tables.site_memories, tables.visits, tables.changes, tables.held_back)


class Watcher:
    """Visits one site, a day later each time."""

    def __init__(self, store):
        self.store = store
        self.at = START
        (self.id,) = self.edit(trigger="recall")

    def edit(self, keep_options=False, **options):
        with self.store.write() as connection:
            return listing.save_sites(
                connection, LOCAL, [Site(url=URL, **options)], keep_options=keep_options
            )

    def look(self, markup):
        """A visit that is not saved yet. Without markup it fails."""
        self.at += timedelta(days=1)
        visit = Visit(url=URL, fetched_at=self.at, reason=None if markup else "HTTP 500")
        with self.store.read() as connection:
            [visit.private.site] = visiting.load_sites(connection, [self.id])
        if markup:
            visit.private.outcome = compare(
                visit.private.site.memory, [Page(markup, URL)], self.at, CompareOptions()
            )
            visit.status = visit.private.outcome.status
        return visit

    def save(self, *visits):
        with self.store.write() as connection:
            return saving.save_visits(connection, visits, True)

    def visit(self, *pages):
        return [self.save(self.look(markup))[0] for markup in pages]

    def rows(self, table):
        with self.store.read() as connection:
            return connection.execute(table.select()).all()

    def stored(self):
        with self.store.read() as connection:
            return listing.get_site(connection, LOCAL, self.id)


@pytest.fixture
def watcher(store):
    return Watcher(store)


def test_a_saved_visit_names_its_rows(watcher):
    _, saved = watcher.visit(KITE, KITE + LAMP + "<p>Mug launch</p>")
    rows = {(row.fingerprint, row.visit_id, row.text) for row in watcher.rows(tables.changes)}
    assert {(change.fingerprint, saved.visit_id, change.text) for change in saved.outcome.changes} == rows
    assert (len(rows), saved.after.id, saved.item.status) == (2, watcher.id, "changed")
    assert saved.after.site.trigger == ("recall",)


def test_a_visit_is_saved_whole_or_not_at_all(watcher, store):
    watcher.visit(KITE)
    before = [watcher.rows(table) for table in TABLES]
    with pytest.raises(OSError, match="disk"), store.write() as connection:
        assert saving.save_visits(connection, [watcher.look(KITE + LAMP)], True)[0].outcome.changes
        raise OSError("disk full")
    assert [watcher.rows(table) for table in TABLES] == before
    assert [len(saved.outcome.changes) for saved in watcher.visit(KITE + LAMP, KITE + LAMP)] == [1, 0]


def test_overlapping_runs_report_once(watcher):
    watcher.visit(KITE)
    first, second, third = (watcher.look(KITE + LAMP) for _ in range(3))
    assert len(watcher.save(first, second)) == 1 and watcher.save(third) == []
    assert [visit.status for visit in (first, second, third)] == ["changed", "unchanged", "unchanged"]
    assert len(watcher.rows(tables.changes)) == 1


def test_a_visit_to_a_site_edited_meanwhile_is_dropped(watcher):
    visit = watcher.look(KITE)
    watcher.edit(include="main")
    assert watcher.save(visit) == [] and watcher.stored().state.due_at is None


def test_breaking_and_recovering_are_each_told_once(watcher):
    saved = watcher.visit(KITE, None, None, None, None, KITE, KITE)
    assert [number for number, visit in enumerate(saved) if visit.just_broke and visit.visit_id] == [3]
    assert [number for number, visit in enumerate(saved) if visit.just_recovered and visit.visit_id] == [5]


def test_noise_and_failures_do_not_pile_up(watcher, monkeypatch):
    monkeypatch.setattr("webref.store.watching.saving.OUTAGES_KEPT", 3)

    def noisy_weeks():
        for minutes in range(10, 30):
            watcher.visit(f"<p>Kite sale <span>{minutes} minutes ago</span></p>", None)
        return [len(watcher.rows(table)) for table in TABLES]

    assert noisy_weeks() == noisy_weeks() == [1, 1, 8, 0, 5]  # the baseline, three outages and this one
    watcher.visit(*[None] * 20)
    assert len(watcher.rows(tables.visits)) == 9


def test_options_are_kept_or_replaced(watcher):
    watcher.visit(KITE)
    watcher.edit(keep_options=True)
    assert watcher.stored().state.due_at
    watcher.edit(keep_options=True, title="Shop")
    assert watcher.stored().site.options == {"title": "Shop", "trigger": ["recall"]}
    assert watcher.edit() == [watcher.id]
    assert (watcher.stored().site.options, watcher.stored().title) == ({}, None)


def test_due_sites(watcher, store):
    watcher.visit(KITE)
    with store.write() as connection:
        assert visiting.due_now(connection, watcher.at) == []
        assert visiting.due_now(connection, watcher.at + timedelta(hours=1)) == [watcher.id]
        assert listing.save_sites(connection, LOCAL, [Site(url=URL, title="Edited")]) == [watcher.id]
        assert visiting.due_now(connection, watcher.at) == [watcher.id]


def test_an_account_reaches_only_its_own_sites(watcher, store):
    watcher.visit(KITE, KITE + LAMP)
    with store.write() as connection:
        guest = connection.scalar(accounts.insert().values(name="guest").returning(accounts.c.id))
        assert listing.list_sites(connection, guest) == []
        assert (
            listing.find_site(connection, guest, URL)
            is listing.get_site(connection, guest, watcher.id)
            is None
        )
        assert listing.delete_sites(connection, guest, [watcher.id]) == 0
        assert listing.delete_sites(connection, LOCAL, [watcher.id]) == 1
    assert not any(map(watcher.rows, TABLES))


def test_prune_drops_the_old_and_keeps_the_rest(watcher, store):
    watcher.visit(*(f"{KITE}<p>Price {price} yen</p>" for price in (980, 890, 750)))
    with store.write() as connection:
        for at in (START, watcher.at):
            run = start_run(connection, LOCAL, "watch", {}, at)
            finish_run(
                connection,
                run,
                status="finished",
                failure=None,
                counts={},
                skipped=[(URL, "HTTP 500")],
                at=at,
            )
        reference = Reference(
            url="https://b.example/", target=URL, same_site=False, source="pages", fetched_at=START
        )
        save_references(connection, [reference], True)
    assert prune(store, watcher.at) == {"changes": 1, "visits": 2, "runs": 1, "reference events": 1}
    assert [len(watcher.rows(table)) for table in (runs, skipped_pages, references, reference_events)] == [
        1,
        1,
        1,
        0,
    ]
    with store.read() as connection:
        assert connection.scalars(sa.select(tables.changes.c.text)).all() == ["Price 750 yen"]
        texts = {block.text for block in inspection.site_blocks(connection, watcher.stored())}
    assert texts == {"Kite sale", "Price 750 yen", "Price 890 yen"}
