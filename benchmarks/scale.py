"""CPU and memory of `watch` and `references` as the number of pages grows tenfold.

    python -m benchmarks.scale [--pages 2000] [--spider watch]

Pages of about 20 KB are served on loopback, with no delay and no browser. `watch` is measured on its
third pass, in which three pages in ten have a new story. Start-up, measured on ten pages, is taken off.
"""

import argparse
import os
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.served_pages import CHANGED_IN_TEN, referring_page
from tests.support import Project, Server, html

HOSTS = 8
TARGETS = 100
FEW = 10


class Web:
    """Makes each page when it is asked for."""

    def __init__(self, stack, count):
        self.edition = 0
        servers = [stack.enter_context(Server(host=f"127.0.0.{n + 1}")) for n in range(HOSTS)]
        self.targets = [servers[0].url(f"/target/{n}") for n in range(TARGETS)]
        servers[0].pages = {f"/target/{n}": html("A target", f"Target {n}") for n in range(TARGETS)}
        self.urls = [servers[n % HOSTS].url(f"/{n}") for n in range(count)]
        for n in range(count):
            servers[n % HOSTS].pages[f"/{n}"] = partial(self.page, n)

    def page(self, site, _request):
        newer = self.edition if site % 10 < CHANGED_IN_TEN else 0
        return referring_page(site, self.targets[site % TARGETS], newer)


def crawl(project, *arguments):
    """CPU seconds and peak megabytes."""
    process = project.start("crawl", *arguments, settings={"WEBREF_ALLOW_PRIVATE": True})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.stderr.read()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(spider, count):
    """CPU seconds, peak megabytes and stored bytes."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        web, project = Web(stack, count), Project(folder, cold=True)
        (folder / "urls.txt").write_text("\n".join(web.urls))
        (folder / "targets.txt").write_text("\n".join(web.targets))
        if spider == "watch":
            for web.edition in range(3):
                cost = crawl(project, "watch", "-a", "sites=urls.txt")
            done, expected = "changes", 2 * count * CHANGED_IN_TEN // 10
        else:
            lists = ["-a", "targets=targets.txt", "-a", "pages=urls.txt"]
            cost = crawl(project, "references", *lists, "-a", "sources=none")
            done, expected = "page_references", count
        assert project.sql(f"SELECT count(*) >= {expected} FROM {done}") == [(True,)]
        return *cost, sum(path.stat().st_size for path in folder.glob("webref.db*"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000, help="the smaller run; a multiple of 10")
    parser.add_argument("--spider", choices=("watch", "references"))
    options = parser.parse_args()
    print("               pages  ms a page  growth  pages/CPU s  peak MB  bytes a page")
    for spider in [options.spider] if options.spider else ["watch", "references"]:
        start_up, _, empty = measure(spider, FEW)
        first = None
        for count in (options.pages, options.pages * 10):
            seconds, peak, stored = measure(spider, count)
            each = (seconds - start_up) / (count - FEW)
            first = first or each
            speed = f"{each * 1000:11.1f}{each / first:8.2f}{1 / each:13.0f}"
            print(
                f"{spider:12}{count:8}{speed}{peak:9.0f}{(stored - empty) / (count - FEW):14.0f}", flush=True
            )


if __name__ == "__main__":
    main()
