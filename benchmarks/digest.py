"""How the time to build a digest grows with the store, and with the length of the period.

    python -m benchmarks.digest [CHANGES]

Both stores gain made-up Japanese and English headlines from 100 sites: CHANGES (a million) a year.
The small store holds the last 36 days, and the large one the whole year.
"""

import random
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

from webref.config import Config
from webref.digest.build import Edition, build_digest
from webref.inputs.dates import day_start
from webref.store.accounts import account_id
from webref.store.database import Store
from webref.store.filters import save_filter
from webref.store.watching.listing import save_sites
from webref.store.watching.tables import changes, visits
from webref.watching import Site

LAST_DAY = date(2026, 3, 31)
SITES = 100
WORDS = 20_000
ALPHABETS = (
    "aeioubcdfgklmnprt",
    "山川電気機政府経済産業市場開発研究学校病院道路地震米国新聞社会情報技術銀行",
)
# Word frequencies fall off as they do in real text.
ZIPF = list(accumulate(1 / rank for rank in range(10, WORDS + 10)))


def fill(store, days_ago, per_visit):
    chance = random.Random(0)
    english, japanese = (
        ["".join(chance.choices(letters, k=length)) for _ in range(WORDS)]
        for letters, length in zip(ALPHABETS, (6, 3), strict=True)
    )

    def headline(site_id):
        words = chance.choices(japanese if site_id % 2 else english, cum_weights=ZIPF, k=7)
        return ("{}が{}の{}を{}、{}と{}で{}" if site_id % 2 else "{} {} of {} in the {} {} and {} {}").format(
            *words
        )

    with store.write() as connection:
        owner = account_id(connection)
        site_ids = save_sites(connection, owner, [Site.read({"url": f"s{n}.example"}) for n in range(SITES)])
        save_filter(connection, owner, "Some", f"{english[500]}|{japanese[500]} NOT {english[9]}")
        for ago in days_ago:
            chance.seed(ago)
            for site_id in site_ids:
                visit = {"site_id": site_id, "at": day_start(LAST_DAY - timedelta(days=ago))}
                visit_id = connection.scalar(
                    visits.insert().returning(visits.c.id), visit | {"status": "changed"}
                )
                row = visit | {
                    "visit_id": visit_id,
                    "account_id": owner,
                    "kind": "added",
                    "block_type": "link",
                }
                links = (f"https://s{site_id}.example/{ago}/{n}" for n in range(per_visit))
                connection.execute(
                    changes.insert(), [row | {"text": headline(site_id), "link": link} for link in links]
                )


def seconds(store, days):
    with store.read() as connection:
        start = time.process_time()
        build_digest(connection, account_id(connection), Edition(LAST_DAY, days), Config())
        return time.process_time() - start


def main():
    per_visit = max(round(int(sys.argv[1] if sys.argv[1:] else 1_000_000) / 365 / SITES), 1)
    with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{Path(folder) / 'store.db'}") as store:
        fill(store, range(36), per_visit)
        seconds(store, 1)  # loads the dictionaries
        small = seconds(store, 1)
        print(f"{36 * SITES * per_visit:>9,} changes, daily:   {small:.1f} s of CPU time")
        fill(store, range(36, 365), per_visit)
        for name, days in (("daily:  ", 1), ("weekly: ", 7), ("monthly:", 30)):
            taken = seconds(store, days)
            print(
                f"{365 * SITES * per_visit:>9,} changes, {name} {taken:.1f} s, {taken / small:.2f} times that"
            )


if __name__ == "__main__":
    main()
