"""Memory of a `profile` crawl that renders every page, and whether any browser outlives it.

    python -m benchmarks.render_memory [PAGES]

The browser is replaced every so often, so memory rises and falls. It has levelled off if the peak of
the last third of the run is no higher than that of the middle third, give or take a tenth.
"""

import sys
import tempfile
import time
from contextlib import suppress

import psutil

from benchmarks.subject import made_up_page
from tests.support import Project

PAGES = 700
MARGIN = 1.1


def megabytes(processes):
    """Proportional set size, as Chromium's processes share much of their memory."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 2**20


def is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def watch(crawl):
    """Memory each second until the crawl ends, and every process that it started."""
    samples, started, root = [], set(), psutil.Process(crawl.pid)
    while crawl.poll() is None:
        with suppress(psutil.Error):
            children = root.children(recursive=True)
            started.update(children)
            samples.append(megabytes([root, *children]))
        time.sleep(1)
    return samples, started


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else PAGES
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder, cold=True)
        pages = {f"https://site{seed}.example/": made_up_page(seed) for seed in range(count)}
        (project.folder / "urls.txt").write_text("\n".join(pages))
        settings = project.archive(pages) | {"WEBREF_RENDER": None, "LOG_FILE": "crawl.log"}
        samples, started = watch(project.start("crawl", "profile", "-a", "urls=urls.txt", settings=settings))
        log = (project.folder / "crawl.log").read_text()
    assert f"rendered {count:,}" in log, log
    third = len(samples) // 3
    first, middle, last = max(samples[:third]), max(samples[third : 2 * third]), max(samples[2 * third :])
    left = sum(map(is_alive, started))
    print(f"{count} pages rendered; peak memory by thirds: {first:.0f}, {middle:.0f}, {last:.0f} MB")
    print(f"last third to middle third: {last / middle:.2f}; processes left: {left} of {len(started)}")
    sys.exit(last > MARGIN * middle or left > 0)


if __name__ == "__main__":
    main()
