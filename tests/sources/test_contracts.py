"""What each source asks of its service, and what it makes of the documented reply."""

import asyncio
import io
import re
import time
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.sources.asking import Asked
from tests.sources.stand_ins import ITEM, as_json
from tests.support import Reply
from webref.errors import InputError
from webref_spiders.download.pacing import LocalTurns, Pacer
from webref_spiders.sources import Hit, SourceError, Truncated

LAMP = "https://lamp.example/guide"
SINCE = datetime(2026, 3, 1, tzinfo=UTC)
SECONDS = int(SINCE.timestamp())


def urls(answers):
    return [answer.url for answer in answers if isinstance(answer, Hit)]


@pytest.mark.parametrize(
    ("given", "iso"),
    [
        (1740789000, "2025-03-01T00:30:00+00:00"),
        ("2025-03-01T00:30:00.123Z", "2025-03-01T00:30:00+00:00"),
        ("Sat, 01 Mar 2025 08:30:00 +0900", "2025-03-01T08:30:00+09:00"),
        ("2025-03-01T09:30:00", "2025-03-01"),
        (SINCE.date(), "2026-03-01"),
        *((nonsense, None) for nonsense in (0, 10**30, float("nan"), "", "soon", "0001-01-01T00:00:00Z", [])),
    ],
)
def test_a_date_of_publication_is_iso_8601_or_nothing(given, iso):
    assert Hit(LAMP, published_at=given).published_at == iso


def algolia(posts):
    """Matches whole words of what a post shows."""

    def search(_, query):
        words = set(re.findall(r"[a-z0-9]+", query["query"].lower()))
        after = int(query.get("numericFilters", ">0").partition(">")[2])
        hits = [
            post
            for post in posts
            if query["tags"] != "story" and post["created_at_i"] > after
            if words <= set(re.findall(r"[a-z0-9]+", re.sub("<.*?>", " ", str(post)).lower()))
        ]
        return {"hits": hits, "nbHits": len(hits), "nbPages": 1}

    return search


@pytest.mark.parametrize("length", range(40, 100, 3))
def test_hacker_news_is_asked_for_the_part_of_a_link_that_it_shows(length):
    url = ("https://www.lamp.example/" + "choosing-a_desk/lamp-" * 5)[:length]
    shown = url if len(url) <= 60 else url[:60] + "..."
    post = {"objectID": "1", "created_at_i": SECONDS, "comment_text": f'<a href="{url}">{shown}</a>'}
    assert urls(Asked("hackernews", algolia([post])).links(url)) == [ITEM + "1"]


def test_hacker_news_is_asked_for_phrases_domains_and_what_is_new():
    posts = [
        {"objectID": "1", "created_at_i": SECONDS - 1, "comment_text": "Hikari Lamp", "story_title": "Desks"},
        {"objectID": "2", "created_at_i": SECONDS + 1, "title": "Hikari Lamp & I", "story_text": None},
    ]
    asked = Asked("hackernews", algolia(posts))
    assert [hit.html for hit in asked.names('Hikari "Lamp"')] == ["Hikari Lamp", "<p>Hikari Lamp &amp; I</p>"]
    assert asked.queries[0]["query"] == '"Hikari Lamp"'
    (new,) = asked.names("Hikari", since=SINCE)
    assert (new.url, new.published_at) == (ITEM + "2", "2026-03-01T00:00:01+00:00")
    asked.links(LAMP, "domain", since=SINCE)
    # Threads of the last two days may have new replies.
    assert [(query["query"], query["numericFilters"]) for query in asked.queries[2:]] == [
        ("lamp.example", f"created_at_i>{SECONDS - 2 * 86400}"),
        ("lamp.example", f"created_at_i>{SECONDS}"),
    ]
    assert all("/search_by_date?" in request.url for request in asked.requests)


def test_wikipedia_lists_a_domain_once_at_one_pace_and_asks_once_for_a_contact(caplog):
    uses = [{"title": "Home", "url": "//www.lamp.example/"}, {"title": "Guide", "url": LAMP}]
    asked = Asked("wikipedia", lambda *_: {"query": {"exturlusage": uses}})
    for url, title in (("https://lamp.example/", "Home"), ("http://lamp.example", "Home"), (LAMP, "Guide")):
        assert urls(asked.links(url)) == [
            f"https://{code}.service.example/wiki/{title}" for code in ("ja", "en")
        ]
    assert [query["euquery"] for query in asked.queries] == ["*.lamp.example"] * 2
    pacer, (japanese, english) = Pacer(0, "webref", LocalTurns()), asked.requests
    asyncio.run(pacer.wait_for_turn(japanese, lambda: None))
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(pacer.wait_for_turn(english, lambda: None), 0.05))
    assert caplog.text.count("WEBREF_CONTACT") == 1


