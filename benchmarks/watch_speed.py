"""CPU time of one pass of `watch`, beside an empty Scrapy spider and urlwatch.

    python -m benchmarks.watch_speed [--pages 900]

Every page differs in markup from the pass before, and three in ten differ in text.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from tests.support import Project, Server

ENGLISH = (
    "harbour ferry council plans new bridge after long winter market opens school team wins final storm "
    "damage repair budget vote museum shows rare maps farmers expect early harvest railway adds night trains"
).split()
JAPANESE = "港 市議会 が 新しい 橋 の 計画 を 発表 市場 で 収穫 博物館 に 地図 鉄道 は 列車 予算".split()
STORIES = 90
CHANGED_IN_TEN = 3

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


def words(site, seed, count):
    choose = random.Random(f"{site} {seed}").choices
    return "".join(choose(JAPANESE, k=count * 2)) if site % 2 else " ".join(choose(ENGLISH, k=count))


def story(site, number):
    headline, summary = words(site, number, 8), words(site, f"summary {number}", 40)
    return (
        f'<article class="card card--story"><div class="card__media"><img src="/img/{number}.jpg" alt=""'
        f' width="320" height="180" loading="lazy"></div><div class="card__body"><h2 class="card__title">'
        f'<a href="/news/{number}">{headline}</a></h2><p class="card__summary">{summary}</p>'
        f"<time>2026-01-{number % 28 + 1:02}</time></div></article>\n"
    )


def front_page(site, edition):
    """A news front of about 100 KB, half in English and half in Japanese."""
    newest = STORIES + (edition if site % 10 < CHANGED_IN_TEN else 0)
    stories = "".join(story(site, number) for number in range(newest, newest - STORIES, -1))
    menu = "".join(f'<li class="item"><a href="/topic/{n}">{words(site, -n, 2)}</a></li>' for n in range(60))
    state = json.dumps({f"key{n}": f"{edition}-{site}-{n}" for n in range(1650)})
    return (
        f'<!doctype html><html><head><title>Site {site}</title><link rel=stylesheet href="/a?{edition}">'
        f'</head><body data-build="{edition}"><header><h1>Site {site}</h1><nav><ul>{menu}</ul></nav></header>'
        f"<main>{stories}</main><footer>Made-up news</footer><script>state = {state}</script></body></html>"
    )


def cpu_seconds(run):
    """Of child processes only, which leaves out the server."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, result


def contenders(folder, urls):
    listing = folder / "urls.txt"
    listing.write_text("\n".join(urls))
    (folder / "empty.py").write_text(EMPTY_SPIDER)

    def python(*arguments):
        environment = os.environ | {"XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        environment.pop("SCRAPY_SETTINGS_MODULE", None)
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, cwd=folder, env=environment, check=True, capture_output=True, text=True
        )

    def urlwatch(method):
        jobs = folder / f"{method}.yaml"
        jobs.write_text(yaml.safe_dump_all({"url": url, "filter": [{"html2text": method}]} for url in urls))
        start = "from urlwatch.cli import main; main()"
        return lambda: python("-c", start, "--urls", jobs, "--cache", folder / f"{method}.db").stdout

    scrapy = ["-m", "scrapy", "runspider", "empty.py", "-a", f"urls={listing}", "-L", "INFO"]
    closed = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "REMOTE_CONTROL_ENABLED=0", "-s", "COOKIES_ENABLED=0"]
    return {
        "empty Scrapy spider": lambda: python(*scrapy, *closed).stderr,
        "webref watch": lambda: Project(folder, cold=True).crawl("watch", sites=listing).items,
        "urlwatch, re": urlwatch("re"),
        "urlwatch, pyhtml2text": urlwatch("pyhtml2text"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=900)
    count = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        runs = contenders(Path(folder), [server.url(f"/{site}") for site in range(count)])
        passes = []
        for edition in range(2):
            server.pages = {f"/{site}": front_page(site, edition) for site in range(count)}
            passes.append({name: cpu_seconds(run) for name, run in runs.items()})
        size = sum(len(page.encode()) for page in server.pages.values()) / count
    first, second = passes
    changed = sum(site % 10 < CHANGED_IN_TEN for site in range(count))
    statuses = Counter(item["status"] for item in second["webref watch"][1])
    assert statuses == Counter(changed=changed, unchanged=count - changed), statuses
    assert f"'downloader/response_status_count/200': {count}" in second["empty Scrapy spider"][1]
    assert all("CHANGED" in second[name][1] for name in runs if name.startswith("urlwatch"))
    print(f"{count} pages of {size / 1000:.0f} KB, {changed} changed. CPU seconds:")
    print(f"{'':24}{'first pass':>12}{'second pass':>13}{'webref / this':>15}")
    for name, (seconds, _) in second.items():
        print(f"{name:24}{first[name][0]:12.1f}{seconds:13.1f}{second['webref watch'][0] / seconds:15.2f}")


if __name__ == "__main__":
    main()
