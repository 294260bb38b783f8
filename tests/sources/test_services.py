"""Every built-in source against a local stand-in for its service, on a good day and on bad ones."""

from contextlib import ExitStack

import pytest

from tests.sources.stand_ins import ITEM, NAMES, TOKEN, Services, as_json
from tests.support import Reply


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    with ExitStack() as stack:
        yield Services(stack, tmp_path_factory.mktemp("services"))


@pytest.fixture(scope="module")
def days(services):
    """One run a day, on one store."""
    answer, project = services.answer, services.project
    days = {"good": services.crawl({"WEBREF_RECORD": project.folder / "good.warc"})}
    days["good"].requests = {name: list(server.requests) for name, server in services.servers.items()}
    days["good"].web_paths = services.web.paths

    answer(
        hackernews=as_json({"message": "down"}, 503),
        wikipedia=as_json({"error": {"code": "ratelimited", "info": "Slow down"}}),
        stackexchange=as_json({"error_id": 502, "error_message": "too many requests"}, 400),
        hatena=Reply("<html>Maintenance"),
        qiita=as_json({"message": f"bad token {TOKEN}"}, 401),
        bluesky=lambda _: None,
        webmention=as_json({"children": [{"wm-source": 7}]}),
        searxng=as_json({"results": [], "unresponsive_engines": [["bing", "timeout"]]}),
    )
    days["errors"] = services.crawl()

    answer(**dict.fromkeys(NAMES, as_json({})))
    days["malformed"] = services.crawl()

    article = {"url": "https://qiita.example/1", "title": "", "rendered_body": "", "user": {"id": "u"}}
    answer(
        hackernews=as_json({"hits": [], "nbHits": 0, "nbPages": 0, "message": "only 1000 hits"}),
        wikipedia=as_json({"continue": {"eucontinue": "9"}, "query": {"exturlusage": []}}),
        stackexchange=as_json({"items": [], "has_more": True}),
        qiita=as_json([article] * 50),
        bluesky=as_json({"records": [], "cursor": "more"}),
        webmention=as_json({"children": [{"wm-property": "like-of"}]}),
        searxng=as_json({"results": [{"url": services.web.url("/s1")}]}),
    )
    days["endless"] = services.crawl(sources=",".join(name for name in NAMES if name != "hatena"))

    answer(
        hackernews=as_json({"hits": [], "nbHits": 0, "nbPages": 0}),
        wikipedia=as_json({"query": {"exturlusage": []}}),
        stackexchange=as_json({"items": [], "has_more": False}),
        hatena=as_json(None),
        qiita=as_json([]),
        bluesky=as_json({"records": [], "cursor": None}),
        webmention=as_json({"children": []}),
        searxng=as_json({"results": []}),
    )
    days["empty"] = services.crawl()
    return days


def test_each_source_gives_its_verified_hits_from_every_page_of_its_answer(services, days):
    wiki, web = services.servers["wikipedia"], services.web
    expected = {
        "hackernews": [f"{ITEM}{number}" for number in (1, 2, 5)],
        "wikipedia": [wiki.url("/wiki/%E7%81%AF_(%E5%99%A8%E5%85%B7)%3F")],
        "stackexchange": ["https://qa.example/4", "https://qa.example/7"],
        "hatena": ["https://b.hatena.ne.jp/entry/42/comment/hana"],
        "qiita": ["https://qiita.example/0", "https://qiita.example/50"],
        "bluesky": [
            f"https://bsky.app/profile/did:plc:a/post/{key}" for key in ("card", "inline", "quoting", "typed")
        ],
        "webmention": [web.url("/w0"), web.url("/w1")],
        "searxng": [web.url("/s1"), web.url("/s2")],
    }
    good = days["good"]
    assert {name: sorted(i["url"] for i in good.items if i["source"] == name) for name in NAMES} == expected
    assert good.statuses == dict.fromkeys(NAMES, "complete")
    assert "hatena: hits 1, complete" in good.log
    assert "/wiki/Shade" not in wiki.paths and "/like" not in web.paths
    assert len(good.web_paths) == len(set(good.web_paths))


