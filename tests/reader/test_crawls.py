import threading

import pytest

from tests.reader.stand_in import (
    BODY,
    FOOTER,
    LAST,
    LINKED,
    NEXT,
    PAGE,
    TARGET,
    TOKEN,
    URL,
    completion,
    contrary,
    refusal,
    serve,
    text_of,
)
from tests.support import Project, Reply, Server, html
from tests.support.project import NEW_YEAR

DECIDED = ("passage", "passage_type", "polarity", "polarity_confidence", "publisher", "publisher_kind")
READERS = (f"{LINKED} {NEXT} {LAST}", "page_opinion", "negative", None, "Gale Notes", "nonprofit")
MANY = {f"{URL}/{number}": PAGE for number in range(8)}


def references(project, settings, pages=None, at=NEW_YEAR, **arguments):
    pages = pages or {URL: PAGE}
    settings = settings | project.archive(pages, at)
    arguments = arguments or {"targets": TARGET}
    return project.crawl("references", pages=list(pages), sources="none", settings=settings, **arguments)


def decided(item):
    return tuple(item[name] for name in DECIDED)


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    [item] = references(Project(tmp_path_factory.mktemp("plain")), {}).items
    assert item["reader_decided"] == [] and item["publisher"] == "Windward Inc."
    return decided(item)


def test_the_reader_decides_and_is_asked_only_once(tmp_path, database_url, server):
    project = Project(tmp_path, database_url)
    settings = serve(server) | {"WEBREF_STORE_TEXT": False}
    for _ in range(2):
        [item] = references(project, settings).items
        assert decided(item) == READERS and len(server.requests) == 2
        assert item["reader_decided"] == ["passage", "opinion", "publisher"]
        assert item["mentions"][0]["reader_decided"] == ["passage", "opinion"]
    kept = str(project.sql("SELECT * FROM reader_answers"))
    assert "page_complaint" in kept and not any(word in kept for word in ("kite", "Gale", "diary"))
    references(project, settings | {"WEBREF_READER_MODEL": "another"})
    assert len(server.requests) == 4


def test_by_default_only_what_is_unsure_is_asked(project, server):
    settings = serve(server, completion({"name": 1, "kind": "individual"}), cases=None)
    head = "<meta property='og:site_name' content='Windward'>"
    sure = html(f"{BODY}<p>Operated by Windward Inc.</p>{FOOTER}", "Spring | Windward", head)
    pages = {
        "https://windward.example/": sure,
        URL: html("<p>Gale</p><p>It blew all day.</p>", "Odds and ends"),
    }
    items = project.crawl("profile", urls=list(pages), settings=settings | project.archive(pages)).items
    found = {item["url"]: (item["reader_decided"], item["publisher_confidence"] is None) for item in items}
    assert found == {"https://windward.example/": ([], False), URL: (["publisher"], True)}
    assert len(server.requests) == 1


def test_a_link_may_be_found_to_say_nothing(project, server):
    model = completion({"first": 0, "last": 0, "opinion": "praise", "name": 0, "kind": "other"})
    [item] = references(project, serve(server, model)).items
    assert decided(item) == (None,) * 6 and item["mentions"] == []
    assert item["reader_decided"] == ["passage", "publisher"]


def test_each_mention_of_a_name_is_asked_about(project, server):
    page = html(
        f"<p>Akari is a lamp. Akari is small. It is red.</p><h2>Later</h2><p>We sold Akari.</p>{FOOTER}",
        "Gale Notes",
    )
    [item] = references(project, serve(server), {URL: page}, names="Akari").items
    assert [(each["passage"], each["polarity"]) for each in item["mentions"]] == [
        (text, "negative") for text in ("Akari is a lamp.", "Akari is small.", "We sold Akari.")
    ]


def test_the_papers_passage_stands_and_only_its_opinion_is_asked(project, server):
    [item] = references(project, serve(server) | {"WEBREF_PASSAGE_METHOD": "paper"}).items
    assert (item["polarity"], item["reader_decided"]) == ("negative", ["opinion", "publisher"])


