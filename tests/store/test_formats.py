"""The migrations make the declared tables, and a store of each released format opens whole."""

import importlib
import pkgutil
import re
from datetime import timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import webref.store
from tests.support import Project, html
from tests.support.dumps import load_dump
from tests.support.project import NEW_YEAR
from webref.store.database import Store
from webref.store.migrations import VERSION_TABLE, VERSIONS, version_of
from webref.store.schema import metadata

FORMATS = Path(__file__).parent / "formats"


def test_the_migrations_make_the_declared_tables(store):
    for module in pkgutil.iter_modules(webref.store.__path__, "webref.store."):
        importlib.import_module(module.name)
    with store.read() as connection:
        assert version_of(connection) == VERSIONS[-1]
        # The full-text indexes are each database's own, and test_search.py tests them.
        options = {
            "version_table": VERSION_TABLE,
            "include_name": lambda name, *_: "_search" not in (name or ""),
        }
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []


def load(database_url, version):
    dump = FORMATS / f"{version}-{sa.make_url(database_url).get_backend_name()}.sql"
    load_dump(database_url, dump)
    return re.findall(r'^INSERT INTO (?:public\.)?"?(\w+)', dump.read_text(), re.MULTILINE)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_format_opens_whole_and_carries_on(tmp_path, database_url, version):
    inserted = [
        table for table in load(database_url, version) if not table.endswith(("_sequence", "_search"))
    ]
    Store(database_url).close()
    project = Project(tmp_path, database_url)
    for table in set(inserted):
        assert project.sql(f"SELECT count(*) FROM {table}") == [(inserted.count(table),)]

    assert "ひかりランプの案内は分かりやすい。" in project.run("report", "lamp.example").out
    assert "見本商事株式会社" in project.run("export", "profiles").out
    assert "Lamp recall" in project.run("digest", "--until", "2026-01-02").out
    assert "Recalls\t1 waiting" in project.run("alerts", "list").out

    # Its fingerprints and passages still count: only what is new is reported.
    web = {
        "https://shop.example/": html(
            "<p>Mug launch</p><p>Lamp recall</p><p>Kite sale <span>9分前</span></p>"
        ),
        "https://blog.example/": html(
            '<p><a href="https://lamp.example/">ひかりランプの案内</a>は分かりやすい。</p>'
        ),
    }
    archive = project.archive(web, NEW_YEAR + timedelta(days=2))
    project.execute("DELETE FROM destinations")
    (visit,) = project.crawl("watch", settings=archive).items
    assert [change["text"] for change in visit["changes"]] == ["Mug launch"]
    (reference,) = project.crawl("references", targets="stored", settings=archive).items
    assert reference["state"] == "unchanged"
