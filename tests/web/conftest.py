import shutil

import pytest

from tests.web.world import Visitor, app_for
from webref.store.database import Store


@pytest.fixture
def small_store(tmp_path, migrated_file):
    """For tests that are not about queries, and so need only one database."""
    with Store(f"sqlite:///{shutil.copy(migrated_file, tmp_path)}") as store:
        yield store


@pytest.fixture
def visitor(store):
    return Visitor(app_for(store))
