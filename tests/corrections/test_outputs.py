"""Corrections, mentions and dates in the API, the web page, Atom and alerts."""

from datetime import date

import pytest

from tests.corrections.forum import COMPLAINT, PAGE, PRAISE, TARGET, page, said, save
from tests.store.test_formats import load
from tests.support.dumps import load_dump
from tests.web.world import Visitor, app_for
from webref.alerts.destinations import save_destination
from webref.filters import Dated, ExpressionError, Filter, parse
from webref.references.followed import Followed
from webref.store.alerts import waiting_notices
from webref.store.correcting import Subject, correct
from webref.store.database import Store
from webref.store.filters import list_filters, save_filter
from webref.store.targets import add_targets, save_targets
from webref.urls import ListedUrl


@pytest.fixture
def user(store):
    with store.write() as connection:
        add_targets(connection, 1, [ListedUrl.parse(TARGET)])
        remarks = [said(f"Remark {day}.", published_at=f"2025-06-0{day}T23:00:00-08:00") for day in (1, 2, 3)]
        save(connection, page(), page(*remarks, url="https://blog.example/"))
    return Visitor(app_for(store))


def test_a_correction_shows_wherever_references_do(user):
    paths = [
        "/references",
        "/targets/1",
        "/feed.atom",
        f"/api/v1/preview?url={TARGET}",
        "/api/v1/digest?until=2026-01-02&days=3",
    ]
    paths += [
        f"/api/v1/{name}{query}"
        for name in ("references", "mentions", "events")
        for query in ("", "?format=csv")
    ]

    def showing(words):
        return [path for path in paths if words in user.get(path).text]

    assert showing(PRAISE) == paths
    (praise,) = user.items("/mentions", polarity="positive")
    (made,) = user.post("/api/v1/corrections", json={"mention": praise["id"], "hidden": True}).json()["items"]
    assert (showing(PRAISE), showing(COMPLAINT)) == ([], paths)
    assert user.items("/corrections") == [made]
    assert [user.delete(f"/api/v1/corrections/{made['id']}").status_code for _ in range(2)] == [204, 404]
    assert showing(PRAISE) == paths

    user.post("/api/v1/corrections", json={"url": PAGE, "publisher": "Aoi", "publisher_kind": None})
    assert user.get(f"/api/v1/preview?url={PAGE}").json()["publisher"] == "Aoi"
    assert [one["url"] for one in user.items("/references", publisher="Aoi")] == [PAGE]
    for body in (
        {"url": PAGE},
        {"url": PAGE, "hidden": False},
        {"url": PAGE, "polarity": None},
        {"url": PAGE, "tone": "bad"},
    ):
        assert user.post("/api/v1/corrections", json=body).status_code == 422, body


def test_mentions_are_paged_within_a_page_and_selected_by_their_own_dates(user):
    whole = user.items("/mentions")
    for limit in range(1, 6):
        found, after = [], ""
        while after is not None:
            reply = user.get("/api/v1/mentions", params={"limit": limit, "after": after}).json()
            found, after = found + reply["items"], reply["next"]
            assert 0 < len(reply["items"]) <= limit
        assert found == whole and len(whole) == 5
    assert user.get("/api/v1/mentions?after=1.x").status_code == 422
    query = "date=published&since=2025-06-01&until=2025-06-02"
    for name, count, undated in (("mentions", 2, 2), ("references", 1, 1), ("events", 1, 1)):
        reply = user.get(f"/api/v1/{name}?{query}").json()
        assert (len(reply["items"]), reply["date"], reply["undated_left_out"]) == (
            count,
            "published",
            undated,
        )
        assert len(user.get(f"/api/v1/{name}?{query}&undated=true").json()["items"]) == count + undated
    assert user.get(f"/api/v1/mentions?{query}&format=xlsx").headers["webref-undated-left-out"] == "2"


def alerted(connection, destination):
    notices = waiting_notices(connection, destination.id)[0].values()
    return [line for notice in notices for line in (notice.heading, *notice.lines)]


def test_alerts_go_by_publication_and_say_nothing_of_a_hidden_site(connection, webhook):
    save_filter(connection, 1, "Old", "lamp published:..2019")
    fresh = save_destination(connection, 1, webhook.url("/fresh"), published_within=30)
    old = save_destination(connection, 1, webhook.url("/old"), filters=["Old"])
    correct(connection, 1, Subject(site="spam.example"), {"hidden": None})
    post, comment = (
        said(PRAISE, published_at="2013-04-02"),
        said(COMPLAINT, published_at="2025-12-30T09:00:00+09:00"),
    )
    pages = [page(post), page(post, comment, url="https://a.example/"), page(url="https://b.example/")]
    save(connection, *pages, page(url="https://spam.example/"))
    save(connection, page(said("This lamp is no joy.", published_at="2013-04-02"), day=1))
    assert alerted(connection, fresh) == [
        f"2 references to {TARGET}",
        f"new: {COMPLAINT} (published 2025-12-30) https://a.example/",
        f"new: {PRAISE} (date of publication unknown) https://b.example/",
        f"1 reference to {TARGET}",
        f"reworded: This lamp is no joy. (published 2013-04-02; before: {PRAISE}) {PAGE}",
    ]
    assert alerted(connection, old)[1:] == [
        f"[Old] new: {PRAISE} (published 2013-04-02) {url}" for url in (PAGE, "https://a.example/")
    ]


def test_an_alert_speaks_of_mentions_of_a_name(connection, webhook):
    save_targets(connection, 1, [Followed.of_name("Acme")])
    destination, item = save_destination(connection, 1, webhook.url("/")), page(target="Acme")
    item.private.target_kind, item.private.is_own = "name", True
    save(connection, item)
    assert alerted(connection, destination)[0] == "1 mention of Acme"


@pytest.mark.parametrize(
    ("term", "matched"),
    [
        ("published:30d", ["2026-03-01", "2026-03-31T23:00:00-08:00"]),
        ("ＰＵＢＬＩＳＨＥＤ：2026/2", ["2026-02-28"]),
        ("published:2026-03-02..2026-03-31", ["2026-03-31T23:00:00-08:00"]),
        ("published:..2026-02 OR published:none", [None, "2013-04-02", "2026-02-28"]),
        ("-published:2026..", [None, "2013-04-02"]),
        ('"published:2026"', []),
    ],
)
def test_date_terms(term, matched):
    days = [None, "2013-04-02", "2026-02-28", "2026-03-01", "2026-03-31T23:00:00-08:00"]
    one = Filter("", f"lamp ({term})")
    assert [day for day in days if one.hit(PAGE, PRAISE, dated=Dated(day, date(2026, 3, 31)))] == matched


@pytest.mark.parametrize(
    "term",
    ["published:30days", "published:2026-13", "published:2026..2025", "published:..", "a|published:7d"],
)
def test_a_bad_date_term_is_refused(term):
    with pytest.raises(ExpressionError, match="date"):
        parse(term)


def test_a_released_filter_keeps_its_keywords(tmp_path, database_url):
    load(database_url, "0001")
    (tmp_path / "edit.sql").write_text(
        """UPDATE filters SET expression = 'published:2024 -published:1st|x "a published:5"'"""
    )
    load_dump(database_url, tmp_path / "edit.sql")
    with Store(database_url) as store, store.read() as connection:
        (one,) = list_filters(connection, 1)
    assert one.match("Published:2024, a published:5") and not one.match(
        "published:2024 a published:5 published:1st"
    )
