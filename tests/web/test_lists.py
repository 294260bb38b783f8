"""Paging, search, downloads and statistics."""

import csv
import io
from dataclasses import fields
from datetime import timedelta

import openpyxl
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.web.world import NOON, add_changes, add_site, fill, reference, texts
from webref.items import Profile, Reference
from webref.store import paging
from webref.store.filters import save_filter
from webref.store.saving_references import save_references
from webref.store.targets import add_targets
from webref.store.watching.listing import delete_sites
from webref.store.watching.tables import visits
from webref.text.differences import word_differences
from webref.urls import ListedUrl

DAY = timedelta(days=1)


def every_page(visitor, path, **query):
    pages = [visitor.get(f"/api/v1{path}", params=query).json()]
    while pages[-1]["next"]:
        pages.append(visitor.get(f"/api/v1{path}", params=query | {"after": pages[-1]["next"]}).json())
    return [[item["text"] for item in page["items"]] for page in pages]


def test_pages_hold_every_change_once_and_newest_first_whatever_the_order_stored(store, visitor):
    with store.write() as connection:
        site = add_site(connection, 1, "https://a.example/")
        add_changes(connection, 1, site, "cde")
        add_changes(connection, 1, site, "ab", NOON - DAY)
        add_changes(connection, 1, site, "f", NOON + DAY)
    assert every_page(visitor, "/changes", limit=2) == [["f", "e"], ["d", "c"], ["b", "a"]]
    assert every_page(visitor, "/changes", since="2026-03-10", until="2026年3月10日") == [["e", "d", "c"]]


def test_search_is_blind_to_case_and_width_and_has_no_wildcards_of_sql(store, visitor):
    stored = ["100% cotton", "1000 cotton", "snake_case", "snakeXcase", "ÉCOLE ＡＢＣ ｶﾒﾗ", "a\\b"]
    with store.write() as connection:
        add_changes(connection, 1, add_site(connection, 1, "https://a.example/"), stored)
    for search, place in {"100%": 0, "SNAKE_CASE": 2, "école": 4, "カメラ　abc": 4, "\\": 5}.items():
        assert every_page(visitor, "/changes", q=search) == [[stored[place]]]
    assert texts(visitor.get("/search?q=abc"), "mark") == ["ＡＢＣ"]


def test_words_in_quotes_are_a_phrase(store, visitor):
    stored = ["New Desk\n lamps on a desk", "lamps for a desk", "卓上ランプ", 'a 27" or 32" screen']
    with store.write() as connection:
        add_changes(connection, 1, add_site(connection, 1, "https://a.example/"), stored)
    for search, places in {
        "desk lamps": [1, 0],
        '"desk lamps"': [0],
        "“desk lamps” new": [0],
        '"desk lamps" for': [],
        '"lamps desk"': [],
        "＂卓上 ﾗﾝﾌﾟ＂": [2],
        '32" screen 27"': [3],
    }.items():
        assert every_page(visitor, "/changes", q=search) == [[stored[place] for place in places]], search
    assert texts(visitor.get('/search?q="desk lamps"'), "mark") == ["Desk lamps"]


def test_the_api_names_a_parameter_that_it_does_not_take(visitor):
    for path, name in {
        "changes?sinse=2026-03-01": "sinse",
        "sites?kind=added": "kind",
        "sites/1?q=a": "q",
    }.items():
        reply = visitor.get(f"/api/v1/{path}")
        assert reply.status_code == 422 and f"no parameter '{name}'" in reply.json()["detail"]
    assert visitor.post("/api/v1/targets?q=a", json={"url": "https://a.example/"}).status_code == 422
    assert visitor.items("/targets") == []


def test_download_links_carry_only_the_parameters_of_their_lists(store, visitor):
    run_id = fill(store, 1, "own", "lamps")["run_id"]
    for path in ("/search", "/changes", "/statistics", "/filters", f"/runs/{run_id}"):
        page = visitor.get(f"{path}?q=lamps&kind=added&compare=sites&all_text=1&path=x")
        links = [
            one.attributes["href"] for one in LexborHTMLParser(page.text).css(".downloads a:first-child")
        ]
        assert links and all(visitor.get(link).status_code == 200 for link in links), path
        assert all(("q=lamps&kind=added" in link) == ("/changes" in link) for link in links), path


