from datetime import timedelta

from tests.support.project import NEW_YEAR
from webref.watching import Site, SiteState

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FIXED, ADAPTIVE = Site(url="a.example"), Site(url="a.example", adaptive=True)


def after(statuses, step):
    state = SiteState()
    for number, status in enumerate(["baseline", *statuses]):
        state = state.after(FIXED, NEW_YEAR + number * step, status, None)
    return state


def test_the_interval_stretches_as_updates_get_rarer():
    busy = after(["changed"] * 48, HOUR)
    daily = after((["unchanged"] * 23 + ["changed"]) * 5, HOUR)
    still = after(["unchanged"] * 30, DAY)
    assert HOUR == busy.wait(ADAPTIVE) < daily.wait(ADAPTIVE) < still.wait(ADAPTIVE) == DAY
    assert still.wait(FIXED) == HOUR
    assert (busy.updates_per_day, daily.updates_per_day, still.updates_per_day) == (24, 1, 0)
    assert after(["changed"] * 23, HOUR).updates_per_day is None


def test_a_run_every_interval_finds_the_site_due():
    assert NEW_YEAR + HOUR / 2 < after([], HOUR).due_at < NEW_YEAR + HOUR - timedelta(minutes=5)


def test_activity():
    assert after(["unchanged"], DAY).activity == "new"
    assert after(["changed"] + ["unchanged"] * 99, DAY).activity == "active"
    assert after(["changed"] + ["unchanged"] * 100, DAY).activity == "archival"
    assert after(["changed"] + ["failed"] * 200, DAY).activity == "active"  # an outage says nothing


def test_a_page_that_was_never_there_keeps_its_interval():
    waiting, gone = SiteState(), after([], HOUR)
    for _ in range(3):
        waiting, gone = (
            each.after(FIXED, NEW_YEAR, "failed", "", not_found=True) for each in (waiting, gone)
        )
    assert (waiting.wait(FIXED), gone.wait(FIXED)) == (HOUR, DAY)
