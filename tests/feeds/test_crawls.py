"""Files in and out through the real commands."""

import csv
import io
import json
from datetime import UTC, datetime

import pytest
from python_calamine import CalamineWorkbook

from tests.support import Project, html
from webref.output.files import whole_or_nothing

LAMP, KITE = "https://shop.example/lamp", "https://shop.example/kite"
BLOG, NEWS = "https://blog.one.example/記事", "https://two.example/news"
LATE_ON_THE_4TH = datetime(2026, 3, 4, 23, 59, 59, tzinfo=UTC)
START_OF_THE_5TH = datetime(2026, 3, 5, tzinfo=UTC)


def pages(*news):
    return {
        LAMP: html("<p>A lamp.</p>"),
        KITE: html("<p>A kite.</p>"),
        BLOG: html(f'<p>この<a href="{LAMP}">照明</a>は明るくて、とても使いやすい。</p>', title="=1+1"),
        NEWS: html(f'<p>We flew <a href="{KITE}">this kite</a> all day long.</p>' + "".join(news)),
    }


def csv_rows(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def sheet(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """A project after a crawl of an Ahrefs export and two visits, with their feeds and logs."""
    project = Project(tmp_path_factory.mktemp("feeds"))
    (project.folder / "ahrefs.csv").write_text(
        f"Referring page title\tReferring page URL\tTarget URL\n記事\t{BLOG}\t{LAMP}\n"
        f"Typo\thtp://three.example\t{LAMP}\nNews\t{NEWS}\t{KITE}\n",
        encoding="utf-16",
    )
    first = project.archive(pages(), LATE_ON_THE_4TH)
    news = (
        "<p>新しい工場が来月から稼働します。</p>",
        "<h2>Recall</h2><p>The blue mug is being recalled today.</p>",
    )
    second = project.archive(pages(*news), START_OF_THE_5TH)
    lists = "-a targets=ahrefs.csv -a pages=ahrefs.csv -a sources=none"
    project.logs = []
    for words, archive in [
        (f"references {lists} -o refs.csv -o refs.xlsx -o refs.json", first),
        (f"profile -a urls={BLOG} -o profiles.jsonl", first),
        (f"watch -a sites={NEWS} -o visits.csv", first),
        (f"watch -a sites={NEWS} -o visits.csv", second),
    ]:
        result = project.run("crawl", *words.split(), settings=archive)
        assert result.code == 0, result.log
        project.logs.append(result.log)
    return project


def export(project, words):
    result = project.run("export", *words.split())
    assert result.code == 0, result.log
    return result.out


def test_export_file_gives_referrers_and_targets_and_its_bad_line_is_named(crawled):
    rows = csv_rows(crawled.folder / "refs.csv")
    assert {(row["url"], row["target"], row["title"]) for row in rows} == {
        (BLOG, LAMP, "'=1+1"),
        (NEWS, KITE, "Page"),
    }
    assert "ahrefs.csv:3: only http and https" in crawled.logs[0]


def test_second_crawl_adds_its_changes_to_the_csv(crawled):
    baseline, *changes = csv_rows(crawled.folder / "visits.csv")
    assert (baseline["status"], baseline["kind"]) == ("baseline", "")
    assert {(row["status"], row["kind"]) for row in changes} == {("changed", "added")}
    assert "新しい工場" in changes[0]["text"]


@pytest.mark.parametrize(
    ("kind", "name", "read"),
    [
        ("references", "refs.xlsx", lambda path: sorted(sheet(path), key=str)),
        ("profiles", "profiles.jsonl", lambda path: json.loads(path.read_bytes())),
        # A stored visit has the site's name for a title, not the page's title on that day.
        ("visits", "visits.csv", lambda path: [row | {"title": ""} for row in csv_rows(path)]),
    ],
)
def test_export_gives_the_rows_of_the_feed(crawled, kind, name, read):
    export(crawled, f"{kind} -O later/{name}")
    assert read(crawled.folder / "later" / name) == read(crawled.folder / name)


@pytest.mark.parametrize(
    ("words", "field", "values"),
    [
        ("references --target http://www.shop.example/kite/", "url", [NEWS]),
        ("references --site one.example", "url", [BLOG]),
        ("visits --until 2026年3月4日", "status", ["baseline"]),
        ("visits --since 2026/3/5", "status", ["changed"]),
    ],
)
def test_export_selects(crawled, words, field, values):
    assert [json.loads(line)[field] for line in export(crawled, words).splitlines()] == values


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("export", "references, mentions, events, profiles, visits"),
        ("export visits --since 01/02/2026", "ambiguous"),
        ("export visits -O out.pdf", "csv, xlsx, jsonl or json"),
        ("export visits -o refs.csv", "other columns"),
        (f"crawl profile -a urls={BLOG} -o refs.xlsx", "use -O"),
        ("crawl profile -a urls=urls.txt -O refs.csv", "urls.txt: no such file"),
    ],
)
def test_bad_input_is_one_line_and_spoils_no_file(crawled, words, cause):
    def feeds():
        return {path.name: path.read_bytes() for path in crawled.folder.glob("refs.*")}

    before = feeds()
    result = crawled.run(*words.split(), settings=crawled.archive({}))
    [line] = result.log.splitlines()
    assert (result.code, feeds()) == (2, before)
    assert cause in line


def test_crawl_with_no_results_writes_the_header(project):
    words = f"crawl references -a targets={LAMP} -a pages={NEWS} -a sources=none -o none.csv"
    assert project.run(*words.split(), settings=project.archive(pages())).code == 0
    [header] = (project.folder / "none.csv").read_text("utf-8-sig").splitlines()
    assert header.startswith("url,target,anchor_text,passage,")


@pytest.mark.parametrize("append", [False, True])
def test_interrupted_export_leaves_the_file_as_it_was(tmp_path, append):
    path = tmp_path / "out.csv"
    path.write_bytes(b"before")
    with pytest.raises(KeyboardInterrupt), whole_or_nothing(path, append=append) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"before"]
