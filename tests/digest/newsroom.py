"""Fills a store with new blocks, without a crawl for each day."""

from datetime import date, timedelta
from itertools import count

from webref.config import Config
from webref.digest.build import Edition, build_digest
from webref.inputs.dates import day_start
from webref.store.accounts import account_id
from webref.store.watching.listing import save_sites
from webref.store.watching.tables import changes, sites, visits
from webref.watching import Site

TODAY = date(2026, 3, 14)


def noon(day):
    return day_start(day) + timedelta(hours=12)


class Newsroom:
    def __init__(self, store, account=None):
        self.store = store
        self._numbers = count()
        with store.read() as connection:
            self.account = account_id(connection, account)

    def site(self, url, state=None, **options):
        with self.store.write() as connection:
            site = Site.read({"url": url, **options})
            [site_id] = save_sites(connection, self.account, [site], keep_options=True)
            if state:
                connection.execute(sites.update().where(sites.c.id == site_id).values(state))
        return site_id

    def publish(self, url, *blocks, day=TODAY, at=None):
        """One visit. A block is a linked headline, or a dict of columns."""
        visit = {"site_id": self.site(url), "at": at or noon(day)}
        with self.store.write() as connection:
            insert = visits.insert().values(status="changed", **visit).returning(visits.c.id)
            shared = visit | {"visit_id": connection.scalar(insert), "account_id": self.account}
            connection.execute(changes.insert(), [shared | self._row(url, block) for block in blocks])

    def _row(self, url, block):
        row = {"kind": "added", "block_type": "heading", "old_text": None, "gone_at": None, "context": None}
        row["link"] = f"{url}news/{next(self._numbers)}"
        return row | ({"text": block} if isinstance(block, str) else block)

    def digest(self, until=TODAY, config=None, **edition):
        with self.store.read() as connection:
            return build_digest(connection, self.account, Edition(until, **edition), config or Config())


def paragraph(text):
    return {"text": text, "link": None, "block_type": "paragraph"}
