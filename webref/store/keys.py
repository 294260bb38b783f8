"""What lets someone in without a password: sessions, API tokens and feed tokens."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from webref.store.accounts import Account, accounts, owner_column
from webref.store.schema import Digest, Id, Text, Time, digest, metadata, upsert

KeyKind = Literal["session", "api", "feed"]

SESSION_LIFE = timedelta(days=30)

# Only digests, so that a copy of the store lets nobody in.
keys = sa.Table(
    "access_keys",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner_column(),
    sa.Column("kind", Text, nullable=False),
    sa.Column("label", Text, nullable=False),
    sa.Column("digest", Digest, nullable=False, unique=True),
    sa.Column("created_at", Time, nullable=False),
    sqlite_autoincrement=True,
)

server_secrets = sa.Table(
    "server_secrets",
    metadata,
    sa.Column("name", Text, primary_key=True),
    sa.Column("value", Text, nullable=False),
)


def session_secret(connection: sa.Connection) -> str:
    """Signs cookies. Made on first use, and kept so that a restart signs nobody out."""
    row = {"name": "session", "value": secrets.token_urlsafe(32)}
    upsert(connection, server_secrets, [row], key=("name",), update=())
    query = sa.select(server_secrets.c.value).where(server_secrets.c.name == "session")
    return str(connection.scalar(query))


def issue_key(connection: sa.Connection, account_id: int, kind: KeyKind, label: str = "") -> str:
    """The key itself, which cannot be had again."""
    key = secrets.token_urlsafe(32)
    values = {"kind": kind, "label": label, "digest": digest(key), "created_at": datetime.now(UTC)}
    connection.execute(keys.delete().where(_is_expired()))
    connection.execute(keys.insert().values(account_id=account_id, **values))
    return key


def holder_of(connection: sa.Connection, kind: KeyKind, key: str) -> Account | None:
    query = sa.select(accounts).join(keys).where(keys.c.digest == digest(key), keys.c.kind == kind)
    row = connection.execute(query.where(~_is_expired())).first()
    return Account(*row) if row else None


def list_tokens(connection: sa.Connection, account_id: int) -> list[sa.RowMapping]:
    query = sa.select(*keys.c["id", "kind", "label", "created_at"]).order_by(keys.c.id)
    own = query.where(keys.c.account_id == account_id, keys.c.kind != "session")
    return list(connection.execute(own).mappings())


def revoke_token(connection: sa.Connection, account_id: int, key_id: int) -> bool:
    own = keys.delete().where(keys.c.account_id == account_id, keys.c.id == key_id)
    return connection.execute(own).rowcount > 0


def end_session(connection: sa.Connection, key: str) -> None:
    connection.execute(keys.delete().where(keys.c.digest == digest(key)))


def set_password(connection: sa.Connection, account: Account, password_hash: str) -> None:
    """Also revokes every session and token: whoever knew the old password could have made them."""
    connection.execute(
        accounts.update().where(accounts.c.id == account.id).values(password_hash=password_hash)
    )
    connection.execute(keys.delete().where(keys.c.account_id == account.id))


def _is_expired() -> sa.ColumnElement[bool]:
    return (keys.c.kind == "session") & (keys.c.created_at < datetime.now(UTC) - SESSION_LIFE)
