import io
import json
from datetime import UTC, date, datetime

import pypdfium2
import pytest
from openpyxl import load_workbook
from playwright.sync_api import sync_playwright
from selectolax.lexbor import LexborHTMLParser

from tests.report.records import Clippings, half_a_year, said
from tests.support import Project
from webref.items import Reference
from webref.output.translation import LANGUAGES, translator
from webref.report.overview import outline, page, workbook
from webref.report.overview.tables import Address, shown
from webref.store.accounts import add_account
from webref.store.database import Store
from webref.store.saving_references import save_references

ENGLISH = translator("en")
GDELT = "https://www.gdeltproject.org/"
HOSTILE = '=1+1 <script>x()</script> | ![a](https://evil.example/a.png) {=2} \x1b[2J\n## "Lost"'


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("overview"))
    with Store(project.database_url, create=True) as store:
        yield project, half_a_year(store)


@pytest.fixture(scope="module")
def overview(stored):
    return stored[1].overview()


def test_html_has_the_complaints_first_and_each_month_in_a_chart_and_a_table(overview):
    tree = LexborHTMLParser(page.as_html(overview, ENGLISH))
    assert [one.id for one in tree.css("section")][:3] == ["complaints", "months", "competitors"]
    assert "By date of publication" in tree.css_first(".dateline").text()
    rows = [[cell.text() for cell in row.css("td")][:2] for row in tree.css("#months tbody tr")]
    assert rows[2:4] == [["2026-03", "2"], ["2026-04", "0"]]
    assert rows[-3:] == [["Earlier months", "1"], ["Undated", "1"], ["Total", "6"]]
    assert [label.text() for label in tree.css(".mentions .x text")] == [row[0] for row in rows[:6]]
    assert len(tree.css("svg")) == 3 and tree.css(f'a[href="{GDELT}"]')


def test_it_prints_on_a4_within_the_margins(overview, chromium):
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.set_content(page.as_html(overview, translator("ja")))
        printed = pypdfium2.PdfDocument(tab.pdf(prefer_css_page_size=True))
        tab.emulate_media(media="print")
        tab.set_viewport_size({"width": 672, "height": 900})  # 178 mm
        assert tab.evaluate("document.documentElement.scrollWidth") <= 672
    assert printed[0].get_size() == pytest.approx((595, 842), abs=1)
    assert "string snapped" in printed[0].get_textpage().get_text_range()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_workbook_has_numbers_dates_and_charts_of_its_own_cells(overview, language):
    say = translator(language)
    book = load_workbook(io.BytesIO(workbook.as_xlsx(overview, say)))
    summary, complaints, months, competitors = book.worksheets[:4]
    march = datetime(2026, 3, 1, tzinfo=UTC).replace(tzinfo=None)
    assert list(months.values)[3] == (march, 2, 1, 1, 0, 1, 1, 0)
    assert (complaints["A2"].value, complaints["C2"].value.date()) == (
        "Kite's string snapped.",
        date(2026, 3, 31),
    )
    assert (competitors["G2"].value, competitors["G2"].number_format) == (0.75, "0%")
    assert [len(chart.series) for chart in (*summary._charts, *competitors._charts)] == [3, 3, 2]
    assert summary._charts[0].series[0].val.numRef.f.replace("'", "") == f"{months.title}!$C$2:$C$7"
    lines = " ".join(str(row[0]) for row in summary.values)
    assert GDELT in lines and say("By date of publication") in lines
    assert book.worksheets[-1].max_row == 1 + 9


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_text_stays_text_in_every_format(store):
    clippings, name = Clippings(store), "=2+2 <i>Kite</i>"
    clippings.brand("@<b>Mihon")
    clippings.brand(name, "@<b>Mihon")
    words = said(HOSTILE, "negative", "1850-01-01")
    clippings.page('a.example/"><b>', words, brand=name, title="<r>x</r>", publisher=HOSTILE)
    overview = clippings.overview(name)
    tree = LexborHTMLParser(page.as_html(overview, ENGLISH))
    assert not tree.css("script, img, i, link, [src], a b, .legend b")
    assert tree.css_first("blockquote").text().startswith("=1+1 <script>")
    book = load_workbook(io.BytesIO(workbook.as_xlsx(overview, ENGLISH)))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    row = list(book["Complaints"].values)[1]
    assert row[0].startswith("=1+1 <script>") and (row[2], row[7]) == ("1850-01-01", "<r>x</r>")
    markdown = outline.as_markdown(overview, ENGLISH)
    assert "<script>" not in markdown and "![a]" not in markdown and '\n## "Lost' not in markdown
    assert "\x1b" not in outline.as_text(overview, ENGLISH)
    assert "Nothing is stored for @<b>Mihon yet." in tree.text()


