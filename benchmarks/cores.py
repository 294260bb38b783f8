"""Wall time of `watch` with one process and with several, on one SQLite store.

    python -m benchmarks.cores [--pages 900] [--processes 2] [--corpus FOLDER]

The pages are those of `watch_speed`, and the time is that of its three passes. The gain needs
a machine that does nothing else. The Redis row needs `redis-server`.
"""

import argparse
import os
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.served_pages import edition, first_edition
from benchmarks.watch_speed import PASSES
from evaluation.corpus import DEFAULT_FOLDER
from tests.support import Project, Server
from tests.support.services import Redis


def wall_seconds(server, editions, lists, settings):
    """One crawl for each list, all at once."""
    with tempfile.TemporaryDirectory() as folder:
        project, seconds = Project(folder, cold=True), 0
        for number, paths in enumerate(lists):
            (Path(folder) / f"{number}.txt").write_text("\n".join(map(server.url, paths)))
        # Workers share a run only if their arguments are the same.
        names = [f"sites={lists.index(paths)}.txt" for paths in lists]
        for server.pages in editions:
            server.requests.clear()
            start = time.monotonic()
            crawls = [project.start("crawl", "watch", "-a", name, settings=settings) for name in names]
            logs = [crawl.communicate()[1] for crawl in crawls]
            seconds += time.monotonic() - start
            assert not any(crawl.returncode for crawl in crawls), logs
            assert sorted(server.paths) == sorted(server.pages)
        return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=900)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER)
    options = parser.parse_args()
    pages, count = first_edition(options.corpus, options.pages), options.processes
    editions = [
        {f"/{site}": edition(page, site, n) for site, page in enumerate(pages)} for n in range(PASSES)
    ]
    paths = list(editions[0])
    # Not every nth site, which would give one process more of those that change.
    shares = [paths[n * len(paths) // count : (n + 1) * len(paths) // count] for n in range(count)]
    with ExitStack() as stack:
        server = stack.enter_context(Server())
        ways = {"one process": ([paths], {}), f"{count}, with a list each": (shares, {})}
        if shutil.which("redis-server"):
            shared = {"WEBREF_REDIS_URL": stack.enter_context(Redis()).url}
            ways[f"{count}, through Redis"] = ([paths] * count, shared)
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before the start")
        alone = None
        for name, way in ways.items():
            seconds = wall_seconds(server, editions, *way)
            alone = alone or seconds
            print(f"{name:24}{seconds:7.1f} s{alone / seconds:6.2f} times as fast", flush=True)


if __name__ == "__main__":
    main()
