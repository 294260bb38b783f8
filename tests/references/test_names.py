"""Names and brands, from the command to the store: their states, and what an edit must not look like."""

import csv
import io
import itertools
from datetime import timedelta

import openpyxl
import pytest

from tests.support import html
from tests.support.project import NEW_YEAR
from webref.errors import InputError
from webref.inputs.names import read_names

FILLER = "".join(f"<p>Day {n} in the garden brought rain, and the beans grew tall.</p>" for n in range(40))
FIRST = "Acme lamps are wonderful and I recommend them to everyone."
SECOND = "My sister ordered a kettle from Acme in the spring."


def page(*remarks):
    comments = FILLER.join(f'<div class="comment"><p>{one}</p></div>' for one in remarks)
    return html(f'<nav><a href="/tag">Acme</a></nav><main>{FILLER}{comments}</main>')


@pytest.fixture
def crawl(project):
    days = itertools.count()

    def run(web, settings=(), **arguments):
        web = {f"https://{name}.example/": text for name, text in web.items()}
        archive = project.archive(web, NEW_YEAR + timedelta(days=next(days)))
        items = project.crawl("references", settings=archive | dict(settings), **arguments).items
        return {item["url"].split("/")[2].partition(".")[0]: item for item in items}

    return run


def states(items):
    return {name: item["state"] for name, item in items.items()}


def edits(project):
    return project.sql(
        "SELECT old_passage, passage FROM reference_events WHERE kind = 'reworded' ORDER BY id"
    )


def test_a_name_is_new_reworded_and_lost(project, crawl):
    web = {"a": page(FIRST), "b": page("アクメで買った。"), "c": page(SECOND), "menu": page()}
    items = crawl(web, names="Acme｜アクメ")
    assert states(items) == dict.fromkeys("abc", "new")
    assert {(item["target"], item["href"]) for item in items.values()} == {("Acme", None)}
    assert items["a"]["passage"] == FIRST

    web |= {
        "a": page("Acme lamps are dreadful."),
        "b": page(),
        "c": html("<h1>ただいまメンテナンス中です</h1>"),
    }
    assert states(crawl(web, targets="stored")) == {"a": "reworded", "b": "lost"}
    assert edits(project) == [(FIRST, "Acme lamps are dreadful.")]

    assert "dreadful" in project.run("report", "acme").out
    sheet = project.run("export", "references", "--target", "アクメ", "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert len(rows) == 3 and any(row["mentions"].endswith("] Acme lamps are dreadful.") for row in rows)
    assert FIRST in project.run("digest", "--until", "2026-01-01", "--format", "html").out
    assert "dreadful" in project.run("atom").out


@pytest.mark.parametrize("store_text", [True, False])
def test_each_passage_has_its_own_edits(project, crawl, store_text):
    changed, added = SECOND.replace("a kettle", "two toasters"), "The depot of Acme is down by the river."
    steps = [
        ([FIRST, SECOND], "full", "new"),
        ([FIRST, SECOND, "Nice beans."], "paper", "unchanged"),
        ([FIRST, SECOND], "full", "unchanged"),
        ([FIRST, changed], "full", "reworded"),
        ([FIRST, changed, added], "full", "reworded"),
    ]
    for remarks, method, state in steps:
        settings = {"WEBREF_STORE_TEXT": store_text, "WEBREF_PASSAGE_METHOD": method}
        assert states(crawl({"a": page(*remarks)}, settings, names="Acme")) == {"a": state}
    assert edits(project) == ([(SECOND, changed), (None, added)] if store_text else [(None, None)] * 2)
    ((mentions,),) = project.sql("SELECT mentions FROM page_references")
    assert mentions.count('"polarity": "') == 3 and ("Acme" in mentions) == store_text


def test_a_new_comment_with_a_new_link_is_an_edit_and_a_wider_scope_is_none(project, crawl):
    one, two, three = (
        f'I read <a href="https://acme.example/{n}">their guide</a> on {n}.' for n in ("x", "y", "z")
    )
    target = "https://acme.example/x"
    assert states(crawl({"a": page(one, two)}, targets=target)) == {"a": "new"}
    assert states(crawl({"a": page(one, two, "Hi.")}, targets=target, scope="domain")) == {"a": "unchanged"}
    assert states(crawl({"a": page(one, two, three)}, targets="stored")) == {"a": "reworded"}
    assert edits(project) == [(None, "I read their guide on z.")]


