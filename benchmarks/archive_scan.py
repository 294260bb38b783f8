"""Peak memory and CPU time of scanning a whole archive, at two sizes."""

import tempfile

from benchmarks.scale import crawl
from tests.support import Project, html
from tests.support.project import NEW_YEAR
from webref.archive import ArchiveWriter

TARGET = "https://target.example/lamp"
HEADERS = [("Content-Type", "text/html; charset=utf-8")]
SIZES = (500, 5_000)
TEXT = "<p>" + "The lamp stands on the desk by the window. " * 1_200


def scan(count: int) -> tuple[float, float]:
    """Megabytes and CPU seconds for so many 50 KB pages, each on its own host. One in 100 links."""
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder, cold=True)
        project.settings["WEBREF_ARCHIVE"] = project.folder / "crawl.warc.gz"
        writer = ArchiveWriter(project.settings["WEBREF_ARCHIVE"])
        for number in range(count):
            page = html(f'<p>See <a href="{"/about" if number % 100 else TARGET}">the lamp</a>.{TEXT}')
            writer.write(f"https://site{number}.example/", NEW_YEAR, 200, HEADERS, page.encode())
        writer.close()
        seconds, megabytes = crawl(project, "references", "-a", f"targets={TARGET}")
        assert project.sql("select count(*) from page_references") == [(count // 100,)]
    return megabytes, seconds


if __name__ == "__main__":
    (small_memory, small_time), (memory, time) = map(scan, SIZES)
    print(f"{SIZES[0]:,} pages: {small_memory:.0f} MB, {small_time:.1f} s")
    print(f"{SIZES[1]:,} pages: {memory:.0f} MB, {time:.1f} s")
    print(f"{SIZES[1] // SIZES[0]} times the pages: {memory / small_memory:.2f} times the memory")