def test_wikipedia_gives_the_most_relevant_and_the_newest_articles_with_a_name():
    def search(_, query):
        more = {"continue": {"sroffset": 500}} if "Lamp" in query["srsearch"] else {}
        return {"query": {"search": [{"title": query["srsort"]}]}} | more

    asked = Asked("wikipedia", search, LANGUAGES="ja")
    *hits, cut = asked.names("光", "Lamp")
    assert [url.rpartition("/")[2] for url in urls(hits)] == [
        "relevance",
        "relevance",
        "create_timestamp_desc",
    ]
    assert isinstance(cut, Truncated) and asked.queries[0]["srsearch"] == 'insource:"光"'


def test_stack_exchange_is_asked_for_subdomains_and_phrases_and_for_a_body_once():
    def api(path, _):
        if path == "/posts/3":
            return {"items": [{"post_id": 3, "link": "https://qa.example/3", "body": "<p>Why?</p>"}]}
        return {"items": [{"question_id": 3, "title": "Hikari &amp; I"}], "has_more": False}

    asked = Asked("stackexchange", api, SITES="superuser")
    assert len(asked.links(LAMP, "domain")) == 1
    assert [query.get("url") for query in asked.queries] == ["lamp.example*", None, "*.lamp.example"]
    (hit,) = asked.names("Hikari", since=SINCE)
    assert hit.html == "<p>Hikari &amp; I</p><p>Why?</p>"
    assert asked.queries[3].items() >= {"q": '"Hikari"', "fromdate": str(SECONDS), "sort": "creation"}.items()


