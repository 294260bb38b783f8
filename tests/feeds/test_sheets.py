import csv
import io
import json
import time
from datetime import UTC, datetime

import pytest
from python_calamine import CalamineWorkbook
from scrapy.settings import Settings

from webref.analysis.changes import Change
from webref.errors import InputError
from webref.items import Profile, Reference, Visit
from webref.output.sheets import WRITERS, SheetLayout, write_rows
from webref.output.sheets.values import MAX_CELL_LENGTH
from webref.output.sheets.writers import XlsxWriter
from webref_spiders.run.feeds import CsvExporter, JsonLinesExporter, XlsxExporter, check_feeds

NOON = datetime(2026, 3, 4, 12, 0, 0, 123, tzinfo=UTC)
QUIET = Visit(url="https://a.example/", status="unchanged", fetched_at=NOON)
CHANGED = Visit(
    url="https://b.example/",
    status="changed",
    fetched_at=NOON,
    changes=[
        Change(kind="added", text="新製品"),
        Change(kind="edited", text="890円", old_text="980円", context="凧"),
    ],
)
RELEASED_COLUMNS = "url title category status reason fetched_at kind text old_text link errors".split()


def table(data):
    if data.startswith(b"PK"):
        return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def written(format_name, *items):
    file = io.BytesIO()
    layout = SheetLayout.of(type(items[0]), flat=WRITERS[format_name].is_flat)
    write_rows(file, format_name, layout.headers, (row for item in items for row in layout.rows(item)))
    return file.getvalue()


def cell(format_name, value):
    file = io.BytesIO()
    write_rows(file, format_name, ["value"], [[value]])
    return table(file.getvalue())[1][0]


def feed(path, exporter_class, *items, **options):
    with path.open("ab") as file:
        exporter = exporter_class(file, item_class=Visit, **options)
        exporter.start_exporting()
        for item in items:
            exporter.export_item(item)
        exporter.finish_exporting()
    return path.read_bytes()


@pytest.fixture
def in_tokyo():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("format_name", ["csv", "xlsx"])
def test_visit_gives_a_row_for_each_change(format_name):
    header, *rows = table(written(format_name, QUIET, CHANGED))
    assert header == [*RELEASED_COLUMNS, "model_summary", "context"]
    assert [row[-1] for row in rows] == ["", "", "凧"]
    assert [(row[0], *row[6:9]) for row in rows] == [
        (QUIET.url, "", "", ""),
        (CHANGED.url, "added", "新製品", ""),
        (CHANGED.url, "edited", "890円", "980円"),
    ]


def test_json_keeps_nesting_offsets_and_japanese():
    data = written("json", QUIET, CHANGED)
    visits = json.loads(data)
    assert visits == [json.loads(line) for line in written("jsonl", QUIET, CHANGED).splitlines()]
    assert datetime.fromisoformat(visits[1]["fetched_at"]) == NOON
    assert visits[1]["changes"][1] == {
        "kind": "edited",
        "text": "890円",
        "old_text": "980円",
        "link": None,
        "context": "凧",
    }
    assert "新製品".encode() in data


def test_json_line_is_one_line_of_valid_text():
    data = written("jsonl", Profile(url="u", title="a\u2028b\ud83d\x00", fetched_at=NOON))
    [line] = data.decode().splitlines()
    assert json.loads(line)["title"] == "a\u2028b\ufffd\x00"


def test_sheets_show_local_time(in_tokyo):
    assert cell("csv", NOON) == "2026-03-04 21:00:00"
    assert cell("xlsx", NOON).isoformat() == "2026-03-04T21:00:00"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1+1"])
def test_formula_stays_text(text):
    assert (cell("csv", text), cell("xlsx", text)) == ("'" + text, text)


@pytest.mark.parametrize("format_name", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("a\x00b\x1bc\udc80", "a b c\ufffd"),
        ("<r>a & <b></r>", "<r>a & <b></r>"),
        ("_x0041_", "_x0041_"),
        ('two\nlines, "quoted"', 'two\nlines, "quoted"'),
        (["page: slow", "subject: none"], "page: slow\nsubject: none"),
        ([{"name": "見本", "score": None}], '[{"name": "見本", "score": null}]'),
    ],
)
def test_awkward_values(format_name, value, shown):
    assert cell(format_name, value) == shown


