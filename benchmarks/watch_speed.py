"""CPU time of each of three passes of `watch`, beside an empty Scrapy spider and other watchers.

    python -m benchmarks.watch_speed [--pages 900] [--corpus FOLDER] [--changedetection PYTHON]
                                     [--checkout FOLDER] [--only WORD]

The pages are the corpus's if it is there, and otherwise made up. Every page differs in markup from the pass
before, and three in ten have a new paragraph. PYTHON is that of an environment with changedetection.io.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import yaml

from benchmarks.served_pages import CHANGED_IN_TEN, edition, first_edition
from evaluation.corpus import DEFAULT_FOLDER
from tests.support import Project, Server
from tests.support.project import ROOT

PASSES = 3
EMPTY = "empty Scrapy spider"
EMPTY_SPIDER = """
import scrapy

class Empty(scrapy.Spider):
    name = "empty"

    async def start(self):
        for url in open(self.urls).read().split():
            yield scrapy.Request(url)

    def parse(self, response):
        pass
"""


def cpu_seconds(run):
    """Of child processes only, which leaves out the server."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, result


def contenders(folder, urls, options):
    """Each makes a pass, and returns the number of pages that it found changed."""
    listing = folder / "urls.txt"
    listing.write_text("\n".join(urls))
    (folder / "empty.py").write_text(EMPTY_SPIDER)

    def python(*arguments, program=sys.executable):
        environment = os.environ | {"XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        environment.pop("SCRAPY_SETTINGS_MODULE", None)
        command = [program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=folder, env=environment, check=True, capture_output=True, errors="replace"
        )

    def empty():
        scrapy = ["-m", "scrapy", "runspider", "empty.py", "-a", f"urls={listing}", "-L", "INFO"]
        closed = [
            "-s",
            "TELNETCONSOLE_ENABLED=0",
            "-s",
            "REMOTE_CONTROL_ENABLED=0",
            "-s",
            "COOKIES_ENABLED=0",
        ]
        assert f"'downloader/response_status_count/200': {len(urls)}" in python(*scrapy, *closed).stderr
        return 0

    def watch(checkout):
        project = Project(tempfile.mkdtemp(dir=folder), cold=True)
        project.environment |= {"PYTHONPATH": str(checkout.resolve())}

        def crawl():
            process = project.start("crawl", "watch", "-a", f"sites={listing}", "-o", "-:jsonl")
            items, log = process.communicate()
            assert process.returncode == 0, log
            return items.count('"status": "changed"')

        return crawl

    def urlwatch(method):
        jobs, cache = folder / f"{method}.yaml", folder / f"{method}.db"
        jobs.write_text(yaml.safe_dump_all({"url": url, "filter": [{"html2text": method}]} for url in urls))
        start = "from urlwatch.cli import main; main()"
        return lambda: python("-c", start, "--urls", jobs, "--cache", cache).stdout.count("\nCHANGED: ")

    def changedetection():
        script = ROOT / "benchmarks" / "changedetection_pass.py"
        done = python("-P", script, listing, folder / "snapshots", program=options.changedetection.absolute())
        return done.stdout.count("CHANGED http")

    runs = {EMPTY: empty, "watch": watch(ROOT)}
    if options.checkout:
        runs["watch, other checkout"] = watch(options.checkout)
    if options.changedetection:
        runs["changedetection.io"] = changedetection
    runs |= {f"urlwatch, {method}": urlwatch(method) for method in ("re", "pyhtml2text")}
    return {name: run for name, run in runs.items() if name == EMPTY or name.endswith(options.only)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=900)
    parser.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--only", default="", help="the end of one contender's name")
    parser.add_argument("--changedetection", type=Path)
    parser.add_argument("--checkout", type=Path)
    options = parser.parse_args()
    pages, passes = first_edition(options.corpus, options.pages), []
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        runs = contenders(Path(folder), [server.url(f"/{site}") for site in range(len(pages))], options)
        for number in range(PASSES):
            server.pages = {f"/{site}": edition(page, site, number) for site, page in enumerate(pages)}
            passes.append({name: cpu_seconds(run) for name, run in runs.items()})
    changed = sum(site % 10 < CHANGED_IN_TEN for site in range(len(pages)))
    # A paragraph that falls in a page's margin is noise to `watch`.
    assert all(each[name][1] > changed / 2 for each in passes[1:] for name in runs if name != EMPTY), passes
    unit = mean(each[EMPTY][0] for each in passes)  # its work is the same at each pass
    kind, size = "real" if options.corpus.is_dir() else "made-up", mean(len(page.bytes) for page in pages)
    print(f"{len(pages)} {kind} pages of {size / 1000:.0f} KB, {changed} changed.")
    print(f"CPU at each pass, where the empty spider's mean of {unit:.1f} s is 1, and the changes reported:")
    for name in runs:
        multiples = "".join(f"{each[name][0] / unit:7.1f}" for each in passes)
        print(f"{name:24}{multiples}{passes[-1][name][1]:7}")


if __name__ == "__main__":
    main()
