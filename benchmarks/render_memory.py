"""Memory of a crawl that renders every page, and whether any browser outlives it.

    python -m benchmarks.render_memory [PAGES] [--scripts]

`profile` lays the pages out. With `--scripts`, `watch` runs their scripts.
The browser is replaced every so often, so its memory rises and falls. Memory has levelled off if the peak
of the last third of the run is no higher than that of the middle third, give or take a tenth. Scrapy's own
process must be within that of its first third.
"""

import argparse
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from tests.support import Project, html

PAGES = 3000
MARGIN = 1.1


def made_up_page(number):
    """Small, and so the hardest case for a limit that counts bytes. It names no publisher, so is drawn."""
    links = "".join(f"<li><a href=/{n}>Notice {n}</a></li>" for n in range(40))
    text = f"<p>The slipway at berth {number} is shut until the tide has turned.</p>" * 10
    return html(f"<ul>{links}</ul><main>{text}</main>", f"Berth {number}")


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
    """Samples of the memory of Scrapy and of all together, and every process that the crawl started."""
    samples, started, root = [], set(), psutil.Process(crawl.pid)
    while crawl.poll() is None:
        with suppress(psutil.Error):
            children = root.children(recursive=True)
            started.update(children)
            samples.append((root.memory_info().rss / 2**20, megabytes([root, *children])))
        time.sleep(3)
    return samples, started


def peaks_by_thirds(series):
    third = len(series) // 3
    return max(series[:third]), max(series[third : 2 * third]), max(series[2 * third :])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=int, default=PAGES)
    parser.add_argument("--scripts", action="store_true")
    options = parser.parse_args()
    count, render = options.pages, "always" if options.scripts else None
    spider = ("watch", "-a", "sites=urls.txt") if options.scripts else ("profile", "-a", "urls=urls.txt")
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder, cold=True)
        pages = {f"https://berth{seed}.harbour.example/": made_up_page(seed) for seed in range(count)}
        (project.folder / "urls.txt").write_text("\n".join(pages))
        settings = project.archive(pages) | {"WEBREF_RENDER": render, "LOG_FILE": "crawl.log"}
        samples, started = watch(project.start("crawl", *spider, settings=settings))
        log = (project.folder / "crawl.log").read_text()
    assert f"rendered {count:,}" in log, log
    left = sum(map(is_alive, started))
    print(f"{count} pages rendered; processes left: {left} of {len(started)}")
    own, together = (peaks_by_thirds(series) for series in zip(*samples, strict=True))
    for name, peaks in (("Scrapy", own), ("with the browser", together)):
        print(f"{name}: peak MB by thirds: {', '.join(f'{peak:.0f}' for peak in peaks)}")
    sys.exit(own[2] > MARGIN * own[0] or together[2] > MARGIN * together[1] or left > 0)


if __name__ == "__main__":
    main()
