import gc
import os
import shutil

import pytest
from hypothesis import settings

from tests.support import Project, Server
from tests.support.services import Postgres
from tests.support.webhook import Webhook
from webref.store.database import Store
from webref_spiders.rendering.chromium import HOW_TO_GET_ONE, find_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # the loaded modules need never be walked
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def chromium():
    return find_chromium(os.environ.get("WEBREF_CHROMIUM")) or pytest.skip(f"no browser: {HOW_TO_GET_ONE}")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def webhook():
    with Webhook() as webhook:
        yield webhook


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "store.db"
    Store(f"sqlite:///{path}").close()
    return path


@pytest.fixture(scope="session")
def migrated_database(postgres):
    url = postgres.new_database()
    Store(url).close()
    return url.rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Of an empty database. Under `store` it is a copy of one that has been migrated, which is quicker."""
    fixture, is_migrated = request.getfixturevalue, "store" in request.fixturenames
    if request.param == "postgresql":
        return fixture("postgres").new_database(fixture("migrated_database") if is_migrated else "template1")
    if is_migrated:
        shutil.copy(fixture("migrated_file"), tmp_path / "store.db")
    return f"sqlite:///{tmp_path / 'store.db'}"


@pytest.fixture
def store(database_url):
    """An empty store. Tests of queries use this one, so that they run on both databases."""
    with Store(database_url) as store:
        yield store