@pytest.mark.parametrize("store_text", [True, False])
def test_switching_the_reader_on_or_off_rewords_nothing(project, server, store_text):
    seen = []
    for day, settings in enumerate([{}, serve(server), {}], 1):
        page = html(f"<div>Advert {day}</div>{BODY}{FOOTER}", "Spring | Gale Notes")
        settings |= {"WEBREF_STORE_TEXT": store_text}
        seen += references(project, settings, {URL: page}, NEW_YEAR.replace(day=day)).items
    assert [item["state"] for item in seen] == ["new", "unchanged", "unchanged"]
    assert seen[0]["passage"] == seen[2]["passage"] != seen[1]["passage"]


@pytest.mark.parametrize(
    ("model", "requests"),
    [
        (refusal(401, f"no such key: {TOKEN}"), 1),
        (refusal(500, "out of memory"), 3),
        (completion({"first": 2, "last": 99, "name": "Made Up Ltd", "passage": "Buy it"}), 6),
    ],
)
def test_a_failing_reader_is_given_up_and_the_built_in_results_stand(
    project, server, built_in, model, requests
):
    result = references(project, serve(server, model) | {"LOG_LEVEL": "DEBUG"}, MANY)
    assert [(decided(item), item["reader_decided"], item["errors"]) for item in result.items] == [
        (built_in, [], [])
    ] * 8
    assert len(server.requests) == requests and result.log.count("is not asked again") == 1
    assert TOKEN not in result.log and project.sql("SELECT * FROM reader_answers") == []


def test_a_silent_server_gets_one_question(project, server, built_in):
    over = threading.Event()
    result = references(project, serve(server, lambda _: over.wait() and None, timeout=1), MANY)
    over.set()
    assert {decided(item) for item in result.items} == {built_in} and len(server.requests) == 1
    assert "no answer in 1 seconds" in result.log


def test_with_the_server_gone_its_old_answers_still_count(project):
    with Server() as server:
        settings = serve(server)
        references(project, settings)
    result = references(project, settings, MANY | {URL: PAGE})
    assert [item["url"] for item in result.items if item["reader_decided"]] == [URL]
    assert "cannot be reached" in result.log


def test_a_run_keeps_to_its_budget_and_the_next_goes_on(project, server):
    for spent in (5, 10):
        result = references(project, serve(server, budget=5), MANY)
        assert len(server.requests) == len(set(map(text_of, server.requests))) == spent
        assert "WEBREF_READER_BUDGET" in result.log


def test_a_recording_has_neither_the_token_nor_the_exchange(project, server):
    server.pages["/page"] = PAGE
    settings = serve(server) | {"WEBREF_RECORD": "run.warc", "LOG_LEVEL": "DEBUG"}
    result = project.crawl("profile", urls=server.url("/page"), settings=settings)
    assert result.items[0]["publisher"] == "Gale Notes"
    written = b"".join(path.read_bytes() for path in project.folder.iterdir()) + result.log.encode()
    assert b"WARC/1" in written and TOKEN.encode() not in written and b"chat/completions" not in written
    assert [seen.headers["Authorization"] for seen in server.requests if seen.path == "/page"] == [None]


def test_unset_nothing_of_it_is_imported(project):
    project.environment |= {"PYTHONPROFILEIMPORTTIME": "1", "WEBREF_READER_URL": " "}
    log = references(project, {}).log
    assert "webref.analysis.passages" in log
    assert "webref.reader" not in log and "webref_spiders.reader" not in log


def test_a_bad_address_stops_the_run_before_it_starts(project):
    result = project.crawl(
        "profile", urls=URL, settings={"WEBREF_READER_URL": "my model"} | project.archive({}), check=False
    )
    assert result.code == 2 and "WEBREF_READER_URL must be" in result.log
    assert not (project.folder / "webref.db").exists()


@pytest.mark.parametrize(
    ("model", "code", "said"),
    [
        (contrary, 0, "answers\n"),
        (completion({"opinion": "praise"}), 0, "missed a plain complaint"),
        (Reply("Welcome"), 1, "no chat completion"),
        (refusal(404, "model 'lama' not found"), 1, "WEBREF_READER_MODEL: model 'lama' not found"),
    ],
)
def test_doctor_tries_it(project, server, model, code, said):
    result = project.run("doctor", settings=serve(server, model))
    assert result.code == code and said in result.out.partition("reader: ")[2]
