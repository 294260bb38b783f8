"""A stale tab cannot reach a newer record: no id is given out twice."""

import pytest
import sqlalchemy as sa

from tests.store.test_formats import load
from tests.web.world import add_user, fill
from webref.store.database import Store
from webref.store.schema import metadata

SHOWN_BY_ID = (
    "sites",
    "targets",
    "filters",
    "profiles",
    "access_keys",
    "destinations",
    "runs",
    "corrections",
)


@pytest.mark.parametrize("version", ["0001", "0006"])
def test_an_upgraded_store_never_reuses_an_id(database_url, version):
    load(database_url, version)
    tables, seen = [metadata.tables[name] for name in SHOWN_BY_ID], set()
    with Store(database_url) as store:
        for name in ("first", "second"):
            fill(store, add_user(store, name), name, "text")
            with store.write() as connection:
                ids = {
                    (table.name, row.id) for table in tables for row in connection.execute(sa.select(table))
                }
                for table in tables:
                    connection.execute(table.delete())
            assert {name for name, _ in ids} == set(SHOWN_BY_ID) and not ids & seen
            seen |= ids
