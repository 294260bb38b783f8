"""Corrections and exports as a user runs them, through later crawls and an upgrade."""

import csv
import json
from datetime import timedelta

import pytest

from evaluation.label_files import add_labels
from evaluation.training.publisher.labels import read_labels
from tests.corrections.forum import PAGE, TARGET
from tests.promises.released import released_project
from tests.support import html
from tests.support.project import NEW_YEAR


def rows(project, *words, **settings):
    done = project.run("export", *words, settings=settings)
    assert done.code == 0, done.log
    return [json.loads(line) for line in done.out.splitlines()]


def corrections(project, *words):
    done = project.run("corrections", *words)
    assert done.code == 0, done.log
    return [line.split("\t") for line in done.out.splitlines()]


def forum(verdict):
    return html(
        f"<article><h1>Lamps</h1>"
        f'<p>We sat up late, and <a href="{TARGET}">this lamp</a> {verdict}, as we all agreed.</p>'
        f"<h2>Where to buy</h2>"
        f'<p>For opening hours, see <a href="{TARGET}">the maker</a>, whose shop is in Kobe.</p>'
        "</article>",
        "Lamps",
    )


def crawl(project, day, verdict="gave a warm light", **settings):
    web = {PAGE: forum(verdict), f"https://spam.example/{day}": forum("is on sale")}
    archive = project.archive(web, NEW_YEAR + timedelta(days=day))
    return project.crawl("references", targets=TARGET, settings=archive | settings).items


@pytest.mark.parametrize("store_text", [True, False])
def test_corrections_outlive_our_changes_but_a_polarity_not_the_authors(project, store_text):
    project.settings["WEBREF_STORE_TEXT"] = store_text
    crawl(project, 0)
    first, second = rows(project, "mentions", "--site", "forum.example")
    corrections(project, "set", first["id"], "--polarity", "negative", "--published", "2025/3/4")
    corrections(project, "hide", second["id"])
    corrections(project, "hide", "--site", "spam.example")

    (item,) = crawl(project, 1, WEBREF_PASSAGE_METHOD="paper")
    assert (item["polarity"], item["published_at"], len(item["mentions"])) == ("negative", "2025-03-04", 1)
    assert list(item)[-1] == "corrected" and "polarity" in item["corrected"] and "Kobe" not in str(item)
    assert [one["id"] for one in rows(project, "mentions")] == [first["id"]]

    crawl(project, 2, "gave a wonderful light")
    (now,) = rows(project, "mentions")
    assert (now["id"], now["corrected"], now["found_at"]) == (
        first["id"],
        ["published_at"],
        first["found_at"],
    )
    assert [line[2] for line in corrections(project, "list")] == ["reworded", "applied", "applied", "applied"]

    (item,) = crawl(project, 3)
    assert item["polarity"] == "negative"
    (event,) = rows(project, "events", "--kind", "reworded", "--until", "2026-01-03", "--target", TARGET)
    assert event["mention"] == first["id"]
    assert not store_text or ("warm" in event["old_passage"] and "wonderful" in event["passage"])


def test_exports_say_which_date_they_go_by_and_what_that_leaves_out(project):
    crawl(project, 0)
    corrections(project, "set", PAGE, "--published", "2013-04-02")
    crawl(project, 5)
    by_publication = ("mentions", "--date", "published", "--until", "2013-04-02", "-O", "old.csv")
    done = project.run("export", *by_publication)
    assert "(published_at)" in done.log and "Left out 4 rows" in done.log
    with (project.folder / "old.csv").open(encoding="utf-8-sig") as file:
        header, *found = csv.reader(file)
    assert (header[0], header[-1], [row[-1] for row in found]) == ("id", "corrected", ["published_at"] * 2)
    assert "6 rows" in project.run("export", *by_publication, "--undated").log
    since = ("references", "--since", "2026-01-02")
    assert [
        len(rows(project, *since, *date)) for date in ((), ("--date", "found"), ("--date", "published"))
    ] == [2, 1, 0]
    refused = project.run("export", "visits", "--date", "published")
    assert refused.code == 2 and "--date must be fetched" in refused.log


def test_labels_are_read_by_training_and_by_the_evaluation(project):
    crawl(project, 0)
    corrections(
        project,
        "set",
        PAGE,
        "--publisher",
        "Aoi",
        "--kind",
        "individual",
        "--type",
        "page opinion",
        "--published",
        "none",
    )
    assert project.run("corrections", "set", PAGE, "m000000000000-000000", "--publisher", "Lost").code == 2
    corrections(project, "labels", "publisher", "-O", "labels.jsonl")
    (label,) = read_labels(str(project.folder / "labels.jsonl"))
    assert (label.url, label.publishers, label.kind) == (PAGE, ["Aoi"], "individual")
    (project.folder / "page.html").write_text(forum("gave a warm light"))
    saved = dict.fromkeys(("repo", "commit", "path"), "own") | {"file": "page.html", "lang": "en"}
    for name in ("passages", "bylines"):
        cases = [json.loads(line) | saved for (line,) in corrections(project, "labels", name)]
        assert add_labels(name, cases, project.folder, project.folder / "labels") == 1


def test_a_released_row_is_one_mention_with_its_events(tmp_path, database_url):
    project = released_project(tmp_path, database_url)
    found = rows(project, "mentions")
    assert [one["passage"] for one in found] == [one["passage"] for one in rows(project, "references")]
    assert len(found) == project.sql("SELECT count(*) FROM page_references")[0][0]
    assert {one["mention"] for one in rows(project, "events")} == {one["id"] for one in found}
    corrections(project, "set", *(one["id"] for one in found), "--polarity", "negative")
    assert {one["polarity"] for one in rows(project, "references")} == {"negative"}