def test_qiita_and_hatena_are_asked_for_names():
    qiita = Asked("qiita", lambda *_: [])
    qiita.names("光 ランプ", since=SINCE)
    assert qiita.queries[0]["query"] == '"光 ランプ" created:>=2026-02-28'
    feed = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
        <item><link>{LAMP}</link></item></rdf:RDF>"""
    hatena = Asked("hatena", lambda path, _: Reply(feed if path == "/q/光" else "<p>Busy", 200, "text/xml"))
    assert urls(hatena.names("光")) == [LAMP] and hatena.queries[0]["users"] == "1"
    with pytest.raises(SourceError, match="not a feed"):
        hatena.names("影")


def test_a_comment_that_bridgy_relays_is_taken_from_the_reply_and_no_other_senders_is():
    def mention(sender, **fields):
        said = {"url": "https://social.example/1", "author": {"name": "Mei"}, "content": {"text": "Lovely."}}
        return {"wm-source": sender, "wm-target": LAMP, "published": "2025-03-01T09:30:00"} | said | fields

    mentions = [
        mention("https://brid.gy/comment/mastodon/1"),
        mention("https://fed.brid.gy/r/2", content="<p>Too <b>dim</b>.</p>"),
        mention("https://brid-gy.appspot.com/comment/3", content=None),
        mention("https://brid.gy/comment/4", **{"wm-private": True}),
        mention("https://brid.gy.forger.example/"),
    ]
    asked = Asked("webmention", lambda _, query: {"children": mentions if query["page"] == "0" else []})
    relayed = {
        "url": "https://social.example/1",
        "about": LAMP,
        "author": "Mei",
        "published_at": "2025-03-01",
    }
    assert asked.links(LAMP) == [
        Hit(**relayed, comment="Lovely."),
        Hit(**relayed, comment="Too dim."),
        Hit("https://brid.gy.forger.example/"),
    ]


def test_searxng_is_asked_in_all_languages_and_its_limiter_is_named():
    asked = Asked("searxng", lambda *_: Reply("Too Many Requests", 429))
    for _ in range(2):
        with pytest.raises(SourceError, match="limiter refuses JSON"):
            asked.names("Hikari")
    assert [(query["q"], query["language"]) for query in asked.queries] == [('"Hikari"', "all")]


def test_github_gives_public_issues_and_its_limit_is_waited_for():
    issue = {"html_url": "https://git.example/1", "title": "<Lamp>", "created_at": "2026-03-02T00:00:00Z"}
    pages = {
        "1": [issue | {"body_html": "<p>Dim.</p>", "user": {"login": "kim"}}],
        "2": [issue | {"body": f'See [the "guide"]({LAMP}) <b>\r\n\r\nor {LAMP}?a&b.', "user": None}],
    }
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3600)}

    def search(_, query):
        is_cut = query["page"] == "2"
        return as_json(
            {"total_count": 101, "items": pages[query["page"]], "incomplete_results": is_cut}, **spent
        )

    asked = Asked("github", search)
    first, second, cut = asked.links(LAMP, since=SINCE)
    filters = "is:issue is:public in:title,body created:>=2026-03-01T00:00:00Z"
    assert asked.queries[0]["q"] == f'"lamp.example/guide" {filters}'
    assert (first.html, first.author) == ("<p>&lt;Lamp&gt;</p><p>Dim.</p>", "kim")
    assert second.html.endswith(
        f'<p>See <a href="{LAMP}">the &quot;guide&quot;</a> &lt;b&gt;</p>'
        f'<p>or <a href="{LAMP}?a&amp;b">{LAMP}?a&amp;b</a>.</p>'
    )
    assert isinstance(cut, Truncated) and asked.waits[0] > 3000


def test_mastodon_gives_only_public_posts_and_stops_at_the_old_ones():
    def post(number, day, visibility="public"):
        fields = {
            "url": f"https://social.example/{number}",
            "content": "<p>Hikari</p>",
            "account": {"acct": "a"},
        }
        return fields | {"created_at": f"2026-{day}T00:00:00.000Z", "visibility": visibility}

    pages = {"0": [post(1, "03-04"), post(2, "03-03", "direct")], "40": [post(3, "03-02"), post(4, "02-01")]}
    asked = Asked("mastodon", lambda _, query: {"statuses": pages.get(query["offset"], [])}, TOKEN="t")
    assert [url[-1] for url in urls(asked.names("Hikari", since=SINCE))] == ["1", "3"]
    assert len(asked.requests) == 2 and asked.requests[0].headers["Authorization"] == b"Bearer t"
    assert [url[-1] for url in urls(asked.names("Hikari"))] == ["1", "3", "4"]
    with pytest.raises(InputError, match="read:search"):
        Asked("mastodon", None)


def test_gdelt_is_asked_in_english_and_paged_by_time():
    def search(_, query):
        if query["query"] == '"光"':
            return Reply("The specified phrase is too short.\n")
        article = {"url": "https://news.example/1", "seendate": "20260302T101500Z"}
        return {} if "enddatetime" in query else {"articles": [article] * 250}

    asked = Asked("gdelt", search, FILES_URL="https://files.example")
    hits = asked.names("光", "Hikari")
    assert len(hits) == 250 and hits[0].published_at is None
    assert [query.get("enddatetime") for query in asked.queries] == [None, "20260302101500"]
    with pytest.raises(SourceError, match="too short"):
        asked.names("光")


def gkg_file(links_by_article):
    rows = (
        "\t".join(
            [
                f"20260301010000-T{number}",
                "",
                "1",
                "",
                article,
                *[""] * 21,
                f"<PAGE_LINKS>{links}</PAGE_LINKS>",
            ]
        )
        for number, (article, links) in enumerate(links_by_article.items())
    )
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("x.gkg.csv", "\n".join(rows))
    return Reply(zipped.getvalue(), content_type="application/zip")


def test_gdelts_files_are_read_once_for_all_targets_from_the_last_run_on():
    desk = "https://desk.example/a;b"
    newest = "1 ab http://elsewhere.example/gdeltv2/20260301010000{}.gkg.csv.zip\n"
    files = {
        "/lastupdate.txt": Reply(newest.format("")),
        "/lastupdate-translation.txt": Reply(newest.format(".translation")),
        "/20260301010000.gkg.csv.zip": gkg_file(
            {"https://a.example/": f"{desk};{LAMP}", "https://b.example/": ""}
        ),
        "/20260301001500.translation.gkg.csv.zip": gkg_file(
            {"https://c.example/": f"https://x.example/\n;{LAMP}"}
        ),
        "/20260301000000.gkg.csv.zip": gkg_file({"https://old.example/": LAMP}),
    }
    asked = Asked(
        "gdelt", lambda path, _: files.get(path, Reply(status=404)), FILES_URL="https://files.example"
    )
    wanted = {"matches_any": lambda url: url in (LAMP, desk)}
    assert urls(asked.links(LAMP, since=SINCE, **wanted)) == ["https://a.example/", "https://c.example/"]
    assert urls(asked.links(desk, **wanted)) == ["https://a.example/"]
    assert len(asked.requests) == 2 * (1 + 4)
    late = asked.links(LAMP, since=SINCE - timedelta(days=9), **wanted)
    assert "https://old.example/" in urls(late) and isinstance(late[-1], Truncated)
    assert all(request.url.startswith("https://files.example/") for request in asked.requests)