def test_command_takes_a_period_a_date_and_competitors(stored):
    project, _ = stored
    words = (
        "--since",
        "2026年4月1日",
        "--until",
        "2026-04-30",
        "--date",
        "found",
        "--competitor",
        "c.example",
    )
    written = json.loads(project.run("report", "kite.example", *words, "--format", "json").out)
    overview = written["overview"]
    assert overview["period"] == {"since": "2026-04-01", "until": "2026-04-30", "by": "found"}
    assert (written["target"], written["pages"], overview["figures"]["total"]["mentions"]) == ("Kite", 1, 1)
    assert [(one["name"], one["stored_pages"]) for one in overview["competitors"]] == [("c.example", 0)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Kyte", "no stored name or brand; stored: Mihon, Kite"),
        ("Kite --competitor kite", "its own competitor"),
        ("Kite --since 2026-02-01 --until 2026-01-01", "before it starts"),
        ("Kite --date fetched", "--date must be published or found"),
        ("Kite" + "".join(f" --competitor {host}.example" for host in "abcdef"), "at most 5"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(stored, words, message):
    project, _ = stored
    result = project.run("report", *words.split(), "-o", "no.xlsx")
    assert (result.code, result.log.count("\n")) == (2, 1) and message in result.log
    assert not (project.folder / "no.xlsx").exists()


def test_a_target_with_nothing_stored_says_so(stored):
    result = stored[0].run("report", "new.example", "--date", "found", "--lang", "ja")
    assert "new.example のデータはまだありません。" in result.out and "crawl references" in result.log


def test_a_crawled_domain_shows_its_old_wording_and_keeps_its_released_text(project):
    def visit(words, month, **arguments):
        link = '<a href="https://kite.example/shop">The Kite shop</a>'
        html = f"<article><h1>String</h1><p>Spring has come.</p><p>{link} {words}</p><p>Bye.</p></article>"
        settings = project.archive({"https://a.example/": html}, datetime(2026, month, 1, tzinfo=UTC))
        project.crawl("references", targets="kite.example", scope="domain", sources="none", settings=settings)

    visit("sells paper and string.", 1)
    visit("sells paper, but no more string.", 2)
    tree = LexborHTMLParser(project.run("report", "kite.example", "--format", "html").out)
    before, after = (one.text() for one in tree.css("#reworded blockquote"))
    assert "paper and string" in before and "no more string" in after
    assert tree.css_first("#linked_pages td").text() == "https://kite.example/shop"
    assert "no more string" in tree.css_first(".appendix blockquote").text()
    assert project.run("report", "kite.example").out.splitlines()[1].startswith("Referred to by 1 page")


@pytest.mark.parametrize(
    ("path", "read"), [("%E5%87%A7%2F1", "凧%2F1"), ("%91%FA", "%91%FA"), ("%E2%80%AE", "%E2%80%AE")]
)
def test_an_address_is_shown_in_its_letters(path, read):
    assert shown(Address(f"https://kite.example/{path}")) == f"https://kite.example/{read}"


def test_one_empty_month_is_drawn_as_zero(stored):
    overview = stored[1].overview(since=date(2020, 2, 1), until=date(2020, 2, 29), by="found")
    tree = LexborHTMLParser(page.as_html(overview, ENGLISH))
    assert "No other site said anything" in tree.css_first(".lead").text()
    assert [label.text() for label in tree.css("svg .x text")] == ["2020-02"] * 3
    assert "No data" not in tree.text()
    months = load_workbook(io.BytesIO(workbook.as_xlsx(overview, ENGLISH)))["Month by month"]
    assert [row[1] for row in months.values] == ["Mentions", 0, 0]


def test_with_no_account_named_a_url_has_the_references_of_every_account(project):
    with Store(project.database_url, create=True) as store, store.write() as connection:
        fields = {"target": "kite.example", "same_site": False, "source": "pages", "passage": "A shop."}
        theirs = Reference(url="https://a.example/", fetched_at=datetime.now(UTC), **fields)
        theirs.private.is_own = True
        save_references(connection, [theirs], True, add_account(connection, "hanako", "hash").id)
    assert "A shop." in project.run("report", "kite.example").out
    assert "A shop." not in project.run("report", "kite.example", settings={"WEBREF_ACCOUNT": "local"}).out
