import pytest

from tests.corrections.forum import TARGET
from webref.store.accounts import add_account
from webref.store.targets import add_targets
from webref.urls import ListedUrl


@pytest.fixture
def connection(store):
    """The accounts 1 and 2 both follow the target."""
    with store.write() as connection:
        for account in (1, add_account(connection, "bob", "x").id):
            add_targets(connection, account, [ListedUrl.parse(TARGET)])
        yield connection
