"""How the time of a web page grows with the store.

    python -m benchmarks.web_paging [CHANGES]

A store of 100,000 changes is compared with two of ten times as many rows: one that is ten times as old, and
one whose sites and targets are ten times as busy. No page should take more than twice the CPU time.
The newspaper and the charts remember their counts, so their very first view is listed apart.
"""

import random
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fastapi.testclient import TestClient

from webref.config import Config
from webref.store.database import Store
from webref.store.filters import save_filter
from webref.store.references import references
from webref.store.runs import runs
from webref.store.schema import digest, url_digest
from webref.store.targets import add_targets
from webref.store.watching.listing import save_sites
from webref.store.watching.tables import changes, sites, visits
from webref.urls import ListedUrl
from webref.watching import Site
from webref.web.app import create_app

LIMIT = 2
SITES, DAYS, CHANGES_A_VISIT = 200, 100, 5  # the paper's users watched 196 URLs
TARGETS, REFERENCES_A_TARGET = 50, 100
REPEATS = 7
END = datetime(2026, 6, 1, 12, tzinfo=UTC)
SHAPES = {"base": (1, 1), "older": (10, 1), "busier": (1, 10)}
REMEMBERED = ("/", "/statistics", "/sites/7")
PAGES = (
    *REMEMBERED,
    "/changes",
    "/changes?after={middle}",
    "/changes?filter=1",
    "/search?q=recall",
    "/search?q=nowhere",
    "/sites",
    "/targets",
    "/targets/1",
    "/references",
    "/health",
    "/feed.atom",
    "/api/v1/changes?after={middle}",
    "/api/v1/preview?url=https://target0.example/",
)


def headlines():
    chance = random.Random(0)
    words = [
        "".join(chance.choices("bdfgklmnprst", k=2)) + "o" + chance.choice("bdlmnst") for _ in range(3000)
    ]
    endings = {47: " recall", 53: " 全固体電池", 2: " news"}
    return [
        " ".join(chance.choices(words, k=8))
        + "".join(end for each, end in endings.items() if number % each == 0)
        for number in range(20_011)
    ]


def add_changes(connection, count, days, texts):
    save_sites(connection, 1, [Site(url=f"https://site{number}.example/") for number in range(SITES)])
    visit_count = count // CHANGES_A_VISIT
    connection.execute(sites.update().values(changed_at=END, update_count=visit_count // SITES))
    step = timedelta(days=days) / visit_count
    for first in range(1, visit_count + 1, 2000):
        batch = [
            {"id": number, "site_id": number % SITES + 1, "at": END - (visit_count - number) * step}
            for number in range(first, min(first + 2000, visit_count + 1))
        ]
        connection.execute(visits.insert().values(status="changed"), batch)
        rows = [
            {"visit_id": visit["id"], "site_id": visit["site_id"], "at": visit["at"]}
            | {"text": texts[(visit["id"] * CHANGES_A_VISIT + place) % len(texts)]}
            for visit in batch
            for place in range(CHANGES_A_VISIT)
        ]
        shared = {"account_id": 1, "kind": "added", "block_type": "paragraph"}
        # As when visits are saved, RETURNING makes many rows one statement.
        connection.execute(changes.insert().returning(changes.c.id), [shared | row for row in rows])


def add_references(connection, target_count, each, texts):
    urls = [f"https://target{number}.example/" for number in range(target_count)]
    add_targets(connection, 1, map(ListedUrl.parse, urls))
    shared = {"same_site": False, "source": "pages", "state": "new", "fetched_at": END, "errors": []}
    shared |= {"passage_type": "description", "polarity": "neutral", "host": "blog.example"}
    rows = [
        {"target": url, "target_digest": url_digest(url), "url": f"https://blog.example/{number}"}
        | {"url_digest": digest(str(number)), "publisher": f"Blog {number % 40}"}
        | {"passage": texts[(number * target_count + place) % len(texts)]}
        for number in range(each)
        for place, url in enumerate(urls)
    ]
    connection.execute(references.insert().returning(references.c.id), [shared | row for row in rows])


def fill(store, count, older, busier):
    texts = headlines()
    with store.write() as connection:
        add_changes(connection, count * older * busier, DAYS * older, texts)
        add_references(connection, TARGETS * older, REFERENCES_A_TARGET * busier, texts)
        save_filter(connection, 1, "Recalls", "recall*")
        run = {"account_id": 1, "spider": "watch", "arguments": {}, "status": "finished", "counts": {}}
        connection.execute(runs.insert(), [run | {"started_at": END}] * (24 * DAYS * older * busier))


def seconds_for(client, path):
    middle = f"0_{int((END - timedelta(days=DAYS / 2)).timestamp()) * 10**6}"
    start = time.process_time()
    client.get(path.format(middle=middle)).raise_for_status()
    return time.process_time() - start


def tell(name, seconds):
    base, *larger = seconds
    print(f"{name:48}{base * 1000:8.0f} ms" + "".join(f"{one / base:9.2f}" for one in larger), flush=True)
    return max(larger) / base


def main(count=100_000):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        clients = []
        for name, shape in SHAPES.items():
            store = stack.enter_context(Store(f"sqlite:///{Path(folder, name)}.db"))
            fill(store, count, *shape)
            app = create_app(store, Config(), crawl=None)
            clients.append(stack.enter_context(TestClient(app, base_url="http://127.0.0.1")))
            for warm_up in ("/?until=2020-01-01", "/statistics?days=1&until=2026-05-01"):
                seconds_for(clients[-1], warm_up)
        print(f"{'CPU time':48}{count:11,}{'older':>9}{'busier':>9}")
        for path in REMEMBERED:
            tell(f"{path} (first view)", [seconds_for(client, path) for client in clients])
        ratios = []
        for path in PAGES:
            rounds = [[seconds_for(client, path) for client in clients] for _ in range(REPEATS)]
            ratios.append(tell(path, [min(column) for column in zip(*rounds, strict=True)]))
    print(f"Worst ratio, first views aside: {max(ratios):.2f} (limit {LIMIT})")
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