def test_every_field_of_an_item_is_in_the_api_and_its_downloads(store, visitor):
    fill(store, 1, "own", "text")
    for path, item in (("/profiles", Profile), ("/references", Reference)):
        names = ["id", *(field.name for field in fields(item))]
        download = visitor.get(f"/api/v1{path}?format=csv").content.decode("utf-8-sig")
        assert list(visitor.items(path)[0]) == download.splitlines()[0].split(",") == names
    assert visitor.items("/profiles")[0]["posts"] == [{"author": "text", "text": "text"}]


def test_a_long_search_pauses_and_goes_on_but_its_download_does_not(store, visitor, monkeypatch):
    monkeypatch.setattr(paging, "MAX_ROWS_SCANNED", 4)
    with store.write() as connection:
        add_changes(
            connection, 1, add_site(connection, 1, "https://a.example/"), ["a needle", *["needle, a"] * 8]
        )
    assert every_page(visitor, "/changes", q='"a needle"') == [[], [], ["a needle"]]
    assert "The search paused" in visitor.get('/search?q="a needle"').text
    assert "a needle" in visitor.get('/api/v1/changes?q="a needle"&format=csv').text


def test_a_download_has_every_page_and_no_formula(store, visitor):
    with store.write() as connection:
        site = add_site(connection, 1, "https://a.example/")
        add_changes(connection, 1, site, [*map(str, range(150)), "=1+1", "日本語"])
    rows = list(
        csv.DictReader(io.StringIO(visitor.get("/api/v1/changes?format=csv").content.decode("utf-8-sig")))
    )
    assert len(rows) == 152 and [row["text"] for row in rows[:2]] == ["日本語", "'=1+1"]
    sheet = openpyxl.load_workbook(io.BytesIO(visitor.get("/api/v1/changes?format=xlsx").content)).active
    assert sheet.max_row == 153 and (sheet["H3"].value, sheet["H3"].data_type) == ("=1+1", "s")


def test_a_timeline_shows_the_words_that_changed_and_each_outage_once(store, visitor):
    with store.write() as connection:
        site = add_site(connection, 1, "https://a.example/")
        for days in range(1, 61):
            add_changes(connection, 1, site, ["older"], NOON - days * DAY)
        for days, status in ((0.5, 500), (49, 502), (55.5, 503)):
            outage = {
                "site_id": site,
                "at": NOON - days * DAY,
                "status": "failed",
                "reason": f"HTTP {status}",
            }
            connection.execute(visits.insert().values(**outage))
        add_changes(connection, 1, site, ["価格は1,480円です"], kind="edited", old_text="価格は1,980円です")
    first = visitor.get(f"/sites/{site}")
    assert (texts(first, "del"), texts(first, "ins")) == (["1,980"], ["1,480"])
    after = visitor.get("/api/v1/changes", params={"site": site, "limit": 50}).json()["next"]
    second = visitor.get(f"/sites/{site}?after={after}")
    assert [[text.split()[-1] for text in texts(page, ".entry .bad")] for page in (first, second)] == [
        ["500).", "502)."],
        ["503)."],
    ]


def test_a_change_is_shown_and_found_by_its_context(store, visitor):
    with store.write() as connection:
        site = add_site(connection, 1, "https://a.example/")
        add_changes(connection, 1, site, ["¥1,780"], kind="edited", old_text="¥2,480", context="Red kite")
        add_changes(connection, 1, site, [None], kind="removed", old_text="Blue kite\t¥900")
        link = {"kind": "edited", "old_text": "Pricing", "link": "https://a.example/prices-2"}
        add_changes(connection, 1, site, ["Pricing"], **link)
        save_filter(connection, 1, "Kites", "kite")
    timeline = visitor.get(f"/sites/{site}")
    assert texts(timeline, ".context") == ["Red kite"]
    assert texts(timeline, ".removed .words") == ["Blue kite | ¥900"]
    assert "address changed: https://a.example/prices-2" in texts(timeline, ".changes .meta")[0]
    assert [row["context"] for row in visitor.items("/changes", q="red 1,780")] == ["Red kite"]
    filtered = visitor.get("/changes", params={"filter": visitor.items("/filters")[0]["id"]})
    assert (texts(filtered, ".context mark"), texts(filtered, ".removed mark")) == (["kite"], ["kite"])
    assert [row["hits"] for row in visitor.items("/statistics", keyword="red kite")] == [1]


