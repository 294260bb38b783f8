"""Whose sites, targets, filters and alerts are whose."""

import re
from dataclasses import dataclass

import sqlalchemy as sa

from webref.errors import InputError
from webref.store.schema import Id, Text, metadata

# Owns everything until other accounts are made. The first migration creates it.
LOCAL_ACCOUNT = "local"
_NAME = re.compile(r"\w[\w.@+-]{0,63}")

accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("name", Text, nullable=False, unique=True),
    sa.Column("password_hash", Text),
    sqlite_autoincrement=True,  # a running server must not take a new account for a removed one
)


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    password_hash: str | None

    @property
    def is_operator(self) -> bool:
        """Only this account may point the crawler and the alerts at the server's own network."""
        return self.name == LOCAL_ACCOUNT


def owner_column() -> sa.Column[int]:
    return sa.Column("account_id", Id, sa.ForeignKey(accounts.c.id, ondelete="CASCADE"), nullable=False)


def lock_account(connection: sa.Connection, account_id: int) -> None:
    """One writer of what it owns at a time, until the transaction ends."""
    own = sa.select(accounts.c.id).where(accounts.c.id == account_id)
    connection.execute(own.with_for_update(key_share=True))


def account_id(connection: sa.Connection, name: str | None = None) -> int:
    return get_account(connection, name).id


def get_account(connection: sa.Connection, name: str | None = None) -> Account:
    account = find_account(connection, name or LOCAL_ACCOUNT)
    if account is None:
        raise InputError(f"there is no account named {name!r}")
    return account


def find_account(connection: sa.Connection, name: str) -> Account | None:
    row = connection.execute(sa.select(accounts).where(accounts.c.name == name)).first()
    return Account(*row) if row else None


def list_accounts(connection: sa.Connection) -> list[Account]:
    return [Account(*row) for row in connection.execute(sa.select(accounts).order_by(accounts.c.id))]


def has_passwords(connection: sa.Connection) -> bool:
    query = sa.select(accounts.c.id).where(accounts.c.password_hash.is_not(None)).limit(1)
    return connection.scalar(query) is not None


def check_new_name(connection: sa.Connection, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError("an account's name is 1 to 64 letters, digits and . @ + - _, with no spaces")
    if find_account(connection, name):
        raise InputError(f"the account {name} exists; to set its password run: accounts password {name}")


def add_account(connection: sa.Connection, name: str, password_hash: str) -> Account:
    check_new_name(connection, name)
    connection.execute(accounts.insert().values(name=name, password_hash=password_hash))
    return get_account(connection, name)


def delete_account(connection: sa.Connection, name: str) -> None:
    """With all that it owns."""
    account = get_account(connection, name)
    if account.is_operator:
        raise InputError(f"the account {LOCAL_ACCOUNT} cannot be removed")
    connection.execute(accounts.delete().where(accounts.c.id == account.id))
