"""Search and first views on a million changes, and what the index costs a visit.

    python -m benchmarks.search [STORE.db]

The store is the busier one of web_paging. Name a file to keep it for the next run.
Each time is also given as a share of one scan of the changes by the matcher, estimated from the newest.
"""

import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from fastapi.testclient import TestClient

from benchmarks.web_paging import END, fill, headlines, seconds_for
from webref.config import Config
from webref.store.database import Store
from webref.store.lists import change_list
from webref.store.search_index import CHANGE_COLUMNS, TERMS
from webref.store.searching import finder
from webref.store.watching.tables import changes
from webref.web.app import create_app

CHANGES, SAMPLE = 1_000_000, 10_000
SEARCHES = ("nowhere", "recall", "池", "電池", "全固体電池", '"recall news"', "recall -news", "news", "-news")
PAGES = (
    *(f"/search?q={search}" for search in SEARCHES),
    "/changes",
    "/changes?q=recall",
    "/changes?filter=1",
    "/statistics",
    "/statistics?all_text=1",
    "/statistics?keyword=電池,nowhere,recall",
    "/statistics?keyword=news",
    "/filters",
    "/",
    "/?days=7",
    "/?whole=1",
)


def scan_seconds(store):
    with store.read() as connection:
        start = time.process_time()
        list(filter(finder("nowhere", *CHANGE_COLUMNS), islice(change_list(1).all(connection), SAMPLE)))
        return (time.process_time() - start) * CHANGES / SAMPLE


def saving_seconds(store, **values):
    """For a visit with five changes. Given empty terms, nothing is indexed."""
    shared = {"account_id": 1, "site_id": 1, "visit_id": 1, "at": END, "kind": "added", "block_type": "link"}
    rows = [shared | values | {"text": text} for text in headlines()[:2500]]
    with store.write() as connection:
        start = time.process_time()
        for first in range(0, len(rows), 5):
            connection.execute(changes.insert().returning(changes.c.id), rows[first : first + 5])
        seconds = time.process_time() - start
        connection.rollback()
    return seconds * 5 / len(rows)


def main(path):
    is_new = not path.exists()
    with Store(f"sqlite:///{path}") as store:
        if is_new:
            fill(store, CHANGES // 10, older=1, busier=10)
        scan = scan_seconds(store)
        print(f"{'A scan':44}{scan * 1000:8.0f} ms")
        with TestClient(create_app(store, Config(), crawl=None), base_url="http://127.0.0.1") as client:
            for warm_up in ("/?until=2020-01-01", "/statistics?days=1&until=2026-05-01", "/search?q=warm"):
                seconds_for(client, warm_up)
            for page in PAGES:
                seconds = seconds_for(client, page)
                print(f"{page:44}{seconds * 1000:8.0f} ms{seconds / scan:8.3f}", flush=True)
        indexed, bare = saving_seconds(store), saving_seconds(store, **{TERMS: ""})
        print(f"Saving five changes: {indexed * 1000:.2f} ms, or {bare * 1000:.2f} ms without terms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1] if sys.argv[1:] else f"{folder}/store.db"))
