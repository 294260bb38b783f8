"""The three spiders on PDFs."""

import json
from datetime import timedelta

import pytest
import yaml

from tests.pdfs.made import JAPANESE, down, drawn, english, japanese, scanned, served, typeset
from tests.support import Project, Reply, Server, html
from tests.support.project import NEW_YEAR

HOST = "https://ferry.example/"
TERMS, NOTICE = english(30), japanese(30)
CLAUSE = "Bicycles are carried free of charge on every crossing, provided that they are folded."
FEE = "The fee for a lost ticket is {} yen, and is paid at the office."
BROKEN = html("<p>That file has been moved.</p>", "Mihon City")
DAYS = 5
STORIES = {
    "reflow.pdf": [typeset(TERMS), typeset(TERMS, margin=110, footer="- {} -"), typeset(TERMS, columns=2)],
    "japanese.pdf": [
        typeset(NOTICE, JAPANESE),
        typeset(["運賃を改定します。", *NOTICE], JAPANESE, margin=90),
    ],
    "edit.pdf": [typeset([*TERMS[:15], FEE.format(fee), *TERMS[15:]]) for fee in (300, 500)],
    "clause.pdf": [typeset([*TERMS[:3], CLAUSE, *TERMS[3:]]), typeset(TERMS)],
    "grows.pdf": [typeset(TERMS[:9]), typeset(TERMS[:12])],
    "scan.pdf": [scanned(1), scanned(1, title="Saved again"), scanned(2), scanned(3), scanned(4)],
    "outage.pdf": [typeset(TERMS), BROKEN, served(typeset(TERMS), "text/html")],
    "short.pdf": [drawn(down([text])) for text in ("Down for maintenance", "Ferries run again on Monday.")],
    "late.pdf": [BROKEN, typeset(TERMS)],
}


def told(visit):
    return [
        (change["kind"], change["text"] or change["old_text"], change["context"])
        for change in visit["changes"]
    ]


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    project, found = Project(tmp_path_factory.mktemp("pdfs")), {name: [] for name in STORIES}
    for day in range(DAYS):
        # Each is visited once more after its last version, by when a removal is confirmed.
        today = {
            name: story[min(day, len(story) - 1)] for name, story in STORIES.items() if day <= len(story)
        }
        web = {HOST + name: served(body) if isinstance(body, bytes) else body for name, body in today.items()}
        archive = project.archive(web, NEW_YEAR + timedelta(days=day))
        for item in project.crawl("watch", sites=list(web), settings=archive, check=False).items:
            found[item["url"].removeprefix(HOST)].append(item)
    return found


def statuses(visits):
    return [visit["status"] for visit in visits]


def test_reflow_and_page_numbers_are_no_change(visits):
    assert statuses(visits["reflow.pdf"]) == ["baseline", "unchanged", "unchanged", "unchanged"]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("japanese.pdf", [("added", "運賃を改定します。", "p. 1")]),
        ("edit.pdf", [("edited", FEE.format(500), "p. 2")]),
        ("clause.pdf", [("removed", CLAUSE, "p. 1")]),
    ],
)
def test_a_change_is_its_paragraph_with_its_page(visits, name, changes):
    assert [change for visit in visits[name] for change in told(visit)] == changes


def test_a_second_page_does_not_make_the_header_a_change(visits):
    assert [text for visit in visits["grows.pdf"] for _, text, _ in told(visit)] == TERMS[9:12]


def test_a_scan_says_so_and_changes_with_its_picture_alone(visits):
    assert statuses(visits["scan.pdf"]) == ["baseline", "unchanged", "changed", "changed", "changed"]
    assert {visit["reason"] for visit in visits["scan.pdf"]} == {
        "the PDF is a scan, or has no text that can be read"
    }


def test_an_error_page_in_place_of_the_pdf_fails_the_visit(visits):
    assert statuses(visits["outage.pdf"]) == ["baseline", "failed", "unchanged", "unchanged"]
    assert visits["late.pdf"][0]["reason"] == "a web page came in place of the PDF: Mihon City"
    assert visits["late.pdf"][1]["status"] != "failed"


def test_a_short_pdf_is_no_outage_page_whatever_it_says(visits):
    assert statuses(visits["short.pdf"])[:2] == ["baseline", "changed"]


def test_mislabelled_data_is_compared_by_line_unless_the_release_read_it_otherwise(project, server):
    def visit(price):
        server.pages = dict.fromkeys(("/new", "/old"), json.dumps({"child": 240, "adult": price, "bike": 0}))
        items = project.crawl("watch", sites=[server.url("/new"), server.url("/old")]).items
        return {item["url"][-3:]: [change["text"] for change in item["changes"]] for item in items}

    server.pages["/old"] = "<p>" + json.dumps({"child": 240, "adult": 480, "bike": 0})
    project.crawl("watch", sites=server.url("/old"))
    project.execute("UPDATE sites SET reading = json_remove(reading, '$.is_typed_by_content', '$.pdfs')")
    assert visit(480) == {"new": [], "old": []}
    assert visit(500) == {"new": ["adult: 500"], "old": ['{"child": 240, "adult": 500, "bike": 0}']}


