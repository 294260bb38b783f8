"""Records that other crawlers write: cut captures and revisits."""

import io

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from tests.support import html
from webref.archive import Archive

TARGET = "https://lamp.example/"
GARDEN = "<p>" + "These days I write about my garden. " * 20
LINK = f'<p>A fine lamp is sold by <a href="{TARGET}">this shop</a>, which delivers on Sundays too.</p>'


def write(path, name, day, body="", status="200 OK", kind="response", http=(), **warc):
    headers = {f"WARC-{key.replace('_', '-')}": value for key, value in warc.items()}
    with path.open("ab") as file:
        writer = WARCWriter(file, gzip=False)
        record = writer.create_warc_record(
            f"https://blog.example/{name}",
            kind,
            payload=io.BytesIO(body.encode()),
            length=len(body),
            http_headers=status
            and StatusAndHeaders(status, [("Content-Type", "text/html"), *http], "HTTP/1.1"),
            warc_headers_dict=headers | {"WARC-Date": f"2026-01-0{day}T00:00:00Z"},
        )
        writer.write_record(record)


def test_a_cut_capture_shows_links_but_no_loss_rewording_or_change(project):
    whole, cut = project.folder / "whole.warc", project.folder / "cut.warc"
    page = html(GARDEN + LINK)
    for name in "ab":
        write(whole, name, 1, page)
    for name, end in {"a": "<p>A fine", "b": ", which", "c": ", which"}.items():
        write(cut, name, 2, page[: page.index(end)], Truncated="length")

    def crawl(spider, archive, **arguments):
        return project.crawl(spider, settings={"WEBREF_ARCHIVE": archive}, **arguments).items

    assert len(crawl("references", whole, targets=TARGET)) == 2
    assert [(item["url"][-1], item["state"]) for item in crawl("references", cut, targets=TARGET)] == [
        ("c", "new")
    ]
    (visit,) = crawl("watch", cut, sites="https://blog.example/a")
    assert (visit["status"], visit["reason"]) == ("failed", "the reply was cut short")


def test_a_revisit_has_its_own_headers_and_the_body_of_an_original_in_any_file(tmp_path):
    first, second = tmp_path / "1.warc", tmp_path / "2.warc"
    same, empty = {"Payload_Digest": "sha1:A"}, {"Payload_Digest": "sha1:EMPTY"}
    write(first, "again", 2, kind="revisit", http=[("ETag", "new")], **same)
    write(first, "bare", 2, status=None, kind="revisit", **same)
    write(first, "orphan", 2, kind="revisit", Payload_Digest="sha1:B")
    write(first, "old", 1, status="301 Moved", http=[("Location", "/one")], **empty)
    write(first, "older", 2, status="301 Moved", kind="revisit", http=[("Location", "/two")], **empty)
    write(second, "original", 1, "Text", http=[("ETag", "old")], **same)
    archive = Archive(tmp_path)
    read = {entry.url.rpartition("/")[2]: archive.read(entry, None) for entry in archive}
    assert (read["again"].body, dict(read["again"].headers)["ETag"], read["again"].at.day) == (
        b"Text",
        "new",
        2,
    )
    assert (read["bare"].body, dict(read["bare"].headers)["ETag"]) == (b"Text", "old")
    assert (read["older"].status, dict(read["older"].headers)["Location"]) == (301, "/two")
    assert "orphan" not in read
