"""What hosts that never answer cost the others, with the default settings.

    python -m benchmarks.hanging_hosts [--sites 1000] [--spider watch]

Each site has a loopback address of its own (Linux only). In the fleet one in twenty is dead: half of those
accept a connection and stay silent, and half never accept one. The other case lists forty pages of one
silent host before sixty healthy hosts. The healthy sites are timed from the start of the run until the last
is stored, and compared with runs of them alone, one before and one after.
"""

import argparse
import asyncio
import sys
import tempfile
import threading
import time
from contextlib import ExitStack

import sqlalchemy as sa

from tests.support import Project, html
from tests.support.dead_hosts import DeadHost
from webref.store.database import Store
from webref_spiders.download.connections import allow_many_connections

DEAD_ONE_IN = 20
SLOWDOWN, WHOLE_SECONDS = 1.2, 240
STORED = {
    "watch": "SELECT count(*) FROM sites WHERE status = 'baseline'",
    "references": "SELECT count(*) FROM page_references",
}


def address(group, number):
    return f"127.{group}.{number // 250}.{number % 250 + 1}"


class HealthyHosts:
    """One thread serves them all."""

    def __init__(self, count):
        self._loop = asyncio.new_event_loop()
        self.target, *self.urls = (self._listen(address(1, number)) for number in range(count + 1))
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def _listen(self, host):
        server = self._loop.run_until_complete(asyncio.start_server(self._answer, host, 0))
        return f"http://{host}:{server.sockets[0].getsockname()[1]}/"

    async def _answer(self, reader, writer):
        page = html(
            f'<p>The slipway is shut, as <a href="{self.target}">the harbour</a> has said.</p>'
            "<footer>© 2026 Mihon News Inc.</footer>"
        ).encode()
        while line := await reader.readline():
            await reader.readuntil(b"\r\n\r\n")
            body = b"" if b"robots.txt" in line else page
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n")
            writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        writer.close()


def crawl(project, spider, urls, target, healthy):
    """Seconds until so many are stored, and until the run ends."""
    (project.folder / "urls.txt").write_text("\n".join(urls))
    lists = (
        ["sites=urls.txt"] if spider == "watch" else [f"targets={target}", "pages=urls.txt", "sources=none"]
    )
    with Store(project.database_url) as store:
        start, done = time.monotonic(), None
        process = project.start("crawl", spider, *(f"-a{one}" for one in lists), "--logfile=crawl.log")
        while done is None:
            time.sleep(0.1)
            has_ended = process.poll() is not None
            with store.read() as connection:
                if connection.scalar(sa.text(STORED[spider])) == healthy:
                    done = time.monotonic() - start
            assert done or not has_ended, (project.folder / "crawl.log").read_text()
    assert process.wait() == 0
    return done, time.monotonic() - start


def compare(name, spider, listed, healthy, target):
    """Whether the aims are met."""
    with ExitStack() as stack:
        projects = [Project(stack.enter_context(tempfile.TemporaryDirectory()), cold=True) for _ in range(3)]
        for project in projects:
            project.settings = {}
        before, _ = crawl(projects[0], spider, healthy, target, len(healthy))
        among, whole = crawl(projects[1], spider, listed, target, len(healthy))
        after, _ = crawl(projects[2], spider, healthy, target, len(healthy))
        _, again = crawl(projects[1], spider, listed, target, len(healthy))
    ratio = among / ((before + after) / 2)
    print(
        f"{spider:12}{name:12}{before:7.1f}{after:7.1f}{among:12.1f}{ratio:7.2f}{whole:12.0f}{again:11.0f}",
        flush=True,
    )
    return ratio <= SLOWDOWN and whole <= WHOLE_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=1000)
    parser.add_argument("--spider", choices=list(STORED))
    options = parser.parse_args()
    allow_many_connections()
    dead_places = range(0, options.sites, DEAD_ONE_IN)
    web = HealthyHosts(options.sites - len(dead_places))
    with ExitStack() as stack:
        fleet = list(web.urls)
        for number, place in enumerate(dead_places):
            fleet.insert(place, stack.enter_context(DeadHost(address(2, number), connects=number % 2)).url())
        dead, few = stack.enter_context(DeadHost(address(3, 0))), web.urls[:60]
        dead_first = [*(dead.url(f"/{n}") for n in range(40)), *few]
        print(f"{'seconds':26}alone, twice  among dead  ratio  whole pass  next pass")
        met = [
            compare(name, spider, listed, healthy, web.target)
            for spider in ([options.spider] if options.spider else STORED)
            for name, listed, healthy in (("fleet", fleet, web.urls), ("dead first", dead_first, few))
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