def listing(*links):
    items = "".join(f'<li><a href="{href}">{text}</a></li>' for href, text in links)
    intro = "<p>The harbour office publishes its notices here, and keeps each of them for a year.</p>"
    return Reply(html(f"<h1>Notices</h1>{intro}<ul>{items}</ul>"), headers={"ETag": f'"{hash(links)}"'})


def conditional(reply):
    return lambda seen: Reply(status=304) if seen.headers["If-None-Match"] == reply.headers["ETag"] else reply


def watcher(project, server, **settings):
    def visit(*links, follow=True):
        (project.folder / "sites.yaml").write_text(yaml.dump([{"url": server.url(), "follow_pdfs": follow}]))
        server.pages["/"] = conditional(listing(*links))
        server.requests.clear()
        (item,) = project.crawl("watch", sites="sites.yaml", settings=settings).items
        return item

    return visit


def from_pdfs(visit):
    changes = (change for change in visit["changes"] if "\n" in change["text"])
    return [(change["text"], change["context"], change["link"]) for change in changes]


def test_new_pdfs_are_read_once_and_a_failed_one_again(project, server, webhook):
    visit = watcher(project, server, WEBREF_ALLOW_PRIVATE=True)
    project.run("filters", "add", "Bikes", "folded")
    assert project.run("alerts", "add", webhook.url("/hook"), "--filter", "Bikes").code == 0
    server.pages |= {
        "/robots.txt": Reply("User-agent: *\nDisallow: /barred", content_type="text/plain"),
        "/get": served(typeset([CLAUSE], title="Bicycles"), "application/octet-stream"),
        "/help": html("<p>How to open a file</p>"),
    }
    old = [("/old.pdf?t=1767225600", "Winter timetable")]
    visit(*old, follow=False)
    assert (visit(*old)["changes"], server.paths) == ([], ["/"])

    links = [
        ("/get?id=7", "Bicycles (PDF)"),
        ("/late.pdf#page=2", "Lost tickets"),
        ("/help", "About PDF files"),
    ]
    links += [("/barred.pdf", "Minutes"), ("/old.pdf?t=1767229200", "Winter timetable")]
    first = visit(*links)
    assert server.paths == ["/", "/get", "/late.pdf", "/help"]
    assert from_pdfs(first) == [
        (f"Bicycles\nMihon Ferries Ltd\n{CLAUSE}", "Bicycles", server.url("/get?id=7"))
    ]
    assert first["errors"][0] == f"{server.url('/late.pdf')}: HTTP 404; it will be tried again"
    assert "robots.txt" in first["errors"][1]
    assert "folded" in json.dumps(webhook.messages)

    server.pages["/late.pdf"] = served(scanned("Lost tickets cost 300 yen.", 1, title=""))
    second = visit(*links)
    assert (second["status"], server.paths) == ("changed", ["/", "/late.pdf"])
    assert [context for _, context, _ in from_pdfs(second)] == ["late.pdf"]
    assert "scanned pages" in second["errors"][0]
    assert (visit(*links)["changes"], server.paths) == ([], ["/"])


def test_a_flood_of_pdfs_is_spread_over_visits_and_the_address_guard_holds(project, server):
    visit = watcher(project, server)
    visit()
    flooded = visit(*((f"/{n}.pdf", f"Notice {n}") for n in range(25)))
    assert (flooded["status"], server.paths) == ("changed", ["/"])
    assert flooded["errors"][0] == "5 more new PDFs wait for the next visit"
    assert ["private address" in error for error in flooded["errors"][1:]] == [True] * 20


def test_profile_and_references_read_pdfs_without_a_browser(project):
    target = "https://lamp.example/"
    sentence = (
        "We light every cabin with the {}, which is bright and has never failed us on a night crossing."
    )
    body = typeset(
        [*TERMS[:12], sentence.format(f'<a href="{target}">Akari desk lamp</a>')], title="Refit report"
    )
    pages = {
        "/": html('<a href="report.pdf">Report</a>'),
        "/report.pdf": served(body),
        "/scan": served(scanned(1)),
    }
    with Server(pages) as server:
        settings = {"WEBREF_RENDER": "always", "WEBREF_CHROMIUM": project.folder / "none"}
        result = project.crawl(
            "profile", urls=[server.url("/report.pdf"), server.url("/scan")], settings=settings
        )
    assert [(item["title"], item["language"], item["errors"]) for item in result.items] == [
        ("Refit report", "en", [])
    ]
    assert "the PDF is a scan" in result.log and "browser" not in result.log

    archive = project.archive({HOST + path[1:]: page for path, page in pages.items()})
    for where in ({"seeds": HOST}, {}):
        (item,) = project.crawl("references", targets=target, settings=archive, **where).items
        assert (item["url"], item["anchor_text"]) == (f"{HOST}report.pdf", "Akari desk lamp")
        assert item["passage"] == sentence.format("Akari desk lamp")
        project.execute("DELETE FROM page_references")
