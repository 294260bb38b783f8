import shutil

import pytest

from tests.web.world import Visitor, app_for
from webref.store.database import Store
from webref_spiders.cli.checking import Crawls


@pytest.fixture
def small_store(tmp_path, migrated_file):
    """For tests that are not about queries, and so need only one database."""
    with Store(f"sqlite:///{shutil.copy(migrated_file, tmp_path)}") as store:
        yield store


@pytest.fixture
def visitor(store):
    return Visitor(app_for(store))


@pytest.fixture
def user(store, project, server):
    """Of a server whose checks are real crawls."""
    settings = project.settings | {"WEBREF_DATABASE_URL": store.url, "WEBREF_ALLOW_PRIVATE": True}
    settings |= {"WEBREF_QIITA_URL": server.url("/qiita"), "WEBREF_QIITA_DELAY": 0, "RETRY_ENABLED": False}
    return Visitor(app_for(store, Crawls(store, [f"{name}={value}" for name, value in settings.items()])))
