"""Downloads, exports and a brand's report, as LibreOffice reads them."""

import shutil
import subprocess
from codecs import BOM_UTF8

import pytest
from lxml import etree

from tests.report.records import half_a_year
from tests.support import Project
from tests.web.world import NOON, Visitor, add_changes, add_site, app_for
from webref.output.translation import translator
from webref.report.overview.workbook import as_xlsx
from webref.store.database import Store

TEXTS = ["照明の価格は¥1,780 🙂", 'a, "quoted"; text', "two\nlines", "=1+1", "-2+3", "<r>x</r>"]
# CSV has no types, so a spreadsheet takes these for a number and a date.
LIKE_VALUES = ["007", "2026-03-01"]


def named(node, name):
    return node.xpath(f".//*[local-name() = '{name}']")


def attribute(node, name):
    return next(iter(node.xpath(f"@*[local-name() = '{name}']")), None)


def rows_of(table):
    """Each cell as its type and its text."""
    return [
        [
            (attribute(cell, "value-type"), "\n".join(line.xpath("string()") for line in named(cell, "p")))
            for cell in named(row, "table-cell")
            for _ in range(min(int(attribute(cell, "number-columns-repeated") or 1), 50))
        ]
        for row in named(table, "table-row")
    ]


def column(document, name):
    header, *rows = rows_of(named(document, "table")[0])
    place = header.index(("string", name))
    return [row[place] for row in rows if len(row) > place and row[place][0]]


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    office = shutil.which("soffice") or pytest.skip("no LibreOffice: install libreoffice-calc-nogui")
    folder = tmp_path_factory.mktemp("office")
    project, files = Project(folder), {}
    with Store(project.database_url) as store:
        files["report.xlsx"] = as_xlsx(half_a_year(store).overview(), translator("ja"))
        with store.write() as connection:
            add_changes(connection, 1, add_site(connection, 1, "https://shop.example/"), TEXTS + LIKE_VALUES)
        visitor = Visitor(app_for(store))
        for kind in ("csv", "xlsx"):
            files[f"download-{kind}.{kind}"] = visitor.get(f"/api/v1/changes?format={kind}").content
    for name, content in files.items():
        (folder / name).write_bytes(content)
    exports = [folder / f"export-{kind}.{kind}" for kind in ("csv", "xlsx")]
    assert [project.run("export", "mentions", "-O", path).code for path in exports] == [0, 0]
    command = [office, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    # The import dialog takes UTF-8 (76) from the byte order mark. Without a screen it has to be told.
    assert all(path.read_bytes().startswith(BOM_UTF8) for path in folder.glob("*.csv"))
    for kind, options in (("xlsx", []), ("csv", ["--infilter=CSV:44,34,76"])):
        paths = folder.glob(f"*.{kind}")
        subprocess.run(
            [*command, *options, "--convert-to", "fods", *paths], cwd=folder, check=True, timeout=300
        )
    return {path.stem: etree.parse(path).getroot() for path in folder.glob("*.fods")}


def test_nothing_is_a_formula(opened):
    assert len(opened) == 5
    formulas = {
        one for document in opened.values() for one in document.xpath("//@*[local-name() = 'formula']")
    }
    assert formulas <= {"of:=TRUE()", "of:=FALSE()"}  # which is how it holds a boolean


def test_text_stays_text_and_times_are_times(opened):
    book, plain = opened["download-xlsx"], opened["download-csv"]
    assert set(column(book, "text")) == {("string", text) for text in TEXTS + LIKE_VALUES}
    assert {("string", "'" * (text[0] in "=-") + text) for text in TEXTS} < set(column(plain, "text"))
    assert set(column(book, "at")) == {("date", f"{NOON.astimezone():%Y-%m-%d %H:%M:%S}")}
    assert len(column(plain, "at")) == len(TEXTS + LIKE_VALUES)


def test_an_export_has_the_same_rows_in_both_formats(opened):
    passages = column(opened["export-xlsx"], "passage")
    assert ("string", "Kite's string snapped.") in passages
    assert column(opened["export-csv"], "passage") == passages


def test_a_reports_charts_have_its_figures(opened):
    charts = [one for one in named(opened["report"], "chart") if named(one, "series")]
    charts = [one for one in charts if attribute(one, "class")]
    assert [len(named(chart, "series")) for chart in charts] == [3, 3, 2]
    march = rows_of(named(charts[0], "table")[0])[3]
    assert march[1:] == [("float", "1"), ("float", "1"), ("float", "0")]