@pytest.mark.parametrize("format_name", ["csv", "xlsx"])
@pytest.mark.parametrize("letter", ["=", "𠮷"])
def test_long_text_is_cut_to_what_excel_holds(format_name, letter):
    text = cell(format_name, letter * 40_000)
    assert text.endswith(letter + "…")
    assert MAX_CELL_LENGTH - 3 <= len(text.encode("utf-16-le")) // 2 <= MAX_CELL_LENGTH


def test_rows_past_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(XlsxWriter, "rows_in_sheet", 3)
    file = io.BytesIO()
    write_rows(file, "xlsx", ["n"], ([number] for number in range(4)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    assert sheets == [[["n"], [0], [1]], [["n"], [2], [3]]]


@pytest.mark.parametrize("exporter_class", [CsvExporter, XlsxExporter])
def test_empty_feed_has_its_header(tmp_path, exporter_class):
    assert table(feed(tmp_path / "out", exporter_class)) == table(written("csv", QUIET))[:1]


def test_appended_csv_has_one_mark_and_one_header(tmp_path):
    path = tmp_path / "out.csv"
    path.write_bytes(feed(path, CsvExporter, QUIET).rstrip())  # as an editor may leave it
    data = feed(path, CsvExporter, CHANGED)
    assert data == written("csv", QUIET, CHANGED)
    assert data.startswith(b"\xef\xbb\xbfurl,")


def test_a_csv_that_the_release_began_goes_on_in_its_own_columns(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text(",".join(RELEASED_COLUMNS))
    check(path)
    assert table(feed(path, CsvExporter, CHANGED)) == [row[:-2] for row in table(written("csv", CHANGED))]


@pytest.mark.parametrize("item_class", [Reference, Profile])
def test_every_column_since_the_release_may_be_missing_from_a_csv(tmp_path, item_class):
    columns, path = SheetLayout.of(item_class, flat=True).headers, tmp_path / "out.csv"
    path.write_text(",".join(columns[: columns.index("errors") + 1]))
    WRITERS["csv"].check_append(path, columns)
    path.write_text(",".join(columns[: columns.index("errors")]))
    with pytest.raises(InputError, match="other columns"):
        WRITERS["csv"].check_append(path, columns)


def test_fields_are_chosen_and_renamed(tmp_path):
    renamed = feed(tmp_path / "a", CsvExporter, CHANGED, fields_to_export={"text": "本文", "status": "状態"})
    assert table(renamed) == [["本文", "状態"], ["新製品", "changed"], ["890円", "changed"]]
    assert table(feed(tmp_path / "b", CsvExporter, CHANGED, fields_to_export=["url"])) == [
        ["url"],
        [CHANGED.url],
    ]
    assert json.loads(feed(tmp_path / "c", JsonLinesExporter, QUIET, fields_to_export=["changes"])) == {
        "changes": []
    }


def check(path, **options):
    check_feeds(Settings({"FEEDS": {str(path): {"format": path.suffix[1:], **options}}}), Visit)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("out.xlsx", b"PK", "would corrupt"),
        ("out.json", b"[]", "would corrupt"),
        ("out.jsonl", b"[]", "not JSON Lines"),
        ("out.csv", b"url,target\r\n", "other columns"),
        ("out.csv", b"url,title\r\n", "other columns"),
        ("out.csv", written("csv", CHANGED).decode("utf-8-sig").encode("cp932"), "not in UTF-8"),
    ],
)
def test_append_that_cannot_work_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{cause}.*-O"):
        check(tmp_path / name)
    check(tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_bytes() == content


def test_feed_is_checked_without_making_it(tmp_path):
    check(tmp_path / "new" / "%(time)s.csv")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="it is a folder"):
        check(tmp_path / "folder.csv")
    with pytest.raises(InputError, match="is not a folder"):
        check(tmp_path / "file" / "out.csv")
    with pytest.raises(InputError, match="no field 'txet'"):
        check(tmp_path / "out.csv", fields=["url", "txet"])
    with pytest.raises(InputError, match="always UTF-8"):
        check(tmp_path / "out.csv", encoding="cp932")