@given(*[st.text("ab 1,.あア亜\n'", max_size=30)] * 2)
def test_differences_spell_out_both_texts(old, new):
    parts = word_differences(old, new)
    assert "".join(text for state, text in parts if state != "in") == old
    assert "".join(text for state, text in parts if state != "out") == new


def test_a_target_is_read_by_type_polarity_and_publisher(store, visitor):
    target = "https://target.example/"
    rows = [
        reference("https://a.example/", target, "A guide to lamps.", publisher="Alpha", polarity="neutral"),
        reference("https://b.example/", target, "Dull.", publisher="Alpha", polarity="negative"),
        reference("https://c.example/", target, "Superb!", polarity="positive", passage_type="page_opinion"),
    ]
    with store.write() as connection:
        add_targets(connection, 1, [ListedUrl.parse(target)])
        save_references(connection, rows, store_text=True)
    assert {"Description 2", "negative 1", "Alpha 2"} < set(texts(visitor.get("/targets/1"), ".facet"))
    for query, passage in [
        ("passage_type=page_opinion", "Superb!"),
        ("publisher=Alpha&polarity=negative", "Dull."),
    ]:
        assert texts(visitor.get(f"/targets/1?{query}"), "blockquote") == [passage]
    preview = visitor.get("/api/v1/preview", params={"url": "http://www.target.example/?utm_source=x"}).json()
    assert (preview["references"], preview["positive"], preview["negative"]) == (3, 1, 1)
    assert [remark["passage"] for remark in preview["remarks"]] == ["A guide to lamps.", "Superb!", "Dull."]


def test_a_preview_of_an_unknown_page_names_only_its_sites_publisher(store, visitor):
    fill(store, 1, "known", "Known Ltd")
    preview = visitor.get("/api/v1/preview?url=https://known.example/deep/page").json()
    assert (preview["publisher"], preview["publisher_is_of_site"], preview["subject"]) == (
        "Known Ltd",
        True,
        None,
    )


def test_statistics_count_new_text_and_follow_the_store(store, visitor):
    with store.write() as connection:
        one, two = (
            add_site(connection, 1, f"https://{name}.example/", title=name) for name in ("one", "two")
        )
        save_filter(connection, 1, "Recalls", "recall*")
        add_changes(connection, 1, one, ["Recalled", "recall", "price"], NOON - DAY)
        add_changes(connection, 1, two, ["A recall"])
        add_changes(connection, 1, two, ["Old recall, edited"], kind="edited", old_text="Old recall")
        add_changes(connection, 1, two, [None], kind="removed", old_text="recall")

    def hits(**query):
        return [
            (row["day"][5:], row["site_id"], row["hits"]) for row in visitor.items("/statistics", **query)
        ]

    assert hits() == [("03-09", one, 2), ("03-10", two, 1)]
    assert hits(keyword="price") == [("03-09", one, 1)]
    assert hits(all_text=True, site=two) == [("03-10", two, 2)]
    page = visitor.get("/statistics?days=2&compare=sites")
    assert " ".join(texts(page, ".wide tr > *")) == "Day one two 2026-03-09 2 0 2026-03-10 0 1"
    assert len(texts(page, "figure svg")) == 3
    assert visitor.get("/statistics?days=1").status_code == 200
    assert visitor.get("/api/v1/digest").json()["filters"][0]["count"] == 2  # with the removal

    with store.write() as connection:
        add_changes(connection, 1, two, ["recall again"])
        delete_sites(connection, 1, [one])
    assert hits() == [("03-10", two, 2)]
    assert visitor.get("/api/v1/digest").json()["filters"][0]["count"] == 3


def test_a_bad_query_gets_a_reason(store, visitor):
    for path in (
        "/changes?after=soon",
        "/changes?since=9999-12-31",
        f"/changes?site={10**30}",
        f"/sites/{10**30}",
        "/?days=0",
        "/?category=none",
        "/statistics?keyword=(",
        "/references?polarity=odd",
    ):
        reply = visitor.get(path)
        assert reply.status_code == 422 and texts(reply, "[role=alert]"), path
    for path in ("/", "/statistics", "/changes?q=%00&kind=&since=&after=999999999999_-9999999999999999"):
        assert visitor.get(path).status_code == 200, path
