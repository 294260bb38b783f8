"""A well-known site with 1,000 hits: when the first results are stored, and what later runs cost.

The services are local stand-ins. The first run keeps the real pace, and is stopped after a minute.
Requests are counted in runs without delays, which make the same ones.
"""

import tempfile
import time
from contextlib import ExitStack

from tests.sources.busy import Busy, let_days_pass
from tests.support import Project
from webref.errors import WebrefError

POSTS, ARTICLES = 400, 600
UNPACED = {"WEBREF_HACKERNEWS_DELAY": 0, "WEBREF_WIKIPEDIA_DELAY": 0}
SOURCES = "hackernews,wikipedia"


def first_results(busy: Busy, project: Project) -> dict[str, float]:
    """By source, the seconds until a reference from it was stored."""
    arguments = ["-a", f"targets={busy.target}", "-a", f"sources={SOURCES}"]
    started, seconds = time.monotonic(), dict[str, float]()
    process = project.start(
        "crawl", "references", *arguments, settings=busy.settings | {"DOWNLOAD_DELAY": None}
    )
    while len(seconds) < 2 and time.monotonic() - started < 60:
        time.sleep(1)
        try:
            for (source,) in project.sql("select distinct source from page_references"):
                seconds.setdefault(source, time.monotonic() - started)
        except WebrefError:  # the store is not there yet
            continue
    process.kill()
    process.communicate()
    return seconds


def requests(busy: Busy, project: Project) -> int:
    busy.take_requests()
    project.crawl("references", targets=busy.target, sources=SOURCES, settings=busy.settings | UNPACED)
    return len(busy.take_requests())


if __name__ == "__main__":
    with ExitStack() as stack:
        busy = Busy(stack, POSTS, ARTICLES)
        paced, counted = (
            Project(stack.enter_context(tempfile.TemporaryDirectory()), cold=True) for _ in "ab"
        )
        seconds = first_results(busy, paced)
        for source in SOURCES.split(","):
            print(
                f"first result from {source}: "
                + (f"{seconds[source]:.0f} s" if source in seconds else "none")
            )
        first = requests(busy, counted)
        print(f"first run: {first:,} requests")
        for name, days in (("at once", 0), ("a day later", 1), ("a week after that", 7)):
            let_days_pass(counted, days)
            print(f"{name}: {(count := requests(busy, counted))} requests, {count / first:.1%}")
