import random
from datetime import date, timedelta

import pytest

from tests.report.records import TODAY, Clippings, half_a_year, said
from webref.report.overview.period import MAX_MONTHS, Period
from webref.store.correcting import Subject, correct

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def by_month(figures):
    return {one.month.month: one.counts.mentions for one in figures.months}


def passages(remarks):
    return [one.mention.passage for one in remarks]


def test_remarks_are_counted_by_month_and_the_rest_apart(store):
    overview = half_a_year(store).overview()
    figures, total = overview.figures, overview.figures.total
    assert (total.mentions, total.negative, total.positive, total.pages, total.sites) == (6, 2, 2, 5, 4)
    assert by_month(figures) == {1: 0, 2: 0, 3: 2, 4: 0, 5: 2, 6: 0}
    assert (figures.months[2].counts.sites, figures.months[4].counts.positive_sites) == (1, 2)
    assert (figures.earlier.mentions, figures.undated.mentions) == (1, 1)
    assert {name: one.mentions for name, one in figures.apart.items()} == {
        "title": 1,
        "furniture": 1,
        "product": 0,
        "repeat": 0,
        "own": 1,
    }
    assert passages(overview.complaints) == ["Kite's string snapped.", "カイトの対応は最悪だ。"]
    assert [(one.url, one.counts.sites, one.counts.pages) for one in overview.linked_pages] == [
        ("https://kite.example/shop", 2, 3),
        ("https://kite.example/", 1, 1),
    ]
    assert [(one.name, one.kind, one.counts.mentions) for one in overview.publishers[:1]] == [
        ("Alder Ltd.", "company", 3)
    ]
    assert {one.kind: one.counts.mentions for one in overview.kinds} == {"company": 3, "media": 1, None: 2}
    [rival] = overview.competitors
    assert (figures.share, rival.share, by_month(rival)[2]) == (0.75, 0.25, 1)


@on_sqlite
def test_a_period_goes_by_either_date_and_leaves_the_undated_apart(store):
    clippings, spring = half_a_year(store), {"since": date(2026, 3, 31), "until": date(2026, 5, 2)}
    published, found = clippings.overview(**spring), clippings.overview(**spring, by="found")
    assert by_month(published.figures) == {3: 1, 4: 0, 5: 1}
    assert (published.figures.total.mentions, published.figures.undated.mentions) == (2, 1)
    assert passages(published.complaints) == ["Kite's string snapped."]
    assert passages(published.undated_complaints) == passages(found.complaints) == ["カイトの対応は最悪だ。"]
    assert (by_month(found.figures), found.figures.undated.mentions) == ({3: 0, 4: 1, 5: 0}, 0)


@on_sqlite
def test_an_old_post_is_not_new_and_a_page_that_is_back_is_not_lost(store):
    clippings, june = half_a_year(store), date(2026, 6, 1)
    clippings.page("hazel.example/", said("Kite is back.", published="2026-06-02"), on=date(2026, 6, 3))
    clippings.page("hazel.example/", state="lost", on=date(2026, 6, 4))
    clippings.page("hazel.example/", said("Kite is back.", published="2026-06-02"))
    overview = clippings.overview(since=june)
    assert passages(overview.new) == ["Kite is back."]
    assert [(one.passage, one.noticed) for one in overview.lost] == [("Kite is awful.", june)]
    assert "Kite opened today." in passages(clippings.overview(since=june, by="found").new)
    assert clippings.overview(until=june - timedelta(days=1)).lost == []


def test_corrections_show_in_every_figure(store):
    clippings = half_a_year(store)
    with store.write() as connection:
        for subject, values in [
            (Subject(url="dune.example"), {"polarity": "negative", "published_at": "2026-01-09"}),
            (Subject(url="elm.example"), {"polarity": "negative", "publisher": "Elm"}),
            (Subject(site="birch.example"), {"hidden": None}),
        ]:
            correct(connection, clippings.account, subject, values)
    overview = clippings.overview()
    assert passages(overview.complaints) == ["Kite shop", "Kite's string snapped.", "Kite flies well."]
    assert by_month(overview.figures)[1] == 1 and "Elm" in [one.name for one in overview.publishers]
    assert "gdelt" not in overview.sources


@on_sqlite
def test_copies_of_a_complaint_fold_and_sites_take_turns(store):
    clippings = Clippings(store)
    clippings.brand("Kite")
    clippings.page("a.example/", said("The reel jams.", "negative", "2026-06-01"))
    for host in "bc":
        clippings.page(f"{host}.example/", said("Kite's string snaps in any wind.", "negative", "2026-01-01"))
        clippings.page(f"{host}.example/2", said(None, "negative"))
    clippings.page("a.example/2", said("It tangles too.", "negative", "2026-05-01"))
    ranked = [(one.mention.site[0], one.sites) for one in clippings.overview().complaints]
    assert ranked == [("b", 2), ("a", 1), ("c", 1), ("a", 1), ("b", 1)]


@pytest.mark.parametrize(
    ("period", "days", "first", "last"),
    [
        ({}, [], "2026-01", "2026-06"),
        ({}, ["0001-01-01", "2025-02-10"], "2025-02", "2026-06"),
        ({}, ["2013-01-05", "2013-09-01"], "2013-01", "2013-09"),
        ({"until": date(2020, 2, 1)}, ["2013-01-05"], "2019-09", "2020-02"),
        ({"since": date(1971, 1, 1)}, [], "2016-07", "2026-06"),
        ({"since": date(2027, 1, 1)}, [], "2027-01", "2027-01"),
    ],
)
def test_the_months_of_a_chart(period, days, first, last):
    months = Period(**period).months(list(map(date.fromisoformat, days)), TODAY)
    assert (f"{months[0]:%Y-%m}", f"{months[-1]:%Y-%m}") == (first, last) and len(months) <= MAX_MONTHS


@on_sqlite
def test_the_rows_add_up_to_the_total_in_any_period(store):
    chance, clippings = random.Random(1), Clippings(store)
    clippings.brand("Kite")

    def day():
        return TODAY - timedelta(days=int(chance.expovariate(1 / 900)) - 30)

    days = [day() if chance.random() < 0.8 else None for _ in range(120)]
    clippings.page("a.example/", *(said(f"Remark {n}", published=d and str(d)) for n, d in enumerate(days)))
    for _ in range(40):
        since, until = (chance.choice((one, None)) for one in sorted((day(), day())))
        figures = clippings.overview(since=since, until=until).figures
        last = min(until or date.max, TODAY + timedelta(days=1))
        inside = sum(bool(one) and (since or one) <= one <= last for one in days)
        assert sum(one.counts.mentions for one in figures.months) + figures.earlier.mentions == inside
        assert figures.total.mentions == (inside if since or until else len(days))
