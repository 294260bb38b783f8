"""Memory of `serve` over many scheduled runs.

    python -m benchmarks.server_memory [RUNS]

The server is the real one, and answers a page for each run. Its schedule is hurried: it looks for work every
10 ms, and a site that is due does not wait for others. In place of a crawl, each job is a small process
that marks the site as visited and due again, since a crawl's memory ends with it.
"""

import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from urllib.request import urlopen

import psutil

from tests.support import Project
from tests.support.services import free_port, is_listening, wait_until
from webref.store.database import Store
from webref.store.watching.listing import save_sites
from webref.watching import Site

RUNS = 1000
MARGIN = 1.02
JOB = """
import _sqlite3
with _sqlite3.connect("webref.db", timeout=60) as store:
    store.execute("UPDATE sites SET revision = revision + 1, visit_count = visit_count + 1")
"""


def serve_in_a_hurry(port):
    from scrapy.cmdline import execute

    from webref_spiders.scheduling import duties, scheduler

    scheduler._STEP_SECONDS = 0.01
    scheduler.command_line = lambda *_: [sys.executable, "-IS", "-c", JOB]
    duties.Watching._patience = lambda *_: timedelta()
    execute(["scrapy", "serve", "--port", port])


def samples(project, server, port, count):
    """Runs so far, megabytes, open files and threads, after each tenth of the runs."""
    process, pages = psutil.Process(server.pid), 0
    for wanted in range(count // 10, count + 1, count // 10):
        while pages < wanted:
            assert server.poll() is None
            time.sleep(0.5)
            [(runs,)] = project.sql("SELECT visit_count FROM sites")
            while pages < min(runs, wanted):
                urlopen(f"http://127.0.0.1:{port}/sites").read()
                pages += 1
        yield runs, process.memory_info().rss / 2**20, process.num_fds(), process.num_threads()


def main():
    count, port = int(sys.argv[1]) if sys.argv[1:] else RUNS, free_port()
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder)
        with Store(project.database_url) as store, store.write() as connection:
            save_sites(connection, 1, [Site(url=f"http://127.0.0.1:{port}/")])
        code = f"import benchmarks.server_memory as it; it.serve_in_a_hurry('{port}')"
        server = subprocess.Popen([sys.executable, "-c", code], cwd=folder, env=project.environment)
        try:
            wait_until(lambda: is_listening(port))
            megabytes = []
            for runs, size, files, threads in samples(project, server, port, count):
                print(f"{runs:6} runs{size:8.1f} MB{files:5} open files{threads:4} threads", flush=True)
                megabytes.append(size)
        finally:
            server.terminate()
            server.wait()
    sys.exit(megabytes[-1] > MARGIN * megabytes[1])


if __name__ == "__main__":
    main()