def test_a_comment_is_a_passage_with_its_writer_and_service(days):
    items = {item["url"]: item for item in days["good"].items}
    reply, bookmark = items[f"{ITEM}2"], items["https://b.hatena.ne.jp/entry/42/comment/hana"]
    assert (reply["passage"], reply["pattern"]) == ("It's terrible. Avoid <it>.", "comment")
    assert (reply["author"], reply["publisher"], reply["polarity"]) == ("lee", "Hacker News", "negative")
    assert (bookmark["passage"], bookmark["publisher"]) == ("図が親切 <b>で良い", "はてなブックマーク")
    assert "ランプ" in bookmark["subject"] and "lamp" in reply["subject"]
    answer = items["https://qa.example/4"]
    assert (answer["author"], answer["title"], answer["anchor_text"]) == ("José", "A & B", "this lamp")
    assert answer["passage"] == "I use this lamp every day and it is excellent."


def test_stack_exchanges_backoff_is_kept(days):
    first, second, *_ = days["good"].requests["stackexchange"]
    assert second.at - first.at >= 0.5


def test_a_token_goes_to_its_service_and_nowhere_else(services, days):
    sent = {
        name: {seen.headers["Authorization"] for seen in all} for name, all in days["good"].requests.items()
    }
    assert sent == {name: {f"Bearer {TOKEN}" if name == "qiita" else None} for name in NAMES}
    assert days["errors"].reasons["qiita"] == "HTTP 401: bad token ***"
    assert not any(TOKEN in day.log for day in days.values())
    assert not any(TOKEN.encode() in path.read_bytes() for path in services.project.folder.iterdir())


@pytest.mark.parametrize(
    ("day", "status"), [("errors", "failed"), ("malformed", "failed"), ("endless", "truncated")]
)
def test_an_answer_that_is_not_complete_is_recorded_so_and_loses_nothing(days, day, status):
    result = days[day]
    assert set(result.statuses.values()) == {status} and len(result.statuses) >= 7
    assert all(f"{status} ({reason})" in result.log for reason in result.reasons.values())
    assert [item["state"] for item in result.items] == ["unchanged"] * 5  # the pages, rechecked


def test_a_complete_answer_loses_the_posts_that_it_lacks_but_no_page(days):
    pages = ("wikipedia", "webmention", "searxng")
    expected = {
        item["url"]: "unchanged" if item["source"] in pages else "lost" for item in days["good"].items
    }
    assert {item["url"]: item["state"] for item in days["empty"].items} == expected
    assert days["empty"].statuses == dict.fromkeys(NAMES, "complete")


def test_the_default_sources_and_a_spent_quota(tmp_path):
    with ExitStack() as stack:
        services = Services(stack, tmp_path)
        services.answer(
            hackernews=Reply(status=503),
            stackexchange=as_json({"items": [], "has_more": False, "quota_remaining": 0}),
            qiita=as_json([], **{"Rate-Remaining": "0"}),
        )
        targets = [services.web.url(f"/{number}") for number in range(5)]
        settings = services.settings | {"WEBREF_STACKEXCHANGE_SITES": "superuser"}
        for arguments in ({}, {"sources": "default,qiita"}):
            services.project.crawl("references", targets=targets, settings=settings, **arguments)
        asked = {name: len(server.paths) for name, server in services.servers.items() if server.paths}
        assert asked == {"hackernews": 2 * 3, "wikipedia": 2 * 5 * 4, "stackexchange": 2, "qiita": 1}
        answered = "select target from source_runs where source = 'stackexchange' and status = 'complete'"
        assert services.project.sql(f"{answered} order by id") == [(targets[0],), (targets[1],)]