def test_a_brand_joins_links_and_names_and_its_edits_are_no_news(project, crawl):
    def brands(*words):
        done = project.run("brands", *words)
        assert done.code == 0, done.log
        return done.out

    brands("add", "Zenith, Inc.")
    feed = "https://alerts.example/feeds/s3cret"
    options = ["--url", "acme.example", "--competitor", "zenith, inc.", "--feed", feed, "--interval", "6h"]
    brands("add", "Acme|アクメ", *options)
    assert "Zenith, Inc." in brands("list").partition("competitors")[2] and "s3cret" not in brands("list")

    link = 'Their <a href="https://shop.acme.example/a">Acme shop</a> is quick.'
    web = {"both": page(link, SECOND), "alias": page("アクメで買った。"), "pie": page("An Acme pie recipe.")}
    items = crawl(web, brands="Zenith, Inc.,acme")
    assert states(items) == dict.fromkeys(web, "new")
    assert [one["href"] for one in items["both"]["mentions"]] == ["https://shop.acme.example/a", None]

    brands("edit", "Acme", "--alias", "", "--not-near", "pie", "--url", "")
    web = {name: text.replace("Day 1 ", "Day one ", 1) for name, text in web.items()}
    assert states(crawl(web, brands="stored")) == {"both": "unchanged"}
    assert "pie" not in project.run("report", "Acme").out
    brands("edit", "Acme", "--not-near", "")
    assert states(crawl(web, brands="stored")) == {"both": "unchanged", "pie": "unchanged"}
    assert project.sql("SELECT DISTINCT kind FROM reference_events") == [("new",)]

    brands("remove", "Zenith, Inc.")
    assert "Zenith" not in brands("list")
    brands("remove", "Acme")
    assert project.sql("SELECT count(*) FROM page_references") == [(0,)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["add", "Acme", "--competitor", "Nobody"], "there is no brand 'Nobody'"),
        (["add", "Acme", "--feed", "ftp://x.example/s3cret"], "--feed: give a URL"),
        (["add", "Acme", "--sources", "gogle"], "choose from default"),
        (["add", "|"], "a name needs a letter"),
    ],
)
def test_a_bad_brand_is_refused(project, words, message):
    done = project.run("brands", *words)
    assert done.code == 2 and message in done.log and "s3cret" not in done.log


NAMES = ["楽天|Rakuten", "Acme, Inc.", "#MeToo"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("n.txt", "# ours\n楽天|Rakuten\n\n Acme, Inc. \n#MeToo", "utf-8-sig"),
        ("n.txt", "楽天|Rakuten\r\nAcme, Inc.\r\n#MeToo\r\n", "utf-16"),
        ("n.csv", '楽天|Rakuten,\r\n"Acme, Inc.",\r\n,\r\n#MeToo,\r\n', "cp932"),
        ("n.csv", '```\nname, note\n楽天|Rakuten, ours\n"Acme, Inc.", theirs\n#MeToo,\n```', "utf-8"),
        ("n.csv", 'Our list;\nNo;Name\n1;楽天|Rakuten\n2;"Acme, Inc."\n3;#MeToo\n', "utf-8"),
    ],
)
def test_a_file_of_names(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert [text for _, text in read_names(str(tmp_path / name))] == NAMES


def test_a_workbook_a_missing_file_and_unnamed_columns(tmp_path):
    book = openpyxl.Workbook()
    for row in ["名前", *NAMES]:
        book.active.append([row])
    book.save(tmp_path / "n.xlsx")
    assert [text for _, text in read_names(str(tmp_path / "n.xlsx"))] == NAMES
    assert read_names("Node.js") == [("", "Node.js")]
    with pytest.raises(InputError, match="no such file"):
        read_names("nmaes.txt")
    (tmp_path / "n.csv").write_text("Acme,our client\n")
    with pytest.raises(InputError, match=r"n\.csv:1: several columns"):
        read_names(str(tmp_path / "n.csv"))
